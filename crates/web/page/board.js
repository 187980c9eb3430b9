// The board: drawing a position, and taking moves by drag, click or key.

import { byId, element, setAttribute } from "./dom.js";
import { drawPiece, nameOf, placement, sideOf } from "./pieces.js";
import { askPromotion } from "./promotion.js";
import { colourOf, drawShape, shapeOf } from "./shapes.js";

const FILES = "abcdefgh";
const KEY_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** How far the pointer must travel, in squares, before a press is a drag. */
const DRAG_DISTANCE = 0.15;

export class Board {
  #cells = Array.from({ length: 64 }, () => element("button", "square"));
  /** For each occupied square, its `letter` and its `drawing`. */
  #pieces = new Map();
  #view;
  #selected;
  #drag;
  /** The arrow or circle that is being drawn. */
  #stroke;
  #onMove;

  /** `onMove` gets a move in UCI, which may be illegal, and returns a promise. */
  constructor(onMove) {
    this.#onMove = onMove;
    const squares = byId("squares");
    squares.append(...this.#cells);
    this.#letTabReach(52);
    squares.onpointerdown = (event) => this.#press(event);
    squares.onpointermove = (event) => this.#carry(event);
    squares.onpointerup = (event) => this.#release(event);
    squares.onpointercancel = () => {
      this.#stroke = null;
      this.#select(null);
    };
    squares.oncontextmenu = (event) => {
      if (this.#view?.onShape) event.preventDefault();
    };
    squares.onkeydown = (event) => this.#key(event);
    // Keys and screen readers click with no pointer.
    squares.onclick = (event) => {
      if (event.detail === 0) this.#choose(event.target.dataset.square);
    };
    // A click leaves the focus off the board, so that the arrow keys still step through the game.
    squares.onmousedown = (event) => event.preventDefault();
  }

  /**
   * Shows a `node` of a game from the side of `bottom`, with a move as an `arrow` and any `shapes`.
   * `locked` takes no moves, and `free` any, also off the board. `stamp` gets the squares that are
   * clicked instead. `onShape` gets what the right button draws, or any pointer with a `pen` colour.
   */
  show(view) {
    if (view.node.fen !== this.#view?.node.fen || view.locked || view.stamp) {
      byId("promotion").close();
      this.#selected = this.#drag = null;
    }
    this.#view = view;
    byId("squares").classList.toggle("drawing", Boolean(view.pen));
    this.#draw();
  }

  #squareAt(x, y) {
    if (x < 0 || x >= 8 || y < 0 || y >= 8) return null;
    const [column, row] = [Math.floor(x), Math.floor(y)];
    return this.#view.bottom === "white" ? FILES[column] + (8 - row) : FILES[7 - column] + (row + 1);
  }

  #placeOf(square) {
    const [file, rank] = [FILES.indexOf(square[0]), square[1] - 1];
    return this.#view.bottom === "white" ? [file, 7 - rank] : [7 - file, rank];
  }

  #pointer(event) {
    const box = byId("squares").getBoundingClientRect();
    return [((event.clientX - box.left) / box.width) * 8, ((event.clientY - box.top) / box.height) * 8];
  }

  #isMovable(square) {
    const piece = this.#pieces.get(square);
    const { locked, free, node } = this.#view;
    return Boolean(piece && !locked && (free || sideOf(piece.letter) === node.side));
  }

  #movesTo(square) {
    return this.#selected ? this.#view.node.legal.filter((move) => move.startsWith(this.#selected + square)) : [];
  }

  #draw() {
    this.#drawPieces();
    this.#drawSquares();
    this.#drawShapes();
  }

  /** A piece that has left its square slides to the nearest one that needs its kind. */
  #drawPieces() {
    const wanted = placement(this.#view.node.fen);
    const spare = [...this.#pieces].filter(([square, { letter }]) => wanted.get(square) !== letter);
    for (const [square] of spare) this.#pieces.delete(square);
    for (const [square, letter] of wanted) {
      const [x, y] = this.#placeOf(square);
      if (!this.#pieces.has(square)) {
        const distance = ([from, piece]) => {
          const [fromX, fromY] = this.#placeOf(from);
          return piece.letter === letter ? Math.hypot(fromX - x, fromY - y) : 99;
        };
        spare.sort((a, b) => distance(a) - distance(b));
        const piece = spare[0]?.[1].letter === letter ? spare.shift()[1] : { letter, drawing: drawPiece(letter) };
        this.#pieces.set(square, piece);
      }
      const { drawing } = this.#pieces.get(square);
      const isHeld = Boolean(this.#drag?.at) && square === this.#selected;
      drawing.classList.toggle("held", isHeld);
      position(drawing, isHeld ? this.#drag.at.map((value) => Math.min(Math.max(value, 0), 8) - 0.5) : [x, y]);
      if (!drawing.isConnected) byId("pieces").append(drawing);
    }
    for (const [, { drawing }] of spare) drawing.remove();
  }

  #drawSquares() {
    const { uci, check } = this.#view.node;
    const over = this.#drag?.at && this.#squareAt(...this.#drag.at);
    this.#cells.forEach((cell, index) => {
      const [x, y] = [index % 8, index >> 3];
      const square = this.#squareAt(x, y);
      const letter = this.#pieces.get(square)?.letter;
      const target = this.#movesTo(square).length > 0;
      const states = {
        target,
        dark: (x + y) % 2 === 1,
        occupied: Boolean(letter),
        movable: this.#isMovable(square),
        selected: square === this.#selected,
        over: target && square === over,
        last: [uci?.slice(0, 2), uci?.slice(2, 4)].includes(square),
        check: square === check,
      };
      for (const [name, holds] of Object.entries(states)) cell.classList.toggle(name, holds);
      cell.dataset.square = square;
      setAttribute(cell, "data-rank", x === 0 && square[1]);
      setAttribute(cell, "data-file", y === 7 && square[0]);
      setAttribute(cell, "aria-pressed", states.selected);
      const words = [square, letter && `${sideOf(letter)} ${nameOf(letter)}`, target && "legal move"];
      cell.setAttribute("aria-label", words.filter(Boolean).join(", "));
    });
  }

  #drawShapes() {
    const { arrow, shapes = [] } = this.#view;
    const stroke = this.#stroke?.to ? [shapeOf(this.#stroke)] : [];
    const all = [...(arrow ? [`E${arrow.slice(0, 4)}`] : []), ...shapes, ...stroke];
    byId("shapes").replaceChildren(...all.map((shape) => drawShape(shape, (square) => this.#placeOf(square))));
  }

  #select(square) {
    this.#selected = square;
    this.#drag = null;
    this.#draw();
  }

  /** A click: moves the selected piece here, or changes the selection. */
  #choose(square) {
    const { stamp, free } = this.#view;
    const isOwn = square === this.#selected || (!free && this.#isMovable(square));
    if (stamp) stamp(square);
    else if (this.#movesTo(square).length > 0 || (this.#selected && !isOwn)) this.#move(square);
    else this.#select(square !== this.#selected && this.#isMovable(square) ? square : null);
  }

  #press(event) {
    if (!this.#view || !event.isPrimary) return;
    const { stamp, free, onShape, pen } = this.#view;
    const from = this.#pointer(event);
    const square = this.#squareAt(...from);
    const isDrawing = onShape && (event.button === 2 || pen);
    if (!square || (event.button !== 0 && !isDrawing)) return this.#select(null);
    const isTarget = this.#movesTo(square).length > 0 || (free && this.#selected && square !== this.#selected);
    if (isDrawing) {
      this.#stroke = { colour: pen ?? colourOf(event), from: square, to: square };
      this.#select(null);
    } else if (stamp || isTarget || !this.#isMovable(square)) {
      return this.#choose(square);
    } else {
      const wasSelected = square === this.#selected;
      this.#select(square);
      this.#drag = { from, wasSelected };
    }
    byId("squares").setPointerCapture(event.pointerId);
  }

  #carry(event) {
    if (this.#stroke) {
      this.#stroke.to = this.#squareAt(...this.#pointer(event));
      this.#drawShapes();
    }
    if (!this.#drag) return;
    const [at, { from }] = [this.#pointer(event), this.#drag];
    if (!this.#drag.at && Math.hypot(at[0] - from[0], at[1] - from[1]) < DRAG_DISTANCE) return;
    this.#drag.at = at;
    this.#draw();
  }

  #release(event) {
    const [square, stroke] = [this.#view && this.#squareAt(...this.#pointer(event)), this.#stroke];
    this.#stroke = null;
    if (stroke && square) this.#view.onShape?.(shapeOf({ ...stroke, to: square }));
    if (!this.#drag) return;
    if (square === this.#selected) this.#select(this.#drag.wasSelected ? null : square);
    else if (square || this.#view.free) this.#move(square ?? "");
    else this.#select(null);
  }

  #letTabReach(index) {
    for (const cell of this.#cells) cell.tabIndex = cell === this.#cells[index] ? 0 : -1;
  }

  #key(event) {
    if (event.key === "Escape") this.#select(null);
    const step = KEY_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    event.stopPropagation();
    const index = this.#cells.indexOf(event.target);
    const [x, y] = [(index % 8) + step[0], (index >> 3) + step[1]];
    if (!this.#squareAt(x, y)) return;
    this.#letTabReach(8 * y + x);
    this.#cells[8 * y + x].focus();
  }

  /** An illegal drop is sent too, so that the server can say what is wrong with it. */
  async #move(to) {
    const [from, moves] = [this.#selected, this.#movesTo(to)];
    const { drawing } = this.#pieces.get(from);
    this.#select(null);
    const promotion = moves.length > 1 ? await askPromotion(this.#view.node.side) : "";
    if (promotion === null) return;
    if (moves.length > 0) position(drawing, this.#placeOf(to));
    await this.#onMove(from + to + promotion);
    this.#draw();
  }
}

function position(drawing, [x, y]) {
  drawing.style.setProperty("--x", x);
  drawing.style.setProperty("--y", y);
}
