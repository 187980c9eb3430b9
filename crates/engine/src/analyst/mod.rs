//! Analysis by this engine or by any other.

mod following;
mod remote;

use halfmove_chess::Game;

use crate::{Bound, Control, Engine, Limits, Line, Report, Score};
pub use remote::UciEngine;

/// An engine that can be asked about positions: [`Engine`], or another program as a [`UciEngine`].
pub trait Analyst {
    /// Forgets earlier searches.
    fn new_game(&mut self);

    /// As [`Engine::search_with`].
    fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, AnalystError>;

    /// What its user should be warned of since the last call.
    fn take_remarks(&mut self) -> Vec<String>;

    /// Whether its scores are on this engine's scale.
    #[doc(hidden)]
    fn is_halfmove(&self) -> bool {
        false
    }
}

/// Why another engine gave no answer. The next search starts it anew.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}{}", transcript.lines().flat_map(|line| ["\n  ", line]).collect::<String>())]
#[non_exhaustive]
pub struct AnalystError {
    /// What went wrong.
    pub cause: String,
    /// The last lines exchanged with it, if they help.
    pub transcript: String,
}

impl AnalystError {
    /// An error with no transcript.
    pub fn new(cause: impl ToString) -> AnalystError {
        AnalystError { cause: cause.to_string(), transcript: String::new() }
    }
}

impl Line {
    /// False if another engine moved without a score. The line then has a bound that says nothing.
    pub fn is_scored(&self) -> bool {
        (self.score, self.bound) != (Score::Mated(0), Bound::Lower)
    }
}

impl Analyst for Engine {
    fn new_game(&mut self) {
        Engine::new_game(self);
    }

    fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, AnalystError> {
        Ok(self.search_with(game, limits, control, progress))
    }

    fn take_remarks(&mut self) -> Vec<String> {
        self.take_tablebase_faults().iter().map(ToString::to_string).collect()
    }

    fn is_halfmove(&self) -> bool {
        true
    }
}
