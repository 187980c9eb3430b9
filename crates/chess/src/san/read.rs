//! From text to a [`San`].

use std::str::FromStr;

use super::{Body, San, Step, Threat};
use crate::{CastlingSide, File, MoveError, PieceKind, Rank, Square};

impl San {
    #[inline]
    pub(crate) fn from_bytes(mut text: &[u8]) -> Option<San> {
        let mut threat = None;
        while let [rest @ .., sign @ (b'+' | b'#' | b'!' | b'?')] = text {
            match sign {
                b'#' => threat = Some(Threat::Checkmate),
                b'+' => threat = threat.or(Some(Threat::Check)),
                _ => {}
            }
            text = rest;
        }
        let body = match text.first()? {
            b'O' | b'0' | b'o' => Body::Castle(castling_side(text)?),
            _ => Body::Step(step(text)?),
        };
        Some(San { body, threat })
    }
}

fn castling_side(text: &[u8]) -> Option<CastlingSide> {
    match text {
        b"O-O" | b"0-0" | b"o-o" | b"OO" => Some(CastlingSide::Kingside),
        b"O-O-O" | b"0-0-0" | b"o-o-o" | b"OOO" => Some(CastlingSide::Queenside),
        _ => None,
    }
}

/// Reads from the end, since only the target square is sure to be there.
#[inline(always)]
fn step(text: &[u8]) -> Option<Step> {
    let (text, promotion) = match text {
        [.., b'1'..=b'8'] => (text, None),
        [rest @ .., b'=' | b'/', letter] | [rest @ .., letter] => {
            (rest, Some(PieceKind::from_letter(char::from(*letter))?))
        }
        [] => return None,
    };
    let [text @ .., file, rank] = text else { return None };
    let to = Square::new(File::from_char(char::from(*file))?, Rank::from_char(char::from(*rank))?);
    let (kind, text) = piece(text);
    let (text, capture) = match text {
        [rest @ .., b'x' | b':'] => (rest, true),
        [rest @ .., b'-'] => (rest, false),
        _ => (text, false),
    };
    let (file, rank) = match *text {
        [] => (None, None),
        [file @ b'a'..=b'h'] => (File::from_char(file.into()), None),
        [rank] => (None, Some(Rank::from_char(rank.into())?)),
        [file, rank] => (Some(File::from_char(file.into())?), Some(Rank::from_char(rank.into())?)),
        _ => return None,
    };
    // Without its file, a pawn's capture would be taken for a push. So would `bb3` and `cc3`,
    // which are pieces' moves in small letters.
    let names_pawn = kind != PieceKind::Pawn
        || match file {
            Some(file) => file != to.file() || rank.is_some(),
            None => !capture && rank.is_none(),
        };
    names_pawn.then_some(Step { kind, file, rank, capture, to, promotion })
}

#[inline(always)]
fn piece(text: &[u8]) -> (PieceKind, &[u8]) {
    use PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
    match text {
        [b'N', rest @ ..] => (Knight, rest),
        [b'B', rest @ ..] => (Bishop, rest),
        [b'R', rest @ ..] => (Rook, rest),
        [b'Q', rest @ ..] => (Queen, rest),
        [b'K', rest @ ..] => (King, rest),
        // The figurines, U+2654 to U+265F.
        [0xe2, 0x99, last @ 0x94..=0x9f, rest @ ..] => {
            ([King, Queen, Rook, Bishop, Knight, Pawn][usize::from(last - 0x94) % 6], rest)
        }
        _ => (Pawn, text),
    }
}

/// Also reads `0-0`, `e8Q`, `Ng1-f3`, `♘f3`, and ignores a trailing `!` or `?`.
impl FromStr for San {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<San, MoveError> {
        San::from_bytes(text.as_bytes())
            .ok_or_else(|| MoveError::invalid(text, "a move like Nf3, exd8=Q or O-O"))
    }
}
