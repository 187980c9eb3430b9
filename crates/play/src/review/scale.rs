//! halfmove's scores on the scale that players are used to.

use halfmove_engine::Score;

/// halfmove's centipawns, and what Lichess's analysis gives to such positions of people's games.
/// tools/calibrate_review.py fits them.
const KNOTS: [(i32, i32); 7] =
    [(0, 0), (50, 90), (100, 163), (200, 314), (400, 454), (800, 628), (1200, 740)];

/// One of halfmove's own scores as a review shows it. Its own pawn is the lead that wins half of
/// its games against itself, which is much more than a player means by one.
#[doc(hidden)]
pub fn conventional(score: Score) -> Score {
    let Score::Centipawns(own) = score else { return score };
    let lead = own.saturating_abs();
    let (last, its_image) = KNOTS[KNOTS.len() - 1];
    let image = match KNOTS.windows(2).find(|pair| lead < pair[1].0) {
        Some(&[(x0, y0), (x1, y1)]) => y0 + (lead - x0) * (y1 - y0) / (x1 - x0),
        _ => (lead - last).saturating_add(its_image),
    };
    Score::Centipawns(own.signum() * image)
}
