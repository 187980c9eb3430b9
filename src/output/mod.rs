//! Writing files. No command changes a file that it reads, or one of another kind than it writes.

mod overlap;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use tempfile::Builder;

pub use overlap::{ensure_not_printed_to, refuse_overlap};

/// Enough of a file to tell its kind.
const HEAD_BYTES: u64 = 1 << 16;

/// Refuses a file whose first bytes fail `is_of_kind`. A new or empty file passes, and so does a
/// pipe or a device, which must not be read.
pub fn ensure_kind(
    path: &Path,
    flag: &str,
    kind: &str,
    is_of_kind: impl FnOnce(&[u8]) -> bool,
) -> Result<()> {
    let head = head(path)?;
    ensure!(
        head.is_empty() || is_of_kind(&head),
        "{flag} would overwrite {}, which is no {kind}: move it, or write elsewhere",
        path.display()
    );
    Ok(())
}

/// Standard output or error, if `path` is the system's name for it. Opened anew, a file that it is
/// redirected to would be written from two places at once.
pub fn standard_stream(path: &Path) -> Option<File> {
    let stream = match path.to_str().filter(|_| cfg!(unix))? {
        "/dev/stdout" | "/dev/fd/1" | "/proc/self/fd/1" => Handle::stdout(),
        "/dev/stderr" | "/dev/fd/2" | "/proc/self/fd/2" => Handle::stderr(),
        _ => return None,
    };
    stream.ok()?.as_file().try_clone().ok()
}

/// The first bytes of a plain file, and none of anything else.
pub fn head(path: &Path) -> Result<Vec<u8>> {
    let mut head = Vec::new();
    if path.is_file() {
        let read = File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
        read.with_context(|| format!("cannot read {}", path.display()))?;
    }
    Ok(head)
}

/// Gives each file its bytes. On a full disk all of them stay as they were.
pub fn replace(files: &[(impl AsRef<Path>, Vec<u8>)]) -> Result<()> {
    let failed = |path: &Path| format!("cannot write {}", path.display());
    let mut drafts = Vec::new();
    for (path, bytes) in files {
        // A link stays a link.
        let target = path.as_ref().canonicalize().unwrap_or_else(|_| path.as_ref().to_owned());
        drafts.push((draft(&target, bytes).with_context(|| failed(path.as_ref()))?, target));
    }
    for ((draft, target), (path, bytes)) in drafts.into_iter().zip(files) {
        // A file that is mounted into a container cannot be renamed over.
        if draft.is_none_or(|draft| draft.persist(&target).is_err()) {
            fs::write(path, bytes).with_context(|| failed(path.as_ref()))?;
        }
    }
    Ok(())
}

/// `None` if the target can only be written in place: a device, or a file in a closed folder.
fn draft(target: &Path, bytes: &[u8]) -> io::Result<Option<tempfile::NamedTempFile>> {
    let old = match target.symlink_metadata() {
        Ok(found) if !found.is_file() => return Ok(None),
        // Renaming would not ask whether the file may be written.
        Ok(found) => File::options().append(true).open(target).map(|_| Some(found))?,
        Err(_) => None,
    };
    let folder = target.parent().unwrap_or(target);
    let Ok(mut draft) = Builder::new().make_in(folder, |path| File::create_new(path)) else {
        return Ok(None);
    };
    if let Some(old) = old {
        // Some file systems have no permissions.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(Some(draft))
}
