//! The reference generator with faults that can be switched on.
//!
//! The reference itself knows nothing of them. [`Generator`] puts its parts together again with a
//! [`Hook`] at each joint, and a [`Defect`] is a few lines on one hook.
//!
//! ```
//! use halfmove_faulty::{Defect, Generator};
//!
//! let mut generator = Generator::new([Defect::named("promotion-only-to-queen").unwrap()]);
//! generator.load("8/P7/8/8/8/8/8/K6k w - - 0 1", &[]).unwrap();
//! assert_eq!(generator.divide(1).len(), 4);
//! ```

mod catalogue;
mod generator;
mod hook;

pub use catalogue::{Defect, Set, is_chess960};
pub use generator::{Gain, Generator};
pub use hook::{Breakdown, CastlingTest, Hook};
