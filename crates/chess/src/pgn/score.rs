//! Results in all their spellings, with those that the PGN standard lacks.

use super::GameResult;
use crate::{Color, typography::plain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Score {
    Usual(GameResult),
    /// An arbiter gave this side half a point, and the other none.
    Half(Color),
    /// This side won by forfeit, or both lost.
    Forfeit(Option<Color>),
}

impl Score {
    /// The spellings that are no glyphs.
    pub fn read(text: &str) -> Option<Score> {
        let text = squeeze(text);
        if matches!(&*text, "1/2" | "½") {
            return Some(Score::Usual(GameResult::Draw));
        }
        let mut sides =
            text.match_indices(['-', ':']).map(|(at, _)| (&text[..at], &text[at + 1..]));
        sides.find_map(|sides| match sides {
            ("+", "-") | ("1F" | "1", "0F") => Some(Score::Forfeit(Some(Color::White))),
            ("-", "+") | ("0F", "1F" | "1") => Some(Score::Forfeit(Some(Color::Black))),
            ("-", "-") | ("0F", "0F") => Some(Score::Forfeit(None)),
            (white, black) => match (half_points(white)?, half_points(black)?) {
                (2, 0) => Some(Score::Usual(GameResult::WhiteWins)),
                (0, 2) => Some(Score::Usual(GameResult::BlackWins)),
                (1, 1) => Some(Score::Usual(GameResult::Draw)),
                (1, 0) => Some(Score::Half(Color::White)),
                (0, 1) => Some(Score::Half(Color::Black)),
                (0, 0) => Some(Score::Forfeit(None)),
                _ => None,
            },
        })
    }

    /// Any spelling, since a `Result` tag holds no glyph or move.
    #[cold]
    pub fn from_tag(value: &str) -> Option<Score> {
        match &*squeeze(value) {
            "*" => Some(Score::Usual(GameResult::Unknown)),
            "+-" | "+/-" => Some(Score::Forfeit(Some(Color::White))),
            "-+" | "-/+" => Some(Score::Forfeit(Some(Color::Black))),
            "--" | "-/-" => Some(Score::Forfeit(None)),
            text => Score::read(text),
        }
    }

    /// Whether the rest of a score may follow `word` after a space, as in `1 - 0`.
    pub fn may_start_with(word: &str) -> bool {
        let is_side = |side: &str| matches!(side, "+" | "-") || half_points(side).is_some();
        let word = plain(word);
        is_side(&word) || word.strip_suffix(['-', ':']).is_some_and(is_side)
    }

    /// A forfeit is also written as a plain win.
    pub fn agrees_with(self, other: Score) -> bool {
        match (self, other) {
            (Score::Usual(result), Score::Forfeit(winner @ Some(_)))
            | (Score::Forfeit(winner @ Some(_)), Score::Usual(result)) => result.winner() == winner,
            _ => self == other,
        }
    }
}

/// Control characters are written as spaces, so they must read as spaces too.
fn squeeze(text: &str) -> String {
    plain(text).replace(|symbol: char| symbol.is_whitespace() || symbol.is_control(), "")
}

fn half_points(side: &str) -> Option<u8> {
    match side {
        "0" | "0.0" | "0,0" => Some(0),
        "1/2" | "½" | "0.5" | "0,5" | ".5" => Some(1),
        "1" | "1.0" | "1,0" => Some(2),
        _ => None,
    }
}
