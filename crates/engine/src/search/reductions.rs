//! Late move reductions: the later a move comes and the worse its record, the less depth it gets.

use super::move_loop::Trial;
use super::node::Node;
use super::searcher::Assessment;
use super::tactics::is_noisy;
use crate::tunables::*;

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

/// The reduction that depth and the move's number alone call for.
#[inline(always)]
pub fn base(depth: i32, number: i32) -> i32 {
    let product = LOG2[(depth as usize).min(63)] * LOG2[(number as usize).min(63)];
    lmr_base() + ((product * lmr_slope()) >> 16)
}

/// By how many plies to reduce a move's first search.
#[inline(always)]
pub fn plies(
    node: &Node<'_>,
    trial: &Trial,
    gives_check: bool,
    is_killer: bool,
    refuted_moves: i32,
) -> i32 {
    let tt_move_is_noisy = node.tt_move.is_some_and(|mv| is_noisy(node.position, mv));
    let reduction = base(node.question.depth, trial.number)
        - lmr_noisy() * i32::from(trial.is_noisy())
        - lmr_was_pv() * i32::from(node.was_pv)
        - lmr_pv_node() * i32::from(node.question.beta - node.question.alpha > 1)
        - lmr_killer() * i32::from(is_killer)
        - lmr_check() * i32::from(gives_check)
        + lmr_cut_node() * i32::from(node.question.cut_node)
        + lmr_not_improving() * i32::from(!node.improving)
        + lmr_noisy_tt_move() * i32::from(tt_move_is_noisy && !trial.is_noisy())
        + lmr_often_refuted() * i32::from(refuted_moves >= often_refuted_moves())
        - lmr_per_doubt() * node.eval.map_or(0, Assessment::doubt)
        - trial.history / lmr_history_divisor();
    (reduction / PLY).max(0)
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
