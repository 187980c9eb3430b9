//! Reading a book, and looking positions up in it.

use std::cmp::Reverse;
use std::fmt;
use std::io::{self, Read};

use super::record::{RECORD_BYTES, Record};
use crate::{Move, Position};

/// A file of 1 GiB.
pub(super) const MAX_ENTRIES: usize = 1 << 26;
/// Far more than a position has moves, since some books keep a description under the key zero.
const MAX_ENTRIES_OF_A_KEY: usize = 1 << 16;
const BLOCK_BYTES: u64 = 1 << 16;

/// A Polyglot book, held in memory. It may have 2^26 entries, which is a file of 1 GiB.
#[derive(Clone, PartialEq, Eq)]
pub struct Book {
    /// In the order of their keys.
    pub(super) records: Vec<Record>,
}

/// A move that a [`Book`] gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The move, which is legal.
    pub mv: Move,
    /// How often to play it, relative to the position's other moves. Zero means never.
    pub weight: u16,
    /// A number for programs that learn. Most books leave it zero.
    pub learn: u32,
}

/// Why there is no book.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// The input failed, or memory ran out.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The entry with this number, from one, cannot follow those before it.
    #[error("it is not a Polyglot book, or is damaged or compressed: entry {0} is out of order")]
    Disorder(usize),
    /// The input ends within an entry.
    #[error("it is not a Polyglot book, or is cut short: its size is no multiple of 16 bytes")]
    CutShort,
    /// There is no move in it.
    #[error("the book holds no moves")]
    Empty,
    /// It passes the limit that [`Book`] states.
    #[error("the book has over {MAX_ENTRIES} entries, which is the limit")]
    TooLarge,
}

impl Book {
    /// Reads a whole book, and checks its order. It needs no `BufReader`.
    pub fn read(mut source: impl Read) -> Result<Book, BookError> {
        let (mut records, mut block, mut run) = (Vec::<Record>::new(), Vec::new(), 0);
        while source.by_ref().take(BLOCK_BYTES).read_to_end(&mut block)? > 0 {
            let (whole, rest) = block.as_chunks();
            if records.len() + whole.len() > MAX_ENTRIES {
                return Err(BookError::TooLarge);
            }
            records.try_reserve(whole.len()).map_err(io::Error::from)?;
            for record in whole.iter().map(Record::from_bytes) {
                let last_key = records.last().map_or(0, |last| last.key);
                run = if record.key == last_key { run + 1 } else { 1 };
                if record.key < last_key || run > MAX_ENTRIES_OF_A_KEY {
                    return Err(BookError::Disorder(records.len() + 1));
                }
                records.push(record);
            }
            if !rest.is_empty() {
                return Err(BookError::CutShort);
            }
            block.clear();
        }
        if records.is_empty() { Err(BookError::Empty) } else { Ok(Book { records }) }
    }

    /// Whether a file that starts with these bytes is a book rather than text or an archive. The
    /// format has no signature, so give a kilobyte or more, or all that there is.
    #[doc(hidden)]
    pub fn is_start(head: &[u8]) -> bool {
        let (whole, rest) = head.as_chunks::<RECORD_BYTES>();
        let records = || whole.iter().map(Record::from_bytes).filter(|record| record.key != 0);
        let is_utf16 = matches!(head, [0xfe, 0xff, ..] | [0xff, 0xfe, ..]);
        let sound = records().filter(|record| record.uci().is_some()).count();
        (rest.is_empty() || whole.len() >= 4)
            && !is_utf16
            && head.iter().any(|&byte| byte < b'\t')
            && records().map(|record| record.key).is_sorted()
            && 2 * sound > records().count()
    }

    /// The book's moves in a position, heaviest first. Any that is not legal there is left out.
    pub fn entries(&self, position: &Position) -> Vec<Entry> {
        let key = super::key(position);
        let from = self.records.partition_point(|record| record.key < key);
        let records = self.records[from..].iter().take_while(|record| record.key == key);
        let mut entries = Vec::from_iter(records.filter_map(|record| {
            let mv = record.uci()?.find(position)?;
            Some(Entry { mv, weight: record.weight, learn: record.learn })
        }));
        entries.sort_by_key(|entry| Reverse(entry.weight));
        entries
    }

    /// One of the position's moves, as likely as its weight if `lot` is a random number. A `lot` of
    /// zero gives the heaviest.
    pub fn choose(&self, position: &Position, lot: u64) -> Option<Move> {
        let entries = self.entries(position);
        let mut left = lot.checked_rem(entries.iter().map(|it| u64::from(it.weight)).sum())?;
        for entry in entries {
            let Some(rest) = left.checked_sub(entry.weight.into()) else { return Some(entry.mv) };
            left = rest;
        }
        None
    }

    /// The book as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.records.iter().flat_map(|record| record.to_bytes()).collect()
    }
}

/// Writes a summary, as in `2 entries`.
impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.records.len();
        write!(f, "{count} {}", if count == 1 { "entry" } else { "entries" })
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Book({self})")
    }
}
