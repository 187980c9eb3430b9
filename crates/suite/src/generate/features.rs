//! What can be special about a position, from the view of the side to move.

use halfmove_chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use halfmove_chess::{Bitboard, CastlingSide, Color, File, Move, Position, Rank, Square, attacks};

pub(super) fn any_move(position: &Position, test: impl Fn(Move, &Position) -> bool) -> bool {
    position.legal_moves().iter().any(|&mv| test(mv, &position.play_unchecked(mv)))
}

pub(super) fn discovers_check(mv: Move, after: &Position) -> bool {
    !mv.is_castling() && (after.checkers() & !Bitboard::square(mv.to())).any()
}

pub(super) fn only_pawns(position: &Position) -> bool {
    position.occupied() == position.by_kind(Pawn) | position.by_kind(King)
}

pub(super) fn has_promoted_piece(position: &Position) -> bool {
    let exceeds = |color, (kind, usual)| position.pieces(color, kind).count() > usual;
    let limits = [(Knight, 2), (Bishop, 2), (Rook, 2), (Queen, 1)];
    Color::ALL.into_iter().any(|color| limits.into_iter().any(|limit| exceeds(color, limit)))
}

pub(super) fn pawns_on_seventh(position: &Position) -> Bitboard {
    let turn = position.turn();
    position.pieces(turn, Pawn) & Bitboard::rank(Rank::Seventh.relative_to(turn))
}

pub(super) fn can_promote(position: &Position, test: impl Fn(Move) -> bool) -> bool {
    pawns_on_seventh(position).any()
        && position.legal_moves().iter().any(|&mv| mv.promotion().is_some() && test(mv))
}

/// The pawn that has just made a double step, and the pawns beside it, whether or not they may take it.
pub(super) fn en_passant_pawns(position: &Position) -> Option<(Square, Bitboard)> {
    let turn = position.turn();
    let ours = position.pieces(turn, Pawn);
    let beside = (ours.east() | ours.west()) & Bitboard::rank(Rank::Fifth.relative_to(turn));
    if position.halfmove_clock() > 0 || (beside & position.pieces(!turn, Pawn)).is_empty() {
        return None;
    }
    let passed = position.passed_square()?;
    let capturers = attacks::pawn(!turn, passed) & ours;
    capturers.any().then(|| (Square::new(passed.file(), Rank::Fifth.relative_to(turn)), capturers))
}

pub(super) fn en_passant_is_illegal(position: &Position) -> bool {
    position.en_passant().is_none() && en_passant_pawns(position).is_some()
}

/// A castling right of the side to move.
#[derive(Clone, Copy)]
pub(super) struct Castle<'a> {
    position: &'a Position,
    pub(super) king: Square,
    pub(super) rook: Square,
    pub(super) king_to: Square,
    pub(super) rook_to: Square,
}

pub(super) fn any_castle(position: &Position, test: impl Fn(Castle) -> bool) -> bool {
    let king = position.king(position.turn());
    (position.castling_rooks() & position.by_color(position.turn())).into_iter().any(|rook| {
        let side = CastlingSide::of(king, rook);
        let [king_to, rook_to] =
            [side.king_file(), side.rook_file()].map(|file| Square::new(file, king.rank()));
        test(Castle { position, king, rook, king_to, rook_to })
    })
}

impl Castle<'_> {
    /// The position after castling, if that is legal.
    pub(super) fn played(self) -> Option<Position> {
        let is_this =
            |mv: &Move| mv.castling_side() == Some(CastlingSide::of(self.king, self.rook));
        let moves = self.is_clear().then(|| self.position.legal_moves())?;
        moves.into_iter().find(is_this).map(|mv| self.position.play_unchecked(mv))
    }

    pub(super) fn is_legal(self) -> bool {
        self.played().is_some()
    }

    /// Whether no third piece is in the way.
    pub(super) fn is_clear(self) -> bool {
        let others = self.position.occupied() ^ self.king ^ self.rook;
        (others & (span(self.king, self.king_to) | span(self.rook, self.rook_to))).is_empty()
    }

    /// Whether the only pieces in the way stand outside the king and the rook.
    pub(super) fn is_blocked_outside(self) -> bool {
        !self.is_clear()
            && (attacks::between(self.king, self.rook) & self.position.occupied()).is_empty()
    }

    pub(super) fn is_forbidden_by_attack(self) -> bool {
        self.is_clear()
            && !self.position.is_check()
            && self.is_attacked(span(self.king, self.king_to))
    }

    /// Whether castling is illegal only because the rook would uncover an attack.
    pub(super) fn rook_is_shield(self) -> bool {
        self.is_clear() && !self.is_attacked(span(self.king, self.king_to)) && !self.is_legal()
    }

    pub(super) fn rook_passes_attack(self) -> bool {
        self.is_clear() && self.is_attacked(span(self.rook, self.rook_to)) && self.is_legal()
    }

    /// Whether another rook stands further out, so that X-FEN must name this one by its file.
    pub(super) fn is_inner(self) -> bool {
        let corner =
            Square::new(if self.rook > self.king { File::H } else { File::A }, self.king.rank());
        (span(self.rook, corner) & self.position.pieces(self.position.turn(), Rook)).several()
    }

    fn is_attacked(self, squares: Bitboard) -> bool {
        squares.into_iter().any(|square| self.position.is_attacked(square, !self.position.turn()))
    }
}

fn span(from: Square, to: Square) -> Bitboard {
    attacks::between(from, to) | Bitboard::square(from) | Bitboard::square(to)
}

pub(super) fn can_take_castling_rook(position: &Position) -> bool {
    let rooks = position.castling_rooks() & position.by_color(!position.turn());
    rooks.into_iter().any(|rook| position.is_attacked(rook, position.turn()))
        && position.legal_moves().iter().any(|mv| rooks.contains(mv.to()))
}

/// Whether the king and a rook stand as for standard castling, with nothing between, but have moved.
pub(super) fn has_lost_castling_right(position: &Position) -> bool {
    let turn = position.turn();
    let king = Square::E1.relative_to(turn);
    let rooks = position.pieces(turn, Rook) & !position.castling_rooks();
    position.king(turn) == king
        && [Square::A1, Square::H1].map(|corner| corner.relative_to(turn)).into_iter().any(|rook| {
            rooks.contains(rook) && (attacks::between(king, rook) & position.occupied()).is_empty()
        })
}
