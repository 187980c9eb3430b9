//! The static evaluation: an NNUE that is learned from our own games. `halfmove_network` defines
//! it, and this computes it quickly.
//!
//! The search knows only [`Evaluator`], which it tells of every move made and taken back.

mod accumulators;
mod change;
mod endgame;
mod finny;
mod layers;
mod network;
#[cfg(test)]
mod tests;

use halfmove_accel::{Baseline, Simd};
use halfmove_chess::{Move, Position};
use halfmove_network::Nnue;

use crate::value::MAX_EVAL;
use accumulators::Accumulators;
use change::Change;
pub use network::{Network, NetworkError};

/// What halfmove's trainer must agree on with the engine. No promise covers it.
pub mod training {
    pub use crate::score::search_value;

    /// The halfmove clock at which the search would have faded a value to nothing.
    pub fn fifty_move_fade() -> i32 {
        crate::tunables::fifty_move_fade()
    }

    /// The network's own value for the mover, before any rule for endings.
    pub fn output(network: &super::Network, position: &super::Position) -> i32 {
        super::Evaluator::new(network, position).output(super::Baseline, position)
    }

    /// The same after those rules, on the search's scale.
    pub fn evaluate(network: &super::Network, position: &super::Position) -> i32 {
        super::Evaluator::evaluate_once(network, position)
    }
}

/// Evaluates the positions along one thread's path from the root.
pub struct Evaluator<'a> {
    nnue: &'a Nnue,
    accumulators: Accumulators<'a>,
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network, root: &Position) -> Evaluator<'a> {
        Evaluator { nnue: network.nnue(), accumulators: Accumulators::new(network.nnue(), root) }
    }

    pub fn evaluate_once(network: &Network, position: &Position) -> i32 {
        Evaluator::new(network, position).evaluate(Baseline, position)
    }

    /// Follows a move from `position`, or a null move.
    #[inline(always)]
    pub fn push(&mut self, position: &Position, mv: Option<Move>) {
        self.accumulators.push(mv.and_then(
            #[inline(always)]
            |mv| Change::of(position, mv),
        ));
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.accumulators.pop();
    }

    /// The value, for the side to move, of the position that the pushed moves lead to. It is the
    /// same on every code path.
    #[inline(always)]
    pub fn evaluate<S: Simd>(&mut self, simd: S, position: &Position) -> i32 {
        simd.enter(
            #[inline(always)]
            move || {
                endgame::adjust(position, self.output(simd, position)).clamp(-MAX_EVAL, MAX_EVAL)
            },
        )
    }

    #[inline(always)]
    fn output<S: Simd>(&mut self, simd: S, position: &Position) -> i32 {
        layers::output(simd, self.nnue, position, self.accumulators.current(simd, position))
    }
}
