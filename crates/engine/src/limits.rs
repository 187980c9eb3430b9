//! What to search, and for how long.

use std::time::{Duration, Instant};

use halfmove_chess::Move;

/// The deepest iteration, in plies.
pub const MAX_DEPTH: u32 = 120;

/// What to search and when to stop: the first limit reached ends the search. The default has no
/// limit but [`MAX_DEPTH`]. Start from it or from a constructor, and change fields.
///
/// Whatever the limits, the search gets a few thousand nodes in which to finish its first ply. It may
/// end early once it has proven the shortest mate.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The last iteration, in plies.
    pub depth: Option<u32>,
    /// Stop at this many nodes.
    pub nodes: Option<u64>,
    /// Begin no new iteration after this many nodes.
    pub soft_nodes: Option<u64>,
    /// Stop after this long.
    pub movetime: Option<Duration>,
    /// The clock of the side to move, from which the engine takes a fitting share.
    pub clock: Option<Clock>,
    /// Stop on finding a mate in at most this many moves. If this is the only limit, the search
    /// gives up well beyond the mate's length.
    pub mate: Option<u32>,
    /// Consider only these moves. If none of them is legal, all moves are considered.
    pub searchmoves: Vec<Move>,
    /// How many best lines to find. Zero means one.
    pub multipv: usize,
    /// When the time began to run, if that was before the call.
    pub started: Option<Instant>,
}

impl Limits {
    /// A limit on depth alone.
    pub fn depth(plies: u32) -> Limits {
        Limits { depth: Some(plies), ..Limits::default() }
    }

    /// A limit on nodes alone.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// A limit on time alone.
    pub fn movetime(time: Duration) -> Limits {
        Limits { movetime: Some(time), ..Limits::default() }
    }

    /// A share of a game's clock.
    pub fn clock(clock: Clock) -> Limits {
        Limits { clock: Some(clock), ..Limits::default() }
    }

    pub(crate) fn last_depth(&self) -> u32 {
        // Reductions hide a mate from the iteration that could first reach it, but not for long.
        let for_mate = self.mate.map(|moves| moves.min(MAX_DEPTH) * 4 + 14);
        let has_others = self.nodes.is_some() || self.movetime.is_some() || self.clock.is_some();
        self.depth.or(for_mate.filter(|_| !has_others)).unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH)
    }
}

/// One player's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time gained with each move.
    pub increment: Duration,
    /// The moves to make before more time is given.
    pub moves_to_go: Option<u32>,
    /// The time that each move loses on its way to the clock.
    pub overhead: Duration,
}

impl Clock {
    pub(crate) const DEFAULT_OVERHEAD: Duration = Duration::from_millis(10);

    /// A clock for the rest of the game, with an overhead of 10 ms.
    pub fn new(remaining: Duration, increment: Duration) -> Clock {
        Clock { remaining, increment, moves_to_go: None, overhead: Clock::DEFAULT_OVERHEAD }
    }
}
