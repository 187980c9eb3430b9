//! Bringing a file of games into step with the job, which has each game first.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use super::{JOURNAL, Job, JobError, LOCK};
use crate::record::ID_TAG;

/// No more of a line or a game than this is held.
const MAX_BYTES: usize = 16 << 20;

/// What a file holds of a job.
#[derive(Default)]
struct Contents {
    /// The numbers of its games, apart from the last.
    numbers: HashSet<u32>,
    last_number: Option<u32>,
    /// Where the last game begins, and its text.
    last_start: u64,
    last_text: Vec<u8>,
}

impl Job {
    /// Appends to a plain PGN file those of the job's games that it lacks, and returns how many.
    /// One that a kill has cut short at the end is written anew. Other games stay as they are.
    pub fn complete_pgn(&self, path: impl AsRef<Path>) -> Result<usize, JobError> {
        let path = path.as_ref();
        let fail = |cause: io::Error| JobError::new(path, cause);
        let append = || File::options().append(true).create(true).open(path);
        append().map_err(fail)?;
        let is_own =
            |name: &&str| self.folder.join(name).canonicalize().ok() == path.canonicalize().ok();
        if [JOURNAL, LOCK].iter().any(is_own) {
            return Err(JobError::new(path, "it is the job's own: name another file"));
        }
        let mut held = self.survey(path).map_err(fail)?;
        let mut is_torn = false;
        self.journal.read(self.seed, |entry| {
            let rest = entry.pgn.as_bytes().strip_prefix(held.last_text.as_slice());
            is_torn |= rest.is_some_and(|rest| !rest.is_empty());
            Ok(())
        })?;
        if is_torn {
            let cut =
                File::options().write(true).open(path).and_then(|it| it.set_len(held.last_start));
            cut.map_err(fail)?;
        } else {
            held.numbers.extend(held.last_number);
        }
        let mut gap = if is_torn || held.last_text.ends_with(b"\n\n") { "" } else { "\n\n" };
        let (mut file, mut added, mut written) = (append().map_err(fail)?, 0, Ok(()));
        self.journal.read(self.seed, |entry| {
            if written.is_ok() && !held.numbers.contains(&entry.number) {
                written =
                    file.write_all([std::mem::take(&mut gap), &entry.pgn].concat().as_bytes());
                added += 1;
            }
            Ok(())
        })?;
        written.map(|()| added).map_err(fail)
    }

    fn survey(&self, path: &Path) -> io::Result<Contents> {
        let (mut file, mut held) = (BufReader::new(File::open(path)?), Contents::default());
        let tag = format!("[{ID_TAG} \"{}-", self.seed);
        let (mut line, mut offset, mut follows_blank) = (Vec::new(), 0, true);
        while file.by_ref().take(MAX_BYTES as u64).read_until(b'\n', &mut line)? > 0 {
            if follows_blank && line.starts_with(b"[") {
                held.numbers.extend(held.last_number.take());
                held.last_text.clear();
                held.last_start = offset;
            }
            if let Some(rest) = line.trim_ascii().strip_prefix(tag.as_bytes()) {
                let number =
                    rest.strip_suffix(b"\"]").and_then(|it| str::from_utf8(it).ok()?.parse().ok());
                held.numbers.extend(std::mem::replace(&mut held.last_number, number));
            }
            if held.last_text.len() < MAX_BYTES {
                held.last_text.extend(&line);
            }
            (offset, follows_blank) = (offset + line.len() as u64, line.trim_ascii().is_empty());
            line.clear();
        }
        Ok(held)
    }
}
