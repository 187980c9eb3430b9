//! From the `Variant` and `FEN` tags to a start position.

use super::{Fault, Tags};
use crate::{CastlingMode, Position, epd, excerpt, fen};

const STANDARD_NAMES: [&str; 6] =
    ["standard", "standardchess", "chess", "normal", "normalchess", "orthodox"];
/// These tell of the clock or the start, and only suggest standard castling.
const SETTING_NAMES: [&str; 8] = [
    "classic",
    "classical",
    "rapid",
    "blitz",
    "bullet",
    "fromposition",
    "setupposition",
    "thematic",
];
const ODDS_NAMES: [&str; 4] = ["odds", "oddschess", "handicap", "handicapchess"];
const CHESS960_NAMES: [&str; 12] = [
    "chess960",
    "960",
    "fischerandom",
    "fischerrandom",
    "fischerrandomchess",
    "frc",
    "dfrc",
    "doublechess960",
    "freestyle",
    "freestylechess",
    "chess9lx",
    "wildfr",
];

fn is_among(names: &[&str], variant: &str) -> bool {
    let letters = variant.chars().filter(|symbol| symbol.is_alphanumeric());
    names.iter().any(|name| name.chars().eq(letters.clone().map(|c| c.to_ascii_lowercase())))
}

pub(super) fn names_chess960(variant: &str) -> bool {
    is_among(&CHESS960_NAMES, variant)
}

pub(super) fn names_odds(variant: &str) -> bool {
    is_among(&ODDS_NAMES, variant)
}

/// `SetUp` is not asked for, since many programs leave it out.
pub(super) fn read(tags: &Tags, mode: Option<CastlingMode>) -> Result<fen::Reading, Fault> {
    let fen = tags.get("FEN").filter(|text| !text.trim().is_empty());
    let mode = match tags.get("Variant").filter(|variant| !is_among(&[""], variant)) {
        Some(variant) if names_chess960(variant) => Some(CastlingMode::Chess960),
        Some(variant) if is_among(&STANDARD_NAMES, variant) => {
            mode.or(Some(CastlingMode::Standard))
        }
        Some(variant) if is_among(&SETTING_NAMES, variant) => {
            mode.or((!fen.is_some_and(names_rook_files)).then_some(CastlingMode::Standard))
        }
        Some(variant) if names_odds(variant) => {
            fen.ok_or(Fault::OddsWithoutFen)?;
            mode.or(Some(CastlingMode::Standard))
        }
        Some(variant) => return Err(Fault::Variant(excerpt(variant))),
        None => mode,
    };
    match fen {
        Some(text) => {
            fen::read(text, mode).or_else(|error| from_epd(text, mode).ok_or(Fault::Fen(error)))
        }
        None => Ok(fen::Reading {
            position: Position::start(),
            mode: mode.unwrap_or_default(),
            warnings: Vec::new(),
        }),
    }
}

/// A castling field such as `HFhf` is no stale right: it was written for Chess960.
fn names_rook_files(fen: &str) -> bool {
    let field = fen.split_whitespace().nth(2).unwrap_or_default();
    field.contains(|letter| matches!(letter, 'A'..='H' | 'a'..='h'))
        && field.chars().all(|letter| "ABCDEFGHKQ".contains(letter.to_ascii_uppercase()))
}

/// Tools that turn test suites into PGN put the whole record in the tag.
#[cold]
fn from_epd(text: &str, mode: Option<CastlingMode>) -> Option<fen::Reading> {
    let epd = epd::read(text, mode).ok()?;
    // After `moves`, the game would start somewhere else.
    let is_record = text.trim_end().ends_with(';') && epd.operands("moves").is_none();
    is_record.then_some(fen::Reading {
        position: epd.position,
        mode: epd.mode,
        warnings: epd.warnings,
    })
}
