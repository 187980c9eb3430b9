// The dialog that starts a game.

import { browserMemory, byId, element, onSubmit, toast } from "./dom.js";
import { endOf } from "./line.js";
import { play, ratingText } from "./play.js";

const dialog = byId("new-dialog");
const fields = dialog.querySelector("form").elements;

const isUnfinished = () => play.game.begun && !play.isOver;

/** A start position is for one game, so the dialog forgets it. */
export function askNewGame(fen = "") {
  const choices = play.game.levels.map((level, index) => {
    const radio = Object.assign(element("input"), { type: "radio", name: "level", value: index + 1 });
    radio.checked = level.suggested;
    return element("label", "", radio, index + 1);
  });
  byId("levels").replaceChildren(element("legend", "", "Level"), ...choices);
  for (const [name, value] of Object.entries(browserMemory.get("new-game") ?? {})) fields[name].value = value;
  [fields.fen.value, fields.unfinished.value] = [fen, "keep"];
  if (fen) fields.chess960.checked = false;
  byId("unfinished").hidden = !isUnfinished();
  byId("unfinished").firstElementChild.textContent = `Your game at move ${endOf(play.root).fen.split(" ")[5]} is unfinished`;
  describeLevel();
  dialog.showModal();
}

function describeLevel() {
  const { elo, suggested, results: [won, drawn, lost] } = play.game.levels[fields.level.value - 1];
  const record = won + drawn + lost > 0 ? `Won ${won}, drawn ${drawn}, lost ${lost}. ` : "";
  const level = `About ${elo} on an engine scale${suggested ? "; suggested for you" : ""}.`;
  byId("level-note").textContent = `${level}\n${record}${ratingText()}`;
}

byId("new").onclick = () => askNewGame();
byId("levels").onchange = describeLevel;

onSubmit(dialog, async ({ opponent, level, side, clock, fen, chess960, unfinished }) => {
  const view = await play.begin("game/new", {
    level: opponent.value === "engine" ? Number(level.value) : null,
    white: { white: true, black: false }[side.value],
    clock: clock.value.trim() || null,
    fen: fen.value.trim() || null,
    chess960: chess960.checked,
    resign: isUnfinished() && unfinished.value === "resign" ? play.game.revision : null,
  });
  browserMemory.set("new-game", { opponent: opponent.value, level: level.value, side: side.value, clock: clock.value });
  toast(view.repairs.join("; "));
  location.hash = "play";
});
