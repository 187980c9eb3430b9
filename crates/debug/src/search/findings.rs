//! The faults found so far, with their repeats grouped.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Instant;

use crate::naming::{Kind, Origin};
use crate::{BreakdownKind, Fault, Rule};

/// How many look-alike wrong answers are shrunk before the rest are taken for repeats.
const LOOKS: usize = 4;

/// A kind of fault, and whether a game can reach its position.
pub(super) type Group = (Kind, bool);

/// Where a finding is reported.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    Fault,
    Unreachable,
    Unconfirmed,
    Ignored,
}

#[derive(Debug, Default)]
pub(super) struct Findings {
    faults: HashMap<Group, Fault>,
    /// For each kind of wrong answer, as it looks before shrinking, where its examples have led.
    trails: HashMap<Group, Vec<Group>>,
    /// When the first fault that will be reported was found.
    pub first_at: Option<Instant>,
    ignored_rules: Vec<Rule>,
}

fn size(fault: &Fault) -> (u32, usize, u32, bool) {
    (fault.position.occupied().count(), fault.moves.len(), fault.depth, fault.chess960)
}

impl Findings {
    pub fn ignoring(rules: &[Rule]) -> Findings {
        Findings { ignored_rules: rules.to_vec(), ..Findings::default() }
    }

    pub fn len(&self) -> usize {
        let is_shown =
            |it: &&Group| matches!(self.standing(**it), Standing::Fault | Standing::Unreachable);
        self.faults.keys().filter(is_shown).count()
    }

    fn standing(&self, (kind, is_reachable): Group) -> Standing {
        match kind.origin {
            _ if self.ignored_rules.contains(&kind.rule) => Standing::Ignored,
            Origin::Chance => Standing::Unconfirmed,
            _ if is_reachable => Standing::Fault,
            _ => Standing::Unreachable,
        }
    }

    pub fn has_hang(&self) -> bool {
        self.faults.contains_key(&(Kind::of_breakdown(BreakdownKind::Hang), true))
    }

    /// Counts one more sighting of a known fault.
    pub fn note_repeat(&mut self, group: Group) -> bool {
        self.faults.get_mut(&group).map(|fault| fault.sightings += 1).is_some()
    }

    /// Counts a wrong answer as a repeat if enough like it have been followed to their end.
    pub fn note_if_familiar(&mut self, look: Group) -> bool {
        let Some(trail) = self.trails.get(&look) else { return false };
        let Some(&last) = trail.last() else { return false };
        // These take a restart for each question, so once is enough.
        let is_costly = last.0.origin == Origin::EarlierQuestions;
        (trail.len() >= LOOKS || is_costly) && self.note_repeat(last)
    }

    /// Counts a shrunk fault as a repeat, unless it is new or smaller than the known example.
    pub fn note_if_no_better(&mut self, look: Group, group: Group, fault: &Fault) -> bool {
        let is_no_better = self.faults.get(&group).is_some_and(|known| size(known) <= size(fault));
        if is_no_better {
            self.trails.entry(look).or_default().push(group);
        }
        is_no_better && self.note_repeat(group)
    }

    pub fn add(&mut self, look: Group, group: Group, mut fault: Fault) {
        if !self.note_if_no_better(look, group, &fault) {
            self.trails.entry(look).or_default().push(group);
            fault.sightings += self.faults.get(&group).map_or(0, |known| known.sightings);
            self.faults.insert(group, fault);
        }
        if self.standing(group) == Standing::Fault {
            self.first_at.get_or_insert_with(Instant::now);
        }
    }

    /// The findings of one standing, the plainest first.
    pub fn list(&self, standing: Standing) -> Vec<Fault> {
        let is_real = |kind: Kind| self.faults.contains_key(&(kind, true));
        let mut all: Vec<(&Group, &Fault)> = self.faults.iter().collect();
        all.retain(|(group, _)| {
            self.standing(**group) == standing && (group.1 || !is_real(group.0))
        });
        all.sort_by_key(|((kind, _), fault)| {
            // A fault in a basic rule also shows in the special ones, but not the other way round.
            let basic_first = (kind.origin == Origin::Position).then_some(Reverse(kind.rule));
            (kind.origin, size(fault).0, basic_first, kind.rule, size(fault), &fault.fen)
        });
        all.into_iter().map(|(_, fault)| fault.clone()).collect()
    }
}
