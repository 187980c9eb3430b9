//! The data set that is built in. It is plain text in the binary, and costs nothing until it is asked for.

use crate::{Test, read};

/// A suite of halfmove's own data set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Builtin {
    /// Small positions, each named for the fault it shows, cheap enough for any engine.
    Quick,
    /// Positions of standard chess from every phase and for every rule, to depth 6.
    Standard,
    /// Every Chess960 start position, and later ones that are rich in castling, to depth 6.
    Chess960,
    /// Setups that can be played, although no game leads to them.
    Unreachable,
    /// A small set of standard positions that shows every feature of the rules that halfmove lists.
    /// The last count of each test is the one that shows them, and the earliest tests show the most.
    Coverage,
    /// The same for what Chess960 adds.
    Coverage960,
}

struct Entry {
    name: &'static str,
    description: &'static str,
    epd: &'static str,
    games_core: &'static str,
}

macro_rules! entry {
    ($name:literal, $description:literal) => {
        Entry {
            name: $name,
            description: $description,
            epd: include_str!(concat!("../data/", $name, ".epd")),
            games_core: include_str!(concat!("../data/", $name, ".txt")),
        }
    };
}

static ENTRIES: [Entry; 6] = [
    entry!("quick", "Small positions, each named for what it tests"),
    entry!("standard", "Every phase and rule of standard chess"),
    entry!("chess960", "All 960 starts, and later castling positions"),
    entry!("unreachable", "Playable setups that no game leads to"),
    entry!("coverage", "Few positions that show how all the rules interact"),
    entry!("coverage960", "The same for castling in Chess960"),
];

impl Builtin {
    /// Every suite.
    pub const ALL: &[Builtin] = &[
        Builtin::Quick,
        Builtin::Standard,
        Builtin::Chess960,
        Builtin::Unreachable,
        Builtin::Coverage,
        Builtin::Coverage960,
    ];

    /// The suite that has this [`name`](Builtin::name).
    pub fn from_name(name: &str) -> Option<Builtin> {
        Builtin::ALL.iter().copied().find(|suite| suite.name() == name)
    }

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        ENTRIES[self as usize].name
    }

    /// What it holds, in a line.
    pub fn description(self) -> &'static str {
        ENTRIES[self as usize].description
    }

    /// The suite as an EPD file.
    pub fn epd(self) -> &'static str {
        ENTRIES[self as usize].epd
    }

    /// The suite as a games-core file.
    pub fn games_core(self) -> &'static str {
        ENTRIES[self as usize].games_core
    }

    /// The tests, with the line numbers and move counters of the EPD file and the names of the other.
    pub fn tests(self) -> Vec<Test> {
        let mut tests = read(self.epd().as_bytes()).expect("a built-in suite is well formed").tests;
        let names = self.games_core().lines().filter_map(|line| line.strip_prefix("name "));
        for (test, name) in tests.iter_mut().zip(names) {
            test.name = Some(name.to_owned());
        }
        tests
    }
}
