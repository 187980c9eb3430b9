//! Each fast path against a plain count.

mod kernels;
mod table;

use halfmove_chess::{Position, Square};

use crate::Stats;

/// Makes every move with the rules library, whose own oracle is the 10x12 generator.
fn plain_count(position: &Position, depth: u32) -> u128 {
    match depth {
        0 => 1,
        1 => position.count_legal_moves().into(),
        _ => position
            .legal_moves()
            .iter()
            .map(|&mv| plain_count(&position.play_unchecked(mv), depth - 1))
            .sum(),
    }
}

/// Makes and sorts every move in the same way.
fn plain_stats(position: &Position, depth: u32) -> Stats {
    fn add_leaves(position: &Position, depth: u32, stats: &mut Stats) {
        for mv in position.legal_moves() {
            let after = position.play_unchecked(mv);
            if depth > 1 {
                add_leaves(&after, depth - 1, stats);
                continue;
            }
            let rook = mv.castling_side().map(|side| Square::new(side.rook_file(), mv.to().rank()));
            let is_direct = after.checkers().contains(rook.unwrap_or(mv.to()));
            stats.nodes += 1;
            stats.captures += u128::from(position.captured_by(mv).is_some());
            stats.en_passants += u128::from(mv.is_en_passant());
            stats.castles += u128::from(mv.is_castling());
            stats.promotions += u128::from(mv.promotion().is_some());
            stats.checks += u128::from(after.is_check());
            stats.discovered_checks += u128::from(after.checkers().count() == 1 && !is_direct);
            stats.double_checks += u128::from(after.checkers().several());
            stats.checkmates += u128::from(after.is_checkmate());
        }
    }
    let mut stats = Stats { nodes: (depth == 0).into(), ..Stats::default() };
    if depth > 0 {
        add_leaves(position, depth, &mut stats);
    }
    stats
}
