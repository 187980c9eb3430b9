//! The Universal Chess Interface: its messages, and a client for engine processes.
//!
//! There are three layers. [`Command`] and [`Reply`] are the messages, read with `parse` and
//! written with `to_string`. A [`Process`] exchanges lines with any program, however badly it
//! behaves. A [`Client`] is a process that has agreed to speak UCI.
//!
//! ```no_run
//! use std::time::Duration;
//!
//! use halfmove_chess::{CastlingMode, Game};
//! use halfmove_uci::{Client, Go, Program};
//!
//! let patience = Duration::from_secs(10);
//! let mut engine = Client::start(&Program::parse("stockfish")?, patience)?;
//! engine.set_option("Hash", Some("64"))?;
//! engine.set_position(&Game::default(), CastlingMode::Standard)?;
//! let mut go = Go::default();
//! go.depth = Some(10);
//! let answer = engine.search(&go, patience, |info| println!("{info}"))?;
//! println!("{:?} after {:?}", answer.best, answer.elapsed);
//! # Ok::<(), halfmove_uci::Error>(())
//! ```

#![forbid(unsafe_code)]

mod client;
mod error;
mod lines;
mod message;
mod process;

pub use client::{Answer, Client};
pub use error::Error;
pub use lines::{LineError, LineReader};
pub use message::{
    Bound, Command, Go, Info, OptionError, OptionKind, OptionSpec, OptionValue, ParseError,
    PositionError, Reply, Score, SetPosition,
};
pub use process::{Line, Log, Process, Program};
