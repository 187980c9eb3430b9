//! A faulty game is named, and spoils no other.

use std::io::{self, Read};

use halfmove_chess::pgn::{Fault, Reader};

use crate::{outline, reading::LICHESS, tree, trees};

/// Puts `faulty` on line 4, between two sound games.
#[track_caller]
fn check(faulty: &str, message: &str) {
    let found = outline(format!("[Event \"a\"]\n1. a3 *\n[Event \"b\"]\n{faulty}\n\n{LICHESS}"));
    let [before, error, after] = &found[..] else { panic!("{found:?}") };
    assert_eq!([before, after], ["a2a3", "d2d4 f7f5 g2g3"]);
    assert!(error.starts_with(&format!("game 2, line {message}")), "{error}");
}

#[test]
fn bad_moves() {
    check("1. e4 {a\nb}\ne5 2. Ke3 Nf6 1-0 {c}", "6: move 2. Ke3 is not legal in rnbqkbnr/");
    check("1. e4 e5 (1... e4 1-0) 2. d4 *", "4: move 1... e4 is not legal");
    check("1. d4 d5 2. Nf3 a6 3. Nd2", "4: move 3. Nd2 is ambiguous: it could be Nbd2 or Nfd2");
    check("1. e4 e55", "4: move 1... \"e55\" is not a move");
    check("1. e4 $256", "4: move 1... \"$256\" is not a move");
    check("1. e4 f5 2. Qh5+ --", "4: move 2... -- is not legal");
}

#[test]
fn bad_tags() {
    check("[Variant \"Atomic\"]\n[Site \"x\"]\n1. e4 *", "4: the variant \"Atomic\" is not");
    check("[FEN \"8/8/8/8/8/8/8/8 w - -\"]\n[Site \"x\"]\n*", "4: unplayable position");
    check("[SetUp \"1\"]\n1. e4 *", "4: the SetUp tag says that the game starts from a position");
    check("[White Ada]\n[Black \"x\"]\n1. e4 *", "4: \"[White Ada]\" is not a tag");
    check("1. e4 [%clk 1] e5\n2. d4 *", "4: \"[%clk 1] e5\" is not a tag");
    check("[Result \"1-0\"]\n1. e4 0-1", "5: the Result tag says 1-0, but the moves end in 0-1");
}

#[test]
fn unbalanced_brackets() {
    check("1. e4 {oops\ne5 *", "4: the comment that starts here has no closing }");
    check("1. e4 (1. d4\nd5 *", "4: the variation that starts here has no closing )");
    check("1. e4 ) e5 *", "4: this ) closes no variation");
    check("(1. d4 *) 1. e4 *", "4: a variation must follow the move");
}

#[test]
fn a_lost_brace_does_not_swallow_a_game_that_has_no_event_tag() {
    let found = outline("1. e4 {oops *\n\n[White \"w\"]\n1. d4 {a\n[b \"c\"]\n\n[%d]} d5 *");
    assert!(found[0].contains("no closing }") && found[1..] == ["d2d4 d7d5"], "{found:?}");
}

#[test]
fn endless_input_that_holds_no_game_ends_the_reading() {
    let noise = "x *\n".repeat(2_000);
    let sources: [(Box<dyn Read>, _); 3] = [
        (Box::new(io::repeat(0)), "no game ends within 32 MiB"),
        (Box::new(b"{".chain(io::repeat(b';'))), "no game ends within 32 MiB"),
        (Box::new(noise.as_bytes()), "over 100 faulty games in a row"),
    ];
    for (source, sign) in sources {
        let fault = Reader::new(source).last().unwrap().unwrap_err().fault;
        assert!(matches!(fault, Fault::Io(_)) && fault.to_string().contains(sign), "{fault}");
    }
}

#[test]
fn moves_after_the_result_are_no_new_game() {
    let found = outline("1. e4 e5 1-0 2. Nf3 Nf6 *");
    assert_eq!(found[1..], ["game 2, line 1: move 2 belongs to no game: expected tags, or move 1"]);
}

#[test]
fn limits() {
    let too_large = |limit| format!("4: the game is too large: the limit is {limit}");
    check(&format!("1. e4 {{{}}} *", "x".repeat(1 << 20)), &too_large("1048576 bytes in a"));
    check(&"[T \"\"]".repeat(1_000), &too_large("1000 tags"));
    check(&"-- ".repeat(500_001), &too_large("500000 plies"));
    check(&"e4 (".repeat(10_001), &too_large("10000 nested"));
    check(&format!("{{{}}}", "x".repeat(1 << 19)).repeat(34), &too_large("16777216 bytes"));
}

#[test]
fn the_deepest_nesting_needs_no_stack() {
    let text = format!("-- {}{}", "(-- -- ".repeat(10_000), ")".repeat(10_000));
    let small_stack = std::thread::Builder::new().stack_size(128 << 10);
    let round_trip = move || tree(tree(text).clone().to_string()).nodes().len();
    assert_eq!(small_stack.spawn(round_trip).unwrap().join().unwrap(), 20_002);
}

#[test]
fn failing_input_never_passes_for_the_end() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let mut reader = Reader::new(b"1. e4 *\n1. d4 d5 ".chain(Failing));
    assert!(reader.next().unwrap().is_ok());
    assert!(matches!(reader.next().unwrap().unwrap_err().fault, Fault::Io(_)));
    assert!(reader.next().is_none());
}

#[test]
fn whatever_is_read_from_mangled_text_is_written_stably() {
    let mut random = fastrand::Rng::with_seed(3);
    let alphabet = b"[]{}()\"\\;%$*!?.-/=+# \n\r\0\xe2\x99\xb1\xa001248abeNOZx";
    for _ in 0..5_000 {
        let mut text = LICHESS.repeat(2).into_bytes();
        for _ in 0..random.usize(1..6) {
            let at = random.usize(..text.len());
            let end = text.len().min(at + random.usize(..3));
            text.splice(at..end, random.choice(alphabet).copied());
        }
        outline(&text);
        for written in Reader::new(&text[..]).flatten().map(|tree| tree.to_string()) {
            let again: Vec<_> = trees(&written).iter().map(ToString::to_string).collect();
            assert_eq!(again, [written]);
        }
    }
}
