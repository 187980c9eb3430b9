// The review's graph and its table of faults.

import { byId, element, percent, svgElement } from "./dom.js";
import { lineFrom, mainLineAbove, numbered } from "./line.js";

const JUDGEMENTS = { inaccuracy: ["Inaccuracies", "?!"], mistake: ["Mistakes", "?"], blunder: ["Blunders", "??"] };

/** Graphs the main line's scores, if most of its moves have one. `go` gets the node that is clicked. */
export function showReport(root, current, summary, go) {
  const line = lineFrom(root);
  const hasScores = line.length > 1 && 2 * line.filter((node) => node.score).length > line.length;
  const lapsed = hasScores ? [element("caption", "", "Not every move has a score: review the game for its totals.")] : [];
  byId("summary").replaceChildren(...(summary ? summaryRows(summary) : lapsed));
  byId("report").hidden = !hasScores;
  if (!hasScores) return;

  let { score } = line.find((node) => node.score);
  const points = line.map((node, ply) => {
    score = node.score ?? score;
    return [(100 * ply) / (line.length - 1), 96 - 92 * score.share];
  });
  const shown = mainLineAbove(root, current);
  const plot = svgElement(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svgElement("path", { class: "area", d: `M0 100L${points.join(" ")}V100z` }),
    svgElement("path", { class: "level", d: "M0 50H100" }),
    svgElement("path", { class: "cursor", d: `M${points[line.indexOf(shown)][0]} 0V100` }),
  );
  const dots = line.flatMap((node, ply) => {
    if (!node.judgement) return [];
    const dot = element("i", node.judgement);
    [dot.style.left, dot.style.top] = points[ply].map((share) => `${share}%`);
    return [dot];
  });
  const graph = byId("graph");
  graph.replaceChildren(plot, ...dots);
  const words = [shown.parent ? numbered(shown, true) : "Start", shown.judgement, shown.score?.text];
  graph.setAttribute("aria-valuemax", line.length - 1);
  graph.setAttribute("aria-valuenow", line.indexOf(shown));
  graph.setAttribute("aria-valuetext", words.filter(Boolean).join(", "));
  graph.onclick = (event) => {
    const { left, width } = graph.getBoundingClientRect();
    go(line[Math.round(((event.clientX - left) / width) * (line.length - 1))] ?? shown);
  };
  // On the graph, the arrow keys keep to the main line.
  graph.onkeydown = (event) => {
    const target = { ArrowLeft: shown.parent, ArrowRight: shown.children[0], End: line.at(-1) }[event.key];
    if (!target || event.shiftKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    go(target);
  };
}

function summaryRows(summary) {
  const heading = ([long, short = long]) => element("th", "", element("span", "long", long), element("span", "short", short));
  const headings = [[""], ["Accuracy"], ...Object.values(JUDGEMENTS), ["Avg. loss"]].map(heading);
  const rows = summary.map(({ accuracy, counts, averageLoss }, side) => [
    element("th", "", ["White", "Black"][side]),
    element("td", "", percent(accuracy)),
    ...Object.keys(JUDGEMENTS).map((name, index) => element("td", counts[index] > 0 ? name : "", counts[index])),
    element("td", "", averageLoss === null ? "–" : `${averageLoss} cp`),
  ]);
  return [headings, ...rows].map((cells) => element("tr", "", ...cells));
}
