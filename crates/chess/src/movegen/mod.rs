//! The legal move generator.

mod legality;
mod set;

use arrayvec::ArrayVec;

use crate::moves::{CASTLING, EN_PASSANT, PLAIN, PROMOTION};
use crate::{Bitboard, Color, Move, PieceKind, Position, Rank, Square, attacks};
pub use set::{MoveSet, MoveSetIter};

/// No position has more legal moves, however odd its material.
///
/// With `n` pieces a side has `64 - n` squares to go to, each reached along at most eight rays, and
/// at most `8n` knight moves: 512 in all. Castling adds 2, and the 22 ways to promote 3 more each.
pub const MAX_MOVES: usize = 580;

/// A list of moves that lives on the stack, from the `arrayvec` crate. It derefs to a slice.
pub type MoveList = ArrayVec<Move, MAX_MOVES>;

/// Which of the legal moves to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveFilter {
    /// Every move.
    All,
    /// Captures and promotions.
    Noisy,
    /// The rest, castling among them.
    Quiet,
}

impl Position {
    /// Every legal move.
    ///
    /// ```
    /// assert_eq!(halfmove_chess::Position::start().legal_moves().len(), 20);
    /// ```
    #[inline]
    pub fn legal_moves(&self) -> MoveList {
        let mut list = MoveList::new();
        self.visit_moves(
            MoveFilter::All,
            #[inline(always)]
            |set| {
                for mv in set {
                    list.push(mv);
                }
            },
        );
        list
    }

    /// How many legal moves there are, without listing them.
    #[inline(always)]
    pub fn count_legal_moves(&self) -> u32 {
        let mut count = 0;
        self.visit_moves(
            MoveFilter::All,
            #[inline(always)]
            |set| count += set.count(),
        );
        count
    }

    /// Calls `visit` with sets, some of them empty, that hold each chosen legal move once.
    ///
    /// The generator is inlined into the caller, and so shares its `#[target_feature]`s.
    ///
    /// ```
    /// use halfmove_chess::{MoveFilter, Position};
    ///
    /// let position: Position = "4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1".parse()?;
    /// let mut captures = Vec::new();
    /// position.visit_moves(MoveFilter::Noisy, |set| captures.extend(set));
    /// assert_eq!(captures, [position.parse_uci("e4d5")?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn visit_moves(&self, filter: MoveFilter, mut visit: impl FnMut(MoveSet)) {
        let king = self.king(self.turn);
        let wanted = match filter {
            MoveFilter::All => !self.by_color(self.turn),
            MoveFilter::Noisy => self.by_color(!self.turn),
            MoveFilter::Quiet => !self.occupied(),
        };
        let remedies = self.check_remedies(king);
        if remedies.any() {
            self.visit_pawn_moves(king, remedies, filter, &mut visit);
            self.visit_piece_moves(king, remedies & wanted, &mut visit);
        }
        if let (Some(target), true) = (self.en_passant(), filter != MoveFilter::Quiet) {
            for from in self.en_passant_capturers(target) {
                visit(MoveSet::from_square(from, target.into(), EN_PASSANT));
            }
        }
        visit(MoveSet::from_square(
            king,
            self.safe_steps(king, attacks::king(king) & wanted),
            PLAIN,
        ));
        if filter != MoveFilter::Noisy {
            for rook in self.castling_rooks & self.by_color(self.turn) {
                if self.can_castle(king, rook) {
                    visit(MoveSet::from_square(king, rook.into(), CASTLING));
                }
            }
        }
    }

    #[inline(always)]
    fn visit_piece_moves(&self, king: Square, targets: Bitboard, visit: &mut impl FnMut(MoveSet)) {
        let occupied = self.occupied();
        let free = self.by_color(self.turn) & !self.pinned;
        for from in self.by_kind(PieceKind::Knight) & free {
            visit(MoveSet::from_square(from, attacks::knight(from) & targets, PLAIN));
        }
        for from in self.diagonal_sliders() & free {
            visit(MoveSet::from_square(from, attacks::bishop(from, occupied) & targets, PLAIN));
        }
        for from in self.straight_sliders() & free {
            visit(MoveSet::from_square(from, attacks::rook(from, occupied) & targets, PLAIN));
        }
        let able = self.diagonal_sliders() & attacks::bishop_rays(king)
            | self.straight_sliders() & attacks::rook_rays(king);
        for from in able & self.pinned {
            let along_pin = attacks::queen(from, occupied) & attacks::line(king, from);
            visit(MoveSet::from_square(from, along_pin & targets, PLAIN));
        }
    }

    #[inline(always)]
    fn visit_pawn_moves(
        &self,
        king: Square,
        remedies: Bitboard,
        filter: MoveFilter,
        visit: &mut impl FnMut(MoveSet),
    ) {
        let us = self.turn;
        let pawns = self.pieces(us, PieceKind::Pawn);
        let [mut pushes, mut doubles, mut west, mut east] =
            self.pawn_targets(pawns & !self.pinned, remedies);
        for pawn in pawns & self.pinned {
            let along_pin = self.pawn_targets(pawn.into(), remedies & attacks::line(king, pawn));
            pushes |= along_pin[0];
            doubles |= along_pin[1];
            west |= along_pin[2];
            east |= along_pin[3];
        }
        let step: i8 = us.pick(8, -8);
        let last = Bitboard::BACK_RANKS;
        if filter != MoveFilter::Noisy {
            visit(MoveSet::pawn_steps(step, pushes & !last, PLAIN));
            visit(MoveSet::pawn_steps(2 * step, doubles, PLAIN));
        }
        if filter != MoveFilter::Quiet {
            visit(MoveSet::pawn_steps(step - 1, west & !last, PLAIN));
            visit(MoveSet::pawn_steps(step + 1, east & !last, PLAIN));
            if ((pushes | west | east) & last).any() {
                visit(MoveSet::pawn_steps(step, pushes & last, PROMOTION));
                visit(MoveSet::pawn_steps(step - 1, west & last, PROMOTION));
                visit(MoveSet::pawn_steps(step + 1, east & last, PROMOTION));
            }
        }
    }

    /// Where `pawns` land within `allowed`: by one step, two, and capturing west and east.
    #[inline(always)]
    fn pawn_targets(&self, pawns: Bitboard, allowed: Bitboard) -> [Bitboard; 4] {
        let us: Color = self.turn;
        let (empty, victims) = (!self.occupied(), self.by_color(!us) & allowed);
        let ahead = pawns.forward(us);
        let halfway = ahead & empty & Bitboard::rank(Rank::Third.relative_to(us));
        [
            ahead & empty & allowed,
            halfway.forward(us) & empty & allowed,
            ahead.west() & victims,
            ahead.east() & victims,
        ]
    }
}
