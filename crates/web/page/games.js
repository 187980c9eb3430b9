// The Games tab: one's own games, the saved analyses and an imported file, as a list to search.

import { askFirst, byId, capital, counted, element, percent, report, sentence, tabMemory, toast } from "./dom.js";
import { learn } from "./learn.js";
import { play } from "./play.js";
import { showRatings } from "./ratings.js";
import { openToReview, runReview, showProgress } from "./review.js";
import { ask, Unreachable } from "./server.js";
import { front } from "./stage.js";
import { study } from "./study.js";

const TYPING_MS = 150;
const EMPTY_TEXTS = {
  mine: "The games that you play will be here.",
  analyses: "What you do on the analysis board is saved here.",
};

const fields = byId("finder").elements;
/** The imported file's `id` and `name`. */
let file = tabMemory.get("file");
let listing;
let reviewing;

const source = () => (fields.source.value === "file" ? { file: file.id } : fields.source.value);

export const games = {
  enter() {
    const { from = "mine", query = "" } = tabMemory.get("games") ?? {};
    [fields.source.value, fields.query.value] = [from, query];
    byId("file-source").hidden = !file;
    byId("file-source").lastChild.textContent = file?.name ?? "";
    list();
    ask("games/ratings").then(showRatings, report);
    if (tabMemory.get("reviewingAll") && !reviewing) toggleReviewAll();
  },
  leave: () => listing?.abort(),
  showFile(id, name) {
    file = { id, name };
    tabMemory.set("file", file);
    tabMemory.set("games", { from: "file" });
    if (front === this) this.enter();
    location.hash = "games";
  },
};

/** Lists the rows that match, or with an `offset` adds the next of them. */
async function list(offset = 0, delay = 0) {
  listing?.abort();
  listing = new AbortController();
  const [{ signal }, from, query, table] = [listing, fields.source.value, fields.query.value, byId("list")];
  tabMemory.set("games", { from, query });
  table.ariaBusy = "true";
  await new Promise((resolve) => setTimeout(resolve, delay));
  const page = await ask("games/list", { source: source(), query, offset }, signal).catch((error) => ({ error }));
  if (signal.aborted) return;
  const { rows = [], found = 0, count = 0, faults = [], error } = page;
  byId("games").dataset.source = from;
  byId("who").textContent = from === "mine" ? "Opponent" : "Game";
  if (offset === 0) table.tBodies[0].replaceChildren();
  table.tBodies[0].append(...rows.map((row) => drawRow(row, from)));
  table.hidden = found === 0;
  table.ariaBusy = null;
  const total = counted(count, ...(from === "analyses" ? ["analysis", "analyses"] : ["game"]));
  const tally = found === count ? total : `${found.toLocaleString("en")} of ${total}`;
  byId("found").textContent = error ? "" : count === 0 ? EMPTY_TEXTS[from] : tally;
  byId("list-faults").textContent = error ? sentence(error.message) : faults.map(sentence).join("\n");
  byId("more").hidden = table.tBodies[0].rows.length >= found;
  byId("review-all").disabled = byId("learn-all").disabled = count === 0;
}

function drawRow(row, from) {
  const { date, event, players, opening, ownSide, ownResult, unfinished, unrated, accuracy, plies, fault } = row;
  const own = ["white", "black"].indexOf(ownSide);
  const pairing = players.some(Boolean) ? players.map((name) => name || "?").join(" – ") : "";
  const moves = plies > 0 && counted(Math.ceil(plies / 2), "move");
  const title = ownSide ? players[1 - own] : pairing || event || (from === "file" ? `Game ${row.key}` : "Analysis");
  const details = [ownSide && `as ${capital(ownSide)}`, from !== "mine" && pairing && event, moves, unrated && "unrated"];
  const result = ownResult ? capital(ownResult) : unfinished ? "Unfinished" : row.result.replace("*", "").replaceAll("1/2", "½");
  const shares = ownSide ? [accuracy[own]] : accuracy;
  const buttons = Object.entries(actionsOn(row, from)).map(([text, action]) => {
    const button = element("button", "", text);
    button.onclick = () => action().catch(report);
    return button;
  });
  return element(
    "tr",
    "",
    element("td", "date", date),
    element("td", "who", element("b", "", title), element("small", "", details.filter(Boolean).join(" · "))),
    element("td", fault ? "opening fault" : "opening", fault ?? opening ?? ""),
    element("td", `result ${ownResult ?? ""}`, result),
    element("td", "accuracy", shares.some((share) => share !== null) ? shares.map(percent).join(" / ") : ""),
    element("td", "do", element("div", "actions", ...buttons)),
  );
}

function actionsOn({ key, unfinished, ownSide, fault }, from) {
  const choice = { source: source(), key };
  const Open = async () => {
    const tree = await ask("games/open", choice);
    await study.open(tree);
    if (tree.repairs?.length > 0) toast(tree.repairs.join("; "));
  };
  const Resume = async () => {
    await play.begin("game/resume", { key });
    location.hash = "play";
  };
  const Delete = async () => {
    if (!(await askFirst("Delete this analysis?", "Its file is removed, and that cannot be undone.", "Delete"))) return;
    await ask("analyses/delete", { name: key });
    await study.forget(key);
    await list();
  };
  if (from === "mine") return unfinished ? { Resume } : { Review: () => openToReview(key, { bottom: ownSide ?? "white" }) };
  return { ...(fault ? {} : { Open }), ...(from === "analyses" ? { Delete } : {}) };
}

/** Reviews each finished game that has no review, the latest first. */
async function reviewAll(signal) {
  const keys = await ask("games/unreviewed", null, signal);
  for (const [index, key] of keys.entries()) {
    const progress = (done) => showProgress(byId("review-all"), `Stop (${index + 1} of ${keys.length})`, done);
    progress(0);
    const { warning } = await runReview({ key }, signal, progress);
    if (warning) throw new Error(warning);
    if (front === games) list();
  }
  toast("every finished game is reviewed");
}

async function toggleReviewAll() {
  if (reviewing) return reviewing.abort();
  reviewing = new AbortController();
  tabMemory.set("reviewingAll", true);
  const error = await reviewAll(reviewing.signal).catch((error) => error);
  if (error) report(error);
  // A reload cuts the request off too, and then the rest is still wanted.
  tabMemory.set("reviewingAll", error instanceof Unreachable);
  reviewing = null;
  showProgress(byId("review-all"), "Review all");
}

byId("review-all").onclick = toggleReviewAll;
byId("learn-all").onclick = () => learn.begin({}).catch(report);
byId("more").onclick = () => list(byId("list").tBodies[0].rows.length);
byId("finder").onsubmit = (event) => event.preventDefault();
byId("finder").oninput = ({ target }) => {
  if (target.name === "source") fields.query.value = "";
  list(0, target.name === "query" ? TYPING_MS : 0);
};
