//! Matches, tournaments, tuning and conformance checks for UCI chess engines.
//!
//! A [`Match`] plays each [`Opening`] twice, with the colours swapped, and measures the first
//! [`Player`] against the second from the results of those [`Pairs`]. A [`Tournament`] does so for
//! any number of engines, and survives a kill as a [`Job`]. [`tune`] fits an engine's options by
//! SPSA, and [`check`] tests its UCI.
//!
//! ```no_run
//! use std::sync::atomic::AtomicBool;
//!
//! use halfmove_arena::{Limits, Match, Player};
//! use halfmove_uci::Program;
//!
//! let mut limits = Limits::default();
//! limits.clock = Some("5+0.05".parse()?);
//! let players = ["./new", "./old"].map(|path| Player::new(Program::new(path), limits));
//! let standings = Match::new(players, 100).start(&AtomicBool::new(false).into())?.play(|game, _| {
//!     println!("{}", game.to_pgn());
//!     Ok::<(), halfmove_arena::MatchError>(())
//! })?;
//! println!("{:?}", standings.pairs.elo());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

pub mod check;
pub mod tune;

mod adjudication;
mod audit;
mod board;
mod book;
mod clock;
mod cross_table;
mod duel;
mod ending;
mod job;
mod player;
mod pool;
mod record;
mod referee;
mod seat;
mod standings;
mod stats;
mod tournament;

pub use adjudication::{Adjudication, DrawRule, Oracle, ResignRule};
pub use audit::{Warning, WarningKind};
pub use board::Conditions;
pub use book::{Book, BookError, Opening};
pub use clock::{Limits, TimeControl, TimeControlError};
pub use cross_table::{CrossTable, Rank};
pub use duel::{Match, StartedMatch};
pub use ending::{Ending, Fault};
pub use job::{Job, JobError};
pub use player::{EngineError, Player};
pub use pool::MatchError;
pub use record::GameRecord;
pub use referee::Rules;
pub use standings::Standings;
pub use stats::{EloModel, Estimate, Hypothesis, Pairs, Sprt, SprtError};
pub use tournament::{StartedTournament, Tournament};
