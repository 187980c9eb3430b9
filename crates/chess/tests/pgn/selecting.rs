//! Choosing games, and leaving parts of them unread.

use halfmove_chess::pgn::{Found, Reader, Selection, TagTest, Tags};

/// The numbers of the games that are kept.
fn kept(selection: &mut Selection, text: &str) -> Vec<u64> {
    let mut numbers = Vec::new();
    let run = selection.run(text.as_bytes(), Found::tree, |visit| {
        visit.game.map(|game| numbers.extend(game.map(|_| visit.number)))
    });
    run.map(|()| numbers).unwrap()
}

#[test]
fn tags_are_compared_as_text_numbers_and_dates() {
    let mut tags = Tags::default();
    for (name, value) in
        [("White", "Tal, M"), ("WhiteElo", "900"), ("BlackElo", "?"), ("Date", "1960.05.??")]
    {
        tags.set(name, value);
    }
    let passing = "White=Tal, M|white = \"Tal, M\"|White~al|White!=Tal|WhiteElo<2000|WhiteElo>=900|\
        WhiteElo!=901|BlackElo!=900|Round!=1|Date=1960|Date=1960-05|Date=1960.05.??|Date>1959|\
        Date<=1960.05|Date<1960.10|Date>1960/4/30|Date!=1961";
    let failing = "White=Tal|White~tal|White>1|WhiteElo>2000|WhiteElo<900|WhiteElo!=900|BlackElo<9|\
        BlackElo>=9|Round=|Round~|Date>1960|Date<1960.05.20|Date>=1960.05.20|Date!=1960";
    for (tests, passes) in [(passing, true), (failing, false)] {
        for test in tests.split('|') {
            assert_eq!(test.parse::<TagTest>().unwrap().passes(&tags), passes, "{test}");
        }
    }
    for bad in ["", "WhiteElo", "=1", "WhiteElo=>1", "White!Tal", "ECO>B20", "Date>30.06.2020"] {
        assert!(bad.parse::<TagTest>().unwrap_err().to_string().contains("expected"), "{bad}");
    }
}

#[test]
fn a_result_may_stand_only_after_the_moves() {
    let mut selection = Selection::default();
    selection.tests.push("Result=1-0".parse().unwrap());
    let text = "[Result \"1-0\"]\n1. e4 *\n\n[Event \"a\"]\n1. e4 1-0\n\n[Event \"b\"]\n1. e4 0-1";
    assert_eq!(kept(&mut selection, text), [1, 2]);
}

#[test]
fn a_position_is_reached_on_the_main_line_by_any_path() {
    let mut selection = Selection::default();
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq e6 0 2";
    selection.reaching.push(fen.parse().unwrap());
    let text = format!(
        "1. e4 e5 2. f4 *\n1. e3 e6 2. e4 e5 *\n1. e4 c5 (1... e5) *\n1. e3 e5 2. e4 *\n[FEN \"{fen}\"] *"
    );
    assert_eq!(kept(&mut selection, &text), [1, 2, 5]);
}

#[test]
fn repeats_are_dropped_across_runs() {
    let mut selection = Selection::default();
    selection.unique = true;
    let text = "[White \"A\"] 1. e4 *\n[White \"A\"] [Site \"s\"] 1. e4 {hm} (1. d4) 1-0\n\
        [Black \"A\"] 1. e4 *\n[White \"A\"] 1. e4 e5 *";
    assert_eq!(kept(&mut selection, text), [1, 3, 4]);
    assert_eq!(kept(&mut selection, text), []);
}

#[test]
fn a_book_has_each_playable_position_once() {
    let mut selection = Selection::default();
    selection.ply = Some(4);
    let text = "1. d4 Nf6 2. c4 e6 3. g3 *\n1. c4 e6 2. d4 Nf6 *\n1. e4 *\n1. f3 e5 2. g4 Qh4# 0-1\n\
        1. e4 -- 2. d4 d5 *\n1. e4 e5 2. f4 d5 3. -- *";
    assert_eq!(kept(&mut selection, text), [1, 6]);
}

#[test]
fn a_game_that_is_not_wanted_has_no_faults() {
    let text = "[Variant \"Atomic\"]\n1. Ke9 *\n\n[Event \"a\"]\n1. e4 *";
    let mut reader = Reader::new(text.as_bytes());
    let is_wanted = |tags: &Tags| tags.get("Variant").is_none();
    assert!(reader.next_tree_if(is_wanted).unwrap().unwrap().is_none());
    assert_eq!(reader.next_main_line_if(is_wanted).unwrap().unwrap().unwrap().moves.len(), 1);
    assert_eq!(reader.game_number(), 2);
}

#[test]
fn a_skipped_variation_spoils_a_game_only_if_left_open() {
    let text = "1. e4 (1. Ke9 {)} (x) 1-0) e5 *\n\n[Event \"a\"]\n1. e4 (1. d4 *\n\n[Event \"b\"]\n1. c4 *";
    let mut reader = Reader::new(text.as_bytes()).skipping_variations();
    assert_eq!(reader.next_main_line().unwrap().unwrap().moves.len(), 2);
    let error = reader.next_main_line().unwrap().unwrap_err().to_string();
    assert_eq!(error, "game 2, line 4: the variation that starts here has no closing )");
    assert_eq!(reader.next_main_line().unwrap().unwrap().tags.get("Event"), Some("b"));
}
