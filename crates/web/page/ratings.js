// The chart of the player's rating over time.

import { byId, counted, element, svgElement } from "./dom.js";

/** The scale reaches this far past the ratings and the last interval. The first intervals are far wider, and are cut off. */
const MARGIN = 100;

export function showRatings(points) {
  byId("rating").hidden = points.length === 0;
  if (points.length === 0) return;
  const [first, last] = [points[0], points.at(-1)];
  const elos = [last.low, last.high, ...points.map(({ elo }) => elo)];
  const [floor, top] = [Math.floor(Math.max(Math.min(...elos) - MARGIN, 0) / 100), Math.ceil((Math.max(...elos) + MARGIN) / 100)];
  const height = (elo) => (100 * top - elo) / (top - floor);
  // One rating is drawn as a level line.
  const drawn = points.length > 1 ? points : [first, first];
  const curve = (name) => drawn.map((point, index) => [(100 * index) / (drawn.length - 1), height(point[name])]);
  const plot = svgElement(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svgElement("path", { class: "interval", d: `M${[...curve("high"), ...curve("low").reverse()].join(" ")}z` }),
    svgElement("path", { class: "estimate", d: `M${curve("elo").join(" ")}` }),
  );
  const labels = (name, ...texts) => element("div", name, ...texts.map((text) => element("span", "", text)));
  byId("rating-chart").replaceChildren(labels("scale", 100 * top, 100 * floor), plot, labels("dates", first.date, last.date));
  byId("rating-chart").ariaLabel = `Rating: ${first.elo} on ${first.date}, ${last.elo} on ${last.date}`;
  byId("rating-now").textContent = last.elo;
  byId("rating-note").textContent = `95% interval ${last.low} to ${last.high}, from ${counted(last.games, "game")}, on an engine scale`;
}
