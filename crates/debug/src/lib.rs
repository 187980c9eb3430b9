//! Finds, shrinks and explains the faults of a chess move generator.
//!
//! [`diagnose`] questions anything that implements [`Generator`]: an [`Engine`], which is another
//! program whose dialect is found by probing, or a [`MoveLister`], which is a function from
//! FEN to moves.
//!
//! ```
//! use halfmove_chess::{CastlingMode, Position};
//! use halfmove_debug::{Case, MoveLister, Options, Rule, diagnose};
//!
//! let forgets_castling = MoveLister::new(|fen: &str| {
//!     let position: Position = fen.parse().map_err(|_| "bad FEN")?;
//!     let moves = position.legal_moves().into_iter().filter(|mv| !mv.is_castling());
//!     Ok(moves.map(|mv| mv.to_uci(CastlingMode::Standard).to_string()).collect())
//! });
//! let position = "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1".parse()?;
//! let cases = [Case::new("castling", position, Some(1))];
//! let report = diagnose(&mut [forgets_castling], &cases, &Options::default(), |_| ())?;
//!
//! let fault = &report.faults[0];
//! assert_eq!(fault.rule, Rule::Castling);
//! assert_eq!(fault.position.occupied().count(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod counter;
mod engine;
mod error;
mod fault;
mod generator;
mod lister;
mod method;
mod naming;
mod pace;
mod question;
mod search;
mod symptom;
mod workers;

pub use counter::EngineCounter;
pub use engine::{Engine, Hints};
pub use error::Error;
pub use fault::{Fault, Rule};
pub use generator::{Abilities, Answer, Breakdown, BreakdownKind, Generator};
pub use lister::MoveLister;
pub use method::Method;
pub use question::{Notation, Question};
pub use search::{Case, Options, Plan, Progress, Report, Unchecked, diagnose};
