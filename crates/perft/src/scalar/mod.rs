//! Counts two plies without making most of the moves, one board at a time and by look-up tables.
//!
//! This is the baseline path's kernel, since two lanes of [`two_ply`](crate::two_ply) are slower. The
//! two share their plan and no analysis, so either can audit the other.
//!
//! The replies are counted once, as if we had passed. A move then lifts a piece and drops it
//! elsewhere, and changes that count in three ways, each with its own module and argument:
//!
//! - [`king_lines`]: it may give check, or make or break a pin. Such moves are recounted.
//! - [`king_zone`]: it may open or close squares to their king, castling included.
//! - [`mobility`]: it may lengthen, shorten or remove the moves of their other pieces.
//!
//! Without a check or a change of pins, the last two are independent and simply add. Each module
//! names the moves for which its correction could be wrong, and those are recounted too, as are our
//! castling and en passant. Their en passant captures are left out everywhere, and added here.

mod king_lines;
mod king_zone;
mod mobility;
mod pawn_mobility;
mod stack;
mod tally;

use halfmove_chess::{Bitboard, PieceKind, Square, attacks};

use crate::board::Board;
use crate::geometry::{DOWN, RANK_7, size, when};
use crate::moves::{self, Group, Ungrouped};
use king_lines::KingLines;
use king_zone::{Approaches, KingZone};
use mobility::{Mobility, Sliders};
use stack::Stack;
use tally::Tally;

/// We have at most 63 pieces, eight of which have three more promotions.
type Groups = Stack<Group, 128>;

/// Working memory, so that no list is initialised for each board.
pub struct TwoPly {
    /// The groups of moves that need more than a place in the tally.
    notable: Groups,
    /// The moves whose replies are counted from scratch.
    hard: Groups,
    sliders: Sliders,
    approaches: Approaches,
}

impl TwoPly {
    pub fn new() -> TwoPly {
        let filler = Group { targets: Bitboard::EMPTY, from: Square::A1, kind: PieceKind::Pawn };
        TwoPly {
            notable: Groups::new(filler),
            hard: Groups::new(filler),
            sliders: mobility::sliders(),
            approaches: king_zone::approaches(),
        }
    }

    #[inline(always)]
    pub fn count(&mut self, board: &Board) -> u32 {
        let (replies, special) = self.count_easy_moves(board);
        let mut count = replies as u64;
        for group in self.hard.iter() {
            for to in group.targets {
                count += moves::count(
                    &board.moved(group.kind, group.from.into(), to.into()).turned(false),
                );
            }
        }
        special.for_each(
            board,
            #[inline(always)]
            |moved, _| count += moves::count(&moved.turned(false)),
        );
        count as u32
    }

    /// The replies to the moves that need no recount. The others are returned, or left in `self.hard`.
    #[inline(always)]
    fn count_easy_moves(&mut self, board: &Board) -> (i64, moves::Special) {
        let TwoPly { notable, hard, sliders, approaches } = self;
        let lines = KingLines::new(board);
        let zone = KingZone::new(board, approaches);
        let mobility = Mobility::new(board, lines.pinned, sliders);
        let (hard_from, hard_to) = (lines.hard_from | zone.hard_from, lines.hard_to | zone.hard_to);

        // Most pieces are not involved in anything, and go nowhere that concerns their king.
        let notable_from = hard_from | zone.involved | mobility.involved | board.pawns() & RANK_7;
        let notable_to = hard_to | zone.screens;
        let mut tally = Tally::default();
        notable.clear();
        let Ungrouped { pawns, special } = moves::generate(
            board,
            mobility.attacked,
            #[inline(always)]
            |group| {
                let kind = group.kind.index();
                let concerns = notable_to
                    | lines.hard_for[kind]
                    | zone.approach_squares[kind]
                    | tally.nearly_full();
                if (group.targets & concerns | notable_from & group.from).is_empty() {
                    tally.add(group.targets);
                } else {
                    notable.push_if(group.targets.any(), group);
                }
            },
        );
        let kind = PieceKind::Pawn;
        let concerns =
            notable_to | lines.hard_for[kind.index()] | zone.approach_squares[kind.index()];
        let notable_pawns =
            pawns.reaching(concerns) | pawns.reaching(Bitboard::FULL) & notable_from;
        for from in notable_pawns {
            notable.push(Group { targets: pawns.of(from.into()).targets(), from, kind });
        }
        let plain = pawns.of(!notable_pawns);
        tally.add_three(plain.single | plain.double, plain.west, plain.east);

        let mut replies = en_passant_replies(board, pawns.double, lines.lines);
        hard.clear();
        for &Group { targets, from, kind } in notable.iter() {
            let barred = hard_to | lines.hard_for[kind.index()] | tally.full();
            let mut easy = when(!hard_from.contains(from), targets & !barred);
            easy &= !mobility.hard_to(from);
            if (zone.involved | board.pawns() & RANK_7).contains(from) {
                // A promoted piece may look back through the square that the pawn has left.
                easy &=
                    !when(board.pawns().contains(from), attacks::line(from, board.their_king()));
                replies += zone.change_by_involved(board, from, kind, &mut easy);
            } else {
                easy &= !zone.screens;
                replies += zone.change_by_others(board, kind, easy);
            }
            replies += mobility.lifts(board, from, easy);
            tally.add(easy);
            hard.push_if(targets != easy, Group { targets: targets ^ easy, from, kind });
        }
        (
            replies + tally.total() * (mobility.count + zone.count) + mobility.drops(board, &tally),
            special,
        )
    }
}

/// Their en passant captures after each of our double steps. A capture can leave their king
/// attacked only by emptying a square on one of our `lines` to it.
#[inline(always)]
fn en_passant_replies(board: &Board, double_steps: Bitboard, lines: Bitboard) -> i64 {
    let their_pawns = board.pawns() & board.theirs();
    let mut replies = 0;
    for to in double_steps & (their_pawns.east() | their_pawns.west()) {
        let to = Bitboard::from(to);
        let mut capturers = (to.east() | to.west()) & their_pawns;
        if ((capturers | to.forward(DOWN).forward(DOWN)) & lines).any() {
            capturers = moves::en_passant_capturers(&board.after_double_step(to));
        }
        replies += size(capturers);
    }
    replies
}
