//! Reading openings.

use halfmove_arena::{Book, Opening};
use halfmove_chess::pgn::{GameResult, Reader};
use halfmove_chess::polyglot::BookBuilder;

const E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -";

fn read(book: Book, text: &str) -> Result<Vec<Opening>, String> {
    book.read(text.as_bytes(), |_, _| {}).map_err(|error| error.to_string())
}

#[test]
fn the_format_is_told_from_the_content() {
    let epd = read(Book::new(9), &format!("\u{feff}# [book]\r\n{E4} id \"1.\";\r\n"));
    let pgn = read(Book::new(9), &format!("; a/b\n[FEN \"{E4} 0 1\"]\n\n*"));
    assert_eq!(epd.unwrap(), pgn.unwrap());
    assert_eq!(read(Book::new(9), "{Open game} 1. e4 e5 *"), read(Book::new(9), "1. e4 e5 *"));
}

#[test]
fn a_book_reads_alike_however_it_was_saved() {
    for clean in [format!("# é\n{E4} id \"é\";\n{E4}\n"), "{é} 1. e4 e5 *\n\n1. d4 *\n".to_owned()]
    {
        let utf16 = |bytes_of: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("\u{feff}{clean}").encode_utf16().flat_map(bytes_of).collect()
        };
        for saved in [
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            clean.chars().map(|letter| letter as u8).collect(),
            clean.replace('\n', "\r").into(),
            clean.replace(' ', "\u{a0}").into(),
            format!("{clean}\0").into(),
        ] {
            let openings = Book::new(9).read(&saved[..], |_, _| {}).unwrap();
            assert_eq!(openings, read(Book::new(9), &clean).unwrap(), "{saved:?}");
        }
    }
}

#[test]
fn a_title_and_free_notes_are_passed_over() {
    let plain = read(Book::new(9), E4).unwrap();
    for text in [format!("[My book]\n1. Open games\n{E4}"), format!("{E4} 0 1; v=31; 00:02")] {
        assert_eq!(read(Book::new(9), &text).unwrap(), plain, "{text}");
    }
}

#[test]
fn moves_after_a_fen_are_played() {
    let pgn = read(Book::new(9), &format!("[FEN \"{E4} 0 1\"]\n\n1... c5 2. Nf3 *")).unwrap();
    assert_eq!(read(Book::new(9), &format!("{E4} 0 1 moves c7c5 g1f3")).unwrap(), pgn);
}

#[test]
fn games_are_cut_to_length_before_they_are_judged() {
    let (mate, mut book) = ("1. f3 e5 2. g4 Qh4# 0-1", Book::new(9));
    assert_eq!(read(book, mate).unwrap_err(), "game 1: the opening has already ended in checkmate");
    book.max_plies = Some(2);
    assert_eq!(read(book, mate).unwrap(), read(Book::new(9), "1. f3 e5 *").unwrap());
}

#[test]
fn faults_are_placed() {
    for (text, cause) in [
        ("", "it holds no openings"),
        (&format!("{E4}\n\n8/8 w\n"), "line 3: "),
        ("1. e4 *\n\n1. e5 *", "game 2, line 3: "),
        (&format!("{E4} moves e2e4"), "line 1: e2e4 is not legal"),
        (&"\u{1}\u{12}book".repeat(9), "it is not text"),
        (&format!("1. {}", "Nf3 Nf6 Ng1 Ng8 ".repeat(251)), "game 1: the opening has 1004 plies"),
        ("1. e4 -- *", "game 1: engines cannot be sent a null move"),
    ] {
        let error = read(Book::new(9), text).unwrap_err();
        assert!(error.starts_with(cause), "{error}");
    }
}

#[test]
fn each_kind_of_repair_is_reported_once() {
    let stale = "4k3/p7/8/8/8/8/8/4K3 w K - 0 1";
    for text in [format!("\n{stale}\n{stale}"), format!("\n[FEN \"{stale}\"]\n\n*\n").repeat(2)] {
        let mut lines = Vec::new();
        let openings = Book::new(9).read(text.as_bytes(), |line, _| lines.push(line)).unwrap();
        assert_eq!((openings.len(), lines), (2, vec![2]));
    }
}

#[test]
fn a_shuffle_draws_evenly_from_the_whole_file() {
    let text: String = (1..=10).map(|number| format!("{E4} 0 {number}\n")).collect();
    let all = read(Book::new(99), &text).unwrap();
    assert_eq!(read(Book::new(3), &text).unwrap(), all[..3]);
    let mut drawn_first = [0; 10];
    for seed in 0..1000 {
        let mut book = Book::new(3);
        book.shuffle = Some(seed);
        let chosen = read(book, &text).unwrap();
        assert!(chosen[0] != chosen[1] && chosen[1] != chosen[2] && chosen[0] != chosen[2]);
        drawn_first[all.iter().position(|opening| *opening == chosen[0]).unwrap()] += 1;
    }
    assert!(drawn_first.iter().all(|count| (65..135).contains(count)), "{drawn_first:?}");
}

#[test]
fn a_polyglot_book_gives_each_of_its_lines_once() {
    let lines = ["1. e4 e5 2. Nf3 *", "1. e4 c5 *", "1. d4 *"];
    let mut builder = BookBuilder::default();
    for tree in Reader::new((lines.join("\n") + "\n1. f3 e5 2. g4 Qh4# *").as_bytes()) {
        let game = tree.unwrap().to_game().unwrap();
        builder.add_game(game.start(), game.moves(), GameResult::Draw);
    }
    let file = builder.finish(1).unwrap().to_bytes();
    let drawn = Book::new(9).read(&file[..], |_, _| {}).unwrap();
    let expected = read(Book::new(9), &(lines.join("\n") + "\n1. f3 e5 2. g4 *")).unwrap();
    assert!(drawn.len() == 4 && expected.iter().all(|opening| drawn.contains(opening)));
    assert_eq!(Book::new(2).read(&file[..], |_, _| {}).unwrap(), drawn[..2]);

    let mut short = Book::new(9);
    short.max_plies = Some(1);
    assert_eq!(short.read(&file[..], |_, _| {}).unwrap().len(), 3);
    let cut = Book::new(9).read(&file[..file.len() - 1], |_, _| {}).unwrap_err();
    assert!(cut.to_string().contains("cut short"), "{cut}");
}
