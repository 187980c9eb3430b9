//! A cause is named only once the edit that would refute it has been tried.

use halfmove_debug::{Answer, Question};

use super::*;

#[test]
fn totals_blame_the_castling_that_goes_with_the_right() {
    let args = "--dialect totals --fault castling-across-attack";
    let fault = first_fault(args, "r3k3/8/4N3/8/8/8/8/7K b q - 0 1", 1);
    assert_told(&fault, Rule::Castling, "e8c8 is illegal");
    assert_eq!(fault.in_doubt, ["e8c8"]);
}

#[test]
fn a_fault_that_another_spelling_mends_is_in_reading_the_fen() {
    let fault =
        first_fault("--fault x-fen-means-innermost-rook", "4k3/8/8/8/8/8/8/3K1R1R w H -", 2);
    assert_told(&fault, Rule::Castling, "reading the FEN's castling field");
}

#[test]
fn a_fault_in_reading_moves_is_told_from_one_in_making_them() {
    let reading =
        first_fault("--fault move-text-misses-en-passant", "4k3/8/8/3pP3/8/8/8/4K3 w - d6", 2);
    assert_told(&reading, Rule::EnPassant, "Perft is right over the same moves");
    let making = first_fault("--fault rights-survive-rook-capture", CASTLING, 2);
    assert!(!making.explanation.contains("Perft is right"), "{making:#?}");
}

#[test]
fn what_cannot_be_told_apart_is_called_unsure() {
    let args = "--dialect plain --habit fen-in-perft --fault undo-keeps-promoted-piece";
    assert!(first_fault(args, PROMOTION, 2).explanation.contains("unsure"));
}

#[test]
fn an_ignored_rule_is_looked_past() {
    let engine = probe("--fault promotion-never-to-bishop --fault castling-listed-twice").unwrap();
    let mut options = Options::default();
    options.ignored_rules = vec![Rule::Castling];
    let report = search_with(engine, &["r3k3/1P6/8/8/8/8/8/4K2R w Kq -"], 1, options);
    let rules = |faults: &[Fault]| faults.iter().map(|fault| fault.rule).collect::<Vec<_>>();
    assert_eq!(
        (rules(&report.faults), rules(&report.ignored)),
        (vec![Rule::Promotion], vec![Rule::Castling])
    );
}

/// Wrong about its first question, and never again.
struct Glitch(Engine, bool);

impl Generator for Glitch {
    fn abilities(&self) -> halfmove_debug::Abilities {
        self.0.abilities()
    }

    fn ask(&mut self, question: &Question, patience: Duration) -> Result<Answer, Error> {
        let is_first = std::mem::take(&mut self.1);
        if is_first { Ok(Answer::Total(1)) } else { self.0.ask(question, patience) }
    }
}

#[test]
fn a_wrong_answer_that_does_not_come_again_is_no_fault() {
    let cases = [Case::new("test", CASTLING.parse().unwrap(), Some(1))];
    let mut glitch = [Glitch(probe("--dialect totals").unwrap(), true)];
    let report = diagnose(&mut glitch, &cases, &Options::default(), |_| ()).unwrap();
    assert_eq!((report.faults.len(), report.unconfirmed.len()), (0, 1));
}

#[test]
fn essential_cases_are_asked_whatever_the_time() {
    let mut cases =
        [CASTLING, PROMOTION].map(|fen| Case::new("test", fen.parse().unwrap(), Some(2)));
    cases[1].is_essential = true;
    let mut options = Options::default();
    options.time = Some(Duration::ZERO);
    let mut engine = [probe("").unwrap()];
    assert_eq!(diagnose(&mut engine, &cases, &options, |_| ()).unwrap().depths, [Some(0), Some(2)]);
    options.time_limit = Some(Duration::ZERO);
    assert_eq!(diagnose(&mut engine, &cases, &options, |_| ()).unwrap().cut_short, 1);
}
