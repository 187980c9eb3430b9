//! Whole matches between scripted engines, some of which hang, crash and lie.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use halfmove_arena::{
    DrawRule, EloModel, Ending, GameRecord, Hypothesis, Match, MatchError, Opening, Pairs,
    ResignRule, Sprt, Standings,
};
use halfmove_chess::{Color, Outcome, pgn};

use crate::{book, player, script};

/// A match in which the first engine is to take these half points from each pair.
fn plan(faults: [&str; 2], half_points: &[u32]) -> Match {
    let players = [player("first", faults[0]), player("second", faults[1])];
    let mut plan = Match::new(players, 2 * half_points.len() as u32);
    plan.openings = script(half_points.iter().copied());
    plan
}

fn play(plan: Match) -> (Standings, Vec<GameRecord>) {
    let (mut records, stop) = (Vec::new(), Arc::default());
    let standings = plan.start(&stop).unwrap().play(|record, _| {
        records.push(record.clone());
        Ok::<(), MatchError>(())
    });
    assert!(!stop.load(Relaxed), "the caller's flag is only read");
    (standings.unwrap(), records)
}

#[test]
fn pairs_are_counted_whatever_order_games_finish_in() {
    for concurrency in [1, 3] {
        let mut plan = plan(["", ""], &[4, 0, 2, 3, 1, 3, 4, 4]);
        (plan.concurrency, plan.games) = (concurrency, 15);
        let (standings, _) = play(plan);
        assert_eq!((standings.wins, standings.draws, standings.losses), (7, 5, 3));
        assert_eq!((standings.pairs, standings.forfeits), (Pairs([1, 1, 1, 2, 2]), [0, 0]));
    }
}

#[test]
fn a_failing_engine_forfeits_with_the_reason_and_is_restarted() {
    for (fault, reason, last_words) in [
        ("crash", "crashed: the engine exited with status 3", "! out of cheese"),
        ("illegal", "played the illegal move g1g8", "< bestmove g1g8"),
        ("no-move", "claimed to have no legal move", "< bestmove (none)"),
        (
            "garbled",
            r#"broke the protocol: bestmove: expected a move like e2e4, found "resign""#,
            "",
        ),
        ("hang", "ran out of time, with 100ms for the move", "btime 600000"),
        ("flood", "ran out of time, with 100ms for the move", ""),
    ] {
        let mut plan = plan([fault, ""], &[2]);
        let short = ["hang", "flood"].contains(&fault);
        plan.players[0].limits.clock = Some(if short { "0.1" } else { "600" }.parse().unwrap());
        plan.players[1].limits.clock = Some("600".parse().unwrap());
        let (standings, records) = play(plan);
        assert_eq!((standings.losses, standings.forfeits), (2, [2, 0]), "{fault}");
        assert_eq!(records[0].ending.to_string(), format!("White {reason}"));
        assert_eq!(records[1].ending.to_string(), format!("Black {reason}"));
        let Ending::Forfeit { transcript, .. } = &records[0].ending else { unreachable!() };
        assert!(transcript.contains(last_words), "{transcript}");
    }
}

#[test]
fn a_hang_is_noticed_with_no_clock() {
    let mut plan = plan(["hang", ""], &[2]);
    (plan.games, plan.rules.move_timeout) = (1, Duration::from_millis(50));
    assert_eq!(play(plan).1[0].ending.to_string(), "White hung: no answer in 50ms");
}

#[test]
fn a_fallen_flag_is_a_draw_against_a_bare_king() {
    let mut plan = plan(["hang", ""], &[2]);
    (plan.games, plan.openings) = (1, book("6k1/R7/8/8/8/8/8/6K1 w - - 0 1"));
    plan.players[0].limits.clock = Some("0.01".parse().unwrap());
    let (standings, _) = play(plan);
    assert_eq!((standings.draws, standings.forfeits), (1, [1, 0]));
}

#[test]
fn adjudication_needs_both_engines_to_agree() {
    let repetition = Ending::Rules(Outcome::ThreefoldRepetition);
    for (faults, ending, plies) in [
        (["boast", "despair"], Ending::AdjudicatedWin(Color::White), 4),
        (["despair", "boast"], Ending::AdjudicatedWin(Color::Black), 4),
        (["", ""], Ending::AdjudicatedDraw, 6),
        (["boast", "boast"], repetition.clone(), 8),
        (["boast", ""], repetition, 8),
    ] {
        let mut plan = plan(faults, &[2]);
        plan.games = 1;
        plan.rules.adjudication.resign = Some(ResignRule::new(500, 2));
        plan.rules.adjudication.draw = Some(DrawRule::new(10, 1, 6));
        let record = play(plan).1.remove(0);
        assert_eq!((record.ending, record.game.moves().len()), (ending, plies), "{faults:?}");
    }
}

#[test]
fn a_mate_on_the_last_move_allowed_is_a_mate() {
    let mut plan = plan(["", ""], &[1]);
    plan.rules.adjudication.max_moves = Some(1);
    let endings: Vec<_> = play(plan).1.iter().map(|record| record.ending.to_string()).collect();
    assert_eq!(endings, ["checkmate", "move limit"]);
}

#[test]
fn a_verdict_ends_the_match_at_the_first_pair_that_gives_it() {
    let sprt = Sprt::new([0.0, 100.0], EloModel::Normalised, 0.05, 0.05).unwrap();
    let mut plan = plan(["", ""], &[4]);
    (plan.games, plan.sprt) = (u32::MAX, Some(sprt));
    let Pairs([0, 0, 0, 0, won]) = play(plan).0.pairs else { panic!("a game was not won") };
    assert_eq!(sprt.verdict(Pairs([0, 0, 0, 0, won])), Some(Hypothesis::H1));
    assert_eq!(sprt.verdict(Pairs([0, 0, 0, 0, won - 1])), None);
}

#[test]
fn stopping_abandons_a_hung_game_and_keeps_the_finished_one() {
    let (mut plan, stop) = (plan(["", "hang"], &[4]), Arc::new(AtomicBool::new(false)));
    plan.rules.move_timeout = Duration::MAX;
    let standings = plan.start(&stop).unwrap().play(|_, _| {
        stop.store(true, Relaxed);
        Ok::<(), MatchError>(())
    });
    assert_eq!(standings.map(|standings| (standings.games(), standings.wins)).unwrap(), (1, 1));
}

#[test]
fn an_unusable_engine_is_refused_before_any_game() {
    let refusal = |plan: Match| plan.start(&Arc::default()).unwrap_err().to_string();
    let mut mute = plan(["mute", ""], &[2]);
    mute.rules.ready_timeout = Duration::from_millis(50);
    assert!(refusal(mute).ends_with("first mute: the engine did not answer in time\n  > uci"));

    let mut misspelt = plan(["", ""], &[2]);
    misspelt.players[1].options.push(("Hsah".to_owned(), Some("1".to_owned())));
    assert!(refusal(misspelt).ends_with(r#"no option "Hsah"; the engine has Hash, Ponder"#));

    let mut chess960 = plan(["", ""], &[2]);
    chess960.openings = Opening::chess960(1);
    assert!(refusal(chess960).contains(r#"no option "UCI_Chess960""#));
}

#[test]
fn the_pgn_reads_back_with_its_notes_and_hostile_names() {
    let mut plan = plan(["", "despair"], &[4]);
    plan.players[0].name = Some("a\"]\n[Result \"*".to_owned());
    let record = play(plan).1.remove(1);
    let text = record.to_pgn().to_string();
    let tree = pgn::Reader::new(text.as_bytes()).next().unwrap().unwrap();
    assert_eq!(tree.to_game().unwrap(), record.game);
    let tags = ["Black", "Result", "Round", "Termination"].map(|name| tree.tags.get(name).unwrap());
    assert_eq!(tags, ["a\"] [Result \"*", "0-1", "1", "normal"]);
    assert!(text.contains("5. Ra6 {-20.00/1 ") && text.contains("s, checkmate}"), "{text}");
}
