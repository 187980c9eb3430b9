//! Where to look, and for how long.

use std::time::Duration;

use halfmove_suite::{Builtin, Test};

use super::{Case, Options};

/// The built-in plan ends here even for an engine too slow to get through its essential cases.
const LONGEST_RUN: Duration = Duration::from_secs(120);

/// What [`diagnose`](super::diagnose) takes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// The positions to look below.
    pub cases: Vec<Case>,
    /// How long to look.
    pub options: Options,
}

impl Plan {
    /// These cases, for the default time.
    pub fn of(cases: Vec<Case>) -> Plan {
        Plan { cases, options: Options::default() }
    }

    /// The coverage suites first and whole, then `quick`, then the others for the rest of the time.
    pub fn builtin() -> Plan {
        let of = |suite: Builtin| {
            suite.tests().into_iter().map(move |it| Case::of_test(suite.name(), &it))
        };
        let essential = of(Builtin::Coverage).chain(of(Builtin::Coverage960));
        let essential = essential.map(|case| Case { is_essential: true, ..case });
        let mut plan = Plan::of(essential.chain(of(Builtin::Quick)).collect());
        let options = &mut plan.options;
        options.spare_cases.extend(of(Builtin::Standard).chain(of(Builtin::Chess960)));
        // A fixed shuffle, so that even a short sample has every kind of position.
        options.spare_cases.sort_by_key(|case| case.start.key());
        (options.spare_time, options.time_limit) =
            (options.time.unwrap_or_default(), Some(LONGEST_RUN));
        plan
    }

    /// Looks no deeper than `depth`, and that deep however long it takes.
    pub fn limit_depth(&mut self, depth: u32) {
        for case in self.cases.iter_mut().chain(&mut self.options.spare_cases) {
            case.depth = Some(case.depth.map_or(depth, |own| own.min(depth)));
        }
        let options = &mut self.options;
        (options.time, options.time_limit, options.spare_time) =
            (None, None, Options::default().spare_time);
    }

    /// Goes on for `time` even after a fault, and no longer.
    pub fn limit_time(&mut self, time: Duration) {
        let options = &mut self.options;
        (options.time, options.time_limit) = (Some(time), Some(time));
        (options.time_after_fault, options.spare_time) = (time, time);
    }
}

impl Case {
    /// A suite's test, as deep as its deepest count.
    pub fn of_test(suite: &str, test: &Test) -> Case {
        let name = test.name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
        let deepest = test.counts.iter().map(|count| count.depth.max(1)).max();
        Case::new(format!("{suite}:{}{name}", test.line), *test.position(), deepest)
    }
}
