//! A game's next version, which takes its name only when it is whole.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use tempfile::{Builder, NamedTempFile};

use crate::saved::date_and_time;

/// The second is what halfmove 0.1.0 leaves.
const PREFIXES: [&str; 2] = [".draft-", ".tmp"];
const RANDOM_LETTERS: usize = 6;
const PGN_START: &[u8] = b"[Event \"";
/// Far longer than a draft can wait for its lock.
const STALE: Duration = Duration::from_secs(60);

/// The draft is locked until it is dropped or its process ends.
pub fn write(folder: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    let mut draft =
        Builder::new().prefix(PREFIXES[0]).rand_bytes(RANDOM_LETTERS).tempfile_in(folder)?;
    // Where there are no locks, no draft is swept either.
    let _ = draft.as_file().lock();
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// A file's name for a moment, as in `20260131-180500`.
pub fn stem(moment: SystemTime) -> String {
    let (date, time) = date_and_time(moment);
    format!("{date}-{time}").replace(['.', ':'], "")
}

/// Names the draft `stem.extension`, with a number if that is taken.
pub fn give_new_name(
    mut draft: NamedTempFile,
    folder: &Path,
    stem: &str,
    extension: &str,
) -> io::Result<PathBuf> {
    let mut path = folder.join(format!("{stem}.{extension}"));
    let mut copies = 1;
    while let Err(refused) = draft.persist_noclobber(&path) {
        if refused.error.kind() != io::ErrorKind::AlreadyExists {
            return Err(refused.error);
        }
        draft = refused.file;
        copies += 1;
        path.set_file_name(format!("{stem}-{copies:03}.{extension}"));
    }
    Ok(path)
}

/// Whether the file holds just these bytes, and may be written.
pub fn is_unchanged(path: &Path, bytes: &[u8]) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && !file.permissions().readonly())
        && fs::read(path).is_ok_and(|now| now == bytes)
}

pub fn replace(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    // Some file systems have no permissions.
    let _ = draft.as_file().set_permissions(path.metadata()?.permissions());
    draft.persist(path)?;
    Ok(())
}

/// Removes the file if it is a draft that a killed process left. Its move was never shown.
pub fn sweep(path: &Path) {
    let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let is_random = |rest: &str| {
        rest.len() == RANDOM_LETTERS && rest.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    let is_draft = PREFIXES.iter().any(|prefix| name.strip_prefix(prefix).is_some_and(is_random));
    if is_draft && path.is_file() && is_abandoned(path).unwrap_or(false) {
        // It does no harm in a folder that cannot be changed.
        let _ = fs::remove_file(path);
    }
}

fn is_abandoned(path: &Path) -> io::Result<bool> {
    let file = File::open(path)?;
    let found = file.metadata()?;
    if found.len() == 0 {
        return Ok(found.modified()?.elapsed().is_ok_and(|age| age > STALE));
    }
    file.try_lock()?;
    let mut start = Vec::new();
    file.take(PGN_START.len() as u64).read_to_end(&mut start)?;
    Ok(PGN_START.starts_with(&start))
}
