//! Matches between UCI chess engines, with Elo and SPRT.
//!
//! A [`Match`] plays each [`Opening`] twice, with the colours swapped, and measures the first
//! [`Player`] against the second from the results of those [`Pairs`].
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

mod adjudication;
mod book;
mod clock;
mod ending;
mod player;
mod record;
mod referee;
mod schedule;
mod standings;
mod stats;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use book::{Book, BookError, Opening};
pub use clock::{Limits, TimeControl, TimeControlError};
pub use ending::{Ending, Fault};
pub use player::{EngineError, Player};
pub use record::GameRecord;
pub use referee::Rules;
pub use schedule::{Match, MatchError, StartedMatch};
pub use standings::Standings;
pub use stats::{EloModel, Estimate, Hypothesis, Pairs, Sprt, SprtError};
