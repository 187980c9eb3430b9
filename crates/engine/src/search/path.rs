//! The way from the game's start to the current node.

use arrayvec::ArrayVec;
use halfmove_chess::{Bitboard, Game, Move, Position};

use super::history::{Quiet, Step};
use crate::value::MAX_PLY;

/// Blank frames below the root, so that looking a few plies back needs no test.
const LOOKBACK: usize = 4;
/// No position further back can recur before the fifty-move rule ends the game.
const REVERSIBLE_PLIES: usize = 100;

/// What the search notes at one ply.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// The move that led here; [`Step::NONE`] after a null move.
    pub arrival: Step,
    /// The same move, if it is a quiet one of the main search.
    pub quiet_arrival: Option<Quiet>,
    /// By how many plies this node's search was reduced.
    pub reduction: i32,
    /// How many of this node's siblings and cousins have cut off.
    pub cutoffs: i32,
    /// How many plies back a repetition may lie.
    reversible: usize,
    /// The corrected static evaluation; `None` in check.
    pub eval: Option<i32>,
    /// The quiet move that last refuted a sibling of this node.
    pub killer: Option<Move>,
    /// The move to leave out while testing whether it is singular.
    pub excluded: Option<Move>,
    /// How many moves on the way here were extended by more than one ply.
    pub double_extensions: i32,
}

/// What is kept of an earlier position, to see it recur.
#[derive(Clone, Copy)]
struct Footprint {
    key: u64,
    occupied: Bitboard,
}

impl Footprint {
    #[inline(always)]
    fn of(position: &Position) -> Footprint {
        Footprint { key: position.key(), occupied: position.occupied() }
    }
}

pub struct Path {
    /// The game's recent positions, and then each ply's.
    trail: Vec<Footprint>,
    frames: [Frame; LOOKBACK + MAX_PLY + 2],
    /// The best line found from each ply.
    lines: Vec<ArrayVec<Move, MAX_PLY>>,
    ply: usize,
}

impl Path {
    pub fn new(game: &Game) -> Path {
        let clock = game.position().halfmove_clock() as usize;
        let reversible = clock.min(game.moves().len()).min(REVERSIBLE_PLIES);
        let mut trail = Vec::with_capacity(reversible + MAX_PLY + 1);
        trail.extend(game.positions()[game.moves().len() - reversible..].iter().map(Footprint::of));
        let mut frames = [Frame::default(); _];
        frames[LOOKBACK].reversible = reversible;
        Path { trail, frames, lines: vec![ArrayVec::new(); MAX_PLY + 1], ply: 0 }
    }

    #[inline(always)]
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The frame so many plies before the current one.
    #[inline(always)]
    pub fn back(&self, plies: usize) -> &Frame {
        &self.frames[LOOKBACK + self.ply - plies]
    }

    #[inline(always)]
    pub fn here(&mut self) -> &mut Frame {
        &mut self.frames[LOOKBACK + self.ply]
    }

    /// The frame one or two plies after the current one.
    #[inline(always)]
    pub fn ahead(&mut self, plies: usize) -> &mut Frame {
        &mut self.frames[LOOKBACK + self.ply + plies]
    }

    /// The opponent's last move, and our last two.
    #[inline(always)]
    pub fn recent_moves(&self) -> [Step; 3] {
        [self.back(0).arrival, self.back(1).arrival, self.back(3).arrival]
    }

    #[inline(always)]
    pub fn push(&mut self, position: &Position, mv: Option<Move>, next: &Position) {
        let Frame { reversible, double_extensions, .. } = *self.here();
        self.trail.push(Footprint::of(next));
        self.ply += 1;
        let frame = self.here();
        (frame.double_extensions, frame.quiet_arrival) = (double_extensions, None);
        (frame.arrival, frame.reversible) = match mv {
            Some(mv) => {
                (Step::of(position, mv), (reversible + 1).min(next.halfmove_clock() as usize))
            }
            None => (Step::NONE, 0),
        };
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.trail.pop();
        self.ply -= 1;
    }

    /// Whether the current position counts as drawn. One repetition is enough if it all happened
    /// after the root, since whoever chose it could choose it again.
    #[inline(always)]
    pub fn is_draw(&self, position: &Position) -> bool {
        position.halfmove_clock() >= 100 && !position.is_checkmate()
            || position.is_insufficient_material()
            || self.repeats(self.ply)
    }

    /// Whether the current position occurred less than `recent` plies ago, or twice at any time.
    #[inline(always)]
    fn repeats(&self, recent: usize) -> bool {
        let last = self.trail.len() - 1;
        let (mut distance, mut seen_before) = (4, false);
        while distance <= self.back(0).reversible {
            if self.trail[last - distance].key == self.trail[last].key {
                if distance < recent || seen_before {
                    return true;
                }
                seen_before = true;
            }
            distance += 2;
        }
        false
    }

    /// Upcoming repetition: whether a move from the current `position` leads back to one that came
    /// after the root. Only one that differs by two squares can, which spares a cuckoo table.
    #[inline(always)]
    pub fn can_repeat(&self, position: &Position) -> bool {
        let (last, mut distance) = (self.trail.len() - 1, 3);
        while distance <= self.back(0).reversible && distance < self.ply {
            let earlier = self.trail[last - distance];
            let changed = earlier.occupied ^ position.occupied();
            if changed.count() == 2 && leads_to(position, changed, earlier.key) {
                return true;
            }
            distance += 2;
        }
        false
    }

    /// The moves from the current `position` up to the first draw that a referee would declare.
    pub fn until_drawn(&mut self, position: &Position, moves: &[Move]) -> Vec<Move> {
        let (mut kept, mut position) = (Vec::new(), *position);
        for &mv in moves {
            let next = position.play_unchecked(mv);
            self.push(&position, Some(mv), &next);
            kept.push(mv);
            if next.halfmove_clock() >= 100 || next.is_insufficient_material() || self.repeats(0) {
                break;
            }
            position = next;
        }
        kept.iter().for_each(|_| self.pop());
        kept
    }

    #[inline(always)]
    pub fn clear_line(&mut self) {
        self.lines[self.ply].clear();
    }

    /// Makes `mv`, followed by the line found after it, the best line from here.
    pub fn adopt_line(&mut self, mv: Move) {
        let (own, deeper) = self.lines[self.ply..].split_at_mut(1);
        own[0].clear();
        own[0].push(mv);
        own[0].extend(deeper[0].iter().copied());
    }

    pub fn line(&self) -> &[Move] {
        &self.lines[self.ply]
    }
}

/// Whether a legal move between the two `squares` gives the position with this key.
#[cold]
fn leads_to(position: &Position, squares: Bitboard, key: u64) -> bool {
    (squares & position.by_color(position.turn())).any()
        && position.legal_moves().iter().any(|&mv| {
            Bitboard::from(mv.from()) | mv.to() == squares
                && position.play_unchecked(mv).key() == key
        })
}
