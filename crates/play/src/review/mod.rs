//! A game's inaccuracies, mistakes and blunders.

mod annotate;
mod judgement;
mod summary;
#[cfg(test)]
mod tests;

use halfmove_chess::{Color, Game, Move, Position};
use halfmove_engine::{Analyst, AnalystError, Control, Engine, Limits, Score};

pub use judgement::Judgement;

/// How much of a better line is kept: its far end is the least reliable part.
const LINE_PLIES: usize = 6;
/// No move loses more than this in the average, so that one missed mate does not swamp it.
const MAX_CENTIPAWNS: i32 = 1000;

/// What the engine thinks of one move. Scores are White's.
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
    pub const DEFAULT_NODES: u64 = 200_000;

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
        // From the end, so that the table already knows where each move led.
        let mut game = game.clone();
        let mut examine = |game: &Game, only: Option<Move>| {
            let mut limits = limits.clone();
            limits.searchmoves = only.into_iter().collect();
            let line = engine.analyse(game, &limits, control, &mut |_| {})?.best().clone();
            let score = line.is_scored().then(|| for_side(line.score, game.position().turn()));
            Ok::<_, AnalystError>((score, line.moves))
        };
        let unscored = |game: &Game| {
            AnalystError::new(format_args!("the engine gave no score for {}", game.position()))
        };
        let mut after = match game.outcome_with_claims() {
            Some(outcome) if outcome.winner().is_none() => Score::Centipawns(0),
            _ => match examine(&game, None)?.0 {
                _ if control.is_stopped() => return Ok(None),
                score => score.ok_or_else(|| unscored(&game))?,
            },
        };
        let mut moves = Vec::new();
        while let Some(played) = game.undo() {
            let position = *game.position();
            let (before, mut best_line) = examine(&game, None)?;
            if control.is_stopped() {
                return Ok(None);
            }
            // Some engines play an only move with no search.
            let forced = (position.count_legal_moves() == 1).then_some(after);
            let before = before.or(forced).ok_or_else(|| unscored(&game))?;
            best_line.truncate(LINE_PLIES);
            let side = position.turn();
            let judge = |after| Judgement::of(for_side(before, side), for_side(after, side));
            let mut judgement = judge(after).filter(|_| best_line.first() != Some(&played));
            // Blame needs a second look, from the same position as the better move's. Not every
            // engine heeds `searchmoves`.
            if judgement.is_some()
                && let (Some(again), line) = examine(&game, Some(played))?
                && line.first() == Some(&played)
            {
                judgement = judgement.filter(|_| judge(again).is_some());
            }
            moves.push(ReviewedMove { position, played, before, after, best_line, judgement });
            after = before;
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
    pub fn average_loss(&self, side: Color) -> Option<u32> {
        let total: u64 = self.moves_of(side).map(|mv| u64::from(mv.loss())).sum();
        total.checked_div(self.moves_of(side).count() as u64).map(|mean| mean as u32)
    }

    fn moves_of(&self, side: Color) -> impl Iterator<Item = &ReviewedMove> {
        self.moves.iter().filter(move |mv| mv.position.turn() == side)
    }
}

impl ReviewedMove {
    /// The centipawns that the move gave away, with scores capped at ten pawns.
    pub fn loss(&self) -> u32 {
        if self.best_line.first() == Some(&self.played) {
            return 0;
        }
        let [before, after] = [self.before, self.after].map(|score| {
            for_side(score, self.position.turn())
                .centipawns()
                .clamp(-MAX_CENTIPAWNS, MAX_CENTIPAWNS)
        });
        (before - after).max(0).unsigned_abs()
    }

    /// As in `Blunder: it allows mate in 2`.
    pub fn verdict(&self) -> Option<String> {
        let side = self.position.turn();
        let remark = match (for_side(self.before, side), for_side(self.after, side)) {
            (_, Score::Mated(moves)) => format!(": it allows mate in {moves}"),
            (Score::Mate(moves), _) => format!(": it misses mate in {moves}"),
            _ => String::new(),
        };
        let mut name = self.judgement?.to_string();
        name[..1].make_ascii_uppercase();
        Some(name + &remark)
    }
}

/// Turns White's score into `side`'s, or the reverse.
fn for_side(score: Score, side: Color) -> Score {
    side.pick(score, -score)
}
