//! A file named on the command line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use halfmove_chess::polyglot;
use halfmove_chess::text::{Encoding, Kind, Utf8Reader};
use indicatif::ProgressBar;

use crate::console;

const BOOK_HEAD_BYTES: u64 = 1 << 16;

#[derive(clap::Args, Clone, Copy, Default)]
pub struct EncodingArgs {
    /// The input's encoding, such as windows-1251 [default: UTF-8, UTF-16 or windows-1252]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
}

/// The text of a file, or of standard input for `-`: unpacked, and in UTF-8.
pub struct Input {
    /// What messages call it.
    pub name: String,
    pub reader: Box<dyn BufRead>,
}

impl EncodingArgs {
    pub fn open(self, path: &Path) -> Result<Input> {
        self.open_with_bar(path, ProgressBar::hidden())
    }

    /// The bar counts the bytes of the file as it is stored.
    pub fn open_with_bar(self, path: &Path, bar: ProgressBar) -> Result<Input> {
        let (name, file) = open_bytes(path)?;
        Ok(self.decode(name, file, bar))
    }

    /// Leaves a Polyglot book's bytes as they are.
    pub fn open_book(self, path: &Path) -> Result<Input> {
        let ((name, mut file), mut head) = (open_bytes(path)?, Vec::new());
        let read = file.by_ref().take(BOOK_HEAD_BYTES).read_to_end(&mut head);
        read.with_context(|| format!("cannot read {name}"))?;
        let is_polyglot = polyglot::Book::is_start(&head);
        let file = Cursor::new(head).chain(file);
        Ok(match is_polyglot {
            true => Input { name, reader: Box::new(BufReader::new(file)) },
            false => self.decode(name, file, ProgressBar::hidden()),
        })
    }

    fn decode(self, name: String, file: impl Read + 'static, bar: ProgressBar) -> Input {
        let text = Utf8Reader::with_encoding(bar.wrap_read(file), self.encoding);
        let reader = Box::new(BufReader::new(Doubting { text, name: name.clone(), bar }));
        Input { name, reader }
    }
}

/// A file as it is stored, and what messages call it.
pub fn open_bytes(path: &Path) -> Result<(String, Box<dyn Read>)> {
    if path == "-" {
        return Ok(("<stdin>".to_owned(), Box::new(io::stdin())));
    }
    let name = path.display().to_string();
    ensure!(!path.is_dir(), "{name} is a folder: name the files in it");
    let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
    Ok((name, Box::new(file)))
}

impl Input {
    /// Refuses a file of the other kind once, where its reader would refuse every line.
    pub fn expect(self, wanted: Kind) -> Result<Input> {
        let name = self.name;
        let (kind, reader) =
            Kind::peek(self.reader).with_context(|| format!("cannot read {name}"))?;
        match kind.filter(|&kind| kind != wanted) {
            Some(Kind::Games) => bail!(
                "{name} holds PGN games, not positions: see `halfmove pgn` and `halfmove review`"
            ),
            Some(Kind::Positions) => bail!(
                "{name} holds positions, not PGN games: see `halfmove solve` and `halfmove verify`"
            ),
            None => Ok(Input { name, reader: Box::new(reader) }),
        }
    }
}

/// Warns as soon as the text suggests another encoding than the one it is read in.
struct Doubting<R> {
    text: Utf8Reader<R>,
    name: String,
    bar: ProgressBar,
}

impl<R: Read> Read for Doubting<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.text.read(buffer)?;
        if let Some(other) = self.text.take_doubt() {
            self.bar.suspend(|| {
                console::warn(format_args!(
                    "{} is not UTF-8, and is read as windows-1252: if letters come out wrong, try --encoding {other}",
                    self.name
                ));
            });
        }
        Ok(count)
    }
}
