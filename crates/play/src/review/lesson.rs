//! Learning from a mistake: the position again, until a good move is found.

use halfmove_chess::{Color, Game, Move};
use halfmove_engine::{Analyst, AnalystError, Control, Limits};

use super::examiner::Examiner;
use super::{Judgement, Review, ReviewedMove};

/// A position in which a mistake was made. It keeps no state, and each search gives `None` if its
/// [`Control`] was stopped.
///
/// ```
/// use halfmove_chess::{Color, pgn::Reader};
/// use halfmove_engine::{Control, Engine, Limits, Options};
/// use halfmove_play::Review;
///
/// let game = Reader::new(&b"1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 *"[..]).next().unwrap()?.to_game()?;
/// let (mut engine, limits) = (Engine::new(Options::default())?, Limits::nodes(5000));
/// let review = Review::run(&game, &mut engine, &limits, &Control::new(), |_| {}).unwrap();
/// let lesson = review.lessons(Some(Color::Black)).last().unwrap();
/// let mv = lesson.game().position().parse_san("a6")?;
/// let attempt = lesson.attempt(mv, &mut engine, &limits, &Control::new())?.unwrap();
/// assert_eq!(attempt.explanation().unwrap(), "it allows mate in 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "puzzle")]
pub struct Lesson {
    game: Game,
    fault: ReviewedMove,
}

impl Review {
    /// A lesson for each mistake and blunder of `side`, or of both, in the order of the game.
    pub fn lessons(&self, side: Option<Color>) -> impl Iterator<Item = Lesson> {
        let teaches = move |mv: &ReviewedMove| {
            // Another program's mark may be a person's, which its scores do not bear out.
            let [before, after] = mv.own_scores();
            mv.judgement >= Some(Judgement::Mistake)
                && Judgement::of(before, after).is_some()
                && side.is_none_or(|side| side == mv.position.turn())
                && mv.position.count_legal_moves() > 1
        };
        let plies = (0..self.moves.len()).filter(move |&ply| teaches(&self.moves[ply]));
        plies.filter_map(|ply| self.lesson(ply))
    }

    /// The lesson of the move that follows this many plies, if the move is faulty.
    pub fn lesson(&self, ply: usize) -> Option<Lesson> {
        let fault = self.moves.get(ply).filter(|mv| mv.judgement.is_some())?.clone();
        let mut game = Game::new(self.moves[0].position);
        self.moves[..ply].iter().try_for_each(|mv| game.play(mv.played)).ok()?;
        Some(Lesson { game, fault })
    }
}

impl Lesson {
    /// The game up to the mistake.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The move that was played then.
    pub fn fault(&self) -> &ReviewedMove {
        &self.fault
    }

    /// Judges a move in place of the mistake. It solves the lesson if it gets no judgement, so any
    /// move will do that is about as good as the best. An illegal one is an error.
    pub fn attempt(
        &self,
        mv: Move,
        engine: &mut dyn Analyst,
        limits: &Limits,
        control: &Control,
    ) -> Result<Option<ReviewedMove>, AnalystError> {
        let fault = self.fault.clone();
        if mv == fault.played {
            return Ok(Some(fault));
        }
        // The review's own advice must not fail because a second search differs.
        if fault.best_line.first() == Some(&mv) {
            let (after, refutation) = (fault.before, Vec::new());
            return Ok(Some(ReviewedMove {
                played: mv,
                after,
                judgement: None,
                refutation,
                ..fault
            }));
        }
        let mut further = self.game.clone();
        further.play(mv).map_err(AnalystError::new)?;
        let mut examiner = Examiner { engine, limits, control };
        let Some(after) = examiner.last_position(&further)? else { return Ok(None) };
        examiner.review(&self.game, mv, after)
    }

    /// The best line. It takes a search only if the review was read from PGN that has none.
    pub fn solution(
        &self,
        engine: &mut dyn Analyst,
        limits: &Limits,
        control: &Control,
    ) -> Result<Option<Vec<Move>>, AnalystError> {
        if !self.fault.best_line.is_empty() {
            return Ok(Some(self.fault.best_line.clone()));
        }
        let best = Examiner { engine, limits, control }.position(&self.game, None)?;
        Ok(best.map(|best| best.line))
    }
}
