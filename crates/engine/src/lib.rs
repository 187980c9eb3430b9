//! The halfmove chess engine: search, evaluation and time management behind one [`Engine`].
//!
//! ```
//! use halfmove_chess::Game;
//! use halfmove_engine::{Engine, Limits, Options, Score};
//!
//! let game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1".parse()?);
//! let mut engine = Engine::new(Options::default())?;
//! let report = engine.search(&game, &Limits::depth(4));
//! assert_eq!(report.best_move(), Some(game.position().parse_uci("a1a8")?));
//! assert_eq!(report.best().score, Score::Mate(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod bench;
pub mod solve;
pub mod uci;

mod analyst;
mod control;
mod engine;
mod eval;
mod limits;
mod report;
mod score;
mod search;
mod strength;
mod syzygy;
mod table;
#[cfg(test)]
mod testing;
mod time;
mod tunables;
mod value;

pub use analyst::{Analyst, AnalystError, UciEngine};
pub use control::Control;
pub use engine::{Engine, EngineError, MAX_HASH_MB, MAX_THREADS, Options, STACK_BYTES};
#[doc(hidden)]
pub use eval::training;
pub use eval::{Network, NetworkError};
pub use halfmove_accel::{AllocationError, Cpu, CpuError};
pub use limits::{Clock, Limits, MAX_DEPTH};
pub use report::{Bound, Line, Report};
pub use score::{Score, Wdl};
pub use strength::Strength;
pub use syzygy::{TablebaseError, Tablebases};
