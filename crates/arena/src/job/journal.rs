//! `games.txt`: a line for each finished game, as a checksum and a JSON object.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::JobError;
use crate::{Ending, GameRecord, WarningKind};

/// Far above the longest game that the fifty-move rule allows.
const MAX_LINE: u64 = 16 << 20;

/// What the results need of a game. Its first engine is the one that was entered earlier.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub number: u32,
    /// The first engine's: 0, 1 or 2.
    pub half_points: u8,
    /// 0 if the first engine forfeited, and 1 if the second did.
    pub forfeit: Option<u8>,
    /// The first engine's and the second's.
    pub warnings: [Vec<WarningKind>; 2],
    /// Only in a job.
    pub pgn: String,
}

impl Entry {
    pub fn of(record: &GameRecord) -> Entry {
        let first = record.first_engine_side();
        let forfeit = match record.ending {
            Ending::Forfeit { side, .. } => Some(u8::from(side != first)),
            _ => None,
        };
        let warnings = [first, !first].map(|side| {
            record.warnings.iter().filter(|it| it.side == side).map(|it| it.kind).collect()
        });
        let half_points = record.ending.winner().map_or(1, |winner| 2 * u8::from(winner == first));
        Entry { number: record.number, half_points, forfeit, warnings, pgn: String::new() }
    }

    fn parse(seed: u64, line: &[u8]) -> Option<Entry> {
        let (check, json) = str::from_utf8(line).ok()?.trim().split_once(' ')?;
        let entry: Entry = serde_json::from_str(json).ok()?;
        let is_sound = entry.half_points <= 2 && entry.forfeit <= Some(1);
        (is_sound && check == checksum(seed, json)).then_some(entry)
    }
}

/// The seed keeps another job's lines out.
fn checksum(seed: u64, json: &str) -> String {
    format!("{:08x}", crc32fast::hash(format!("{seed} {json}").as_bytes()))
}

#[derive(Debug)]
pub(super) struct Journal {
    path: PathBuf,
    file: Option<File>,
}

impl Journal {
    pub fn new(path: PathBuf) -> Journal {
        Journal { path, file: None }
    }

    /// Reads the games, drops a last line that a kill has cut short, and gets ready for more.
    pub fn open(
        &mut self,
        seed: u64,
        take: impl FnMut(&Entry) -> Result<(), String>,
    ) -> Result<(), JobError> {
        let fail = |cause| JobError::new(&self.path, cause);
        let open = |append: bool| {
            File::options().write(true).append(append).create(true).truncate(false).open(&self.path)
        };
        // Windows cannot shorten a file that is open for appending.
        let file = open(false).map_err(fail)?;
        let (length, has_line_end) = self.read(seed, take)?;
        file.set_len(length).map_err(fail)?;
        let mut file = open(true).map_err(fail)?;
        if !has_line_end {
            file.write_all(b"\n").map_err(fail)?;
        }
        self.file = Some(file);
        Ok(())
    }

    /// Returns how many bytes hold whole games, and whether those end with a line's end.
    pub fn read(
        &self,
        seed: u64,
        mut take: impl FnMut(&Entry) -> Result<(), String>,
    ) -> Result<(u64, bool), JobError> {
        let fail = |cause: io::Error| JobError::new(&self.path, cause);
        let mut file = BufReader::new(File::open(&self.path).map_err(fail)?);
        let (mut length, mut has_line_end, mut line) = (0, true, Vec::new());
        for number in 1.. {
            line.clear();
            file.by_ref().take(MAX_LINE).read_until(b'\n', &mut line).map_err(fail)?;
            let is_last = !line.ends_with(b"\n") && (line.len() as u64) < MAX_LINE;
            let taken = match Entry::parse(seed, &line) {
                Some(entry) => take(&entry),
                None if is_last => break,
                None if line.trim_ascii().is_empty() => Ok(()),
                None => Err("it is damaged; delete it, and its game is played again".to_owned()),
            };
            taken.map_err(|cause| JobError::new(&self.path, format!("line {number}: {cause}")))?;
            (length, has_line_end) = (length + line.len() as u64, !is_last);
        }
        Ok((length, has_line_end))
    }

    pub fn append(&mut self, seed: u64, entry: &Entry) -> Result<(), JobError> {
        let json = serde_json::to_string(entry).expect("an entry is plain data");
        let file = self.file.as_mut().expect("the job was taken up");
        let written = file.write_all(format!("{} {json}\n", checksum(seed, &json)).as_bytes());
        written.and_then(|()| file.sync_data()).map_err(|cause| JobError::new(&self.path, cause))
    }
}
