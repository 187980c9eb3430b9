//! The search for faults.

mod deciding;
mod descend;
mod doubt;
mod edits;
mod examiner;
mod findings;
mod investigate;
mod plan;
mod rounds;
mod run;
mod shrink;
mod summary;
mod telling;
mod trials;

use std::time::Duration;

use halfmove_chess::{Move, Position};

use crate::{Fault, Rule};
pub use plan::Plan;
pub use run::diagnose;
pub use summary::Unchecked;

/// A position in whose tree to look for faults.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// What reports call it.
    pub name: String,
    /// The position to load.
    pub start: Position,
    /// Legal moves to play from it first.
    pub moves: Vec<Move>,
    /// How deep to look; with none, as deep as the time allows.
    pub depth: Option<u32>,
    /// It is asked before the others, at its full depth, and until a fault has been found only
    /// [`Options::time_limit`] stands in its way. So the verdict does not depend on the machine's load.
    pub is_essential: bool,
}

impl Case {
    /// A case with no moves to play first.
    pub fn new(name: impl Into<String>, start: Position, depth: Option<u32>) -> Case {
        Case { name: name.into(), start, moves: Vec::new(), depth, is_essential: false }
    }
}

/// How long to look. Start from the default and change fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// No search begins after this long, though a fault that has been found is still shrunk. The
    /// default is 20 s; `None` takes every case to its depth.
    pub time: Option<Duration>,
    /// How long to look for other faults after the first. The default is 3 s. Essential cases are
    /// still asked after that, unless it is zero.
    pub time_after_fault: Duration,
    /// More cases, looked at briefly and in this order, round and round, if the others leave time.
    pub spare_cases: Vec<Case>,
    /// The spare cases are left alone this long after the start. The default is 3 s.
    pub spare_time: Duration,
    /// How long past ten times its expected duration an answer may take. The default is 2 s.
    pub grace: Duration,
    /// No answer is waited for past this, but for up to 3 s to confirm a fault. The default is none.
    pub time_limit: Option<Duration>,
    /// Faults of these rules are set aside, and the search goes on as if there were none.
    pub ignored_rules: Vec<Rule>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            time: Some(Duration::from_secs(20)),
            time_after_fault: Duration::from_secs(3),
            spare_cases: Vec::new(),
            spare_time: Duration::from_secs(3),
            grace: Duration::from_secs(2),
            time_limit: None,
            ignored_rules: Vec::new(),
        }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// Questions asked.
    pub questions: u64,
    /// Leaves counted in them.
    pub nodes: u128,
    /// Questions that could not be asked or that showed nothing, which are not among those.
    pub passed_over: u64,
    /// Distinct findings.
    pub findings: usize,
}

/// What a search found, and how much it looked at.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The faults, those that take the least to see first.
    pub faults: Vec<Fault>,
    /// Findings seen only in positions that no game can reach.
    pub unreachable: Vec<Fault>,
    /// Wrong answers that a fresh process did not give again, and that may have been misread.
    pub unconfirmed: Vec<Fault>,
    /// Faults of the [ignored rules](Options::ignored_rules).
    pub ignored: Vec<Fault>,
    /// The work done.
    pub progress: Progress,
    /// For each case, the depth to which its count was checked. Zero if it was never asked, and
    /// `None` if it is a Chess960 position and the generator plays only standard chess.
    pub depths: Vec<Option<u32>>,
    /// How many cases the time left short of their depth; if some are essential, only those count.
    pub cut_short: usize,
    /// How many spare cases were looked at.
    pub spare_cases: usize,
    /// Whether the search was interrupted after finding these faults. Before any, that is an error.
    pub interrupted: bool,
}
