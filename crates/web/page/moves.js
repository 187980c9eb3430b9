// The move list: the main line in two columns, with comments and variations between.

import { byId, element, setAttribute } from "./dom.js";
import { meaningOf, symbolsOf, wordsOf } from "./glyphs.js";
import { lineFrom, numbered } from "./line.js";

let listedRoot;
let buttons = new Map();

/** Lists the game from `root` with `current` marked. `go` gets the node of a move that is clicked. */
export function showMoves(root, current, go, emptyText) {
  if (root !== listedRoot) {
    [listedRoot, buttons] = [root, new Map()];
    const cells = mainLine(root, go);
    byId("moves").replaceChildren(...(cells.length > 0 ? cells : [element("p", "empty", emptyText)]));
  }
  for (const [node, button] of buttons) {
    setAttribute(button, "aria-current", node === current);
    button.tabIndex = node === current ? 0 : -1;
  }
  centre();
  if (byId("moves").contains(document.activeElement)) buttons.get(current)?.focus({ preventScroll: true });
}

/** Brings the current move and its notes into view. `scrollIntoView` would move the whole page on a phone. */
function centre() {
  const [sheet, button] = [byId("sheet"), byId("moves").querySelector("[aria-current]")];
  if (!button) return sheet.scrollTo(0, 0);
  const last = button.nextElementSibling?.matches(".notes") ? button.nextElementSibling : button;
  const spare = sheet.clientHeight - (last.offsetTop + last.offsetHeight - button.offsetTop);
  sheet.scrollTo(0, button.offsetTop - Math.max(spare / 2, 2));
}

new ResizeObserver(centre).observe(byId("sheet"));

function moveButton(node, text, go) {
  const button = element("button", `move ${node.judgement}`, element("span", "", text + symbolsOf(node)));
  setAttribute(button, "title", node.nags.map(meaningOf).join("; "));
  button.onclick = () => go(node);
  buttons.set(node, button);
  return button;
}

/** What is said after a move: the glyphs that have no symbol, in words, and then its comments. */
export const remarksOn = (node) => [wordsOf(node), node.notes].filter(Boolean).join(" ");

const alternativesTo = (node) => (node.parent.children[0] === node ? node.parent.children.slice(1) : []);

function mainLine(root, go) {
  const cells = remarksOn(root) ? [element("div", "notes", remarksOn(root))] : [];
  let isRowOpen = false;
  for (const node of lineFrom(root).slice(1)) {
    const isWhites = node.side === "black";
    if (!isRowOpen) cells.push(element("span", "number", parseInt(node.number, 10)));
    if (!isRowOpen && !isWhites) cells.push(element("span", "gap", "…"));
    const button = moveButton(node, node.san, go);
    if (node.score && node.legal.length > 0) button.append(element("small", "", node.score.text));
    cells.push(button);
    const notes = alternativesTo(node).map((first) => variation(first, go));
    if (remarksOn(node)) notes.unshift(element("p", "", remarksOn(node)));
    if (notes.length > 0) cells.push(element("div", "notes", ...notes));
    isRowOpen = isWhites && notes.length === 0;
  }
  return cells;
}

/** Variations within it go in parentheses. Neither this nor its elements nest, so any depth will do. */
function variation(first, go) {
  const [line, pending] = [element("div"), [first]];
  let needsNumber = true;
  while (pending.length > 0) {
    const next = pending.pop();
    if (typeof next === "string") {
      line.append(next);
      needsNumber = true;
      continue;
    }
    if (next.notesBefore) line.append(`${next.notesBefore} `);
    line.append(moveButton(next, numbered(next, needsNumber), go), " ");
    needsNumber = false;
    const asides = alternativesTo(next).flatMap((other) => ["(", other, ") "]);
    if (remarksOn(next)) asides.unshift(`${remarksOn(next)} `);
    pending.push(...[...asides, ...next.children.slice(0, 1)].reverse());
  }
  return line;
}
