//! From the letters of the castling field to rook squares.

use super::Warning;
use crate::{CastlingMode, CastlingSide, Color, File, PieceKind, Setup, Square, castling};

/// A king and a rook that a letter names.
#[derive(Clone, Copy)]
struct Right {
    king: Square,
    rook: Square,
}

impl Right {
    fn find(letter: char, mode: CastlingMode, setup: &Setup) -> Option<Right> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let king = setup.at_home(color, PieceKind::King).first()?;
        let rooks = setup.at_home(color, PieceKind::Rook);
        let rook = match letter.to_ascii_lowercase() {
            'k' => rooks.last().filter(|&rook| rook > king),
            'q' => rooks.first().filter(|&rook| rook < king),
            file => rooks.into_iter().find(|rook| rook.file().to_char() == file),
        }?;
        (mode == CastlingMode::Chess960 || castling::is_standard(king, rook))
            .then_some(Right { king, rook })
    }

    fn shares_wing_with(self, other: Right) -> bool {
        self.king == other.king
            && CastlingSide::of(self.king, self.rook) == CastlingSide::of(other.king, other.rook)
    }
}

/// Sets the castling rooks that `letters` name, and returns the mode they were read in.
pub(super) fn grant(
    letters: &[char],
    mode: Option<CastlingMode>,
    setup: &mut Setup,
    warnings: &mut Vec<Warning>,
) -> CastlingMode {
    let mode = mode.unwrap_or_else(|| infer_mode(letters, setup, warnings));
    let mut granted: Vec<Right> = Vec::new();
    for &letter in letters {
        match Right::find(letter, mode, setup) {
            Some(right) if !granted.iter().any(|other| other.shares_wing_with(right)) => {
                granted.push(right)
            }
            _ => warnings.push(Warning::DroppedCastlingRight(letter)),
        }
    }
    setup.castling_rooks = granted.iter().map(|right| right.rook).collect();
    mode
}

/// Whether any king and rook are placed to castle.
pub(super) fn any_is_possible(mode: CastlingMode, setup: &Setup) -> bool {
    "KQkq".chars().any(|letter| Right::find(letter, mode, setup).is_some())
}

fn infer_mode(letters: &[char], setup: &Setup, warnings: &mut Vec<Warning>) -> CastlingMode {
    if letters.iter().any(|letter| !"KQkq".contains(*letter)) {
        return CastlingMode::Chess960;
    }
    let rights: Vec<Right> = letters
        .iter()
        .filter_map(|&letter| Right::find(letter, CastlingMode::Chess960, setup))
        .collect();
    if rights.iter().all(|right| castling::is_standard(right.king, right.rook)) {
        return CastlingMode::Standard;
    }
    // In Chess960 both kings start on one file, between their rooks.
    let king_file = rights[0].king.file();
    let fits_chess960 = rights.len() == letters.len()
        && !matches!(king_file, File::A | File::H)
        && rights.iter().all(|right| right.king.file() == king_file);
    let mode = if fits_chess960 { CastlingMode::Chess960 } else { CastlingMode::Standard };
    warnings.push(Warning::AssumedMode(mode));
    mode
}
