//! Late move reductions and pruning: the less likely a move is to beat alpha, the less depth it gets.
//!
//! Both weigh the same signs: the move's number and merit, the depth, the kind of node, and how far
//! the evaluation is from alpha.

use super::move_loop::Trial;
use super::node::Node;
use super::observer::Event;
use super::tactics::is_noisy;
use crate::tunables::*;
use crate::value::is_decisive;

/// One ply in the unit of reductions.
pub const PLY: i32 = 1024;

/// Base-2 logarithms in 256ths, found with integers so that every platform searches alike.
static LOG2: [i32; 64] = {
    let mut table = [0; 64];
    let mut number = 1;
    while number < table.len() {
        // Each squaring of the mantissa yields one more bit.
        let mut log = number.ilog2();
        let mut mantissa = (number as u64) << 24 >> log;
        let mut bits = 0;
        while bits < 8 {
            mantissa = (mantissa * mantissa) >> 24;
            let bit = (mantissa >> 25) as u32;
            (log, mantissa, bits) = (log * 2 + bit, mantissa >> bit, bits + 1);
        }
        table[number] = log as i32;
        number += 1;
    }
    table
};

/// `weight` for each doubling of `number`.
#[inline(always)]
fn per_doubling(weight: i32, number: i32) -> i32 {
    (weight * LOG2[(number as usize).min(63)]) >> 8
}

/// What a node's circumstances say against all of its later moves.
#[derive(Clone, Copy)]
pub struct Prospects {
    /// How far the evaluation is below alpha, in 256ths of a margin that grows with the depth.
    shortfall: i32,
    reduction: i32,
    pruning: i32,
}

impl Prospects {
    #[inline(always)]
    pub fn of(node: &Node<'_>) -> Prospects {
        let (question, improving) = (node.question, i32::from(node.improving));
        let shortfall = match node.eval {
            Some(eval) if !is_decisive(question.alpha) => {
                // The table's value rests on the very move that a singular search leaves out.
                let estimate = if node.excluded.is_some() { eval.corrected } else { eval.estimate };
                let margin = shortfall_base()
                    + shortfall_per_ply() * question.depth
                    + question.alpha.abs() / shortfall_score_divisor();
                (128 * (2 * question.alpha - eval.corrected - estimate) / margin)
                    .clamp(-surplus_limit(), shortfall_limit())
            }
            _ => 0,
        };
        let (cut_node, was_pv) = (i32::from(question.cut_node), i32::from(node.was_pv));
        let noisy_tt_move = i32::from(node.tt_move.is_some_and(|mv| is_noisy(node.position, mv)));
        Prospects {
            shortfall,
            reduction: per_doubling(lmr_depth(), question.depth) + lmr_cut_node() * cut_node
                - lmr_was_pv() * was_pv
                - lmr_pv_node() * i32::from(question.beta - question.alpha > 1)
                - lmr_improving() * improving
                + lmr_noisy_tt_move() * noisy_tt_move
                - lmr_per_doubt() * node.eval.map_or(0, |eval| eval.doubt()),
            pruning: lmp_cut_node() * cut_node + lmp_noisy_tt_move() * noisy_tt_move
                - lmp_base()
                - per_doubling(lmp_depth(), question.depth)
                // Deep in the tree a reduced search costs next to nothing, and blindness much.
                - lmp_deep_ply() * (question.depth - lmp_shallow_depth()).max(0)
                - lmp_was_pv() * was_pv
                - lmp_improving() * improving,
        }
    }

    /// By how many plies to reduce a move's first search.
    #[inline(always)]
    pub fn plies(&self, trial: &Trial, gives_check: bool, refuted_moves: i32) -> i32 {
        // The evaluation says little of where a forcing move leads.
        let shortfall = if gives_check || trial.is_noisy() { 0 } else { self.shortfall };
        let own = if trial.is_noisy() {
            lmr_noisy_base() - ((lmr_noisy_history() * trial.merit) >> 13)
        } else {
            lmr_base() + per_doubling(lmr_number(), trial.number)
                - ((lmr_merit() * trial.merit.max(lmr_least_merit())) >> 10)
        };
        let reduction = self.reduction + own - lmr_check() * i32::from(gives_check)
            + ((lmr_shortfall() * shortfall) >> 8)
            + lmr_often_refuted() * i32::from(refuted_moves >= often_refuted_moves());
        (reduction / PLY).max(0)
    }

    /// Why a quiet move that gives no check is worth no search, if so. The same holds for later ones.
    #[inline(always)]
    pub fn objection(&self, trial: &Trial) -> Option<Event> {
        let futility = (lmp_shortfall() * self.shortfall) >> 8;
        let demerit = -((lmp_merit() * trial.merit) >> 10);
        let lateness = self.pruning + per_doubling(lmp_number(), trial.number);
        (lateness + futility + demerit > 0).then_some(if lateness > 0 {
            Event::LateMoves
        } else if futility > demerit {
            Event::Futility
        } else {
            Event::BadHistory
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn integer_logarithms_match_real_ones() {
        for (number, &log) in super::LOG2.iter().enumerate().skip(1) {
            assert_eq!(log, ((number as f64).log2() * 256.0) as i32);
        }
    }
}
