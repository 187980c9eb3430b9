// Setting up a position by hand. Its FEN is the whole state, and the server says whether it is legal.

import { byId, element, sentence, tabMemory, toast } from "./dom.js";
import { askNewGame } from "./new-game.js";
import { drawPiece, nameOf, opposite, placement, sideOf } from "./pieces.js";
import { play } from "./play.js";
import { ask } from "./server.js";
import { drawBoard } from "./stage.js";
import { study } from "./study.js";

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const EMPTY = "8/8/8/8/8/8/8/8 w - - 0 1";
/** What each castling right needs on the board. */
const HOMES = { K: { e1: "K", h1: "R" }, Q: { e1: "K", a1: "R" }, k: { e8: "k", h8: "r" }, q: { e8: "k", a8: "r" } };

const fields = byId("setup").elements;
let pieces = new Map();

export const setup = {
  bottom: "white",
  free: true,
  /** Moves a piece to a square, or with none off the board. */
  async move(uci) {
    const [from, to] = [uci.slice(0, 2), uci.slice(2)];
    if (to) pieces.set(to, pieces.get(from));
    pieces.delete(from);
    write();
  },
  enter() {
    fields.fen.value = tabMemory.get("setup") ?? START;
    read();
  },
  leave() {},
};

function stamp(square) {
  const letter = fields.tool.value;
  if (letter === "erase" || pieces.get(square) === letter) pieces.delete(square);
  else pieces.set(square, letter);
  write();
}

const isAtHome = (right) => Object.entries(HOMES[right]).every(([square, letter]) => pieces.get(square) === letter);

/** From the board and the controls to the FEN. */
function write() {
  const ranks = [..."87654321"].map((rank) => [..."abcdefgh"].map((file) => pieces.get(file + rank) ?? "1").join(""));
  const board = ranks.join("/").replace(/1+/g, (run) => run.length);
  const rights = Object.keys(HOMES).filter((right) => fields[right].checked && isAtHome(right));
  fields.fen.value = `${board} ${fields.turn.value} ${rights.join("") || "-"} - 0 1`;
  read();
}

/** From the FEN to the board and the controls, which stay as they are while it is half typed. */
function read() {
  const [board, turn, rights = ""] = fields.fen.value.trim().split(/\s+/);
  const cells = board.replace(/[1-8]/g, (run) => "1".repeat(run));
  if (/^([1pnbrqk]{8}\/){7}[1pnbrqk]{8}$/i.test(cells)) {
    pieces = placement(board);
    setup.board = board;
    fields.turn.value = turn === "b" ? "b" : "w";
  }
  for (const right of Object.keys(HOMES)) {
    Object.assign(fields[right], { checked: rights.includes(right), disabled: !isAtHome(right) });
  }
  byId("setup-fault").textContent = "";
  tabMemory.set("setup", fields.fen.value);
  show();
}

function show() {
  const node = { fen: setup.board ?? EMPTY, legal: [] };
  drawBoard({ ...setup, node, stamp: fields.tool.value === "move" ? null : stamp });
}

/** Does `action` with the position as a game, or says what is wrong with it. */
async function withPosition(action) {
  try {
    const tree = await ask("open/1", new TextEncoder().encode(fields.fen.value).buffer);
    await action(tree);
    toast(tree.repairs.join("; "));
  } catch (error) {
    byId("setup-fault").textContent = sentence(error.message);
  }
}

for (const letter of "KQRBNPkqrbnp") {
  const radio = Object.assign(element("input"), { type: "radio", name: "tool", value: letter });
  const label = element("label", "", radio, drawPiece(letter));
  label.title = radio.ariaLabel = `${sideOf(letter)} ${nameOf(letter)}`;
  byId(sideOf(letter) === "white" ? "tool-move" : "tool-erase").before(label);
}

byId("setup").oninput = ({ target }) => (({ fen: read, tool: show })[target.name] ?? write)();
byId("setup").onsubmit = (event) => {
  event.preventDefault();
  withPosition((tree) => study.open(tree, { bottom: setup.bottom, keep: true }));
};
byId("setup-play").onclick = () =>
  withPosition(async (tree) => {
    await play.refresh();
    askNewGame(tree.nodes[0].fen);
  });
for (const [id, fen] of Object.entries({ "setup-start": START, "setup-clear": EMPTY })) {
  byId(id).onclick = () => {
    fields.fen.value = fen;
    read();
  };
}
byId("setup-flip").onclick = () => {
  setup.bottom = opposite(setup.bottom);
  show();
};
byId("setup-cancel").onclick = () => (location.hash = "analyse");
byId("set-up").onclick = () => {
  tabMemory.set("setup", study.node.fen);
  setup.bottom = study.bottom;
  location.hash = "setup";
};
