//! A game's inaccuracies, mistakes and blunders.

mod annotate;
mod better_line;
mod examiner;
mod explanation;
mod judgement;
mod lesson;
mod material;
mod read;
mod remark;
mod scale;
mod summary;
#[cfg(test)]
mod tests;

use halfmove_chess::{Color, Game, Move, Position};
use halfmove_engine::{Analyst, AnalystError, Control, Engine, Limits, Score};

use examiner::{Examiner, Finding};
pub use judgement::{Judgement, expected_points};
pub use lesson::Lesson;
pub use scale::conventional;

/// No move loses more than this in the average, so that one missed mate does not swamp it.
const MAX_CENTIPAWNS: i32 = 1000;
/// Accuracy halves with each such share of a point that the average move gives away.
const HALVING_LOSS: f64 = 0.1;

/// What the engine thinks of one move. Scores are White's, on the scale that players know from
/// Lichess, which is wider than halfmove's own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The position in which it was played.
    pub position: Position,
    /// The move.
    pub played: Move,
    /// The score with best play instead.
    pub before: Score,
    /// The score after the move.
    pub after: Score,
    /// The engine's line from `position`.
    pub best_line: Vec<Move>,
    /// What is wrong with the move, if anything.
    pub judgement: Option<Judgement>,
    /// For a faulty move, the line after it that shows the fault.
    pub refutation: Vec<Move>,
}

/// What the engine thinks of each move of a game. It displays as a summary.
///
/// ```
/// use halfmove_chess::Game;
/// use halfmove_engine::{Control, Engine, Limits, Options};
/// use halfmove_play::{Judgement, Review};
///
/// let mut game = Game::default();
/// for san in ["f3", "e5", "g4", "Qh4#"] {
///     game.play(game.position().parse_san(san)?)?;
/// }
/// let mut engine = Engine::new(Options::default())?;
/// let review = Review::run(&game, &mut engine, &Limits::depth(4), &Control::new(), |_| {});
/// assert_eq!(review.unwrap().moves[2].judgement, Some(Judgement::Blunder));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// One for each move, in order.
    pub moves: Vec<ReviewedMove>,
}

impl Review {
    /// A search of each position that is deep enough for a club player's games.
    pub const DEFAULT_NODES: u64 = 600_000;

    /// Searches each position within `limits`, and tells `progress` how many moves are done.
    /// `None` if `control` was stopped.
    pub fn run(
        game: &Game,
        engine: &mut Engine,
        limits: &Limits,
        control: &Control,
        progress: impl FnMut(usize),
    ) -> Option<Review> {
        Review::run_with(game, engine, limits, control, progress).ok().flatten()
    }

    /// The same by any engine.
    pub fn run_with(
        game: &Game,
        engine: &mut dyn Analyst,
        limits: &Limits,
        control: &Control,
        mut progress: impl FnMut(usize),
    ) -> Result<Option<Review>, AnalystError> {
        engine.new_game();
        let mut examiner = Examiner { engine, limits, control };
        // From the end, so that the table already knows where each move led.
        let mut game = game.clone();
        let Some(mut after) = examiner.last_position(&game)? else { return Ok(None) };
        let mut moves = Vec::new();
        while let Some(played) = game.undo() {
            let Some(reviewed) = examiner.review(&game, played, after)? else { return Ok(None) };
            after = Finding { score: reviewed.before, line: reviewed.best_line.clone() };
            moves.push(reviewed);
            progress(moves.len());
        }
        moves.reverse();
        Ok((!control.is_stopped()).then_some(Review { moves }))
    }

    /// How many of `side`'s moves got this judgement.
    pub fn count(&self, side: Color, judgement: Judgement) -> usize {
        self.moves_of(side).filter(|mv| mv.judgement == Some(judgement)).count()
    }

    /// The centipawns that `side` lost with its average move, if it moved.
    #[doc(alias = "acpl")]
    pub fn average_loss(&self, side: Color) -> Option<u32> {
        self.mean(side, |mv| mv.fall().into()).map(|mean| mean as u32)
    }

    /// How well `side` played, if it moved: 100 if it gave nothing away, and half as much for each
    /// tenth of a point that its average move lost.
    pub fn accuracy(&self, side: Color) -> Option<u32> {
        let lost = self.mean(side, |mv| {
            let [before, after] = mv.own_scores();
            judgement::points_lost(before, after)
        })?;
        Some((100.0 * 0.5f64.powf(lost / HALVING_LOSS)).round() as u32)
    }

    fn mean(&self, side: Color, measure: impl Fn(&ReviewedMove) -> f64) -> Option<f64> {
        let count = self.moves_of(side).count();
        (count > 0).then(|| self.moves_of(side).map(measure).sum::<f64>() / count as f64)
    }

    fn moves_of(&self, side: Color) -> impl Iterator<Item = &ReviewedMove> {
        self.moves.iter().filter(move |mv| mv.position.turn() == side)
    }
}

impl ReviewedMove {
    /// The centipawns that the move gave away, with scores capped at ten pawns.
    pub fn loss(&self) -> u32 {
        if self.best_line.first() == Some(&self.played) { 0 } else { self.fall() }
    }

    /// A side's totals go by the scores alone, so that they can be read back from PGN.
    fn fall(&self) -> u32 {
        let capped = |score: Score| score.centipawns().clamp(-MAX_CENTIPAWNS, MAX_CENTIPAWNS);
        let [before, after] = self.own_scores().map(capped);
        (before - after).max(0).unsigned_abs()
    }

    /// As in `Blunder: it allows mate in 2` or `Mistake: the pawn hangs to Nxd4`.
    pub fn verdict(&self) -> Option<String> {
        Some(format!("{}: {}", self.judgement?.title(), self.explanation()?))
    }

    /// The refutation in numbered SAN.
    pub(crate) fn refutation_text(&self) -> String {
        let next = self.position.try_play(self.played);
        next.map(|next| next.san_line(&self.refutation)).unwrap_or_default()
    }

    /// The mover's scores before and after.
    fn own_scores(&self) -> [Score; 2] {
        [self.before, self.after].map(|score| for_side(score, self.position.turn()))
    }
}

/// Turns White's score into `side`'s, or the reverse.
fn for_side(score: Score, side: Color) -> Score {
    side.pick(score, -score)
}
