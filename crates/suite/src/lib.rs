//! Perft suites: positions with the number of leaves at each depth.
//!
//! [`read`] takes every common format from any stream, [`write()`] gives EPD, games-core or JSON, and
//! [`verify`] checks the counts against any [`Counter`]. [`Builtin`] is halfmove's own data set.
//!
//! ```
//! use halfmove_perft::{Options, Perft};
//!
//! let file = "4k3/8/8/8/8/8/8/4K2R w K - ;D1 15 ;D2 67";
//! let mut tests = halfmove_suite::read(file.as_bytes())?.tests;
//! let report = halfmove_suite::verify(&mut tests, &Perft::new(Options::default())?, None, |_| {})?;
//! assert_eq!((report.checked(), report.failed()), (2, 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To test a move generator of your own, loop over a built-in suite:
//!
//! ```
//! # let my_perft = |fen: &str, depth| halfmove_perft::count(&fen.parse().unwrap(), depth).unwrap();
//! for test in halfmove_suite::Builtin::Quick.tests() {
//!     for count in &test.counts {
//!         assert_eq!(my_perft(test.fen(), count.depth), count.nodes, "{:?}", test.name);
//!     }
//! }
//! ```

mod batch;
mod builtin;
mod estimate;
mod fill;
mod generate;
mod random;
mod read;
mod summary;
mod test;
mod verify;
mod write;

pub use builtin::Builtin;
pub use fill::{FillError, fill_gaps};
pub use generate::{Recipe, generate};
pub use read::{ReadError, Reader, Remark, Suite, read};
pub use test::{Count, Test};
pub use verify::{Answer, Counter, Outcome, Progress, Report, Request, verify};
pub use write::{Format, write};
