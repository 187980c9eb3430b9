//! Polyglot keys and books.

use std::io;

use halfmove_chess::pgn::GameResult;
use halfmove_chess::polyglot::{Book, BookBuilder, key};
use halfmove_chess::{Game, Position};

use crate::{game, position, random_games};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn record(key: u64, mv: u16, weight: u16) -> Vec<u8> {
    [&key.to_be_bytes()[..], &mv.to_be_bytes(), &weight.to_be_bytes(), &[0, 0, 0, 7]].concat()
}

fn listed(book: &Book, position: &Position) -> Vec<(String, u16)> {
    book.entries(position).iter().map(|it| (position.san(it.mv).to_string(), it.weight)).collect()
}

#[test]
fn keys_are_the_formats() {
    for (moves, expected) in [
        ("e4", 0x823c9b50fd114196),
        ("e4 d5 e5 f5", 0x22a48b5a8e47ff78),
        ("e4 d5 e5 f5 Ke2 Kf7", 0x00fdd303c946bdd9),
        ("a4 b5 h4 b4 c4", 0x3c8123ea7b067637),
        ("a4 b5 h4 b4 c4 bxc3 Ra3", 0x5c3f9b829b279560),
    ] {
        assert_eq!(key(game(START, moves).position()), expected, "{moves}");
    }
}

#[test]
fn a_pinned_pawn_counts_for_en_passant() {
    let pushed = *game("4r1k1/3p4/8/4P3/8/8/8/4K3 b - - 0 1", "d5").position();
    let same = position(&pushed.to_string());
    assert!(pushed.repeats(&same) && key(&pushed) != key(&same));
}

#[test]
fn stored_moves_are_resolved_and_illegal_ones_left_out() {
    let here = position("4k3/1P6/8/8/8/8/8/R3K2R w KQ - 0 1");
    let moves = [(0o0407, 1), (0o0402, 2), (0o16171, 9), (0o0444, 50), (0o76171, 50), (0, 50)];
    let header = record(0, 0x4050, 0x4740);
    let file = [header, moves.map(|(mv, weight)| record(key(&here), mv, weight)).concat()].concat();
    let book = Book::read(&file[..]).unwrap();
    let expected = [("b8=N", 9), ("O-O-O", 2), ("O-O", 1)];
    assert_eq!(listed(&book, &here), expected.map(|(san, weight)| (san.to_owned(), weight)));
    assert_eq!(book.entries(&here)[0].learn, 7);
    assert!(Book::is_start(&file) && book.to_bytes() == file);

    let drawn =
        |san| (0..120).filter(move |&lot| book.choose(&here, lot) == here.parse_san(san).ok());
    assert_eq!(["b8=N", "O-O-O", "O-O"].map(|san| drawn.clone()(san).count()), [90, 20, 10]);
}

#[test]
fn every_move_of_random_games_is_found_again() {
    let games: Vec<Game> = random_games(5, 30).collect();
    let mut builder = BookBuilder::default();
    games.iter().for_each(|game| builder.add_game(game.start(), game.moves(), GameResult::Draw));
    let file = builder.finish(1).unwrap().to_bytes();
    assert!(Book::is_start(&file[..1000]));
    let book = Book::read(&file[..]).unwrap();
    for game in &games {
        for (position, &mv) in game.positions().iter().zip(game.moves()) {
            assert!(book.entries(position).iter().any(|entry| entry.mv == mv), "{position} {mv:?}");
        }
    }
    assert_eq!(book.choose(&position("k7/8/K7/8/8/8/8/7R w - - 0 1"), 1), None);
}

#[test]
fn weights_follow_results_and_fit_the_format() {
    let (start, mut builder) = (Position::start(), BookBuilder::default());
    for (moves, result) in [
        ("e4 e5", GameResult::WhiteWins),
        ("e4 c5", GameResult::Draw),
        ("d4 d5", GameResult::Unknown),
    ] {
        builder.add_game(&start, game(START, moves).moves(), result);
    }
    let book = builder.clone().finish(1).unwrap();
    assert_eq!(listed(&book, &start), [("e4".to_owned(), 3), ("d4".to_owned(), 1)]);
    assert_eq!(listed(&book, game(START, "e4").position()), [("c5".to_owned(), 1)]);
    assert_eq!(builder.clone().finish(2).unwrap().to_string(), "1 entry");
    builder.add(&start, start.parse_san("e4").unwrap(), 1_000_000);
    let book = builder.finish(1).unwrap();
    assert_eq!(listed(&book, &start), [("e4".to_owned(), 65_535), ("d4".to_owned(), 1)]);
}

#[test]
fn other_files_are_refused() {
    let cause = |source: &mut dyn io::Read| Book::read(source).unwrap_err().to_string();
    assert!(cause(&mut io::empty()).contains("no moves"));
    assert!(cause(&mut io::repeat(0)).contains("entry 65537"));
    assert!(cause(&mut &record(1, 1, 1)[..15]).contains("cut short"));
    assert!(cause(&mut &[record(2, 1, 1), record(1, 1, 1)].concat()[..]).contains("entry 2"));
    let utf16: Vec<u8> = "\u{feff}1. e4 *".encode_utf16().flat_map(u16::to_be_bytes).collect();
    for text in [&b""[..], b"1. e4 e5\n2. d4 *", &utf16, &[0; 64]] {
        assert!(!Book::is_start(text), "{text:?}");
    }
}
