//! `check` finds each planted fault, and none in the sound engine.

use std::time::Duration;

use halfmove_arena::check::{CHECKS, Plan, Verdict};
use halfmove_mock::FAULTS;

use crate::player;

#[test]
fn the_sound_engine_passes_everything() {
    let mut plan = Plan::new(player("sound", "").program);
    plan.patience = Duration::from_secs(300);
    let verdicts = plan.run(|_| ()).unwrap();
    assert_eq!(verdicts.len(), CHECKS.len());
    assert!(verdicts.iter().all(|(_, verdict)| *verdict == Verdict::Passed), "{verdicts:#?}");
}

/// A busy machine may hide a fault behind a timeout, so the patience grows until the fault shows
/// where the sound engine passes.
fn is_found(fault: &str, name: &str) -> bool {
    [300, 3000, 30_000].into_iter().any(|millis| {
        let [faulty, sound] = [fault, ""].map(|fault| {
            let mut plan = Plan::new(player("faulty", fault).program);
            plan.checks.retain(|check| check.name == name);
            plan.patience = Duration::from_millis(millis);
            plan.run(|_| ()).unwrap().remove(0).1
        });
        let (Verdict::Advice(finding) | Verdict::Breach(finding)) = faulty else { return false };
        assert!(
            !finding.transcript.is_empty() && finding.explanation.ends_with('.'),
            "{finding:?}"
        );
        sound == Verdict::Passed
    })
}

#[test]
fn each_fault_is_found_by_its_check() {
    std::thread::scope(|scope| {
        for share in FAULTS.chunks(8) {
            let find = |&(fault, name): &(&str, &str)| assert!(is_found(fault, name), "{fault}");
            scope.spawn(move || share.iter().for_each(find));
        }
    });
    assert!(CHECKS.iter().all(|check| FAULTS.iter().any(|(_, name)| *name == check.name)));
}

fn verdict(mut plan: Plan, name: &str, seconds: u64) -> Verdict {
    plan.checks.retain(|check| check.name == name);
    plan.patience = Duration::from_secs(seconds);
    plan.run(|_| ()).unwrap().remove(0).1
}

#[test]
fn what_an_engine_does_not_offer_is_not_asked_of_it() {
    let found = verdict(Plan::new(player("a", "no-more-lines").program), "multipv", 300);
    assert!(matches!(found, Verdict::Skipped(_)), "{found:?}");
}

#[test]
fn an_option_that_the_user_has_set_keeps_its_value() {
    let mut plan = Plan::new(player("a", "dies-at-bound").program);
    plan.options.push(("multipv".to_owned(), Some("2".to_owned())));
    assert_eq!(verdict(plan, "option-bounds", 300), Verdict::Passed);
}

#[test]
fn a_slow_search_is_stopped_and_its_reports_are_judged() {
    let plan = Plan::new(player("a", "slow-depth").program);
    let passes = |seconds| verdict(plan.clone(), "mate-score", seconds) == Verdict::Passed;
    assert!([1, 20].into_iter().any(passes));
}
