//! The faults. Each is named for what it does; its rules were chosen before it was first run.

mod castling;
mod further;
mod king;
mod pawns;
mod pieces;
mod state;
mod terms;

use crate::Hook;
pub use terms::is_chess960;

/// A bug that can be switched on.
#[derive(Clone, Copy, Debug)]
pub struct Defect {
    /// What it does.
    pub name: &'static str,
    /// The rules that it breaks, with spaces between: a right diagnosis names one of them.
    pub rules: &'static str,
    /// The public report that it is modelled on, or nothing if it is a variation on the others.
    pub report: &'static str,
    /// How it is planted.
    pub hooks: &'static [Hook],
}

const fn fault(name: &'static str, rules: &'static str, hooks: &'static [Hook]) -> Defect {
    Defect { name, rules, report: "", hooks }
}

impl Defect {
    const fn from(self, report: &'static str) -> Defect {
        Defect { report, ..self }
    }

    /// Every fault, with its set.
    pub fn all() -> impl Iterator<Item = (Set, &'static Defect)> {
        let planted =
            [castling::FAULTS, pawns::FAULTS, king::FAULTS, pieces::FAULTS, state::FAULTS];
        let planted = planted.into_iter().flatten().map(|fault| (Set::Planted, fault));
        let uncounted = state::UNCOUNTED.iter().map(|fault| (Set::Uncounted, fault));
        planted.chain(uncounted).chain(further::FAULTS.iter().map(|fault| (Set::Further, fault)))
    }

    /// The fault with this name.
    pub fn named(name: &str) -> Option<&'static Defect> {
        Defect::all().map(|(_, fault)| fault).find(|fault| fault.name == name)
    }
}

/// The part that a fault has in the scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Set {
    /// `quick` and the debugger were developed against it.
    Planted,
    /// Like those, but it changes no count from a FEN, so no suite can catch it.
    Uncounted,
    /// It was planted after both were frozen.
    Further,
}

impl Set {
    /// What `--list` calls it.
    pub fn name(self) -> &'static str {
        match self {
            Set::Planted => "planted",
            Set::Uncounted => "uncounted",
            Set::Further => "further",
        }
    }
}
