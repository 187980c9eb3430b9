//! Pondering, tablebases and warnings.

use std::sync::Arc;

use halfmove_arena::{Ending, GameRecord, MatchError, Oracle, Tournament, WarningKind};
use halfmove_chess::{Color, Outcome};
use halfmove_uci::Log;

use crate::{book, player, script};

fn play(plan: Tournament) -> Vec<GameRecord> {
    let mut records = Vec::new();
    let played = plan.start(&Arc::default()).unwrap().play(|record, _| {
        records.push(record.clone());
        Ok::<(), MatchError>(())
    });
    played.map(|_| records).unwrap()
}

#[test]
fn pondering_hits_and_misses_and_changes_no_game() {
    for fault in ["", "hasty-ponder", "illegal-ponder", "no-ponder"] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let log = Log::new(file.reopen().unwrap(), |error| panic!("{error}")).unwrap();
        let mut plan = Tournament::new(vec![player("first", ""), player("second", fault)], 4);
        plan.conditions.openings = script([2, 4]);
        let plain = play(plan.clone());
        plan.players[1].program = plan.players[1].program.clone().logged_to(log);
        plan.conditions.rules.ponder = true;
        let pondered = play(plan);
        assert!(
            plain
                .iter()
                .map(|it| (&it.game, &it.ending))
                .eq(pondered.iter().map(|it| (&it.game, &it.ending)))
        );

        let log = std::fs::read_to_string(&file).unwrap();
        let counts = ["> go ponder", "> ponderhit", "> stop"].map(|line| log.matches(line).count());
        let ponders = ["", "hasty-ponder"].contains(&fault);
        assert_eq!(counts, if ponders { [7, 6, 1] } else { [0; 3] }, "{fault}");
    }
}

#[test]
fn an_engine_that_ponders_on_for_ever_forfeits() {
    let mut plan = Tournament::new(vec![player("first", "no-ponderhit"), player("second", "")], 1);
    plan.players[0].limits.clock = Some("1".parse().unwrap());
    (plan.conditions.openings, plan.conditions.rules.ponder) = (script([2]), true);
    assert!(play(plan)[0].ending.to_string().starts_with("White ran out of time"));
}

#[test]
fn the_oracle_ends_a_game_unless_the_rules_have() {
    let mut plan = Tournament::new(vec![player("first", ""), player("second", "")], 2);
    plan.conditions.openings = script([3]);
    plan.conditions.oracle = Some(Oracle::new("all lost", |_| Some(Some(Color::Black))));
    let endings: Vec<_> = play(plan).into_iter().map(|record| record.ending).collect();
    let mate = Ending::Rules(Outcome::Checkmate { winner: Color::White });
    assert_eq!(endings, [mate, Ending::Tablebase(Some(Color::Black))]);
}

#[test]
fn each_false_report_gets_its_warning() {
    use WarningKind::{FalseMate, IllegalPv, LostMate, OverlongPv};

    let (mate, dead) = ("6k1/5ppp/8/8/8/8/8/R3K3 w - -", "7k/8/8/8/8/8/6r1/7K w - -");
    let quiet = "6k1/8/8/8/8/8/8/R3K3 w - - 98 60";
    for (fault, fen, kinds) in [
        ("", mate, &[][..]),
        ("", quiet, &[]),
        ("illegal-pv", quiet, &[IllegalPv]),
        ("overlong-pv", mate, &[OverlongPv]),
        ("false-mate", quiet, &[FalseMate]),
        ("distant-mate", dead, &[LostMate]),
        ("distant-mate", mate, &[]),
    ] {
        let mut plan = Tournament::new(vec![player("a", fault), player("b", "")], 1);
        plan.conditions.openings = book(fen);
        let found: Vec<_> = play(plan)[0].warnings.iter().map(|it| it.kind).collect();
        assert_eq!(found, kinds, "{fault} in {fen}");
    }
}
