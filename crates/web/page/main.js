// The page's start: its tabs and its colours.

import { browserMemory, byId, report, setAttribute } from "./dom.js";
import "./editing.js";
import "./exchange.js";
import { games } from "./games.js";
import { learn } from "./learn.js";
import { pathTo } from "./line.js";
import "./new-game.js";
import { play } from "./play.js";
import { openToReview } from "./review.js";
import { ask } from "./server.js";
import { setup } from "./setup.js";
import { bringToFront } from "./stage.js";
import { study } from "./study.js";

const TABS = { play, analyse: study, setup, learn, games };

function showTab() {
  const name = Object.keys(TABS).find((tab) => location.hash === `#${tab}`) ?? "play";
  const heading = byId(`tab-${name}`) ?? byId("tab-analyse");
  document.body.dataset.tab = name;
  for (const link of heading.parentElement.children) setAttribute(link, "aria-current", link === heading && "page");
  for (const part of document.querySelectorAll("[data-for]")) {
    part.classList.toggle("elsewhere", !part.dataset.for.split(" ").includes(name));
  }
  bringToFront(TABS[name]);
}

async function studyTheGame() {
  const place = { path: pathTo(play.node), bottom: play.bottom };
  if (play.isOver && play.game.file) await openToReview(play.game.file, place);
  else if (await play.consult()) await study.open(await ask("explore", { pgn: play.pgn }), place);
}

const root = document.documentElement;
setAttribute(root, "data-theme", browserMemory.get("theme"));
byId("theme").onclick = () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const chosen = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  // Choosing the system's own scheme goes back to following the system.
  const theme = chosen === system ? null : chosen;
  setAttribute(root, "data-theme", theme);
  browserMemory.set("theme", theme);
};

byId("study").onclick = () => studyTheGame().catch(report);
window.onhashchange = showTab;
showTab();
