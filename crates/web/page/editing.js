// The analysis board's tools: variations, comments, glyphs, arrows, undo, and starting afresh.

import { byId, element, onSubmit, report, setAttribute } from "./dom.js";
import { meaningOf, symbolOf } from "./glyphs.js";
import { mainLineAbove, numbered } from "./line.js";
import { ask } from "./server.js";
import { drawBoard, front, isForGame } from "./stage.js";
import { study } from "./study.js";

/** The glyphs on offer. A move has at most one of each of the first two groups. */
const GROUPS = { Move: [3, 1, 5, 6, 2, 4], Position: [18, 16, 14, 10, 13, 15, 17, 19], Other: [7, 146, 140] };
/** White's; Black's is the next number. */
const SIDED = [22, 32, 36, 40, 44, 132, 138];

const ACTIONS = {
  "undo-edit": () => study.undo(),
  "redo-edit": () => study.redo(),
  promote: () => study.edit({ kind: "promote" }),
  "main-line": () => study.edit({ kind: "mainline" }),
  delete: () => study.edit({ kind: "delete" }),
  afresh: async () => study.open(await ask("explore", { pgn: "" })),
};
for (const [id, action] of Object.entries(ACTIONS)) byId(id).onclick = () => action().catch(report);

study.addEventListener("shown", () => {
  const { root, node } = study;
  byId("undo-edit").disabled = !study.canUndo();
  byId("redo-edit").disabled = !study.canRedo();
  byId("promote").disabled = byId("main-line").disabled = mainLineAbove(root, node) === node;
  byId("delete").disabled = node === root;
});

document.addEventListener("keydown", (event) => {
  if (front !== study || !isForGame(event)) return;
  const withControl = { z: event.shiftKey ? "redo-edit" : "undo-edit", y: "redo-edit" };
  const id = (event.ctrlKey || event.metaKey ? withControl : { delete: "delete" })[event.key.toLowerCase()];
  if (!id) return;
  event.preventDefault();
  byId(id).click();
});

function choosePen() {
  study.pen = byId("pens").hidden ? null : byId("pens").querySelector(":checked").value;
  byId("pen").ariaPressed = String(Boolean(study.pen));
  drawBoard(study);
}

byId("pens").onchange = choosePen;
byId("pen").onclick = () => {
  byId("pens").hidden = !byId("pens").hidden;
  choosePen();
};

const dialog = byId("notes-dialog");
const fields = dialog.querySelector("form").elements;

function glyphChoice(nag, isOneOfGroup) {
  const box = Object.assign(element("input"), { type: "checkbox", value: nag, checked: study.node.nags.includes(nag) });
  const label = element("label", "", box, symbolOf(nag) ?? `$${nag}`);
  label.title = box.ariaLabel = meaningOf(nag);
  box.onchange = () => {
    for (const other of isOneOfGroup ? box.closest("fieldset").elements : []) other.checked &&= other === box;
  };
  return label;
}

byId("comment").onclick = () => {
  const { node } = study;
  const groups = { ...GROUPS, Other: [...GROUPS.Other, ...SIDED.map((nag) => nag + Number(node.side === "white"))] };
  // A glyph that is not on offer can still be kept or taken away.
  groups.Other.push(...new Set(node.nags.filter((nag) => !Object.values(groups).flat().includes(nag))));
  const rows = Object.entries(groups).map(([name, nags]) =>
    element("fieldset", "segments", element("legend", "", name), ...nags.map((nag) => glyphChoice(nag, name !== "Other"))),
  );
  byId("glyphs").replaceChildren(...rows);
  setAttribute(byId("glyphs"), "hidden", !node.parent);
  byId("notes-title").textContent = node.parent ? `Comment on ${numbered(node, true)}` : "Comment on the game";
  [fields.before.value, fields.after.value] = [node.notesBefore, node.notes];
  fields.before.parentElement.hidden = !node.parent || node.parent.children[0] === node;
  dialog.showModal();
  fields.after.focus();
};

onSubmit(dialog, ({ before, after }) => {
  const nags = [...byId("glyphs").querySelectorAll(":checked")].map((box) => Number(box.value));
  return study.edit({ kind: "notes", before: before.value, after: after.value, nags });
});
