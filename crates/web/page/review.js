// Running a review of the game on the analysis board.

import { byId, report, tabMemory, toast } from "./dom.js";
import { ask, follow, Unreachable } from "./server.js";
import { study } from "./study.js";

let running;
let finished;

/** The last message of a review. `progress` gets the percentage that is done. */
export async function runReview(subject, signal, progress) {
  for await (const message of follow("review", subject, signal)) {
    if (message.tree) return message;
    progress(Math.floor((100 * message.done) / message.total));
  }
  throw new Unreachable();
}

/** Makes a button the progress bar and stop button of a review, or with no `percent` itself again. */
export function showProgress(button, text, percent) {
  button.classList.toggle("busy", percent !== undefined);
  button.style.setProperty("--done", `${percent ?? 0}%`);
  button.textContent = text;
}

/** Opens a finished game of the record, and reviews it if that has not been done. */
export async function openToReview(key, place) {
  const isOpen = await study.open(await ask("games/open", { source: "mine", key }), place);
  if (isOpen && !study.summary && study.root.children.length > 0) review();
}

function setRunning(controller) {
  running = controller;
  study.isHeld = Boolean(running);
  showProgress(byId("review"), running ? "Stop" : "Review", running ? 0 : undefined);
}

function stop() {
  running?.abort();
  setRunning(null);
  tabMemory.set("reviewing", false);
}

/** Reviews the game on the board, unless that is under way. */
export function review() {
  if (!running) finished = start();
  return finished;
}

async function start() {
  const [{ pgn }, own] = [study, new AbortController()];
  setRunning(own);
  tabMemory.set("reviewing", true);
  try {
    const progress = (percent) => showProgress(byId("review"), `Stop ${percent}%`, percent);
    const { tree, kept, warning } = await runReview({ pgn }, own.signal, progress);
    await study.takeReview(pgn, tree, kept);
    if (warning) toast(warning);
  } catch (error) {
    report(error);
    // Leaving the page cuts the request off too, and then the review is still wanted.
    if (error instanceof Unreachable) return setRunning(null);
  }
  if (running === own) stop();
}

byId("review").onclick = () => (running ? stop() : review());

study.addEventListener("shown", () => (byId("review").disabled = study.root.children.length === 0));
study.addEventListener("opening", () => {
  if (running) toast("the review of the other game was stopped");
  stop();
});
study.addEventListener("restored", () => {
  if (!tabMemory.get("reviewing")) return;
  toast("the reload interrupted the review, so it starts again");
  review();
});
