//! Reading records, and finding the next whole one after damage.

use std::collections::HashSet;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::{HEADER_LEN, MARK, Record, VERSION, checksum};

const LONGEST_RECORD: usize = HEADER_LEN + u16::MAX as usize;
/// A kill tears one record. Far more damage than that means a file of another kind.
const MOST_DAMAGE: usize = 16 * LONGEST_RECORD;

/// Calls `visit` once for each distinct game in the files, and warns of whatever is left out.
pub fn for_each_game(paths: &[PathBuf], mut visit: impl FnMut(Record)) -> Result<()> {
    try_for_each_game(paths, |record| {
        visit(record);
        Ok(())
    })
}

/// The same, until `visit` fails.
pub fn try_for_each_game(
    paths: &[PathBuf],
    mut visit: impl FnMut(Record) -> Result<()>,
) -> Result<()> {
    let (mut seen, hasher) = (HashSet::new(), RandomState::new());
    for path in paths {
        let (name, mut repeated) = (path.display(), 0);
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        let mut visited = Ok(());
        let damaged = read_while(file, |record| {
            match seen.insert(hasher.hash_one(&record)) {
                true => visited = visit(record),
                false => repeated += 1,
            }
            visited.is_ok()
        });
        visited?;
        let damaged = damaged.with_context(|| format!("cannot read {name}"))?;
        if damaged > 0 {
            eprintln!("warning: {name}: left out {damaged} bytes that are no whole game");
        }
        if repeated > 0 {
            eprintln!(
                "warning: {name}: left out {repeated} repeated games; \
                a few occur by chance, and many if a seed was used twice"
            );
        }
    }
    ensure!(!seen.is_empty(), "found no games: expected files written by the selfplay command");
    Ok(())
}

/// Calls `visit` with each whole record, and returns how many bytes belong to none.
pub fn read(input: impl Read, mut visit: impl FnMut(Record)) -> Result<usize> {
    read_while(input, |record| {
        visit(record);
        true
    })
}

fn read_while(mut input: impl Read, mut visit: impl FnMut(Record) -> bool) -> Result<usize> {
    let (mut buffer, mut start, mut at_end) = (Vec::new(), 0, false);
    let (mut damaged, mut damaged_in_a_row) = (0, 0);
    loop {
        if !at_end && buffer.len() - start < LONGEST_RECORD {
            buffer.drain(..start);
            start = 0;
            let wanted = 16 * LONGEST_RECORD;
            at_end = input.by_ref().take(wanted as u64).read_to_end(&mut buffer)? < wanted;
        }
        if start == buffer.len() {
            return Ok(damaged);
        }
        if let Some((version, body)) = frame(&buffer[start..]) {
            ensure!(version == VERSION, "it has a game of format {version}; expected {VERSION}");
            if !visit(Record::decode(body).context("it has a record that is no legal game")?) {
                return Ok(damaged);
            }
            (start, damaged_in_a_row) = (start + HEADER_LEN + body.len(), 0);
        } else {
            (start, damaged, damaged_in_a_row) = (start + 1, damaged + 1, damaged_in_a_row + 1);
            ensure!(
                damaged_in_a_row < MOST_DAMAGE,
                "it has no game in {MOST_DAMAGE} bytes in a row"
            );
        }
    }
}

/// The version and body of the record that `bytes` begin with, if it is whole.
fn frame(bytes: &[u8]) -> Option<(u8, &[u8])> {
    let (&[version, low, high], rest) = bytes.strip_prefix(MARK)?.split_first_chunk()?;
    let (&recorded, rest) = rest.split_first_chunk()?;
    let body = rest.get(..u16::from_le_bytes([low, high]).into())?;
    (checksum(version, body) == u32::from_le_bytes(recorded)).then_some((version, body))
}
