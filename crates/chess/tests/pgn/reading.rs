//! What real exports hold.

use std::io::{self, Read};
use std::time::Duration;

use halfmove_chess::pgn::{GameResult, Glyph, NodeId, Reader};
use halfmove_chess::{CastlingMode, fen};

use crate::{movetext, outline, tree, trees};

pub const LICHESS: &str = "[Event \"t\"]\n[Result \"*\"]\n\n1. d4 { [%eval 0.1] [%clk 0:03:00] } \
    1... f5?! { (0.1 → 0.6) Dubious. } { [%eval #-9] } (1... d5 2. c4 (2. Nf3)) 2. g3 $1 *\n";

#[track_caller]
fn check(text: &str, games: &[(&str, &str)]) {
    let ends = trees(text).into_iter().map(|tree| tree[tree.end()].position().fen().to_string());
    let found: Vec<_> = outline(text).into_iter().zip(ends).collect();
    let expected: Vec<_> = games.iter().map(|&(moves, end)| (moves.into(), end.into())).collect();
    assert_eq!(found, expected);
}

#[test]
fn lichess_annotations() {
    let end = "rnbqkbnr/ppppp1pp/8/5p2/3P4/6P1/PPP1PP1P/RNBQKBNR b KQkq - 0 2";
    check(LICHESS, &[("d2d4 f7f5 g2g3", end)]);
    let tree = tree(LICHESS);
    let line: Vec<_> = tree.main_line().map(|id| &tree[id]).collect();
    assert_eq!(line[0].clock(), Some(Duration::from_secs(180)));
    assert_eq!(line[1].comments, ["(0.1 → 0.6) Dubious.", "[%eval #-9]"]);
    assert_eq!((line[1].command("eval"), line[1].clock()), (Some("#-9"), None));
    assert_eq!([&line[1].glyphs, &line[2].glyphs], [&[Glyph::DUBIOUS], &[Glyph::GOOD]]);
    assert_eq!(tree[line[0].children()[1]].children().len(), 2);
}

#[test]
fn chessbase_mark_line_ends_and_blank_line_among_tags() {
    let text = "\u{feff}[Event \"line 1...e5\"]\r\n\r\n[Result \"*\"]\r\n\r\n1. b3 d5 *\r\n";
    let end = "rnbqkbnr/ppp1pppp/8/3p4/8/1P6/P1PPPPPP/RNBQKBNR w KQkq - 0 2";
    check(text, &[("b2b3 d7d5", end)]);
    assert_eq!(tree(text).tags.get("Event"), Some("line 1...e5"));
}

#[test]
fn null_moves() {
    let text = "[Event \"t\"]\n[Result \"*\"]\n\n1. d4 d5 (1... Z0 2. e4 -- 3. c4) 2. c4 *\n";
    let end = "rnbqkbnr/ppp1pppp/8/3p4/2PP4/8/PP2PPPP/RNBQKBNR b KQkq - 0 2";
    check(text, &[("d2d4 d7d5 c2c4", end)]);
    assert_eq!(movetext(&tree(text)), "1. d4 d5 (1... -- 2. e4 -- 3. c4) 2. c4 *");
    assert_eq!(outline("1. e4 0000 2. d4"), ["e2e4 0000 d2d4"]);
    assert!(tree("1. e4 -- 2. d4").to_game().unwrap_err().to_string().contains("null move"));
}

#[test]
fn comments_outside_games_make_no_game() {
    let text = "{ file note }\n\n[Event \"t\"]\n[Result \"*\"]\n\n1. h3 ; rest (of line\ne5 *\n\n\
        ; between games\n\n[Event \"t\"]\n[Result \"*\"]\n\n1. Nc3 *\n";
    check(
        text,
        &[
            ("h2h3 e7e5", "rnbqkbnr/pppp1ppp/8/4p3/8/7P/PPPPPPP1/RNBQKBNR w KQkq - 0 2"),
            ("b1c3", "rnbqkbnr/pppppppp/8/8/8/2N5/PPPPPPPP/R1BQKBNR b KQkq - 1 1"),
        ],
    );
    assert_eq!(trees(text)[0][NodeId::ROOT].comments, ["file note"]);
    assert_eq!(movetext(&tree("1. e4 1-0 {resigns}\n% note\n{end}")), "1. e4 {resigns} 1-0");
}

#[test]
fn cute_chess_960_castles_on_move_one() {
    let text = "[Event \"t\"]\n[Result \"*\"]\n[Variant \"fischerandom\"]\n[SetUp \"1\"]\n\
        [FEN \"rnbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/RNBBQKRN w KQkq - 0 1\"]\n\n\
        1. O-O {+0.10/9 0.1s} O-O *\n";
    let games = [("f1g1 f8g8", "rnbbqrkn/pppppppp/8/8/8/8/PPPPPPPP/RNBBQRKN w - - 2 2")];
    check(text, &games);
    check(&text.replace("[SetUp \"1\"]\n", ""), &games);
    assert_eq!(tree("[Variant \"Chess 960\"] *").castling_mode(), CastlingMode::Chess960);
}

#[test]
fn moves_as_people_write_them() {
    let expected = ["e2e4 g8f6 e4e5 d7d5 e5d6 e7d6 g1f3 f8e7 f1e2 e8g8"];
    for text in [
        "1.e4 Nf6 2.e5 d5 3.exd6e.p. exd6 4.Nf3 4. ... Be7 5.Be2 0-0",
        "1 e4 Nf6 2 e5 d5 3 exd6 e.p. ed6 4 Nf3 4…Be7 5 Be2 O–O ½–½",
        "e2e4 g8f6 e4e5 d7d5 e5d6 e7d6 g1f3 f8e7 f1e2 e8h8",
        "1.\u{a0}e2-e4\u{a0}♞f6 2. e5{}d5$3 3. e5xd6!!! e:d6 4. Ng1-f3\tBe7 5. Be2 o-o*",
    ] {
        assert_eq!(outline(text), expected, "{text}");
    }
}

#[test]
fn bare_glyphs() {
    let tree = tree("1. e4!? ± e5= 2. Nf3+- N ($142 {or} 2. f4 -/+) (∞)");
    assert_eq!(movetext(&tree), "1. e4 $5 $16 e5 $10 2. Nf3 $18 $146 $13 ({or} 2. f4 $142 $17) *");
}

#[test]
fn tag_values() {
    for (written, value) in [
        (r#"[T "a \"b\"] \\ c"]"#, r#"a "b"] \ c"#),
        (r#"[T "The "Immortal" [game]"]"#, r#"The "Immortal" [game]"#),
        (r#"[T "C:\games\"]"#, r"C:\games\"),
        (r#"[ T  "]" ] [U "x"] 1. e4"#, "]"),
        (r#"[T""]"#, ""),
    ] {
        assert_eq!(tree(written).tags.get("T"), Some(value));
    }
    assert_eq!(tree(b"[White \"R\xe9ti\"]").tags.get("White"), Some("Réti"));
}

#[test]
fn games_end_without_a_result_or_moves() {
    let text = "[Event \"a\"]\n[Event \"b\"]\n[White \"w\"]\n\n[White \"c\"]\n1. e4\n[Site \"d\"]\n\
        1. e4 e5\n\n1. d4 d5 1-0 1-0";
    assert_eq!(outline(text), ["", "", "e2e4", "e2e4 e7e5", "d2d4 d7d5"]);
    assert_eq!(outline("1. e4 (1. d4 d5)\n1. ... e5"), ["e2e4 e7e5"]);
    assert_eq!(outline(" \n"), [""; 0]);
}

#[test]
fn the_result_comes_from_the_tag_or_the_marker() {
    assert_eq!(tree("[Result \"0-1\"] 1. e4 *").result(), GameResult::BlackWins);
    assert_eq!(tree("[Result \"*\"] 1. e4 (1. d4 0-1) 1/2").result(), GameResult::Draw);
}

#[test]
fn the_fen_tag_is_known_in_any_case() {
    let fen = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1";
    assert_eq!(tree(format!("[Fen \"{fen}\"] 1. e4 *")).start().to_string(), fen);
}

#[test]
fn a_repaired_fen_is_reported() {
    let mut reader = Reader::new(&b"\n[FEN \"4k3/8/8/8/8/8/8/4K3 w K -\"]\n*\n1. e4"[..]);
    reader.next().unwrap().unwrap();
    assert_eq!(reader.warnings(), [fen::Warning::DroppedCastlingRight('K')]);
    assert_eq!((reader.game_number(), reader.game_line()), (1, 2));
    reader.next().unwrap().unwrap();
    assert_eq!((reader.warnings(), reader.game_line()), (&[][..], 4));
}

#[test]
fn input_may_arrive_a_byte_at_a_time() {
    struct Trickle<'a>(&'a [u8]);
    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }
    let text = format!("{LICHESS}%skip\n1. e4!! {{a\n[Even}} ;b\ne5 1-0 {{c}}\n{LICHESS}");
    let slowly = Reader::new(Trickle(text.as_bytes())).map(|tree| tree.unwrap().to_string());
    let at_once: Vec<_> = trees(&text).iter().map(ToString::to_string).collect();
    assert_eq!((slowly.collect::<Vec<_>>(), 3), (at_once.clone(), at_once.len()));
}

#[test]
fn a_remembered_word_means_what_it_did_the_first_time() {
    let text = "1. e4!? e5= 2.Nf3 $1 (2. f4 ) Nc6 ;a \n%b \n3. Bb5+- e.p. -- 1-0 \n";
    let first = tree(text).to_string();
    let later = trees(text.repeat(3));
    assert_eq!(later.iter().filter(|tree| tree.to_string() == first).count(), 3);
    assert!(outline("%b \n1. e4 %b e5 2. d4 *")[0].contains("\"%b\" is not a move"));
}

#[test]
fn clocks() {
    for (text, millis) in [
        ("1:02:03.25", Some(3_723_250)),
        ("02:03", Some(123_000)),
        ("0:00:-1", None),
        ("0:00:inf", None),
        ("1:1:1:1", None),
    ] {
        let mut tree = tree(format!("1. e4 {{a [%clkx 1] [%clk {text}] b}}"));
        let end = tree.end();
        assert_eq!(tree[end].clock(), millis.map(Duration::from_millis), "{text}");
        tree[end].set_clock(Duration::from_secs(600));
        assert_eq!(tree[end].comments, ["a [%clkx 1] [%clk 0:10:00] b"]);
    }
}

#[test]
fn a_forfeits_marker_is_no_move_or_glyph() {
    let moves = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5";
    let forfeit = |result, text: &str| format!("[Result \"{result}\"]\n\n{text}\n\n");
    let plain = outline(moves).remove(0);
    assert_eq!(outline(forfeit("0-0", &format!("{moves} 0-0")).repeat(2)), [&*plain; 2]);
    assert_eq!(outline(forfeit("0-0", &format!("{moves} 4. 0-0 0-0"))), [plain + " e1g1"]);
    for result in ["0-0", "+/-", "-/+", "--"] {
        let read = tree(forfeit(result, result));
        assert_eq!((read.tags.get("Result"), &*crate::movetext(&read)), (Some(result), "*"));
    }
}

#[test]
fn a_knight_apart_from_its_square_is_no_novelty() {
    assert!(outline("1. e4 e5 2. N f3 Nc6")[0].contains("\"N\" is not a move"));
    assert_eq!(outline("1. e4 e5 N 2. f3 N"), ["e2e4 e7e5 f2f3"]);
}

#[test]
fn untagged_games_of_one_ply_stay_apart() {
    assert_eq!(outline("1. e4\n\n1. d4\n\n1.c4"), ["e2e4", "d2d4", "c2c4"]);
    for number in ["1...", "1. ...", "1. …"] {
        assert_eq!(outline(format!("1. e4\n\n{number} e5")), ["e2e4 e7e5"]);
    }
}
