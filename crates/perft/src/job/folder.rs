//! A job's folder: its lock, and where its files are.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{iter, thread};

use tempfile::Builder;

use super::JobError;
use super::header::{Header, HeaderError, TITLE};
use super::journal::Journal;

const HEADER: &str = "job.txt";
/// How the name of a header that is not yet whole begins.
const HEADER_DRAFT: &str = "job.new";
pub const COUNTS: &str = "counts.txt";
/// Its name carries the version of its records.
pub const STATS: &str = "stats-1.txt";
const LOCK: &str = "lock";
const LONGEST_HEADER: u64 = 4096;
/// A process that was just killed keeps its lock until the system has freed its table.
const LOCK_PATIENCE: Duration = Duration::from_millis(500);

pub struct Folder {
    pub path: PathBuf,
    /// The system lets go of it when the process ends, however that happens.
    _lock: File,
}

pub fn holds_job(path: &Path) -> bool {
    path.join(HEADER).exists()
}

impl Folder {
    /// Makes the folder if need be, and locks it. One that has other uses is left untouched.
    pub fn claim(path: &Path) -> Result<Folder, JobError> {
        fs::create_dir_all(path).map_err(JobError::io("make the job folder", path))?;
        // In this order, in case another process is beginning the job right now.
        if let Some(entry) = first_stranger(path).map_err(JobError::io("read", path))?
            && !holds_job(path)
        {
            return Err(JobError::NotEmpty { folder: path.to_owned(), entry });
        }
        // Somebody else's `job.txt` must not bring a lock into their folder.
        read_header(path)?;
        Ok(Folder { _lock: lock(path)?, path: path.to_owned() })
    }

    pub fn read_header(&self) -> Result<Option<Header>, JobError> {
        read_header(&self.path)
    }

    /// The header appears whole or not at all.
    pub fn write_header(&self, header: &Header) -> Result<(), JobError> {
        let file = self.path.join(HEADER);
        let write = || {
            // Made as any file is, since colleagues may share the folder.
            let mut draft = Builder::new()
                .prefix(HEADER_DRAFT)
                .make_in(&self.path, |path| File::create_new(path))?;
            draft.as_file_mut().write_all(header.to_string().as_bytes())?;
            draft.as_file().sync_all()?;
            draft.persist(&file)?;
            // Under the lock, any other draft is a killed process's.
            let mut paths = fs::read_dir(&self.path)?.flatten().map(|entry| entry.path());
            paths.try_for_each(|path| if is_draft(&path) { fs::remove_file(path) } else { Ok(()) })
        };
        write().map_err(JobError::io("write", &file))?;
        sync_names(&self.path);
        sync_names(&self.path.join(".."));
        Ok(())
    }

    pub fn open_journal<const N: usize>(
        &self,
        name: &str,
        header: &Header,
    ) -> Result<Journal<N>, JobError> {
        let journal = Journal::open(self.path.join(name), header)?;
        sync_names(&self.path);
        Ok(journal)
    }

    pub fn damaged(&self, reason: String) -> JobError {
        JobError::Damaged { file: self.path.join(HEADER), reason }
    }
}

fn read_header(folder: &Path) -> Result<Option<Header>, JobError> {
    let file = folder.join(HEADER);
    let bytes = match start_of(&file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        other => other.map_err(JobError::io("read", &file))?,
    };
    match String::from_utf8_lossy(&bytes).parse() {
        Ok(header) => Ok(Some(header)),
        Err(HeaderError::Version(version)) => Err(JobError::Version { file, version }),
        Err(HeaderError::Damaged(reason)) => Err(JobError::Damaged { file, reason }),
    }
}

fn start_of(file: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(file)?.take(LONGEST_HEADER).read_to_end(&mut bytes).map(|_| bytes)
}

fn is_draft(path: &Path) -> bool {
    let is_ours = |bytes: Vec<u8>| iter::zip(bytes, TITLE.bytes()).all(|(a, b)| a == b);
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(HEADER_DRAFT))
        && path.is_file()
        && start_of(path).is_ok_and(is_ours)
}

/// An entry that neither a job's beginning nor the system can have left.
fn first_stranger(path: &Path) -> io::Result<Option<PathBuf>> {
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        let name = entry.file_name();
        let is_expected = [LOCK, "lost+found", ".DS_Store"].iter().any(|known| name == *known);
        if !is_expected && !is_draft(&entry.path()) {
            return Ok(Some(name.into()));
        }
    }
    Ok(None)
}

fn lock(folder: &Path) -> Result<File, JobError> {
    let path = folder.join(LOCK);
    let failed = JobError::io("lock", &path);
    let file =
        File::options().write(true).create(true).truncate(false).open(&path).map_err(&failed)?;
    let started = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(cause)) => return Err(failed(cause)),
            Err(TryLockError::WouldBlock) if started.elapsed() > LOCK_PATIENCE => {
                return Err(JobError::InUse(folder.to_owned()));
            }
            Err(TryLockError::WouldBlock) => thread::sleep(LOCK_PATIENCE / 25),
        }
    }
}

/// Makes a folder's entries outlast a power cut. Windows and some network file systems cannot
/// do this, and have no need to.
fn sync_names(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}
