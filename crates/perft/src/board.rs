//! The counter's own position: one cache line, always seen from the mover's side.

use halfmove_chess::{Bitboard, Color, PieceKind, Position, Square, attacks};

use crate::geometry::{DOWN, RANK_1, RANK_6, UP, only, when};

pub const OURS: usize = 0;
pub const THEIRS: usize = 1;
pub const PAWNS: usize = 2;
pub const KNIGHTS: usize = 3;
pub const DIAGONAL: usize = 4;
pub const STRAIGHT: usize = 5;
pub const KINGS: usize = 6;
/// Castling rooks on the back ranks, and the en passant square.
pub const RIGHTS: usize = 7;

/// For each kind, the words that gain a square when we, or they, put such a piece on it.
static OUR_WORDS_OF: [Board; 6] = words_of_kinds(OURS);
pub static THEIR_WORDS_OF: [Board; 6] = words_of_kinds(THEIRS);

const fn words_of_kinds(side: usize) -> [Board; 6] {
    [
        Board::with_words(&[side, PAWNS]),
        Board::with_words(&[side, KNIGHTS]),
        Board::with_words(&[side, DIAGONAL]),
        Board::with_words(&[side, STRAIGHT]),
        Board::with_words(&[side, DIAGONAL, STRAIGHT]),
        Board::with_words(&[side, KINGS]),
    ]
}

/// A position in which "we" move, up the board. It has no colours, clocks or key, so one copy of
/// the code serves both sides, and a position shares its table entry with its colour-flipped twin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(32))]
pub struct Board(pub [u64; 8]);

/// A board on which we have moved, not yet turned round for the opponent.
#[derive(Clone, Copy)]
pub struct Moved(pub Board);

macro_rules! words {
    ($($name:ident $index:ident)*) => {$(
        #[inline(always)]
        pub fn $name(&self) -> Bitboard {
            Bitboard(self.0[$index])
        }
    )*};
}

impl Board {
    pub const EMPTY: Board = Board([0; 8]);

    const fn with_words(words: &[usize]) -> Board {
        let mut board = Board::EMPTY;
        let mut index = 0;
        while index < words.len() {
            board.0[words[index]] = !0;
            index += 1;
        }
        board
    }

    /// All ones in the words that have a piece of this kind, and zero in the others.
    #[inline(always)]
    pub fn words_of(kind: PieceKind) -> &'static Board {
        &OUR_WORDS_OF[kind.index()]
    }

    pub fn new(position: &Position) -> Board {
        let en_passant = position.en_passant().map_or(Bitboard::EMPTY, Bitboard::from);
        let sets = [
            position.by_color(position.turn()),
            position.by_color(!position.turn()),
            position.by_kind(PieceKind::Pawn),
            position.by_kind(PieceKind::Knight),
            position.diagonal_sliders(),
            position.straight_sliders(),
            position.by_kind(PieceKind::King),
            position.castling_rooks() | en_passant,
        ];
        Board(
            sets.map(
                |set| if position.turn() == Color::White { set.0 } else { set.0.swap_bytes() },
            ),
        )
    }

    words! {
        ours OURS theirs THEIRS pawns PAWNS knights KNIGHTS
        diagonal DIAGONAL straight STRAIGHT kings KINGS rights RIGHTS
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.ours() | self.theirs()
    }

    #[inline(always)]
    pub fn our_king(&self) -> Square {
        only(self.kings() & self.ours())
    }

    #[inline(always)]
    pub fn their_king(&self) -> Square {
        only(self.kings() & self.theirs())
    }

    /// The sliders of both sides that would attack `square` on an empty board.
    #[inline(always)]
    pub fn sliders_aligned_with(&self, square: Square) -> Bitboard {
        attacks::bishop_rays(square) & self.diagonal()
            | attacks::rook_rays(square) & self.straight()
    }

    /// Every square that they attack.
    #[inline(always)]
    pub fn their_attacks(&self) -> Bitboard {
        let (theirs, occupied) = (self.theirs(), self.occupied());
        let mut attacked =
            attacks::pawns(DOWN, self.pawns() & theirs) | attacks::king(self.their_king());
        for square in self.knights() & theirs {
            attacked |= attacks::knight(square);
        }
        for square in self.diagonal() & theirs {
            attacked |= attacks::bishop(square, occupied);
        }
        for square in self.straight() & theirs {
            attacked |= attacks::rook(square, occupied);
        }
        attacked
    }

    /// Empties the squares of `cleared`, rights and all, then puts our piece on `to`.
    #[inline(always)]
    pub fn edited(&self, cleared: Bitboard, kind: PieceKind, to: Bitboard) -> Board {
        let mut next = *self;
        for word in 0..8 {
            next.0[word] = self.0[word] & !cleared.0 | Board::words_of(kind).0[word] & to.0;
        }
        next
    }

    /// Moves a piece, which arrives as a `kind`. Only their rights are kept up to date.
    #[inline(always)]
    pub fn moved(&self, kind: PieceKind, from: Bitboard, to: Bitboard) -> Moved {
        Moved(self.edited(from | to, kind, to))
    }

    /// The opponent's board after a pawn's double step to `to`.
    #[inline(always)]
    pub fn after_double_step(&self, to: Bitboard) -> Board {
        let passed = to.forward(DOWN);
        let mut next = self.moved(PieceKind::Pawn, passed.forward(DOWN), to).turned(false);
        let capturable = (attacks::pawns(UP, passed) & self.pawns() & self.theirs()).any();
        next.0[RIGHTS] |= when(capturable, passed).0.swap_bytes();
        next
    }
}

impl Moved {
    /// The opponent's board, with no en passant square.
    #[inline(always)]
    pub fn turned(mut self, king_moved: bool) -> Board {
        self.0.0[RIGHTS] &= !(RANK_6 | when(king_moved, RANK_1)).0;
        self.0.0.swap(OURS, THEIRS);
        for word in &mut self.0.0 {
            *word = word.swap_bytes();
        }
        self.0
    }
}
