//! Moves as people type and paste them, for when the usual forms fail.

use arrayvec::ArrayVec;

use super::{Body, San, Step};
use crate::pgn::Glyph;
use crate::typography::plain;
use crate::{File, Move, MoveError, PieceKind, Position, attacks, excerpt};

/// Piece letters of European languages that English lacks. The Dutch knight is `P`.
const FOREIGN_LETTERS: &str = "ACDFGHJLPSTVW";
pub(crate) const ENGLISH_LETTERS: &str =
    "English piece letters (K, Q, R, B, N), not German, French, Spanish or other ones";
const SIGNS: [char; 5] = ['+', '#', '!', '?', ' '];

/// What `text` may mean. If that is two moves, they are the b-pawn's and a bishop's.
pub(crate) fn readings(text: &str) -> ArrayVec<San, 2> {
    let word = respell(text);
    let as_written = San::from_bytes(word.as_bytes());
    let as_piece = match word.as_bytes() {
        // These are coordinates, or else a bishop's rank that would pass for them.
        [b'b', b'1'..=b'8', ..] => None,
        [letter @ (b'n' | b'b' | b'r' | b'q' | b'k'), rest @ ..] => {
            San::from_bytes(&[&[letter.to_ascii_uppercase()], rest].concat())
        }
        _ => None,
    };
    as_written.into_iter().chain(as_piece).collect()
}

fn respell(text: &str) -> String {
    let text = plain(text);
    let word = text.trim_start().trim_end_matches(SIGNS);
    let mut marks = ["e.p.", "e.p", "ep", "(ep)", "(e.p.)", "EP"].into_iter();
    let word = marks.find_map(|mark| word.strip_suffix(mark)).unwrap_or(word);
    let word = word.trim_end_matches(SIGNS);
    if word.bytes().all(|byte| b"Oo0-".contains(&byte)) && word.contains(['O', 'o']) {
        return word.replace(['o', '0'], "O");
    }
    let word = match word.strip_suffix(')').and_then(|word| word.split_once('(')) {
        Some((step, piece)) if piece.len() == 1 => [step, piece].concat(),
        _ => word.to_owned(),
    };
    // Other capitals before a small file are pieces in some language, as `Cxd4` is in French.
    if (is_in_capitals(&word) && !is_descriptive(&word)) || word.starts_with('E') {
        return word.to_ascii_lowercase();
    }
    word.replace('X', "x")
}

fn is_in_capitals(word: &str) -> bool {
    !word.contains(|letter| matches!(letter, 'a'..='h'))
}

/// As `P-K4`, `N-KB3` and `PxP` are. `N-B3` must not become Nb3.
pub(crate) fn is_descriptive(word: &str) -> bool {
    let names_piece = |part: &str| part.starts_with(['K', 'Q', 'R', 'B', 'N', 'P']);
    let is_ranked = |part: &str| part.contains(|symbol: char| symbol.is_ascii_digit());
    match (word.split_once('-'), word.split_once('x')) {
        (Some((piece, to)), _) => {
            names_piece(piece) && !is_ranked(piece) && names_piece(to) && is_ranked(to)
        }
        (_, Some((piece, to))) => names_piece(piece) && names_piece(to) && to.len() == 1,
        _ => false,
    }
}

/// Whether it is a move but for a piece letter, as `Sf3` and `e8=D` are.
pub(crate) fn has_foreign_letter(text: &str) -> bool {
    let text = plain(text);
    let word = text.trim_end_matches([')', '+', '#', '!', '?']);
    let is_foreign = |letter: char| FOREIGN_LETTERS.contains(letter.to_ascii_uppercase());
    let is_move = |word: String| San::from_bytes(word.replace('(', "").as_bytes()).is_some();
    readings(&text).is_empty()
        && (word.strip_prefix(is_foreign).is_some_and(|rest| is_move(format!("Q{rest}")))
            || word.strip_suffix(is_foreign).is_some_and(|rest| is_move(format!("{rest}Q"))))
}

/// The error for text that is no move, with the likely cause.
#[cold]
pub(crate) fn not_a_move(text: &str) -> MoveError {
    let first_word = text.split_whitespace().next().unwrap_or_default();
    let expected = if has_foreign_letter(text) {
        ENGLISH_LETTERS
    } else if is_descriptive(text.trim_end_matches(SIGNS)) {
        "algebraic notation like e4 or Nf3, not descriptive notation"
    } else if first_word.parse().is_ok_and(|letter: char| "KQRBNkqrn♔♕♖♗♘♚♛♜♝♞".contains(letter))
    {
        "no space between a piece and its square, as in Nf3"
    } else {
        "a move like Nf3, O-O or g1f3"
    };
    MoveError::invalid(text, expected)
}

/// The move in `12... Nf6 $1` or `Nf6±`.
fn without_number_and_glyphs(text: &str) -> &str {
    let after_digits = text.trim_start().trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let mut rest = match after_digits.trim_start().strip_prefix('.') {
        Some(rest) => rest.trim_start_matches(['.', ' ']),
        None => text,
    };
    loop {
        rest = rest.trim_end();
        let starts = rest.char_indices().rev().take(4).map(|(at, _)| at);
        let is_glyph = |&at: &usize| {
            let symbol = &rest[at..];
            !symbol.ends_with('N') && Glyph::from_text(symbol).is_some()
        };
        match starts.filter(is_glyph).last() {
            Some(at) => rest = &rest[..at],
            None => return rest,
        }
    }
}

/// Reads one move. A small `b` is the pawn if it has that capture, and else a bishop.
#[cold]
pub(crate) fn parse(text: &str, position: &Position) -> Result<Move, MoveError> {
    let ascii = plain(text);
    let word = without_number_and_glyphs(&ascii);
    let san = match readings(word)[..] {
        [pawn, bishop] if !pawn.has_victim(position) => bishop,
        [pawn, _] if is_in_capitals(word) => match pawn.doubt(text, position) {
            Some(doubt) => return Err(doubt),
            None => pawn,
        },
        [san, ..] => san,
        [] => return Err(not_a_move(text)),
    };
    san.find_or_coordinates(position).ok_or_else(|| san.failure(text, position))
}

impl San {
    /// Whether it is written as `bxc3` is, which in small letters is a bishop's move too.
    pub(crate) fn is_b_pawn_capture(self) -> bool {
        matches!(
            self.body,
            Body::Step(Step { kind: PieceKind::Pawn, file: Some(File::B), rank: None, .. })
        )
    }

    /// The bishop's move that a capture by the b-pawn would be in small letters.
    #[inline]
    pub(crate) fn find_as_bishop(self, position: &Position) -> Option<Move> {
        let Body::Step(step) = self.body else { return None };
        let step = Step { kind: PieceKind::Bishop, file: None, ..step };
        San { body: Body::Step(step), ..self }.find(position)
    }

    /// The error for a capture that both the b-pawn and a bishop can make.
    #[cold]
    pub(crate) fn doubt(self, text: &str, position: &Position) -> Option<MoveError> {
        let (pawn, bishop) = (self.find(position)?, self.find_as_bishop(position)?);
        let candidates =
            vec![format!("{}x{}", pawn.from(), pawn.to()), position.san(bishop).to_string()];
        Some(MoveError::Ambiguous { text: excerpt(text), candidates })
    }

    /// Whether the b-pawn has this capture, pins aside: a pinned pawn's is not the bishop's move.
    fn has_victim(self, position: &Position) -> bool {
        let (Body::Step(Step { to, .. }), us) = (self.body, position.turn()) else { return false };
        let capturers = attacks::pawn(!us, to) & position.pieces(us, PieceKind::Pawn);
        capturers.into_iter().any(|from| from.file() == File::B)
            && (position.by_color(!us).contains(to) || position.passed_square() == Some(to))
    }
}
