// FEN and PGN, in and out.

import { byId, onSubmit, toast } from "./dom.js";
import { games } from "./games.js";
import { ask } from "./server.js";
import { front } from "./stage.js";
import { study } from "./study.js";

const MAX_FILE_MB = 100;

const importDialog = byId("import-dialog");
const imported = importDialog.querySelector("form").elements;

byId("import").onclick = byId("import-file").onclick = () => importDialog.showModal();

// Whichever of the two sources was touched last is the one to read.
imported.text.oninput = () => (imported.file.value = "");
imported.file.onchange = () => (imported.text.value = "");

// A file goes as bytes, for the server to unpack and decode. Pasted text is always UTF-8.
onSubmit(importDialog, async ({ text, file, encoding }) => {
  const source = file.files[0] ?? new Blob([text.value]);
  if (source.size > MAX_FILE_MB * 2 ** 20) throw new Error(`the limit is ${MAX_FILE_MB} MB: import a file with fewer games`);
  const bytes = await source.arrayBuffer().catch(() => {
    file.value = "";
    throw new Error(`cannot read ${source.name}: it has changed or gone since you chose it. Choose it again`);
  });
  const label = file.files[0] && encoding.value.trim();
  const found = await ask(`open/1?list${label ? `&encoding=${encodeURIComponent(label)}` : ""}`, bytes);
  if (found.nodes) await study.open(found, { keep: true });
  else games.showFile(found.file, source.name ?? "Pasted");
  toast(found.repairs.join("; "));
  file.value = "";
});

const exportDialog = byId("export-dialog");
const exported = exportDialog.querySelector("form").elements;

byId("export").onclick = () => {
  [exported.fen.value, exported.pgn.value] = [front.node.fen, front.pgn];
  byId("copied").textContent = "";
  exportDialog.showModal();
};

for (const name of ["fen", "pgn"]) {
  byId(`copy-${name}`).onclick = async () => {
    exported[name].select();
    const copying = navigator.clipboard.writeText(exported[name].value);
    byId("copied").textContent = await copying.then(() => "Copied.", () => "Selected: copy it with the keyboard.");
  };
}

onSubmit(exportDialog, ({ pgn }) => {
  const href = URL.createObjectURL(new Blob([pgn.value], { type: "application/x-chess-pgn" }));
  Object.assign(document.createElement("a"), { href, download: "game.pgn" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});
