//! A text file named on the command line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use halfmove_chess::text::{Encoding, Kind, Utf8Reader};
use indicatif::ProgressBar;

use crate::console;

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
        let (name, file): (_, Box<dyn Read>) = if path == "-" {
            ("<stdin>".to_owned(), Box::new(io::stdin()))
        } else {
            let name = path.display().to_string();
            ensure!(!path.is_dir(), "{name} is a folder: name the files in it");
            let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
            (name, Box::new(file))
        };
        let text = Utf8Reader::with_encoding(bar.wrap_read(file), self.encoding);
        let reader = Box::new(BufReader::new(Doubting { text, name: name.clone(), bar }));
        Ok(Input { name, reader })
    }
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
