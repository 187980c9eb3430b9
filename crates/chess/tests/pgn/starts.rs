//! The tags that say where a game starts, and how none of them is lost.

use halfmove_chess::pgn::Reader;
use halfmove_chess::{CastlingMode, Position, fen::Warning};

use crate::{fault, tree};

const FEN: &str = "4k3/4p3/8/8/8/8/4P3/4K3 w - - 0 1";

#[test]
fn forms_of_the_fen_tag() {
    let board = "4k3/4p3/8/8/8/8/4P3/4K3";
    for (rest, counters) in [
        (" w - - 0 1;", "0 1"),
        (" w", "0 1"),
        ("_w_-_-_2_5", "2 5"),
        (" w - - hmvc 3; fmvn 9;", "3 9"),
        (" w - - bm e4; id \\\"a\\\"; fmvn 9;", "0 9"),
    ] {
        let read = tree(format!("[FEN \"{board}{rest}\"] 1. e4 *"));
        assert_eq!(read.start().to_string(), format!("{board} w - - {counters}"));
    }
    for rest in ["w - - 0 1 moves e2e4", "w - - moves e2e4;", "w - - 0 1 +0+0"] {
        assert!(fault(&format!("[FEN \"{board} {rest}\"] *")).contains("FEN"), "{rest}");
    }
}

#[test]
fn odds_need_their_position() {
    assert_eq!(tree(format!("[Variant \"Odds Chess\"][FEN \"{FEN}\"] *")).start().to_string(), FEN);
    assert!(fault("[Variant \"Odds Chess\"] 1. e4 *").contains("no FEN tag"));
    let of_time = tree(format!("[Variant \"Odds\"][FEN \"{}\"] *", Position::start()));
    assert_eq!(*tree(of_time.to_string()).start(), Position::start());
}

#[test]
fn a_variant_tag_that_says_standard_drops_a_stale_right() {
    let read = |variant: &str, mode| {
        let text = format!("[Variant \"{variant}\"] [FEN \"r5k1/8/8/8/8/8/8/6K1 b q - 0 1\"] *");
        let mut reader = Reader::new(text.as_bytes()).with_castling_mode(mode);
        let tree = reader.next().unwrap().unwrap();
        (tree.castling_mode(), reader.warnings().to_vec())
    };
    for variant in ["Standard", "From Position", "chess", "normal", "Odds Chess"] {
        let dropped = vec![Warning::DroppedCastlingRight('q')];
        assert_eq!(read(variant, None), (CastlingMode::Standard, dropped));
        assert_eq!(read(variant, Some(CastlingMode::Chess960)), (CastlingMode::Chess960, vec![]));
    }
    assert_eq!(read("?", None).1, [Warning::AssumedMode(CastlingMode::Chess960)]);
}

#[test]
fn rook_files_mean_chess960_unless_the_variant_names_other_rules() {
    let game = |variant| {
        format!("[Variant \"{variant}\"] [FEN \"1r4k1/8/8/8/8/8/8/3R2K1 w Db - 0 1\"] 1. O-O-O *")
    };
    for variant in ["From Position", "Blitz"] {
        let read = tree(game(variant));
        assert_eq!((read.castling_mode(), read.main_line().count()), (CastlingMode::Chess960, 1));
    }
    assert!(fault(&game("Standard")).contains("O-O-O is not legal"));
}

#[test]
fn a_wrapped_tag_is_read() {
    for tag in [
        "[Event \"Spring\nopen\"]",
        "[Event\n\"Spring open\"\n]",
        "[Event \"Spring \n  open\"]",
        "[Event “Spring\nopen”]",
    ] {
        let read = tree(format!(
            "[FEN \"{}\"]\n{tag}\n[White \"w\"]\n\n1. e4 e5 *",
            FEN.replace(" w", "\nw")
        ));
        assert_eq!(
            (&*read.start().to_string(), read.tags.get("Event")),
            (FEN, Some("Spring open"))
        );
    }
    assert!(fault("[Site \"a\nb\"]\n1. e5").starts_with("move 1. e5"));
}

#[test]
fn a_broken_tag_never_leaves_a_game_without_its_fen() {
    for broken in [
        "[Site \"a\n\nb\"]",
        "[Site \"a\n\n1. e4\"]",
        "[Site \"a\n2024",
        "Site \"a\"]",
        "a note",
        "# a note",
        "12",
        "[Site \"a\"",
        "[Site \"a]",
    ] {
        let message = fault(&format!("[FEN \"{FEN}\"]\n{broken}\n[White \"w\"]\n\n1. e4 e5 *"));
        assert!(message.contains("is not a tag"), "{broken}: {message}");
    }
    for broken in ["[Site \"a]", "[Site \"a\""] {
        assert!(fault(&format!("{broken} [FEN \"{FEN}\"]\n1. e4 *")).contains("is not a tag"));
    }
}
