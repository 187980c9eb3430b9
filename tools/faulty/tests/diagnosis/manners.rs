//! Each manner of a real engine: it must cause no false alarm, and hide no fault.

use super::*;

const ACROSS_ATTACK: &str = "4kr2/p7/8/8/8/8/7P/4K2R w K -";
const BLACK_TO_MOVE: &str = "r3k3/1p6/8/8/8/8/6p1/4K2N b q - 0 1";

#[track_caller]
fn assert_understood(args: &str, hints: Hints, words: &str) {
    let engine = probe_with(args, hints.clone()).unwrap();
    assert!(engine.dialect().contains(words), "{}", engine.dialect());
    let report = search(engine, &[ACROSS_ATTACK, BLACK_TO_MOVE], 2);
    assert!(report.faults.is_empty() && report.unconfirmed.is_empty(), "{report:#?}");
    assert_eq!(report.depths, [Some(2); 2]);

    let faulty = probe_with(&format!("{args} --fault castling-across-attack"), hints).unwrap();
    let fault = search(faulty, &[ACROSS_ATTACK], 1).faults.swap_remove(0);
    assert_told(&fault, Rule::Castling, "e1g1 is illegal");
}

macro_rules! manners {
    ($($name:ident: $args:literal => $words:literal,)*) => {$(
        #[test]
        fn $name() {
            assert_understood($args, Hints::default(), $words);
        }
    )*};
}

manners! {
    needs_a_new_game: "--habit needs-new-game" => "`go perft N`",
    xboard_moves_unless_forced: "--dialect xboard" => "xboard, `perft N`, totals only",
    counts_on_stderr: "--dialect plain --habit stderr" => "standard error",
    flushes_with_the_next_readyok: "--dialect threaded --habit flushes-late" => "`go perft divide N`",
    flushes_only_at_its_exit: "--dialect plain --habit never-flushes" => "only at its exit",
    has_two_summaries_and_drops_commands: "--dialect summaries --habit drops-when-busy" => "`perft N`",
    takes_the_fen_with_perft: "--dialect totals --habit fen-in-perft" => "`perft N FEN`",
    has_a_fixed_depth: "--dialect plain --habit fixed-depth" => "always to depth 3",
    counts_a_ply_deeper: "--dialect numbered --habit counts-deeper" => "`divide N`",
    never_resets_its_total: "--dialect totals --habit accumulates" => "a process for each question",
    exits_on_an_unknown_command: "--dialect plain --habit exits-on-unknown" => "`perft N`",
    exits_on_the_greeting_too: "--dialect bare --habit exits-on-unknown" => "`perft N`",
    exits_after_each_count: "--habit exits-after-perft" => "`go perft N`",
    counts_only_in_its_console: "--dialect plain --habit console-perft" => "`perft N`",
}

#[test]
fn init_lines_reach_every_process_and_the_recipe() {
    let mut hints = Hints::default();
    hints.init = vec!["unlock".to_owned()];
    assert_understood("--habit needs-init", hints.clone(), "`go perft N`");
    let engine = probe_with("--habit needs-init --fault castling-across-attack", hints).unwrap();
    assert!(search(engine, &[ACROSS_ATTACK], 1).faults[0].recipe.contains(&"unlock".to_owned()));
}

#[test]
fn the_recipe_starts_a_game_for_an_engine_that_needs_one() {
    let fault =
        first_fault("--habit needs-new-game --fault castling-across-attack", ACROSS_ATTACK, 1);
    assert_eq!(fault.recipe[..2], ["uci", "ucinewgame"]);
}

#[test]
fn an_odd_spelling_is_no_fault() {
    let report = search(probe("--habit spells-oddly").unwrap(), &[CASTLING, PROMOTION], 2);
    assert!(report.faults.is_empty() && report.unconfirmed.is_empty(), "{report:#?}");
}

#[test]
fn a_fault_below_the_root_is_found_at_a_fixed_depth() {
    let args = "--dialect plain --habit fixed-depth --fault castling-across-attack";
    let fault = first_fault(args, "4k1r1/p7/8/8/8/8/7P/4K2R b K -", 2);
    assert_told(&fault, Rule::Castling, "e1g1 is illegal");
}

#[test]
fn a_failure_to_connect_shows_what_was_said() {
    let message = probe("--habit needs-init").unwrap_err().to_string();
    assert!(message.contains("> perft 3\n    < Unknown command: perft 3"), "{message}");
}

#[test]
fn moves_are_tested_from_the_start_if_they_follow_no_fen() {
    let engine = probe("--habit startpos-moves --fault move-text-misses-en-passant").unwrap();
    assert!(engine.abilities().plays_from_start && !engine.abilities().plays_moves);
    let mut options = Options::default();
    options.spare_cases = vec![Case::new("test", PROMOTION.parse().unwrap(), Some(1))];
    (options.time, options.spare_time) = (None, Duration::from_secs(120));
    options.time_after_fault = Duration::ZERO;
    let fault = diagnose(&mut [engine], &[], &options, |_| ()).unwrap().faults.swap_remove(0);
    assert!(fault.recipe[0].starts_with("position startpos moves"), "{fault:#?}");
    assert_eq!(fault.rule, Rule::EnPassant);
    assert!(!fault.explanation.contains("castling"), "{fault:#?}");
}
