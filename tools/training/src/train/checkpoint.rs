//! The optimiser's state between epochs, so that a killed run goes on where it was.

use std::fs::{self, File};
use std::io::{self, ErrorKind::NotFound, Write};
use std::iter;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::optimiser::Optimiser;

const MARK: &str = "halfmove checkpoint ";
/// The largest network's takes 165 MB.
const LONGEST: u64 = 200 << 20;

/// The version is that of the network's format: each has more rows.
fn first_lines(run: &str, optimiser: &Optimiser) -> Vec<u8> {
    format!("{MARK}{}\n{run}\n", optimiser.parts.shape.version()).into_bytes()
}

/// `run` describes everything that the training depends on.
pub fn save(path: &Path, run: &str, optimiser: &Optimiser) -> Result<()> {
    let Optimiser { parts, means, squares, steps } = optimiser;
    let mut bytes = first_lines(run, optimiser);
    bytes.extend(steps.to_le_bytes());
    for matrix in [parts, means, squares] {
        bytes.extend(matrix.numbers.iter().flat_map(|number| number.to_le_bytes()));
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    write_whole(path, &bytes)
}

/// Replaces the state with the file's, if there is a file.
pub fn restore(path: &Path, run: &str, optimiser: &mut Optimiser) -> Result<()> {
    let found = match fs::metadata(path) {
        Err(error) if error.kind() == NotFound => return Ok(()),
        other => other?,
    };
    ensure!(found.is_file() && found.len() < LONGEST, "it is no checkpoint");
    let bytes = fs::read(path)?;
    let version = bytes.strip_prefix(MARK.as_bytes());
    ensure!(
        matches!(version, Some([b'1'..=b'4', b'\n', ..])),
        "it is no checkpoint of formats 1 to 4"
    );
    let (body, checksum) = bytes.split_last_chunk().context("it is cut short")?;
    ensure!(crc32fast::hash(body).to_le_bytes() == *checksum, "it is damaged");
    let state = body.strip_prefix(&*first_lines(run, optimiser));
    let (words, rest) = state.context("it is from a run with other games or settings")?.as_chunks();
    let Optimiser { parts, means, squares, steps } = optimiser;
    ensure!(
        rest.is_empty() && words.len() == 1 + 3 * parts.numbers.len(),
        "it has the wrong length"
    );
    *steps = u32::from_le_bytes(words[0]);
    let numbers = [parts, means, squares].into_iter().flat_map(|matrix| &mut matrix.numbers);
    iter::zip(numbers, &words[1..]).for_each(|(number, &word)| *number = f32::from_le_bytes(word));
    Ok(())
}

/// A kill or a full disk leaves the old file or the new one, never a part.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        // A link stays a link.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().unwrap_or(&path);
        let mut draft = tempfile::Builder::new()
            .prefix("unfinished-")
            .make_in(folder, |path| File::create_new(path))?;
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_all()?;
        Ok(draft.persist(&path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
