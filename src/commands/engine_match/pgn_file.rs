//! The file that finished games are appended to.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use halfmove_arena::GameRecord;
use halfmove_chess::pgn::Reader;

use crate::output;

pub struct PgnFile<'a> {
    path: &'a Path,
    file: File,
}

impl PgnFile<'_> {
    pub fn open(path: &Path) -> Result<PgnFile<'_>> {
        ensure!(path != "-", "--pgn needs a file: standard output holds the result");
        if let Some(file) = output::standard_stream(path) {
            return Ok(PgnFile { path, file });
        }
        PgnFile::ensure_fit(path)?;
        let file = File::options().append(true).create(true).open(path);
        let mut pgn = PgnFile {
            path,
            file: file.with_context(|| format!("cannot open {}", path.display()))?,
        };
        // Most readers see a new game only after a blank line.
        if last_two_bytes(path).is_some_and(|end| end != *b"\n\n") {
            pgn.write("\n\n")?;
        }
        Ok(pgn)
    }

    /// Whether the path is, or will be, a file that can be read back.
    pub fn is_plain(path: &Path) -> bool {
        path != "-" && output::standard_stream(path).is_none() && (path.is_file() || !path.exists())
    }

    pub fn ensure_fit(path: &Path) -> Result<()> {
        if let Some(fault) = unfitness(&output::head(path)?) {
            bail!("cannot append to {}: {fault}; name another file for --pgn", path.display());
        }
        Ok(())
    }

    /// One write for each game, so that however we end the file holds only whole ones.
    pub fn append(&mut self, record: &GameRecord) -> Result<()> {
        self.write(&record.to_pgn().to_string())
    }

    fn write(&mut self, text: &str) -> Result<()> {
        let length = |file: &File| file.metadata().map_or(0, |file| file.len());
        let before = length(&self.file);
        let written = self.file.write_all(text.as_bytes());
        // A full disk takes part of a game. Any more than that is another match's, and stays.
        if written.is_err()
            && (before + 1..before + text.len() as u64).contains(&length(&self.file))
        {
            let _ =
                File::options().write(true).open(self.path).and_then(|file| file.set_len(before));
        }
        written.with_context(|| format!("cannot write to {}", self.path.display()))
    }
}

/// Why games cannot follow a file that begins with `head`.
fn unfitness(head: &[u8]) -> Option<&'static str> {
    let is_binary = |&byte: &u8| byte < b' ' && !byte.is_ascii_whitespace() && byte != 0x1a;
    let text = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head).trim_ascii();
    if matches!(head, [255, 254, ..] | [254, 255, ..]) {
        Some("it is in UTF-16, not UTF-8")
    } else if head.iter().take(256).any(is_binary) {
        Some("it is compressed or binary, not plain PGN")
    } else {
        (!text.is_empty() && !begins_with_game(text)).then_some("it is not PGN")
    }
}

/// A faulty game counts if it has tags, and one without tags if it is sound.
fn begins_with_game(text: &[u8]) -> bool {
    match Reader::new(text).next_main_line() {
        Some(Ok(game)) => game.tags.iter().len() > 0 || !game.moves.is_empty(),
        Some(Err(faulty)) => faulty.tags.iter().len() > 0,
        // Comments alone may head a file of games, but JSON looks like one.
        None => matches!(text, [b'%' | b';', ..]),
    }
}

/// None for a new file, and for a pipe or device, which must not be read.
fn last_two_bytes(path: &Path) -> Option<[u8; 2]> {
    let (mut file, mut bytes) = (path.is_file().then(|| File::open(path))?.ok()?, [0; 2]);
    file.seek(SeekFrom::End(-2)).and_then(|_| file.read_exact(&mut bytes)).ok().map(|()| bytes)
}
