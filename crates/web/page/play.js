// The Play tab. The server holds the game; this shows it and waits for it to change.

import { askFirst, byId, capital, element, queue, report, setText, tabMemory } from "./dom.js";
import { endOf, link } from "./line.js";
import { opposite } from "./pieces.js";
import { ask } from "./server.js";
import { draw, showStatus } from "./stage.js";

const SIDES = ["white", "black"];
const ENDINGS = ["draw", "resign"];
const LOW_TIME_MS = 10_000;
const clocks = SIDES.map(() => element("span", "clock"));

let game;
let receivedAt;
let hint;
let watcher;
/** Actions go one at a time, each on the game as the one before left it. */
const inOrder = queue();

const playerOf = (side) => game.players[SIDES.indexOf(side)];
const isTwoPlayer = () => game.players.every((player) => player.human);

export const play = {
  emptyText: "Drag a piece, click it, or just type a move such as e4 or Nf3.",
  get game() { return game; },
  get pgn() { return game.tree.pgn; },
  get isOver() { return Boolean(game.ending); },
  get isLatest() { return this.node.children.length === 0; },
  get locked() { return this.isOver || !this.isLatest || !playerOf(this.node.side).human; },
  get arrow() { return this.isLatest ? hint?.[0] : null; },
  get bottom() {
    const own = playerOf("white").human ? "white" : "black";
    return tabMemory.get("flipped") ? opposite(own) : own;
  },

  player(side) {
    const { human, strength, milliseconds } = playerOf(side);
    const clock = milliseconds === null ? null : clocks[SIDES.indexOf(side)];
    if (!human) return { name: "halfmove", note: strength, clock };
    return { name: isTwoPlayer() ? capital(side) : "You", clock };
  },
  go(node) {
    this.node = node;
    show();
  },
  flip() {
    tabMemory.set("flipped", !tabMemory.get("flipped"));
    show();
  },
  async move(text) {
    if (!this.isLatest) throw new Error("this is an earlier position: go to the last move to play on");
    await act("move", text);
  },
  /** Analysing a game in progress is a hint. Resolves to whether the player still wants to. */
  async consult() {
    const agrees = await mayUnrate("a look at the analysis", "Analyse");
    if (agrees && !this.isOver) await act("consult");
    return agrees;
  },
  /** Puts another game on the board, by the request that starts or resumes it. */
  async begin(path, request) {
    const view = await ask(path, request);
    tabMemory.set("flipped", false);
    receive(view);
    return view;
  },
  refresh: async () => receive(await ask("game")),
  enter() {
    show();
    watch();
  },
  leave: () => watcher?.abort(),
};

function act(action, text) {
  return inOrder(async () => receive(await ask("game/act", { revision: game.revision, action, text })));
}

function receive(view) {
  if (game?.revision > view.revision) return;
  if (view.revision !== game?.revision) {
    play.root = link(view.tree);
    play.node = endOf(play.root);
    hint = null;
    arm(null);
  }
  hint = view.hint ?? hint;
  [game, receivedAt] = [view, performance.now()];
  show();
}

/** Follows the game. A hidden tab stops, since browsers allow few connections to one server. */
async function watch() {
  watcher?.abort();
  const { signal } = (watcher = new AbortController());
  for (let isFresh = true; !signal.aborted; ) {
    try {
      receive(await (isFresh ? ask("game", null, signal) : ask("game/act", { revision: game.revision, action: "wait" }, signal)));
      if (document.hidden) return;
      isFresh = false;
    } catch (error) {
      report(error);
      isFresh = true;
      await new Promise((resolve) => setTimeout(resolve, 2000));
    }
  }
}

document.onvisibilitychange = () => document.body.dataset.tab === "play" && watch();

function show() {
  if (!draw(play)) return;
  const end = endOf(play.root);
  const [headline, subline] = status(end);
  showStatus(headline, game.warning ?? subline, play.isOver ? "over" : "");
  byId("hint").disabled = play.locked;
  byId("undo").disabled = !game.canUndo;
  byId("draw").disabled = byId("resign").disabled = play.isOver;
  byId("study").textContent = play.isOver && end !== play.root ? "Review" : "Analyse";
  tick();
}

function status(end) {
  if (game.aborted) return ["Game aborted", "It ended before you had moved, so it is not recorded and does not count."];
  if (play.isOver && isTwoPlayer()) return [game.ending, "Review it, or start another."];
  if (play.isOver) return [game.ending, game.rated ? ratingText() : "This game was not rated."];
  const check = end.check ? ": check" : "";
  let headline = playerOf(end.side).human ? `Your move${check}` : "halfmove is thinking…";
  if (isTwoPlayer()) headline = `${capital(end.side)} to move${check}`;
  if (!play.isLatest) return [headline, "You are looking at an earlier position."];
  if (hint) return [headline, `Hint: ${hint[1]}. This game is not rated.`];
  if (game.claim) return [headline, `A draw can be claimed by ${game.claim}.`];
  if (isTwoPlayer()) return [headline, "Two players at one board."];
  if (!game.rated) return [headline, "This game is not rated."];
  return [headline, `This game counts towards your rating${game.begun ? "" : " once you have moved"}.`];
}

export function ratingText() {
  const { rating } = game;
  return rating ? `Your rating is about ${rating.elo} (${rating.low} to ${rating.high}).` : "";
}

function tick() {
  SIDES.forEach((side, index) => {
    const isRunning = game.clockRuns && side === endOf(play.root).side;
    const left = Math.max(playerOf(side).milliseconds - (isRunning ? performance.now() - receivedAt : 0), 0);
    const seconds = Math.floor(left / 1000);
    const tenths = left < LOW_TIME_MS ? `.${Math.floor(left / 100) % 10}` : "";
    setText(clocks[index], `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}${tenths}`);
    clocks[index].classList.toggle("running", isRunning);
    clocks[index].classList.toggle("low", left < LOW_TIME_MS);
  });
}

setInterval(() => game?.clockRuns && tick(), 100);

/** Help takes a game out of the rating, so it is asked for first. */
async function mayUnrate(help, action) {
  const text = `After ${help}, this game no longer counts towards your rating.`;
  return !game.rated || play.isOver || askFirst("Make the game unrated?", text, action);
}

function mayUndo() {
  if (!play.isOver) return mayUnrate("a takeback", "Take back");
  const text = "Its result stays in My games. Taking the move back starts a second, unrated game from there.";
  return askFirst("This game is over", text, "Play on");
}

byId("hint").onclick = async () => (await mayUnrate("a hint", "Show the hint")) && act("hint").catch(report);
byId("undo").onclick = async () => (await mayUndo()) && act("undo").catch(report);

/** What ends the game takes a second click, with no other click or move between. */
function arm(armed) {
  for (const action of ENDINGS) {
    byId(action).classList.toggle("armed", action === armed);
    byId(action).lastChild.textContent = action === armed ? "Sure?" : capital(action);
  }
}

for (const action of ENDINGS) {
  const button = byId(action);
  button.onblur = () => button.classList.contains("armed") && arm(null);
  button.onclick = () => {
    const wasArmed = button.classList.contains("armed");
    arm(wasArmed ? null : action);
    if (wasArmed) act(action).catch(report);
  };
}
document.addEventListener("pointerdown", ({ target }) => target.closest(".armed") || arm(null));
