//! Numeric annotation glyphs.

use std::fmt;

/// A judgement of a move or position, which PGN writes as `$` and a number.
///
/// ```
/// use halfmove_chess::pgn::Glyph;
///
/// assert_eq!(Glyph::from_symbol("??"), Some(Glyph::BLUNDER));
/// assert_eq!((Glyph(16).symbol(), Glyph(16).to_string().as_str()), (Some("±"), "$16"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Glyph(pub u8);

/// Each glyph that has symbols, the usual one first.
const SYMBOLS: &[(u8, &[&str])] = &[
    (1, &["!"]),
    (2, &["?"]),
    (3, &["!!", "‼"]),
    (4, &["??", "⁇"]),
    (5, &["!?", "⁉"]),
    (6, &["?!", "⁈"]),
    (7, &["□"]),
    (10, &["="]),
    (13, &["∞"]),
    (14, &["⩲", "+=", "+/="]),
    (15, &["⩱", "=+", "=/+"]),
    (16, &["±", "+/-", "+/−"]),
    (17, &["∓", "-/+", "−/+"]),
    (18, &["+-", "+−", "+–"]),
    (19, &["-+", "−+", "–+"]),
    (22, &["⨀"]),
    (32, &["⟳"]),
    (36, &["↑"]),
    (40, &["→"]),
    (44, &["=/∞", "=∞"]),
    (132, &["⇆"]),
    (138, &["⨁", "⊕"]),
    (140, &["∆"]),
    (142, &["⌓"]),
    (146, &["N", "TN"]),
];

impl Glyph {
    /// `!`
    pub const GOOD: Glyph = Glyph(1);
    /// `?`
    pub const MISTAKE: Glyph = Glyph(2);
    /// `!!`
    pub const BRILLIANT: Glyph = Glyph(3);
    /// `??`
    pub const BLUNDER: Glyph = Glyph(4);
    /// `!?`
    pub const INTERESTING: Glyph = Glyph(5);
    /// `?!`, which also marks an inaccuracy.
    pub const DUBIOUS: Glyph = Glyph(6);

    pub(super) const NOVELTY: Glyph = Glyph(146);

    /// A symbol, or `$` and a number.
    pub(crate) fn from_text(text: &str) -> Option<Glyph> {
        let numbered = || text.strip_prefix('$')?.parse().ok().map(Glyph);
        numbered().or_else(|| Glyph::from_symbol(text))
    }

    /// The glyph that a symbol such as `!?`, `±` or `+/-` stands for.
    pub fn from_symbol(symbol: &str) -> Option<Glyph> {
        SYMBOLS.iter().find(|(_, symbols)| symbols.contains(&symbol)).map(|entry| Glyph(entry.0))
    }

    /// Its usual symbol, if it has one.
    pub fn symbol(self) -> Option<&'static str> {
        SYMBOLS.iter().find(|(number, _)| *number == self.0).map(|(_, symbols)| symbols[0])
    }
}

impl fmt::Display for Glyph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}", self.0)
    }
}
