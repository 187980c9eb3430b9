// Numeric annotation glyphs (NAGs): those of the PGN standard, $1 to $139, and the usual ones after them.

/** Few fonts have the single characters for `+=` and `=+`. */
const SYMBOLS = {
  1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□", 10: "=", 13: "∞",
  14: "+=", 15: "=+", 16: "±", 17: "∓", 18: "+−", 19: "−+", 22: "⨀", 23: "⨀", 26: "○", 27: "○",
  32: "⟳", 33: "⟳", 36: "↑", 37: "↑", 40: "→", 41: "→", 44: "=∞", 45: "=∞", 132: "⇆", 133: "⇆",
  138: "⊕", 139: "⊕", 140: "∆", 141: "∇", 142: "⌓", 143: "≤", 145: "RR", 146: "N",
};

const grades = (levels, phrase) => levels.map((level) => phrase.replace("_", level));
const LEADS = ["slight", "moderate", "decisive"];
const QUALITIES = ["very poor", "poor", "good", "very good"];
const WEAK_OR_STRONG = ["very weak", "moderately weak", "moderately strong", "very strong"];

/** From $14 on, each is said of White and then of Black. */
const PAIRS = [
  ...grades([...LEADS, "crushing"], "has a _ advantage"),
  "is in zugzwang",
  ...grades(LEADS, "has a _ lead in space"),
  ...grades(LEADS, "has a _ lead in development"),
  "has the initiative",
  "has a lasting initiative",
  "has the attack",
  ...grades(["too little", "enough", "more than enough"], "has _ compensation for the material"),
  ...["centre", "kingside", "queenside"].flatMap((area) => grades(LEADS, `has a _ lead in control of the ${area}`)),
  ...grades(["weak", "safe"], "has a _ back rank"),
  ...grades(["poorly protected", "well protected", "poorly placed", "well placed"], "has a _ king"),
  ...grades(WEAK_OR_STRONG, "has a _ pawn structure"),
  ...["knights", "bishops", "rooks"].flatMap((kind) => grades(["poorly", "well"], `has _ placed ${kind}`)),
  ...grades(["poorly", "well"], "has a _ placed queen"),
  ...grades(["poorly", "well"], "has _ coordinated pieces"),
  ...["opening", "middlegame", "ending"].flatMap((phase) => grades(QUALITIES, `has played a _ ${phase}`)),
  ...grades(LEADS, "has _ counterplay"),
  ...grades(["some", "severe"], "is in _ time trouble"),
];

const MEANINGS = [
  "",
  ...grades(["Good", "Bad", "Brilliant"], "_ move"),
  "Blunder",
  ...grades(["Interesting", "Dubious", "Forced", "The only reasonable", "The worst"], "_ move"),
  ...grades(["Equal", "Equal and quiet", "Equal and active", "Unclear"], "_ position"),
  ...PAIRS.flatMap((phrase) => [`White ${phrase}`, `Black ${phrase}`]),
  ...["With the idea", "Aimed against", "Better is", "Worse is", "Equivalent is", "Editor’s remark", "Novelty"],
];

export const symbolOf = (nag) => SYMBOLS[nag];
export const meaningOf = (nag) => MEANINGS[nag] ?? `$${nag}`;

/** Those that judge a move stand right behind it, and the others after a space. */
export function symbolsOf({ nags }) {
  const shown = nags.filter(symbolOf).sort((a, b) => a - b);
  return shown.map((nag) => (nag > 6 ? "\u2009" : "") + symbolOf(nag)).join("");
}

/** The glyphs that have no symbol, in words. */
export function wordsOf({ nags }) {
  return nags.filter((nag) => nag > 0 && !symbolOf(nag)).map((nag) => `${meaningOf(nag)}.`).join(" ");
}
