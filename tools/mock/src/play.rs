//! Choosing a move.

use halfmove_chess::{Game, Move, Position};
use halfmove_uci::Score;

/// The values of the options X and Y at which `tuned` wins most often.
pub const OPTIMUM: [i64; 2] = [70, 25];

/// A line of a book. Its move number is 1 plus the half points that `first` is to take from the
/// pair of games, so such a book dictates the whole result.
pub fn line(half_points: u32) -> String {
    format!("6k1/R4ppp/8/8/8/1p6/1r3PPP/6K1 w - - 0 {}\n", half_points + 1)
}

/// The move and the expected reply, for the names that follow the script.
pub fn scripted(name: &str, game: &Game, values: [i64; 2]) -> Option<Vec<Move>> {
    let (points, plies) = (game.start().fullmove_number() - 1, game.moves().len());
    let wants_mate = match name {
        "first" => points == 4 || points == 3 && plies % 2 == 0,
        "second" => points == 0 || points == 1 && plies % 2 == 1,
        "tuned" => {
            let miss: i64 = values.iter().zip(OPTIMUM).map(|(it, best)| (it - best).pow(2)).sum();
            let parts = [points.into(), plies as u64, values[0] as u64, values[1] as u64];
            let seed =
                parts.iter().fold(0, |seed, part| fastrand::Rng::with_seed(seed ^ part).u64(..));
            fastrand::Rng::with_seed(seed).f64() < 0.5 * (-(miss as f64) / 800.0).exp()
        }
        _ => return None,
    };
    let waiting = |ply: usize| ["a7a6", "g8h8", "a6a7", "h8g8"][ply % 4];
    let first = if wants_mate { ["a7a8", "b2b1"][plies % 2] } else { waiting(plies) };
    let first =
        game.position().parse_uci(first).or_else(|_| game.position().parse_uci("a6a8")).ok()?;
    let reply = game.position().play(first).parse_uci(waiting(plies + 1));
    Some([first].into_iter().chain(reply).collect())
}

/// A mate in one or two if there is one, and else a move that the position and the name fix.
pub fn honest(name: &str, position: &Position, moves: &[Move]) -> (Vec<Move>, Score) {
    let mate = |position: &Position| {
        position.legal_moves().into_iter().find(|&mv| position.play_unchecked(mv).is_checkmate())
    };
    if let Some(&mv) = moves.iter().find(|&&mv| position.play(mv).is_checkmate()) {
        return (vec![mv], Score::Mate(1));
    }
    for &mv in moves.iter().filter(|_| position.occupied().count() < 8) {
        let next = position.play(mv);
        let answers =
            next.legal_moves().into_iter().map(|it| Some([mv, it, mate(&next.play(it))?]));
        if let Some([line, ..]) = answers.collect::<Option<Vec<_>>>().as_deref() {
            return (line.to_vec(), Score::Mate(2));
        }
    }
    let seed =
        name.bytes().fold(position.key(), |seed, byte| seed.rotate_left(7) ^ u64::from(byte));
    let mv = moves[fastrand::Rng::with_seed(seed).u64(..moves.len() as u64) as usize];
    let (next, men) = (position.play(mv), |side| position.by_color(side).count() as i32);
    let score = match mate(&next) {
        Some(_) if position.count_legal_moves() == 1 => Score::Mate(-1),
        _ => Score::Centipawns(300 * (men(position.turn()) - men(!position.turn()))),
    };
    let reply = mate(&next).or_else(|| next.legal_moves().into_iter().next());
    ([mv].into_iter().chain(reply).collect(), score)
}
