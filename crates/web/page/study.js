// The Analyse tab. The page holds the game as PGN, sends it with each request, and has each change saved.

import { askFirst, byId, element, queue, report, setText, tabMemory, toast } from "./dom.js";
import { analyse, stopAnalysis } from "./engine.js";
import { symbolsOf } from "./glyphs.js";
import { showReport } from "./graph.js";
import { endOf, link, nodeAt, numbered, pathTo } from "./line.js";
import { remarksOn } from "./moves.js";
import { opposite } from "./pieces.js";
import { ask } from "./server.js";
import { toggled } from "./shapes.js";
import { draw, front } from "./stage.js";
import { knownTag, playerIn } from "./tags.js";

const MAX_UNDOS = 200;

let tags = new Map();
/** The game's `name` among the analyses, the `pgn` that is saved there, and any `fault` in saving it. */
let file = tabMemory.get("study")?.file ?? {};
/** The games and places that Undo and Redo go to. */
let [past, future] = [[], []];
/** Changes go one at a time, each on the PGN that the one before left. */
const inOrder = queue();

const fileOf = ({ name, saved, pgn }) => ({ name, pgn: saved ? pgn : "" });
const known = (name) => knownTag(tags, name);

/** It sends the events `shown`, `opening` before another game replaces its own, and `restored` after a reload. */
export const study = Object.assign(new EventTarget(), {
  emptyText: "Move the pieces to explore, or import a game to review.",
  bottom: "white",
  /** Set while a review runs, which would come back without any change. */
  isHeld: false,

  player: (side) => playerIn(tags, side),
  go(node) {
    [this.node, this.shapes] = [node, node.shapes];
    analyse(this);
    show();
  },
  flip() {
    this.bottom = opposite(this.bottom);
    show();
  },
  move: (text) => change(() => ({ move: text })),
  edit: (edit) => change(() => ({ edit })),
  onShape: (shape) => change(() => ({ edit: { kind: "shapes", shapes: toggled(study.node.shapes, shape) } })).catch(report),
  undo: () => inOrder(() => travel(past, future)),
  redo: () => inOrder(() => travel(future, past)),
  canUndo: () => past.length > 0,
  canRedo: () => future.length > 0,
  enter() {
    if (this.node) this.go(this.node);
    else inOrder(restore).catch(report);
  },
  leave: stopAnalysis,

  /** Shows a game from the server, at `path` or else at its end. With `keep` it is saved even unchanged. */
  open: (tree, { path, bottom = "white", keep = false } = {}) =>
    inOrder(async () => {
      const warning = "The game on the analysis board could not be saved. Export it first if you want to keep it.";
      if (file.fault && !(await askFirst("Drop your analysis?", warning, "Drop it"))) return false;
      study.dispatchEvent(new Event("opening"));
      [file, past, future] = [fileOf(tree), [], []];
      study.bottom = bottom;
      if (keep) await save(tree);
      load(tree, path);
      location.hash = "analyse";
      return true;
    }),

  /** Takes the review of `pgn`. That of one's own game is `kept` already, and needs no file of its own. */
  takeReview: (pgn, tree, kept) => inOrder(() => pgn === study.pgn && adopt(tree, null, !kept || Boolean(file.pgn))),

  /** Clears the board of an analysis that has been deleted. */
  forget: (name) =>
    inOrder(async () => {
      if (name !== file.name) return;
      study.dispatchEvent(new Event("opening"));
      [file, past, future] = [{}, [], []];
      load(await ask("explore", { pgn: "" }));
    }),
});

/** A reload keeps the tab's game. A new tab takes up the analysis that was changed last. */
async function restore() {
  if (study.node) return;
  const kept = tabMemory.get("study");
  const tree = await (kept ? ask("explore", { pgn: kept.pgn }) : latest());
  if (!kept) file = fileOf(tree);
  study.bottom = kept?.bottom ?? "white";
  load(tree, kept?.path);
  study.dispatchEvent(new Event("restored"));
}

async function latest() {
  try {
    const { rows } = await ask("games/list", { source: "analyses" });
    if (rows.length > 0) return await ask("games/open", { source: "analyses", key: rows[0].key });
  } catch (error) {
    report(error);
  }
  return ask("explore", { pgn: "" });
}

function ensureFree() {
  if (study.isHeld) throw new Error("wait for the review, or stop it, before changing the game");
}

/** `request` is asked when its turn comes. */
function change(request) {
  return inOrder(async () => {
    const tree = await ask("explore", { ...here(), ...request() });
    if (tree.pgn === study.pgn) return study.go(nodeAt(study.root, tree.path));
    ensureFree();
    await adopt(tree, tree.path, true);
  });
}

const here = () => ({ pgn: study.pgn, path: pathTo(study.node) });

/** A change is saved before it is shown. With no `path`, the board stays where it is. */
async function adopt(tree, path, needsSaving) {
  if (needsSaving) await save(tree);
  [past, future] = [[...past, here()].slice(-MAX_UNDOS), []];
  load(tree, path ?? pathTo(study.node));
}

async function travel(from, to) {
  if (from.length === 0) return;
  ensureFree();
  const tree = await ask("explore", from.at(-1));
  await save(tree);
  from.pop();
  to.push(here());
  load(tree, tree.path);
}

async function save({ pgn }) {
  try {
    const { name } = await ask("analyses/save", { name: file.name, before: file.pgn ?? "", pgn });
    if (file.name && name !== file.name) toast("this analysis was changed elsewhere, so yours is saved as a copy");
    file = { name, pgn };
  } catch (error) {
    if (!file.fault) toast(`${error.message}. Export the game to keep it`);
    file.fault = error.message;
  }
}

function load(tree, path) {
  Object.assign(study, { pgn: tree.pgn, root: link(tree), summary: tree.summary });
  tags = new Map(tree.tags);
  const listed = [...tags.keys()].filter(known);
  const title = ["Event", "Date", "Result"].map(known).filter(Boolean).join(" · ");
  byId("tags").hidden = listed.length === 0;
  byId("tags").firstChild.textContent = title || "Details";
  byId("tags").lastChild.replaceChildren(
    ...listed.flatMap((name) => [element("dt", "", name), element("dd", "", tags.get(name))]),
  );
  study.go(path ? nodeAt(study.root, path) : endOf(study.root));
}

function show() {
  const { node, root, bottom, summary } = study;
  tabMemory.set("study", { ...here(), bottom, file });
  if (front !== study) return;
  setText(byId("saved"), file.fault ? "Not saved" : file.pgn ? "Saved" : "");
  byId("saved").title = file.fault ?? "It is under Games, in Analyses";
  byId("saved").classList.toggle("fault", Boolean(file.fault));
  const move = node.parent ? `${numbered(node, true)}${symbolsOf(node)} ` : "";
  byId("remark").replaceChildren(element("b", "", move), remarksOn(node));
  // The report comes first, since it takes room from the move list.
  showReport(root, node, summary, (target) => study.go(target));
  draw(study);
  byId("bar").classList.toggle("flipped", bottom === "black");
  study.dispatchEvent(new Event("shown"));
}

const refresh = () => front === study && study.node && study.go(study.node);
byId("engine").addEventListener("change", refresh);
document.addEventListener("visibilitychange", refresh);
