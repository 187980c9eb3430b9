// What the tabs with a board share: the board, the players beside it, the move list and the ways to move.

import { Board } from "./board.js";
import { byId, element, report, setText, toast } from "./dom.js";
import { endOf, nextMistake, numbered } from "./line.js";
import { showMoves } from "./moves.js";
import { drawPiece, material, opposite } from "./pieces.js";

/**
 * The tab in front, with the methods `enter()` and `leave()`. One with a board also has a `root`, a
 * current `node`, `emptyText`, what `Board.show` takes, and the methods `player(side)`, `go(node)`,
 * `move(text)` and `flip()`.
 */
export let front;

const board = new Board((uci) => front.move(uci).catch(report));

export function bringToFront(tab) {
  if (tab === front) return;
  front?.leave();
  front = tab;
  // Until the tab has its game, the board and buttons are still the last one's.
  byId("table").inert = true;
  tab.enter();
}

/** Draws a tab, if it is in front and has a game. Returns whether it did. */
export function draw(tab) {
  if (tab !== front || !tab.node) return false;
  const { root, node, bottom } = tab;
  drawBoard(tab);
  drawPlayer(byId("player-bottom"), bottom);
  drawPlayer(byId("player-top"), opposite(bottom));
  showMoves(root, node, (target) => tab.go(target), tab.emptyText);
  for (const name of STEP_BUTTONS) byId(name).disabled = (STEPS[name]() ?? node) === node;
  setText(byId("opening"), node.opening ?? "");
  setText(byId("spoken"), node.parent ? numbered(node, true) : "");
  return true;
}

export function drawBoard({ node, bottom, arrow, shapes, locked, free, stamp, onShape, pen }) {
  byId("table").inert = false;
  board.show({ node, bottom, arrow, shapes, locked, free, stamp, onShape, pen });
}

/** `mood` is `over`, `wrong` or empty. */
export function showStatus(headline, subline, mood) {
  setText(byId("headline"), headline);
  setText(byId("subline"), subline);
  byId("headline").parentElement.className = `status ${mood}`;
}

function drawPlayer(row, side) {
  const { name, note = "", clock } = front.player(side);
  const { pieces, lead } = material(front.node.fen, side);
  row.replaceChildren(
    element("span", `side ${side}`),
    element("span", "name", name),
    element("span", "note", note),
    element("span", "taken", ...pieces.slice(0, 8).map(drawPiece)),
    element("span", "lead", lead > 0 ? `+${lead}` : ""),
    clock ?? "",
  );
}

const STEPS = {
  first: () => front.root,
  back: () => front.node.parent,
  next: () => front.node.children[0],
  last: () => endOf(front.node),
  above: () => sibling(-1),
  below: () => sibling(1),
  "last-mistake": () => nextMistake(front.root, front.node, -1),
  "next-mistake": () => nextMistake(front.root, front.node, 1),
};
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last", ArrowUp: "above", ArrowDown: "below" };
const SHIFTED_KEYS = { ArrowLeft: "last-mistake", ArrowRight: "next-mistake" };
const STEP_BUTTONS = ["first", "back", "next", "last", "last-mistake", "next-mistake"];

function sibling(offset) {
  const siblings = front.node.parent?.children ?? [];
  return siblings[siblings.indexOf(front.node) + offset];
}

function step(name) {
  const target = front.node && STEPS[name]();
  if (target) front.go(target);
  return Boolean(target);
}

for (const name of STEP_BUTTONS) byId(name).onclick = () => step(name);
byId("flip").onclick = () => front.flip();

const entry = byId("move");

byId("entry").onsubmit = (event) => {
  event.preventDefault();
  const text = entry.value.trim();
  if (!text) return;
  entry.value = "";
  toast("");
  front.move(text).catch((error) => {
    report(error);
    if (entry.value || document.activeElement !== entry) return;
    entry.value = text;
    entry.select();
  });
};
entry.onblur = () => (entry.value = "");

/** Whether a key is meant for the board and the game, and not for a dialog or a field with text. */
export function isForGame({ target, key }) {
  const isTyping = target === entry && (entry.value || key === "Delete");
  const isChoosing = target.type === "radio" && key.startsWith("Arrow");
  return Boolean(front.node && !isTyping && !isChoosing && !document.querySelector("dialog[open]"));
}

document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !isForGame(event)) return;
  const name = (event.shiftKey ? SHIFTED_KEYS : KEYS)[event.key];
  if (name) {
    if (step(name)) event.preventDefault();
  } else if (/^[a-z0]$/i.test(event.key)) entry.focus();
};
