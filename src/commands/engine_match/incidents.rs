//! What went wrong in a game. An engine that fails every game must not bury the results.

use std::collections::HashSet;

use halfmove_arena::{Conditions, Ending, GameRecord, WarningKind};

use crate::console;

const MAX_TRANSCRIPTS: u32 = 3;

pub struct Incidents {
    /// None once their reuse has been told.
    openings: Option<usize>,
    transcripts: u32,
    told: HashSet<(String, WarningKind)>,
}

impl Incidents {
    pub fn new(conditions: &Conditions) -> Incidents {
        Incidents {
            openings: Some(conditions.openings.len().max(1)),
            transcripts: 0,
            told: HashSet::new(),
        }
    }

    pub fn tell(&mut self, record: &GameRecord) {
        let indented = |line: &str| console::note(format_args!("        {line}"));
        if let Ending::Forfeit { transcript, .. } = &record.ending
            && self.transcripts < MAX_TRANSCRIPTS
        {
            self.transcripts += 1;
            transcript.lines().for_each(indented);
        }
        for warning in &record.warnings {
            let name = &record.names[warning.side.index()];
            if self.told.insert((name.clone(), warning.kind)) {
                console::warn(format_args!(
                    "in game {}, {name} {}",
                    record.number, warning.explanation
                ));
                indented(&format!("> {}", warning.position));
                indented(&format!("< {}", warning.report));
            }
        }
        if self.openings.take_if(|openings| record.round() as usize > *openings).is_some() {
            console::warn(
                "openings are now being reused, and repeated games make the results look surer \
                 than they are; give a --book with an opening for each pair",
            );
        }
    }
}
