//! The debugger against real processes of the faulty engine. Nothing here depends on the clock:
//! each search ends when its cases do.

mod explanations;
mod manners;
mod methods;

use std::time::Duration;

use halfmove_debug::{
    Case, Engine, Error, Fault, Generator, Hints, Options, Report, Rule, diagnose,
};
use halfmove_uci::Program;

const CASTLING: &str = "r3k2r/1p4p1/8/8/8/8/1P4P1/R3K2R w KQkq - 0 1";
const EN_PASSANT: &str = "8/7p/8/1n6/k2p3R/8/2P1P2P/4K3 w - - 0 1";
const PROMOTION: &str = "1r2k1n1/P1P4P/8/8/8/8/8/4K3 w - - 0 1";

fn probe(args: &str) -> Result<Engine, Error> {
    probe_with(args, Hints::default())
}

fn probe_with(args: &str, mut hints: Hints) -> Result<Engine, Error> {
    // The machine may be busy with the other tests.
    hints.extra_time = Duration::from_secs(60);
    let program =
        args.split_whitespace().fold(Program::new(env!("CARGO_BIN_EXE_faulty")), Program::arg);
    Engine::probe(&program, &hints)
}

fn search(engine: Engine, fens: &[&str], depth: u32) -> Report {
    search_with(engine, fens, depth, Options::default())
}

fn search_with(engine: Engine, fens: &[&str], depth: u32, mut options: Options) -> Report {
    let case = |fen: &&str| Case::new("test", fen.parse().unwrap(), Some(depth));
    let cases: Vec<Case> = fens.iter().map(case).collect();
    (options.time, options.time_after_fault) = (None, Duration::MAX);
    diagnose(&mut [engine], &cases, &options, |_| ()).unwrap()
}

fn first_fault(args: &str, fen: &str, depth: u32) -> Fault {
    search(probe(args).unwrap(), &[fen], depth).faults.swap_remove(0)
}

#[track_caller]
fn assert_told(fault: &Fault, rule: Rule, words: &str) {
    let is_small = fault.position.occupied().count() <= 6;
    assert!(fault.rule == rule && fault.explanation.contains(words) && is_small, "{fault:#?}");
}

#[test]
fn every_dialect_is_found_and_gives_the_same_diagnosis() {
    let dialects = "stockfish plain numbered table threaded no-total bare script json";
    std::thread::scope(|scope| {
        for dialect in dialects.split(' ') {
            scope.spawn(move || {
                let args = format!("--dialect {dialect} --fault castling-across-attack");
                let report = search(probe(&args).unwrap(), &["4kr2/p7/8/8/8/8/7P/4K2R w K -"], 1);
                let [fault] = &report.faults[..] else { panic!("{dialect}: {report:#?}") };
                assert_eq!(fault.fen, "4kr2/8/8/8/8/8/8/4K2R w K - 0 1", "{dialect}");
                assert_eq!(fault.illegal, ["e1g1"], "{dialect}");
            });
        }
    });
}

#[test]
fn the_correct_generator_has_no_faults() {
    let chess960 = "1r1k2r1/1p4p1/8/8/8/8/1P4P1/1R1K2R1 w GBgb - 0 1";
    let report = search(probe("").unwrap(), &[CASTLING, EN_PASSANT, PROMOTION, chess960], 2);
    assert!(report.faults.is_empty() && report.unreachable.is_empty(), "{report:#?}");
    assert_eq!(report.depths, [Some(2); 4]);

    let standard_only = probe("--standard").unwrap();
    assert!(!standard_only.abilities().shredder_fen);
    assert_eq!(search(standard_only, &[CASTLING, chess960], 1).depths, [Some(1), None]);
}

#[test]
fn totals_alone_lead_to_the_move() {
    let fault = first_fault("--dialect totals --fault en-passant-opens-rank", EN_PASSANT, 2);
    assert_told(&fault, Rule::EnPassant, "the rook on h4");
    assert!(fault.in_doubt.len() == 1 && fault.in_doubt[0].starts_with("d4"), "{fault:#?}");
}

#[test]
fn faults_that_cancel_in_a_total_are_seen() {
    let fault = first_fault("--fault promotion-rook-twice-for-bishop", PROMOTION, 1);
    assert_eq!((fault.got, fault.missing.len()), (Some(fault.expected), fault.duplicate.len()));
    assert_told(&fault, Rule::Promotion, "is missing");
}

#[test]
fn making_undoing_and_reading_are_told_apart() {
    let making = first_fault("--fault rights-survive-rook-capture", CASTLING, 2);
    assert_told(&making, Rule::Castling, "the fault is in playing");
    assert_eq!(making.moves.len(), 1);
    let undoing = first_fault("--fault undo-keeps-promoted-piece", PROMOTION, 2);
    assert_told(&undoing, Rule::State, "vanishes on descent");
    let reading =
        first_fault("--fault fen-ignores-en-passant", "4k3/p7/8/3pP3/8/8/8/4K3 w - d6", 1);
    assert_told(&reading, Rule::EnPassant, "reading the FEN");
}

#[test]
fn state_from_an_earlier_question_is_traced() {
    let engine = probe("--fault fen-keeps-old-en-passant-square").unwrap();
    let fens = ["4k3/8/8/3pP3/8/8/8/4K3 w - d6", "4k3/7p/8/3pP3/8/8/8/4K3 w - -"];
    let fault = search(engine, &fens, 1).faults.swap_remove(0);
    assert_told(&fault, Rule::EnPassant, "survives from the earlier question");
    assert_eq!(fault.recipe.len(), 4);
}

#[test]
fn two_faults_are_reported_once_each() {
    let engine = probe("--fault promotion-never-to-bishop --fault castling-listed-twice").unwrap();
    let report = search(engine, &[CASTLING, PROMOTION], 2);
    let mut rules: Vec<Rule> = report.faults.iter().map(|fault| fault.rule).collect();
    rules.sort();
    assert_eq!(rules, [Rule::Castling, Rule::Promotion]);
}

#[test]
fn breakdowns_are_findings() {
    for (name, fen, words) in [
        ("crash-on-third-knight", "4k3/p7/8/8/8/8/7P/NNN1K3 w - -", "exited with status 101"),
        ("hang-in-double-check", "4r2k/8/8/8/8/5n2/8/4K3 w - -", "no count within"),
        ("flood-in-stalemate", "8/8/8/8/8/1q6/8/K6k w - -", "without end"),
        ("fen-refuses-unusable-en-passant-square", "4k3/7p/8/3p4/8/8/8/4K3 w - d6", "refuses"),
    ] {
        assert_told(&first_fault(&format!("--fault {name}"), fen, 1), Rule::Protocol, words);
    }
}

#[test]
fn positions_that_no_game_reaches_are_kept_apart() {
    let two_knights_check = "k7/8/8/8/8/3n1n2/4P3/4K3 w - -";
    let report =
        search(probe("--fault double-check-treated-as-single").unwrap(), &[two_knights_check], 1);
    assert_eq!((report.faults.len(), report.unreachable.len()), (0, 1));
}

#[test]
fn an_engine_without_perft_is_told_what_to_add() {
    let message = probe("--dialect no-perft").unwrap_err().to_string();
    assert!(
        message.contains("no perft command") && message.contains("Nodes searched"),
        "{message}"
    );
}
