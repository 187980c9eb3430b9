// FEN and PGN, in and out.

import { byId, onSubmit } from "./dom.js";
import { front } from "./stage.js";
import { study } from "./study.js";

const importDialog = byId("import-dialog");
const imported = importDialog.querySelector("form").elements;

byId("import").onclick = () => importDialog.showModal();

// Whichever of the two sources was touched last is the one to read.
imported.text.oninput = () => ([imported.file.value, imported.number.value] = ["", 1]);
imported.file.onchange = () => ([imported.text.value, imported.number.value] = ["", 1]);

// A file goes as bytes, for the server to unpack and decode. Pasted text is always UTF-8.
onSubmit(importDialog, async ({ text, file, number, encoding }) => {
  const source = file.files[0] ?? new Blob([text.value]);
  if (source.size > 2 ** 20) throw new Error("the limit is 1 MB: import a file with fewer games");
  await study.open(source, { number: number.valueAsNumber, encoding: file.files[0] && encoding.value.trim() });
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
