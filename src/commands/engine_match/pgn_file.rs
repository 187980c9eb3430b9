//! The file that finished games are appended to.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use halfmove_arena::GameRecord;

pub struct PgnFile<'a> {
    path: &'a Path,
    file: File,
}

impl PgnFile<'_> {
    pub fn open(path: &Path) -> Result<PgnFile<'_>> {
        ensure!(path != "-", "--pgn needs a file: standard output holds the result");
        let is_utf16 = matches!(two_bytes(path, SeekFrom::Start(0)), Some([255, 254] | [254, 255]));
        ensure!(!is_utf16, "cannot append to {}: it is in UTF-16, not UTF-8", path.display());
        let file = File::options().append(true).create(true).open(path);
        let mut pgn = PgnFile {
            path,
            file: file.with_context(|| format!("cannot open {}", path.display()))?,
        };
        // Most readers see a new game only after a blank line.
        if two_bytes(path, SeekFrom::End(-2)).is_some_and(|end| end != *b"\n\n") {
            pgn.write("\n\n")?;
        }
        Ok(pgn)
    }

    /// One write for each game, so that however we end the file holds only whole ones.
    pub fn append(&mut self, record: &GameRecord) -> Result<()> {
        self.write(&record.to_pgn().to_string())
    }

    fn write(&mut self, text: &str) -> Result<()> {
        let written = self.file.write_all(text.as_bytes());
        written.with_context(|| format!("cannot write to {}", self.path.display()))
    }
}

/// None for a new file, and for a pipe or device, which must not be read.
fn two_bytes(path: &Path, place: SeekFrom) -> Option<[u8; 2]> {
    let (mut file, mut bytes) = (path.is_file().then(|| File::open(path))?.ok()?, [0; 2]);
    file.seek(place).and_then(|_| file.read_exact(&mut bytes)).ok().map(|()| bytes)
}
