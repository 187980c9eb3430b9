//! A folder in which a run keeps each game as it ends. docs/matches.md gives the format.

mod header;
mod journal;
mod pgn;

use std::fs::{self, File, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, io};

use halfmove_uci::Log;

use crate::GameRecord;
use crate::board::Field;
use crate::pool::Schedule;
use header::Header;
pub(crate) use journal::Entry;
use journal::Journal;

const HEADER: &str = "job.txt";
const JOURNAL: &str = "games.txt";
const LOCK: &str = "lock";
/// How the name of a file begins while it is being written.
const DRAFT: &str = ".draft";

/// The folder of a match, tournament or tuning that survives a kill. One process holds it at a time.
#[derive(Debug)]
pub struct Job {
    folder: PathBuf,
    seed: u64,
    /// None until a run has begun.
    header: Option<Header>,
    journal: Journal,
    keeps_pgn: bool,
    _lock: File,
}

/// Why a job cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("cannot use {}: {cause}", path.display())]
#[non_exhaustive]
pub struct JobError {
    /// The folder or file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: String,
}

impl JobError {
    fn new(path: &Path, cause: impl fmt::Display) -> JobError {
        JobError { path: path.to_owned(), cause: cause.to_string() }
    }
}

impl Job {
    /// Opens a job, or makes one in a new or empty folder.
    pub fn open(folder: impl AsRef<Path>) -> Result<Job, JobError> {
        let folder = folder.as_ref();
        let fail = |cause: io::Error| JobError::new(folder, cause);
        if folder.is_file() {
            return Err(JobError::new(folder, "a job needs a folder, and this is a file"));
        }
        fs::create_dir_all(folder).map_err(fail)?;
        // Before the lock, so that another's folder is left as it was.
        if Header::read(&folder.join(HEADER))?.is_none() {
            for file in fs::read_dir(folder).map_err(fail)? {
                let file = file.map_err(fail)?;
                // A kill at the start leaves drafts, and a log may be meant for the new folder.
                let name = file.file_name().to_string_lossy().into_owned();
                if name != LOCK && !name.starts_with(DRAFT) && !is_log(&file.path()) {
                    let cause =
                        format!("it holds {name} and no {HEADER}: name a new or empty folder");
                    return Err(JobError::new(folder, cause));
                }
            }
        }
        let lock = lock(&folder.join(LOCK)).map_err(fail)?;
        let header = Header::read(&folder.join(HEADER))?;
        let seed = header.as_ref().map_or_else(|| fastrand::u64(..1 << 48), |header| header.seed);
        let journal = Journal::new(folder.join(JOURNAL));
        Ok(Job { folder: folder.to_owned(), seed, header, journal, keeps_pgn: true, _lock: lock })
    }

    /// A number drawn when the job began. Draw openings with it, and they are the same next time.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn keeping_only_results(self) -> Job {
        Job { keeps_pgn: false, ..self }
    }

    /// Begins the job or checks that it is the same one. Gives `schedule` the results so far, and
    /// returns for each of its games whether it has been played.
    pub(crate) fn take_up(
        &mut self,
        kind: &str,
        plan: Vec<(String, String)>,
        field: &Field,
        schedule: &mut impl Schedule,
    ) -> Result<Vec<bool>, JobError> {
        let wanted = Header::new(kind, self.seed, plan, field);
        match &self.header {
            Some(begun) => begun.admit(&wanted).map_err(|it| JobError::new(&self.folder, it))?,
            None => replace(&self.folder.join(HEADER), &wanted.to_string())?,
        }
        let mut played = vec![false; schedule.length() as usize];
        self.journal.open(self.seed, |entry| {
            let slot = entry.number.checked_sub(1).and_then(|at| played.get_mut(at as usize));
            match slot.map(|slot| std::mem::replace(slot, true)) {
                Some(false) => schedule.take(entry),
                Some(true) => return Err(format!("game {} is there twice", entry.number)),
                None => return Err(format!("the job has no game {}", entry.number)),
            }
            Ok(())
        })?;
        Ok(played)
    }

    /// Names the game, and returns once it is on the disk.
    pub(crate) fn keep(&mut self, entry: &Entry, record: &mut GameRecord) -> Result<(), JobError> {
        record.id = Some(self.game_id(record.number));
        let pgn = if self.keeps_pgn { record.to_pgn().to_string() } else { String::new() };
        self.journal.append(self.seed, &Entry { pgn, ..entry.clone() })
    }

    fn game_id(&self, number: u32) -> String {
        format!("{}-{number}", self.seed)
    }
}

fn is_log(path: &Path) -> bool {
    let mut head = [0; Log::HEADING.len()];
    let mut read = || File::open(path)?.read_exact(&mut head);
    // Opening a pipe would wait for a writer.
    path.extension().is_some_and(|it| it == "log")
        || path.is_file() && read().is_ok() && head == Log::HEADING.as_bytes()
}

/// A process that has just been killed may take a moment to let go.
fn lock(path: &Path) -> io::Result<File> {
    let file = File::options().append(true).create(true).open(path)?;
    for _ in 0..50 {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(20)),
            // Some network file systems have no locks.
            Err(TryLockError::Error(error)) if error.kind() != io::ErrorKind::Unsupported => {
                return Err(error);
            }
            _ => return Ok(file),
        }
    }
    Err(io::Error::other("another process is running this job"))
}

/// Gives a file of the job its text, whole or not at all.
pub(crate) fn replace(path: &Path, text: &str) -> Result<(), JobError> {
    let write = || -> io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        let mut draft =
            tempfile::Builder::new().prefix(DRAFT).make_in(folder, |it| File::create_new(it))?;
        io::Write::write_all(&mut draft, text.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|cause| JobError::new(path, cause))
}
