//! A Polyglot book is written back as it was read, and gives only legal moves.

use halfmove_chess::Position;
use halfmove_chess::polyglot::Book;

use crate::Target;
use crate::support::{Trickle, accepted};

pub const TARGET: Target = Target {
    name: "polyglot",
    check,
    // 1. e4 and 1. d4, under the key of the start position.
    seeds: &[b"\x46\x3b\x96\x18\x16\x91\xfc\x9c\x03\x1c\0\x02\0\0\0\0\
               \x46\x3b\x96\x18\x16\x91\xfc\x9c\x02\xdb\0\x01\0\0\0\0"],
};

fn check(input: &[u8]) -> Option<()> {
    Book::is_start(input);
    let (book, start) = (accepted(Book::read(Trickle(input)))?, Position::start());
    assert_eq!(book.to_bytes(), input);
    let entries = book.entries(&start);
    assert!(entries.iter().all(|entry| start.is_legal(entry.mv)));
    assert_eq!(book.choose(&start, u64::MAX).is_some(), entries.iter().any(|it| it.weight > 0));
    Some(())
}
