//! Arguments that several commands share.

mod compute;
mod input;
mod position;
mod search;

pub use compute::ComputeArgs;
pub use input::{EncodingArgs, Input, open_bytes};
pub use position::{CastlingArgs, Guesses, PositionArgs};
pub use search::{SearchArgs, score_json};
