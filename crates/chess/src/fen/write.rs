//! Writing FEN.

use std::fmt::{self, Write};

use crate::{Bitboard, CastlingMode, CastlingSide, Color, File, PieceKind, Position, Rank, Square};

/// A position ready to be displayed as FEN, with a choice of dialect.
///
/// ```
/// use halfmove_chess::Position;
///
/// let start = Position::start();
/// let after = start.play(start.parse_uci("e2e4")?);
/// assert!(after.fen().to_string().ends_with(" b KQkq - 0 1"));
/// assert!(after.fen().shredder().always_en_passant().without_counters().to_string().ends_with(" b HAha e3"));
/// # Ok::<(), halfmove_chess::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Fen {
    position: Position,
    shredder: bool,
    always_en_passant: bool,
    counters: bool,
}

impl Position {
    /// The position as X-FEN, which for standard chess is plain FEN: a castling rook is named by its
    /// file only if it is not the outermost, and en passant only if the capture is legal.
    pub fn fen(&self) -> Fen {
        Fen { position: *self, shredder: false, always_en_passant: false, counters: true }
    }

    pub(crate) fn unambiguous_fen(&self) -> Fen {
        Fen { shredder: self.castling_mode() == CastlingMode::Chess960, ..self.fen() }
    }
}

impl Fen {
    /// Names every castling rook by its file, as in `HAha`.
    pub fn shredder(self) -> Fen {
        Fen { shredder: true, ..self }
    }

    /// Names the en passant square after every double step, as the PGN standard does.
    pub fn always_en_passant(self) -> Fen {
        Fen { always_en_passant: true, ..self }
    }

    /// Leaves out the two counters, as EPD does.
    pub fn without_counters(self) -> Fen {
        Fen { counters: false, ..self }
    }

    fn write_rank(&self, rank: Rank, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pieces = File::ALL.map(|file| self.position.piece_at(Square::new(file, rank)));
        pieces.chunk_by(|a, b| a.is_none() && b.is_none()).try_for_each(|run| match run[0] {
            Some(piece) => f.write_char(piece.letter()),
            None => write!(f, "{}", run.len()),
        })
    }

    fn castling_letter(&self, color: Color, side: CastlingSide) -> Option<char> {
        let rook = self.position.castling_rook(color, side)?;
        let rooks = self.position.pieces(color, PieceKind::Rook) & Bitboard::rank(rook.rank());
        let letter = match side {
            CastlingSide::Kingside if !self.shredder && rooks.last() == Some(rook) => 'k',
            CastlingSide::Queenside if !self.shredder && rooks.first() == Some(rook) => 'q',
            _ => rook.file().to_char(),
        };
        Some(color.pick(letter.to_ascii_uppercase(), letter))
    }
}

impl fmt::Display for Fen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = &self.position;
        for rank in Rank::ALL.into_iter().rev() {
            self.write_rank(rank, f)?;
            f.write_char(if rank == Rank::First { ' ' } else { '/' })?;
        }
        f.write_str(position.turn().pick("w ", "b "))?;
        if position.castling_rooks().is_empty() {
            f.write_char('-')?;
        }
        for color in Color::ALL {
            for letter in
                CastlingSide::ALL.into_iter().filter_map(|side| self.castling_letter(color, side))
            {
                f.write_char(letter)?;
            }
        }
        match if self.always_en_passant { position.passed_square } else { position.en_passant() } {
            Some(square) => write!(f, " {square}")?,
            None => f.write_str(" -")?,
        }
        if self.counters {
            write!(f, " {} {}", position.halfmove_clock(), position.fullmove_number())?;
        }
        Ok(())
    }
}

/// Writes FEN that parses back to an equal position: [`Position::fen`] for standard castling, and
/// Shredder-FEN for any other, because `KQkq` could then be read in two ways.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.unambiguous_fen().fmt(f)
    }
}
