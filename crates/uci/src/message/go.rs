//! The `go` command.

use std::fmt;
use std::time::Duration;

use halfmove_chess::text::excerpt;
use halfmove_chess::{Color, UciMove};

use super::ParseError;
use super::words::Words;

/// The limits of a search. A clock of zero is a clock, and a negative one is read as zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Go {
    /// The only moves to consider; all of them if empty.
    pub searchmoves: Vec<UciMove>,
    /// Think on the opponent's time, until `ponderhit` or `stop`.
    pub ponder: bool,
    /// White's time left.
    pub wtime: Option<Duration>,
    /// Black's time left.
    pub btime: Option<Duration>,
    /// White's increment.
    pub winc: Option<Duration>,
    /// Black's increment.
    pub binc: Option<Duration>,
    /// Moves until the clock is next refilled; `movestogo 0` is read as none.
    pub movestogo: Option<u32>,
    /// Plies to search.
    pub depth: Option<u32>,
    /// Nodes to search.
    pub nodes: Option<u64>,
    /// Look for a mate in this many moves.
    pub mate: Option<u32>,
    /// Time to search.
    pub movetime: Option<Duration>,
    /// Search until `stop`.
    pub infinite: bool,
    /// Count leaves at this depth instead of searching.
    pub perft: Option<u32>,
    /// The first of any unknown words, which the protocol says to skip. It is not written.
    pub skipped: Option<String>,
}

impl Go {
    /// The time that `color` has left.
    pub fn time(&self, color: Color) -> Option<Duration> {
        color.pick(self.wtime, self.btime)
    }

    /// The increment of `color`, or zero.
    pub fn increment(&self, color: Color) -> Duration {
        color.pick(self.winc, self.binc).unwrap_or_default()
    }

    /// Whether some limit would end the search, leaving aside `ponder` and `infinite`.
    pub fn has_limit(&self) -> bool {
        self.wtime.or(self.btime).or(self.movetime).is_some()
            || self.depth.or(self.mate).or(self.perft).is_some()
            || self.nodes.is_some()
    }

    pub(super) fn read(mut words: Words<'_>) -> Result<Go, ParseError> {
        fn set<T>(field: &mut Option<T>, value: Option<T>) -> bool {
            *field = value;
            field.is_some()
        }

        let (mut go, mut first_unknown) = (Go::default(), None);
        loop {
            let at_keyword = words;
            let Some(keyword) = words.next().map(str::to_ascii_lowercase) else { break };
            let has_number = match keyword.as_str() {
                "wtime" => set(&mut go.wtime, words.millis()),
                "btime" => set(&mut go.btime, words.millis()),
                "winc" => set(&mut go.winc, words.millis()),
                "binc" => set(&mut go.binc, words.millis()),
                "movetime" => set(&mut go.movetime, words.millis()),
                "movestogo" => set(&mut go.movestogo, words.up_to(u32::MAX)),
                "depth" => set(&mut go.depth, words.up_to(u32::MAX)),
                "nodes" => set(&mut go.nodes, words.up_to(u64::MAX)),
                "mate" => set(&mut go.mate, words.up_to(u32::MAX)),
                "perft" => set(&mut go.perft, words.read(|word| word.parse().ok())),
                other => {
                    match other {
                        "searchmoves" => go.searchmoves = words.moves(),
                        "ponder" => go.ponder = true,
                        "infinite" => go.infinite = true,
                        _ => first_unknown = first_unknown.or(Some(at_keyword)),
                    }
                    continue;
                }
            };
            if !has_number {
                return Err(words.unexpected("go", format!("a number after {keyword}")));
            }
        }
        if let Some(unknown) = first_unknown {
            // Skipping a misspelt limit would start a search with no end.
            if !(go.has_limit() || go.infinite || go.ponder) {
                return Err(unknown.unexpected("go", "a limit such as depth 10"));
            }
            go.skipped = unknown.peek().map(excerpt);
        }
        go.movestogo = go.movestogo.filter(|&moves| moves > 0);
        Ok(go)
    }
}

impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.ponder { "go ponder" } else { "go" })?;
        let millis = |time: Option<Duration>| time.map(|time| time.as_millis());
        for (keyword, value) in [
            ("wtime", millis(self.wtime)),
            ("btime", millis(self.btime)),
            ("winc", millis(self.winc)),
            ("binc", millis(self.binc)),
            ("movestogo", self.movestogo.map(u128::from)),
            ("depth", self.depth.map(u128::from)),
            ("nodes", self.nodes.map(u128::from)),
            ("mate", self.mate.map(u128::from)),
            ("movetime", millis(self.movetime)),
            ("perft", self.perft.map(u128::from)),
        ] {
            value.map_or(Ok(()), |value| write!(f, " {keyword} {value}"))?;
        }
        if self.infinite {
            f.write_str(" infinite")?;
        }
        // Last, because many engines take the whole rest of the line for moves.
        if !self.searchmoves.is_empty() {
            f.write_str(" searchmoves")?;
        }
        self.searchmoves.iter().try_for_each(|mv| write!(f, " {mv}"))
    }
}
