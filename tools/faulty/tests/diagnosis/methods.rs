//! Engines with no perft.

use halfmove_debug::{Method, Plan};

use super::*;

const UCI: &str = "--habit no-perft --habit searches";
const XBOARD: &str = "--habit no-perft --dialect xboard";
const OPEN_RANK: &str = "8/p7/8/K2pP2r/8/8/8/7k w - d6 0 1";
const CHECKING_PAWN: &str = "8/p7/8/3pP3/4K3/8/8/7k w - d6 0 1";

#[track_caller]
fn assert_sees(args: &str, method: Method) {
    let engine = probe(args).unwrap();
    assert_eq!(engine.method(), method);
    let report = search(engine, &[CASTLING, EN_PASSANT, PROMOTION, OPEN_RANK], 2);
    assert!(report.faults.is_empty() && report.unconfirmed.is_empty(), "{report:#?}");

    let illegal = first_fault(&format!("{args} --fault en-passant-opens-rank"), OPEN_RANK, 1);
    assert_eq!((illegal.rule, &illegal.illegal[..]), (Rule::EnPassant, &["e5d6".to_owned()][..]));
    let missing =
        first_fault(&format!("{args} --fault en-passant-cannot-take-checker"), CHECKING_PAWN, 1);
    assert_eq!((missing.rule, &missing.missing[..]), (Rule::EnPassant, &["e5d6".to_owned()][..]));
    assert_eq!(missing.got, None);
}

#[test]
fn multipv() {
    assert_sees(&format!("{UCI} --habit multipv"), Method::MultiPv);
}

#[test]
fn searchmoves() {
    assert_sees(&format!("{UCI} --habit searchmoves"), Method::SearchMoves);
}

#[test]
fn currmove_serves_where_searchmoves_is_ignored() {
    assert_sees(&format!("{UCI} --habit currmove"), Method::CurrMove);
}

#[test]
fn refusal() {
    assert_sees(XBOARD, Method::Refusal);
}

#[test]
fn refusal_with_edit_for_setboard() {
    assert_sees(&format!("{XBOARD} --habit edits"), Method::Refusal);
}

#[test]
fn the_best_move() {
    assert_sees(UCI, Method::BestMove);
}

#[test]
fn castling_is_made_the_only_mate() {
    let engine = probe(&format!("{UCI} --fault castling-across-attack")).unwrap();
    let Plan { cases, mut options, .. } = Plan::builtin();
    (options.time, options.time_limit) = (Some(Duration::ZERO), None);
    let fault = diagnose(&mut [engine], &cases, &options, |_| ()).unwrap().faults.swap_remove(0);
    assert!(fault.explanation.contains("may not castle across"), "{fault:#?}");
}

#[test]
fn what_is_left_out_or_shown_on_purpose_is_a_blind_spot_and_no_fault() {
    for (habits, spot) in [
        ("--habit multipv --habit queens-only", "missing underpromotions"),
        ("--habit currmove --habit pseudo-legal", "illegal moves"),
    ] {
        let engine = probe(&format!("{UCI} {habits}")).unwrap();
        assert!(engine.blind_spots().contains(&spot.to_owned()), "{:?}", engine.blind_spots());
        let report = search(engine, &[PROMOTION, OPEN_RANK], 2);
        assert!(report.faults.is_empty(), "{report:#?}");
    }
}

#[test]
fn a_caller_that_needs_counts_gets_no_other_method() {
    let mut hints = Hints::default();
    hints.needs_perft = true;
    assert!(matches!(
        probe_with(&format!("{UCI} --habit multipv"), hints),
        Err(Error::NoPerft { .. })
    ));
}

#[test]
fn resigning_is_not_having_no_move() {
    let engine = probe(&format!("{XBOARD} --habit resigns")).unwrap();
    assert_eq!(engine.method(), Method::BestMove);
    let report = search(engine, &["7k/8/8/8/8/8/8/KQ6 b - - 0 1"], 1);
    assert!(report.faults.is_empty() && report.progress.passed_over > 0, "{report:#?}");
}

#[test]
fn a_search_that_never_ends_is_no_right_answer() {
    let mut options = Options::default();
    options.grace = Duration::from_millis(50);
    let engine = probe(&format!("{UCI} --habit multipv --habit dawdles --standard")).unwrap();
    let report = search_with(engine, &[CASTLING], 1, options);
    assert_eq!((report.progress.questions, &report.depths[..]), (0, &[Some(0)][..]));
}
