//! Questions that differ a little from a given one.

use halfmove_chess::{Bitboard, CastlingMode, Move, Piece, PieceKind, Setup, SetupFault, Square};

use crate::{Notation, Question};

impl Question {
    /// The question with its start position changed, less any right that no longer fits. A
    /// position that a game can reach never turns into one that plainly no game can.
    pub(super) fn edited(&self, edit: impl FnOnce(&mut Setup)) -> Option<Question> {
        let mut setup = Setup { en_passant: self.start.passed_square(), ..self.start.to_setup() };
        let unchanged = setup;
        edit(&mut setup);
        for fault in setup.validate().err().iter().flat_map(|error| error.faults()) {
            match *fault {
                SetupFault::CastlingRight(rook) => setup.castling_rooks ^= rook,
                SetupFault::EnPassant(_) => setup.en_passant = None,
                _ => return None,
            }
        }
        let start = setup.validate().ok().filter(|_| setup != unchanged)?;
        let edited = Question { start, ..self.clone() };
        if !edited.has_likely_start() && self.has_likely_start() {
            return None;
        }
        edited.replayed(&self.moves)
    }

    /// Whether nothing shows that no game leads to the start position.
    pub(super) fn has_likely_start(&self) -> bool {
        let has_double_step =
            self.start.passed_square().is_none() || self.by_double_step().is_some();
        self.start.oddities().is_empty() && has_double_step
    }

    pub(super) fn without_pieces(&self, squares: Bitboard) -> Option<Question> {
        self.edited(|setup| squares.into_iter().for_each(|square| setup.set(square, None)))
    }

    pub(super) fn with_piece(&self, square: Square, piece: Piece) -> Option<Question> {
        self.edited(|setup| setup.set(square, Some(piece)))
    }

    pub(super) fn without_counters(&self) -> Option<Question> {
        self.edited(|it| (it.halfmove_clock, it.fullmove_number) = (0, 1))
    }

    /// The question with these moves. A step of the king stands in for one that cannot be played,
    /// since most moves on the way to a fault only pass the turn.
    fn replayed(mut self, moves: &[Move]) -> Option<Question> {
        let mut position = self.start;
        self.moves.clear();
        for mv in moves {
            let king = position.king(position.turn());
            let is_step = |mv: &Move| mv.from() == king && position.piece_at(mv.to()).is_none();
            let same = mv.to_uci(CastlingMode::Chess960).resolve(&position).ok();
            let mv = same.or_else(|| position.legal_moves().into_iter().find(is_step))?;
            self.moves.push(mv);
            position = position.play(mv);
        }
        Some(self)
    }

    /// Questions with fewer moves, less depth or less state, the boldest first.
    pub(super) fn simpler(&self) -> Vec<Question> {
        let plies = self.moves.len();
        let mut simpler: Vec<Question> =
            (1..=plies).rev().map(|count| self.folded(count)).collect();
        for first in 0..plies.saturating_sub(1) {
            let rest = [&self.moves[..first], &self.moves[first + 2..]].concat();
            simpler.extend(self.clone().replayed(&rest));
        }
        simpler.extend((2..self.depth).map(|depth| self.at_depth(depth)));
        if self.notation != Notation::Standard
            && self.start.castling_mode() == CastlingMode::Standard
        {
            simpler.push(Question { notation: Notation::Standard, ..self.clone() });
        }
        simpler.extend(self.without_counters());
        simpler.extend(self.edited(|setup| setup.en_passant = None));
        for rook in self.start.castling_rooks() {
            simpler.extend(self.edited(|setup| setup.castling_rooks ^= rook));
        }
        simpler
    }

    /// Groups of pieces to try removing: all of them, halves, quarters and so on, and at last
    /// pairs, for a slider and the piece that keeps it from giving check.
    pub(super) fn removals(&self) -> Vec<Bitboard> {
        const MOST_PIECES_FOR_PAIRS: usize = 10;
        let pieces = self.start.occupied() & !self.start.by_kind(PieceKind::King);
        let squares: Vec<Square> = pieces.into_iter().collect();
        let mut groups = Vec::new();
        let mut size = squares.len();
        while size > 0 {
            groups.extend(squares.chunks(size).map(|chunk| Bitboard::from_iter(chunk.to_vec())));
            size = if size == 1 { 0 } else { size.div_ceil(2) };
        }
        if squares.len() <= MOST_PIECES_FOR_PAIRS {
            for (index, &first) in squares.iter().enumerate() {
                groups.extend(
                    squares[..index].iter().map(|&second| Bitboard::square(first) | second),
                );
            }
        }
        groups
    }
}
