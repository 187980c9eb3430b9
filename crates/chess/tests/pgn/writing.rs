//! Writing, and reading back.

use halfmove_chess::pgn::{GameResult, GameTree, Glyph, NodeId};
use halfmove_chess::{CastlingMode, Game, Position};

use crate::{movetext, tree};

#[test]
fn a_result_padded_with_control_characters_is_the_same_after_writing() {
    let read = tree("[Result \"\x101-0\x10\"]\n\n1. e4");
    assert_eq!([read.result(), tree(read.to_string()).result()], [GameResult::WhiteWins; 2]);
}

#[test]
fn a_comment_padded_with_control_characters_is_written_alike_twice() {
    let written = tree("1. e4 {\x06good\x06\n\x06 move\x06} *").to_string();
    assert!(written.contains("{good\n move}"), "{written}");
    assert_eq!(tree(&written).to_string(), written);
}

#[test]
fn a_game_is_written_with_the_seven_tags_and_its_result() {
    let mut game = Game::default();
    for text in ["f3", "e5", "g4", "Qh4"] {
        game.play(game.position().parse_san(text).unwrap()).unwrap();
    }
    let mut written = GameTree::from(&game);
    written.tags.set("ECO", "A00");
    written.tags.set("White", "Fool");
    assert_eq!(
        written.to_string(),
        "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"Fool\"]\n\
         [Black \"?\"]\n[Result \"0-1\"]\n[ECO \"A00\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n"
    );
    assert_eq!(tree(written.to_string()).to_game(), Ok(game));
}

#[test]
fn the_start_position_overrides_stale_tags() {
    let start = Position::chess960(0).unwrap();
    let mut written = GameTree::new(start);
    written.tags.set("FEN", "nonsense");
    written.tags.set("Variant", "Standard");
    written.set_castling_mode(CastlingMode::Standard);
    let read = tree(written.to_string());
    assert_eq!((read.start(), read.tags.get("Variant")), (&start, Some("Chess960")));
}

#[test]
fn the_result_tag_is_spelled_like_the_marker() {
    for (read, written) in [("½-½", "1/2-1/2"), ("1-0 ", "1-0"), ("+/-", "+/-")] {
        let text = tree(format!("[Result \"{read}\"] 1. e4")).to_string();
        assert!(text.contains(&format!("[Result \"{written}\"]")), "{text}");
    }
}

#[test]
fn users_text_stays_text() {
    let mut written = tree("1. e4 *");
    let end = written.end();
    written.tags.set("White", "a\\\"]\n[Result \"1-0\"]\u{1b}\\");
    written.tags.set("x \"y\"] 1. d4 [z", "");
    written[end].comments.push("} e5 1-0 {\n\n[Event \"x\"]\r\n%\rz".to_owned());
    let read = tree(written.to_string());
    assert_eq!(read.tags.get("White"), Some("a\\\"] [Result \"1-0\"] \\"));
    assert_eq!(read.tags.get("x__y___1__d4__z"), Some(""));
    assert_eq!(read[read.end()].comments, [") e5 1-0 {\n\n[Event \"x\"]\n% z"]);
    assert_eq!((read.result(), read.nodes().len()), (GameResult::Unknown, 2));
}

#[test]
fn black_is_numbered_after_any_interruption() {
    let text = "{a} 1. e4 {b} 1... e5 ({c} 1... c5 $1 2. Nf3 (2. c3) 2... d6) (1... e6) 2. f4 *";
    assert_eq!(movetext(&tree(text)), text);
}

#[test]
fn an_illegal_line_adds_nothing() {
    let mut tree = GameTree::default();
    let e4 = tree.start().parse_san("e4").unwrap();
    assert!(tree.add_line(NodeId::ROOT, &[e4, e4]).is_err());
    assert_eq!(tree.nodes().len(), 1);
}

#[test]
fn random_trees_are_read_back_as_they_were() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..100 {
        let mut written = GameTree::new(Position::chess960(random.u32(..960)).unwrap());
        let mut at = NodeId::ROOT;
        for count in 0..150 {
            if random.u8(..8) == 0 {
                at = random.choice(written.nodes()).unwrap();
            }
            let Some(mv) = random.choice(written[at].position().legal_moves()) else { continue };
            let starts_variation = !written[at].children().is_empty();
            at = written.add_move(at, mv).unwrap();
            match random.u8(..6) {
                0 => written[at].glyphs.push(Glyph(random.u8(..))),
                1 => written[at].comments.extend([format!("({count};"), "é\n[b]".to_owned()]),
                2 if starts_variation => written[at].comments_before.push("or".to_owned()),
                _ => {}
            }
        }
        let text = written.to_string();
        assert!(movetext(&written).lines().all(|line| line.len() < 80), "{text}");
        let read = tree(&text);
        let mut pairs = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((ours, theirs)) = pairs.pop() {
            let [ours, theirs] = [&written[ours], &read[theirs]];
            assert_eq!((ours.position(), &ours.glyphs), (theirs.position(), &theirs.glyphs));
            assert_eq!(ours.comments, theirs.comments);
            assert_eq!(ours.comments_before, theirs.comments_before);
            assert_eq!(ours.children().len(), theirs.children().len());
            pairs.extend(ours.children().iter().copied().zip(theirs.children().iter().copied()));
        }
    }
}
