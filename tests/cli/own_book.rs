//! The engine's Polyglot book.

use halfmove_chess::Position;
use halfmove_chess::polyglot::BookBuilder;

use crate::support::halfmove_with_input;

#[test]
fn the_book_plays_only_when_asked_and_never_in_analysis() {
    let (file, start, mut book) =
        (tempfile::NamedTempFile::new().unwrap(), Position::start(), BookBuilder::default());
    book.add(&start, start.parse_uci("h2h4").unwrap(), 1);
    std::fs::write(&file, book.finish(1).unwrap().to_bytes()).unwrap();
    let said = |lines: &str| {
        let input = format!("setoption name BookFile value {}\n{lines}\n", file.path().display());
        halfmove_with_input(&[], input).stdout
    };
    let on = "setoption name OwnBook value true";
    assert_eq!(said(&format!("{on}\ngo depth 3")), "info string book move\nbestmove h2h4\n");
    for lines in [
        "go depth 3".to_owned(),
        format!("{on}\ngo infinite"),
        format!("{on}\ngo depth 3 searchmoves e2e4"),
        format!("{on}\nposition startpos moves e2e4\ngo depth 3"),
        format!("{on}\nsetoption name BookFile value Cargo.toml\ngo depth 3"),
    ] {
        assert!(said(&lines).contains("info depth 1 "), "{lines}");
    }
    assert!(said("setoption name BookFile value Cargo.toml").contains("cannot use Cargo.toml: "));
}
