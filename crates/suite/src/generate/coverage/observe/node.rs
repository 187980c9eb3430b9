//! A position in a tree, and the way there.

use halfmove_chess::PieceKind::{Knight, Pawn};
use halfmove_chess::{Bitboard, Color, Move, PieceKind, Position, Rank, Square, attacks};

use crate::generate::coverage::feature::Heading;
use crate::generate::coverage::scene::Scene;

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) before: Position,
    pub(super) mv: Move,
    pub(super) action: &'static str,
}

impl Step {
    pub(super) fn new(before: &Position, mv: Move) -> Step {
        let action = match () {
            () if mv.is_castling() => "castling",
            () if mv.is_en_passant() => "en-passant",
            () => action(before, mv.from(), mv.to()),
        };
        Step { before: *before, mv, action }
    }

    pub(super) fn victim(&self) -> Option<PieceKind> {
        self.before.captured_by(self.mv)
    }
}

/// The kind of a move that neither castles nor captures en passant. It need not be legal.
pub(super) fn action(position: &Position, from: Square, to: Square) -> &'static str {
    match kind_on(position, from) {
        Pawn if Bitboard::BACK_RANKS.contains(to) => "promotion",
        Pawn if from.distance(to) == 2 => "double-step",
        kind => ["pawn", "knight", "bishop", "rook", "queen", "king"][kind.index()],
    }
}

pub(super) fn kind_on(position: &Position, square: Square) -> PieceKind {
    position.piece_at(square).expect("a piece stands there").kind()
}

/// The way from one square to another on its line, or a knight's jump away.
pub(super) fn heading(mover: Color, from: Square, to: Square) -> Heading {
    let (from, to) = (from.relative_to(mover), to.relative_to(mover));
    let files = to.file().index() as i32 - from.file().index() as i32;
    let ranks = to.rank().index() as i32 - from.rank().index() as i32;
    let length = if attacks::knight(from).contains(to) { 1 } else { from.distance(to) as i32 };
    Heading::new(files / length, ranks / length)
}

pub(super) struct Node<'a> {
    pub(super) scene: &'a Scene,
    pub(super) position: &'a Position,
    pub(super) path: &'a [Step],
    /// The plies from here to the leaves.
    pub(super) left: u32,
    pub(super) moves: &'a [Move],
    /// The targets of the moves from each square that have leaves. A count cannot miss the others.
    pub(super) counted: &'a [Bitboard; 64],
}

impl Node<'_> {
    pub(super) fn us(&self) -> Color {
        self.position.turn()
    }

    pub(super) fn king(&self) -> Square {
        self.position.king(self.us())
    }

    pub(super) fn ours(&self) -> Bitboard {
        self.position.by_color(self.us())
    }

    pub(super) fn theirs(&self) -> Bitboard {
        self.position.by_color(!self.us())
    }

    pub(super) fn kind(&self, square: Square) -> PieceKind {
        kind_on(self.position, square)
    }

    pub(super) fn owner(&self, square: Square) -> &'static str {
        if self.ours().contains(square) { "own" } else { "enemy" }
    }

    /// A square as a term.
    pub(super) fn term(&self, square: Square) -> Square {
        square.relative_to(self.us())
    }

    pub(super) fn rank(&self, square: Square) -> Rank {
        self.term(square).rank()
    }

    pub(super) fn heading(&self, from: Square, to: Square) -> Heading {
        heading(self.us(), from, to)
    }

    pub(super) fn step(&self, from: Square, heading: Heading) -> Option<Square> {
        from.offset(heading.files, self.us().pick(heading.ranks, -heading.ranks))
    }

    /// The first piece beyond `from`.
    pub(super) fn next_piece(&self, from: Square, heading: Heading) -> Option<Square> {
        let mut ray = std::iter::successors(self.step(from, heading), |&at| self.step(at, heading));
        ray.find(|&square| self.position.occupied().contains(square))
    }

    pub(super) fn counts(&self, from: Square, to: Square) -> bool {
        self.counted[from.index()].contains(to)
    }

    /// Where the state that the last move would have set came from.
    pub(super) fn source(&self) -> &'static str {
        if self.path.is_empty() { "in-fen" } else { "after-move" }
    }

    pub(super) fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        self.position.attackers(square, occupied) & self.theirs()
    }

    /// Whether the king's safety puts no limit on this piece.
    pub(super) fn is_free(&self, square: Square) -> bool {
        !self.position.is_check() && !self.position.pinned().contains(square)
    }

    /// Where a piece could go if kings did not matter, but for castling and en passant.
    pub(super) fn reach(&self, from: Square) -> Bitboard {
        let (us, empty) = (self.us(), !self.position.occupied());
        let piece = self.position.piece_at(from).expect("a piece stands there");
        let attacked = attacks::of(piece, from, !empty);
        if piece.kind() != Pawn {
            return attacked & !self.ours();
        }
        let single = Bitboard::square(from).forward(us) & empty;
        let double = (single & Bitboard::rank(Rank::Third.relative_to(us))).forward(us) & empty;
        single | double | (attacked & self.theirs())
    }

    /// The squares that a step over the side of the board reaches if the files are not checked. Which
    /// rank it lands on depends on how the squares are numbered.
    pub(super) fn wrapped(
        &self,
        from: Square,
        way: Heading,
    ) -> impl Iterator<Item = (&'static str, Square)> {
        let is_over = from.offset(way.files, 0).is_none();
        let shifts = [("lower", -1), ("same", 0), ("higher", 1)].into_iter();
        shifts.filter(move |_| is_over).filter_map(move |(name, shift)| {
            let over = Heading::new(way.files - 8 * way.files.signum(), way.ranks + shift);
            Some((name, self.step(from, over)?))
        })
    }
}

pub(super) fn slides(kind: PieceKind) -> bool {
    !matches!(kind, Pawn | Knight | PieceKind::King)
}
