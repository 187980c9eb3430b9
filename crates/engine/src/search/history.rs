//! How well moves have done elsewhere in the tree.

use halfmove_chess::{Bitboard, Move, PieceKind, Position};

use super::correction;
use crate::tunables::*;

/// No history passes this in either direction.
const LIMIT: i32 = 8192;
const STEPS: usize = 12 * 64;
const PAWN_STRUCTURES: usize = 256;

/// A piece and the square it goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step(u16);

impl Step {
    /// No move, or a null move.
    pub const NONE: Step = Step(STEPS as u16);

    #[inline(always)]
    pub fn of(position: &Position, mv: Move) -> Step {
        let piece = position.piece_at(mv.from()).map_or(0, |piece| piece.index());
        Step((piece * 64 + mv.to().index()) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Default for Step {
    fn default() -> Step {
        Step::NONE
    }
}

/// What the histories of quiet moves depend on besides the move.
#[derive(Clone, Copy)]
pub struct Context {
    recent_moves: [Step; 3],
    /// The squares that the opponent attacks.
    attacked: Bitboard,
    pawn_structure: u16,
}

/// A quiet move as the histories know it.
#[derive(Clone, Copy)]
pub struct Quiet {
    /// The side, whether either square is attacked, and the two squares.
    situation: u16,
    pub step: Step,
    pub recent_moves: [Step; 3],
    pawn_structure: u16,
}

impl Context {
    #[inline(always)]
    pub fn new(position: &Position, recent_moves: [Step; 3], attacked: Bitboard) -> Context {
        let (pawns, turn) = (position.by_kind(PieceKind::Pawn), position.turn());
        let hash = correction::index(pawns, pawns & position.by_color(turn), turn);
        Context { recent_moves, attacked, pawn_structure: (hash % PAWN_STRUCTURES) as u16 }
    }

    #[inline(always)]
    pub fn quiet(&self, position: &Position, mv: Move) -> Quiet {
        let threats = position.turn().index() * 4
            + usize::from(self.attacked.contains(mv.from())) * 2
            + usize::from(self.attacked.contains(mv.to()));
        let situation = ((threats * 64 + mv.from().index()) * 64 + mv.to().index()) as u16;
        let Context { recent_moves, pawn_structure, .. } = *self;
        Quiet { situation, step: Step::of(position, mv), recent_moves, pawn_structure }
    }
}

/// History gravity: `entry` moves towards the limit in the bonus's direction, the less the nearer it is.
#[inline(always)]
pub fn nudge(entry: &mut i16, bonus: i32) {
    let old = i32::from(*entry);
    *entry = (old + bonus - old * bonus.abs() / LIMIT) as i16;
}

/// The reward for a cutoff at this depth, and the penalty for the moves tried before it.
#[inline(always)]
pub fn bonus(depth: i32) -> i32 {
    (history_bonus_per_ply() * depth - history_bonus_offset()).min(history_bonus_limit())
}

/// A zeroed table, made without passing through the stack.
pub fn zeroed<const ROWS: usize, const COLUMNS: usize>() -> Box<[[i16; COLUMNS]; ROWS]> {
    vec![[0; COLUMNS]; ROWS].try_into().expect("the length is right")
}

pub struct Histories {
    /// By situation.
    quiet: Box<[[i16; 64 * 64]; 8]>,
    /// By an earlier step, then by this one.
    continuation: Box<[[i16; STEPS]; STEPS + 1]>,
    /// By pawn structure, then by step.
    pawn: Box<[[i16; STEPS]; PAWN_STRUCTURES]>,
    /// By victim, then by step.
    noisy: Box<[[i16; STEPS]; 6]>,
}

impl Histories {
    pub fn new() -> Histories {
        Histories { quiet: zeroed(), continuation: zeroed(), pawn: zeroed(), noisy: zeroed() }
    }

    pub fn clear(&mut self) {
        self.quiet.as_flattened_mut().fill(0);
        self.continuation.as_flattened_mut().fill(0);
        self.pawn.as_flattened_mut().fill(0);
        self.noisy.as_flattened_mut().fill(0);
    }

    #[inline(always)]
    pub fn quiet(&self, quiet: Quiet) -> i32 {
        let ([reply, follow_up, earlier], step) = (quiet.recent_moves, quiet.step.index());
        i32::from(self.quiet.as_flattened()[usize::from(quiet.situation)])
            + i32::from(self.continuation[reply.index()][step])
            + i32::from(self.continuation[follow_up.index()][step])
            + i32::from(self.continuation[earlier.index()][step]) / 2
            + i32::from(self.pawn[usize::from(quiet.pawn_structure) % PAWN_STRUCTURES][step])
                * pawn_history_eighths()
                / 8
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, quiet: Quiet, bonus: i32) {
        self.reward_squares(quiet, bonus);
        nudge(&mut self.pawn[usize::from(quiet.pawn_structure)][quiet.step.index()], bonus);
        self.reward_continuation(quiet.recent_moves, quiet.step, bonus);
    }

    /// Rewards a quiet move only as a sequel to the moves before it.
    #[inline(always)]
    pub fn reward_continuation(&mut self, recent_moves: [Step; 3], step: Step, bonus: i32) {
        for earlier in recent_moves {
            if earlier != Step::NONE {
                nudge(&mut self.continuation[earlier.index()][step.index()], bonus);
            }
        }
    }

    /// Rewards a quiet move whatever the moves before it.
    #[inline(always)]
    pub fn reward_squares(&mut self, quiet: Quiet, bonus: i32) {
        nudge(&mut self.quiet.as_flattened_mut()[usize::from(quiet.situation)], bonus);
    }

    #[inline(always)]
    pub fn noisy(&self, position: &Position, mv: Move) -> i32 {
        self.noisy[victim_index(position, mv)][Step::of(position, mv).index()].into()
    }

    #[inline(always)]
    pub fn reward_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        nudge(&mut self.noisy[victim_index(position, mv)][Step::of(position, mv).index()], bonus);
    }
}

/// A promotion that captures nothing takes the king's place.
#[inline(always)]
fn victim_index(position: &Position, mv: Move) -> usize {
    position.captured_by(mv).map_or(5, |kind| kind.index())
}
