//! Games and reviews against the halfmove engine, for any interface.
//!
//! A [`LiveGame`] holds the players, clock and moves; a [`Computer`] thinks about it; a [`Record`]
//! keeps it on disk and rates the player; a [`Review`] finds its mistakes. None of them prints or
//! reads the time for a clock, and every search stops when its [`Control`] says so. The
//! [`terminal`] front is built on them.

#![forbid(unsafe_code)]

pub mod terminal;

mod clock;
mod computer;
mod ending;
mod live;
mod notes;
mod openings;
mod record;
mod review;
mod saved;
mod settings;
mod typed;

pub use clock::{TimeControl, TimeControlError};
pub use computer::{Computer, Hint, Reply};
pub use ending::Ending;
pub use halfmove_engine::{Control, Score, Strength};
pub use live::{LiveGame, PlayError};
pub use openings::{Opening, Openings, OpeningsError};
#[doc(hidden)]
pub use record::{Collection, CollectionError, Listed, Query, Shelf, Shelved};
pub use record::{
    Entry, History, Rating, Record, RecordError, Slot, Standing, Tally, read_one_game,
};
pub use review::{Judgement, Lesson, Review, ReviewedMove};
#[doc(hidden)]
pub use review::{conventional, expected_points};
pub use saved::SavedError;
pub use settings::{Player, Settings};
pub use typed::{WrongMove, read_move};
