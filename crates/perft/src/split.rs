//! Cutting counts into units small enough to keep every thread busy to the end.

use halfmove_chess::Position;

/// Units for each thread: the last ones leave the others idle for about one part in this many.
const UNITS_PER_THREAD: f64 = 500.0;
/// Below this many leaves, a unit costs more to hand out than it gains.
const SMALLEST_UNIT: f64 = 1e6;
/// Below this many, a unit often has too few boards to keep the vector lanes full. So a short count
/// makes do with fewer units.
const EFFICIENT_UNIT: f64 = 2e7;
const FEWEST_UNITS_PER_THREAD: f64 = 16.0;
/// Bounds the memory of the list at about 12 MB, whatever the estimates say.
const MAX_EXTRA_UNITS: usize = 1 << 16;

/// A part of one requested count.
pub struct Unit {
    pub request: usize,
    pub position: Position,
    pub depth: u32,
}

/// A rough number of leaves, from both sides' number of moves. It only steers effort.
pub fn estimate(position: &Position, depth: u32) -> f64 {
    if depth <= 2 {
        return 30f64.powi(depth as i32);
    }
    // A check hides how many moves there usually are, and a side that is hemmed in soon gets out.
    let usual = |position: Option<Position>| match position {
        Some(position) if !position.is_check() => {
            f64::from(position.count_legal_moves().max(5)) * 1.2
        }
        _ => 30.0,
    };
    let (ours, theirs) = (usual(Some(*position)), usual(position.pass()));
    let later_plies = theirs.powi(depth as i32 / 2) * ours.powi((depth as i32 - 1) / 2);
    f64::from(position.count_legal_moves()) * later_plies
}

/// The units of all requests, in order. Each request has at least one.
pub fn into_units(requests: &[(Position, u32)], threads: usize) -> Vec<Unit> {
    let total: f64 = requests.iter().map(|(position, depth)| estimate(position, *depth)).sum();
    let share = total / threads as f64;
    let efficient = EFFICIENT_UNIT.min(share / FEWEST_UNITS_PER_THREAD);
    let largest = (share / UNITS_PER_THREAD).max(efficient).max(SMALLEST_UNIT);
    let whole = |(request, &(position, depth))| Unit { request, position, depth };
    let mut units: Vec<Unit> = requests.iter().enumerate().map(whole).collect();
    let mut spare = MAX_EXTRA_UNITS;
    // A ply at a time, so that running out of room leaves units of like size.
    loop {
        let mut next = Vec::with_capacity(units.len());
        let mut split_any = false;
        for unit in units {
            let too_large = unit.depth > 3 && estimate(&unit.position, unit.depth) > largest;
            let moves = if too_large { unit.position.legal_moves() } else { Default::default() };
            if moves.is_empty() || moves.len() > spare {
                next.push(unit);
                continue;
            }
            split_any = true;
            spare -= moves.len();
            let child = |&mv| Unit {
                position: unit.position.play_unchecked(mv),
                depth: unit.depth - 1,
                ..unit
            };
            next.extend(moves.iter().map(child));
        }
        units = next;
        if !split_any {
            return units;
        }
    }
}

/// A sort key that puts together the units of one tree in which the same side stands alike: that which is to move two
/// plies from the leaves. Such boards are mostly reached again by the other side's moves in another
/// order, so their entries are then needed only for a short while.
pub fn table_order(position: &Position, depth: u32) -> (u32, u64) {
    let side = if depth.is_multiple_of(2) { position.turn() } else { !position.turn() };
    (depth, position.by_color(side).0)
}

/// Whether the work is too little to be worth starting a thread or touching a table.
pub fn is_trivial(units: &[Unit]) -> bool {
    units.iter().map(|unit| estimate(&unit.position, unit.depth)).sum::<f64>() < SMALLEST_UNIT
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_opponent_with_no_move_yet_still_makes_a_deep_count_large() {
        let hemmed_in: Position = "k7/8/1Q6/8/8/8/8/K7 w - - 0 1".parse().unwrap();
        assert!(estimate(&hemmed_in, 8) > 1e8);
        assert!(into_units(&[(hemmed_in, 8)], 2).len() as f64 >= 2.0 * FEWEST_UNITS_PER_THREAD);
    }
}
