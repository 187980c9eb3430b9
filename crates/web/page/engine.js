// The engine's score, bar and best lines for the position on the analysis board.

import { byId, element, report, tabMemory } from "./dom.js";
import { numbered, pathTo } from "./line.js";
import { follow } from "./server.js";
import { drawBoard, front } from "./stage.js";

/** Stepping quickly through a game starts no searches. */
const SETTLE_MS = 120;

let analysis;

export const stopAnalysis = () => analysis?.abort();

export async function analyse(study) {
  stopAnalysis();
  analysis = new AbortController();
  const [{ signal }, { pgn, node }] = [analysis, study];
  const isOver = node.legal.length === 0;
  const isWanted = !isOver && byId("engine").checked && front === study && !document.hidden;
  study.arrow = null;
  byId("lines").replaceChildren();
  byId("depth").textContent = isOver ? (node.check ? "checkmate" : "stalemate") : "";
  // The bar would flicker if it went level at each step, so only the number goes at once.
  if (node.score || !isWanted) showScore(node.score);
  else byId("score").textContent = "…";
  if (!isWanted) return;
  await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  try {
    for await (const found of follow("analyse", { pgn, path: pathTo(node) }, signal)) showLines(study, found);
  } catch (error) {
    if (signal.aborted || byId("lines").hasChildNodes()) return;
    showScore(node.score);
    byId("depth").textContent = "the search failed";
    report(error);
  }
}

function showScore(score) {
  byId("score").textContent = score?.text ?? "–";
  byId("bar").style.setProperty("--white", `${100 * (score?.share ?? 0.5)}%`);
  byId("bar").setAttribute("aria-label", `Evaluation: ${score?.text ?? "none"}`);
}

/** The rows are reused, so that one can keep the focus or be clicked while the search runs. */
function showLines(study, { depth, lines }) {
  showScore(lines[0].score);
  byId("depth").textContent = `depth ${depth}`;
  lines.forEach(({ score, moves }, index) => {
    const list = byId("lines");
    const button = (list.children[index] ?? list.appendChild(element("li", "", element("button")))).firstChild;
    const text = moves.map((move, ply) => numbered(move, ply === 0)).join(" ");
    button.replaceChildren(element("b", score.centipawns < 0 ? "behind" : "", score.text), text);
    button.onclick = () => study.move(moves[0].san).catch(report);
  });
  study.arrow = lines[0].moves[0]?.uci;
  drawBoard(study);
}

byId("engine").checked = tabMemory.get("engine") ?? true;
byId("engine").onchange = () => tabMemory.set("engine", byId("engine").checked);
