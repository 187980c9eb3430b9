//! The names of openings.

#[cfg(test)]
mod tests;
mod tsv;

use std::collections::HashMap;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use halfmove_chess::{Game, Position};

const LIST_VARIABLE: &str = "HALFMOVE_OPENINGS";

/// A named position. It displays as in `C60 Ruy Lopez`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opening {
    /// Its code in the Encyclopaedia of Chess Openings, from `A00` to `E99`.
    pub eco: String,
    /// As in `Sicilian Defense: Najdorf Variation`.
    pub name: String,
}

/// Why a list of openings cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("cannot use the openings in {name}: {cause}")]
pub struct OpeningsError {
    name: String,
    cause: String,
}

/// Names for positions, in whatever order their moves were played. The default has the main lines.
///
/// ```
/// use halfmove_chess::pgn::Reader;
/// use halfmove_play::Openings;
///
/// let game = Reader::new(&b"1. Nf3 Nc6 2. e4 e5 3. Bb5 h6 *"[..]).next().unwrap()?.to_game()?;
/// assert_eq!(Openings::default().of(&game).unwrap().to_string(), "C60 Ruy Lopez");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "eco")]
pub struct Openings {
    by_key: HashMap<u64, Opening>,
}

impl Default for Openings {
    fn default() -> Openings {
        let rows = tsv::read(&include_bytes!("main-lines.tsv")[..]).expect("a test reads it");
        Openings { by_key: rows.into_iter().collect() }
    }
}

impl Openings {
    /// The main lines, with the list that `$HALFMOVE_OPENINGS` names, if it is set.
    pub fn for_user() -> Result<Openings, OpeningsError> {
        match std::env::var_os(LIST_VARIABLE).filter(|path| !path.is_empty()) {
            Some(path) => Openings::open(Path::new(&path)),
            None => Ok(Openings::default()),
        }
    }

    /// The main lines, with the list in a file, or in each `.tsv` file of a folder.
    pub fn open(path: &Path) -> Result<Openings, OpeningsError> {
        let refusal = |path: &Path, error: io::Error| OpeningsError {
            name: path.display().to_string(),
            cause: error.to_string(),
        };
        let mut openings = Openings::default();
        for path in lists_in(path).map_err(|error| refusal(path, error))? {
            let file = File::open(&path).map_err(|error| refusal(&path, error))?;
            openings.add(&path.display().to_string(), file)?;
        }
        Ok(openings)
    }

    /// Adds a list whose rows have `eco`, `name` and `pgn`, with tabs between. Its names replace
    /// earlier ones. `name` is what an error calls the list, and nothing is then added.
    pub fn add(&mut self, name: &str, list: impl Read) -> Result<(), OpeningsError> {
        let rows = tsv::read(list).map_err(|cause| OpeningsError { name: name.to_owned(), cause });
        self.by_key.extend(rows?);
        Ok(())
    }

    /// The name of exactly this position.
    pub fn at(&self, position: &Position) -> Option<&Opening> {
        self.by_key.get(&position.key())
    }

    /// The name of the game's latest position that has one.
    pub fn of(&self, game: &Game) -> Option<&Opening> {
        game.positions().iter().rev().find_map(|position| self.at(position))
    }
}

fn lists_in(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let files = fs::read_dir(path)?.map(|file| Ok(file?.path()));
    let mut lists = files.collect::<io::Result<Vec<_>>>()?;
    lists
        .retain(|it| it.is_file() && it.extension().is_some_and(|e| e.eq_ignore_ascii_case("tsv")));
    lists.sort();
    if lists.is_empty() { Err(io::Error::other("the folder has no .tsv file")) } else { Ok(lists) }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {}", self.eco, self.name))
    }
}
