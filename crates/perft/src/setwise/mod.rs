//! Boards in vector lanes, on which all pieces of a kind move together, a direction at a time.
//! There are no tables, and no lane looks at another.
//!
//! Such moves can be counted as bits, because in any one direction no two share a target: the nearer
//! piece blocks the farther.

mod boards;
mod rays;
mod threats;
mod wings;

pub use boards::Boards;
pub use rays::*;
pub use threats::{Keep, Threats};
pub use wings::Wing;

/// Repeats a block for each value of a constant, so that the shifts in it are by constants.
macro_rules! unrolled {
    ($name:ident in [$($value:expr),*] $body:block) => {$({
        const $name: usize = $value;
        $body
    })*};
}

/// Repeats a block for each line, but skips the straight or the diagonal ones if told to.
macro_rules! for_lines {
    ($name:ident if $straight:expr, $diagonal:expr => $body:block) => {
        if $straight {
            unrolled!($name in [FILE, RANK] $body);
        }
        if $diagonal {
            unrolled!($name in [EAST, WEST] $body);
        }
    };
}

pub(crate) use {for_lines, unrolled};
