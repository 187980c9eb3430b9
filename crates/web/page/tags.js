// What a game's tags say, given as a map.

import { capital } from "./dom.js";

/** A tag's value, unless it is PGN's way to say that it is unknown. */
export const knownTag = (tags, name) => (/^[?.*]*$/.test(tags.get(name) ?? "") ? undefined : tags.get(name));

export function playerIn(tags, side) {
  const tag = capital(side);
  return { name: knownTag(tags, tag) ?? tag, note: knownTag(tags, `${tag}Elo`) };
}
