// The Analyse tab. The page holds the game as PGN, and sends it with each request.

import { byId, element, report, tabMemory, toast } from "./dom.js";
import { showReport } from "./graph.js";
import { endOf, link, nodeAt, numbered, pathTo, whiteShare } from "./line.js";
import { opposite } from "./pieces.js";
import { ask, follow } from "./server.js";
import { draw, drawBoard, front } from "./stage.js";

/** Stepping quickly through a game starts no searches. */
const SETTLE_MS = 120;

let tags = new Map();
let summary = null;
let analysis;
let reviewing;
/** Changes to the game go one at a time, each on the PGN that the one before left. */
let queue = Promise.resolve();

function enqueue(change) {
  const done = queue.then(change);
  queue = done.catch(() => {});
  return done;
}

/** A tag's value, unless it is PGN's way to say that it is unknown. */
const known = (name) => (/^[?.*]*$/.test(tags.get(name) ?? "") ? undefined : tags.get(name));

export const study = {
  emptyText: "Move the pieces to explore, or import a game to review.",
  bottom: "white",
  locked: false,

  player(side) {
    const tag = side === "white" ? "White" : "Black";
    return { name: known(tag) ?? tag, note: known(`${tag}Elo`) };
  },
  go(node) {
    this.node = node;
    analyse();
    show();
  },
  flip() {
    this.bottom = opposite(this.bottom);
    show();
  },
  move: (text) => explore(text),
  enter() {
    if (this.node) this.go(this.node);
    else enqueue(restore).catch(report);
  },
  leave: () => analysis?.abort(),

  /** Opens a file's game of that number: at `path`, or else at its end. */
  open(file, { number = 1, encoding, path, bottom = "white" } = {}) {
    return enqueue(async () => {
      const tree = await ask(`open/${number}${encoding ? `?encoding=${encodeURIComponent(encoding)}` : ""}`, file);
      reviewing?.abort();
      [summary, this.bottom] = [null, bottom];
      load(tree, path);
      const choice = tree.count > 1 ? [`this is number ${number} of ${tree.count}`] : [];
      toast([...choice, ...tree.repairs].join("; "));
    });
  },
  review,
};

async function restore() {
  if (study.node) return;
  const { pgn = "", path = [], ...saved } = tabMemory.get("study") ?? {};
  const tree = await ask("explore", { pgn });
  [summary, study.bottom] = [saved.summary, saved.bottom ?? "white"];
  load(tree, path);
}

function load(tree, path) {
  [study.pgn, study.root, tags] = [tree.pgn, link(tree), new Map(tree.tags)];
  const listed = [...tags.keys()].filter(known);
  const title = ["Event", "Date", "Result"].map(known).filter(Boolean).join(" · ");
  byId("tags").hidden = listed.length === 0;
  byId("tags").firstChild.textContent = title || "Details";
  byId("tags").lastChild.replaceChildren(
    ...listed.flatMap((name) => [element("dt", "", name), element("dd", "", tags.get(name))]),
  );
  study.go(path ? nodeAt(study.root, path) : endOf(study.root));
}

function explore(text) {
  return enqueue(async () => {
    const tree = await ask("explore", { pgn: study.pgn, path: pathTo(study.node), move: text });
    // The review would come back without the new move.
    if (reviewing && tree.pgn !== study.pgn) throw new Error("wait for the review, or stop it, before trying moves");
    load(tree, tree.path);
  });
}

function show() {
  const { pgn, node, root, bottom } = study;
  tabMemory.set("study", { pgn, path: pathTo(node), bottom, summary });
  if (front !== study) return;
  // The report comes first, since it takes room from the move list.
  showReport(root, node, summary, (target) => study.go(target));
  draw(study);
  byId("bar").classList.toggle("flipped", bottom === "black");
  byId("review").disabled = root.children.length === 0;
}

async function analyse() {
  analysis?.abort();
  const { signal } = (analysis = new AbortController());
  const { pgn, node } = study;
  const isOver = node.legal.length === 0;
  const isWanted = !isOver && byId("engine").checked && front === study && !document.hidden;
  study.arrow = null;
  byId("lines").replaceChildren();
  byId("depth").textContent = isOver ? (node.check ? "checkmate" : "stalemate") : "";
  if (node.score || !isWanted) showScore(node.score);
  if (!isWanted) return;
  await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  try {
    for await (const found of follow("analyse", { pgn, path: pathTo(node) }, signal)) showLines(found);
  } catch (error) {
    if (!signal.aborted) report(error);
  }
}

function showScore(score) {
  byId("score").textContent = score?.text ?? "–";
  byId("bar").style.setProperty("--white", `${100 * (score ? whiteShare(score) : 0.5)}%`);
  byId("bar").setAttribute("aria-label", `Evaluation: ${score?.text ?? "none"}`);
}

/** The rows are reused, so that one can keep the focus or be clicked while the search runs. */
function showLines({ depth, lines }) {
  showScore(lines[0].score);
  byId("depth").textContent = `depth ${depth}`;
  lines.forEach(({ score, moves }, index) => {
    const list = byId("lines");
    const button = (list.children[index] ?? list.appendChild(element("li", "", element("button")))).firstChild;
    const text = moves.map((move, ply) => numbered(move, ply === 0)).join(" ");
    button.replaceChildren(element("b", score.centipawns < 0 ? "behind" : "", score.text), text);
    button.onclick = () => explore(moves[0].uci).catch(report);
  });
  study.arrow = lines[0].moves[0]?.uci;
  drawBoard(study);
}

async function review() {
  if (reviewing) return reviewing.abort();
  const button = byId("review");
  const showProgress = (percent) => {
    button.style.setProperty("--done", `${percent}%`);
    button.textContent = `Stop review (${percent}%)`;
  };
  reviewing = new AbortController();
  button.classList.add("busy");
  showProgress(0);
  try {
    for await (const message of follow("review", { pgn: study.pgn }, reviewing.signal)) {
      if (message.tree) {
        summary = message.summary;
        load(message.tree, pathTo(study.node));
      } else showProgress(Math.floor((100 * message.done) / message.total));
    }
  } catch (error) {
    report(error);
  }
  reviewing = null;
  button.classList.remove("busy");
  button.textContent = "Review";
}

byId("review").onclick = review;
byId("engine").checked = tabMemory.get("engine") ?? true;
byId("engine").onchange = () => {
  tabMemory.set("engine", byId("engine").checked);
  study.go(study.node);
};
document.addEventListener("visibilitychange", () => front === study && study.node && study.go(study.node));
