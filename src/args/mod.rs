//! Arguments that several commands share.

mod compute;
mod engine;
mod input;
mod look;
mod openings;
mod position;
mod search;

pub use compute::{ComputeArgs, MAX_THREADS};
pub use engine::{TalkArgs, open_log, option, seconds};
pub use input::{EncodingArgs, Input, open_bytes};
pub use look::LookArgs;
pub use openings::OpeningsArgs;
pub use position::{CastlingArgs, Guesses, PositionArgs};
pub use search::SearchArgs;
