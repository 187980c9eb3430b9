//! A folder of annotated games beside the record, each a PGN file with a version tag.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use halfmove_chess::pgn::GameTree;
use halfmove_chess::text::excerpt;

use super::{RecordError, draft, pgn_files, read_one_game};
use crate::saved::date_and_time;

const FORMAT_TAG: &str = "HalfmoveAnalysis";
const FORMAT: &str = "1";

/// Annotated games, by their files' names without `.pgn`.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Shelf {
    pub(super) folder: PathBuf,
}

/// A game on a shelf.
#[doc(hidden)]
#[derive(Debug)]
pub struct Shelved {
    pub name: String,
    /// The day of its last change in UTC, as in `2026.01.31`.
    pub changed: String,
    pub tree: Result<GameTree, RecordError>,
}

impl Shelf {
    /// Every game, the last changed first. Each is read when its turn comes.
    pub fn games(&self) -> Result<impl Iterator<Item = Shelved>, RecordError> {
        let changed = |path: &Path| path.metadata().and_then(|file| file.modified());
        let mut files: Vec<_> = (pgn_files(&self.folder)?.into_iter())
            .map(|path| (changed(&path).unwrap_or(SystemTime::UNIX_EPOCH), path))
            .collect();
        files.sort_by(|a, b| b.cmp(a));
        Ok(files.into_iter().map(|(changed, path)| {
            let name = super::stem_of(&path);
            Shelved { tree: self.open(&name), name, changed: date_and_time(changed).0 }
        }))
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).is_ok_and(|path| path.exists())
    }

    /// A file that a person put here has no version, and opens too.
    pub fn open(&self, name: &str) -> Result<GameTree, RecordError> {
        let path = self.path(name)?;
        let mut tree = read_one_game(super::plain_file(&path)?)?.0;
        check_format(&tree, &path)?;
        tree.tags.remove(FORMAT_TAG);
        Ok(tree)
    }

    /// Saves `tree`, and returns its name. It replaces the file `name` only if that still holds
    /// exactly `before`, and otherwise goes beside it.
    pub fn save(
        &self,
        name: Option<&str>,
        before: &GameTree,
        tree: &GameTree,
    ) -> Result<String, RecordError> {
        let stem = name.map_or_else(|| draft::stem(SystemTime::now()), str::to_owned);
        let path = self.path(&stem)?;
        let is_known = name.is_some() && draft::is_unchanged(&path, stamped(before).as_bytes());
        let saved = self.draft(tree).and_then(|draft| match is_known {
            true => draft::replace(draft, &path).map(|()| path),
            false => draft::give_new_name(draft, &self.folder, &stem, "pgn"),
        });
        let path = saved.map_err(|error| RecordError::Write(self.folder.clone(), error))?;
        Ok(super::stem_of(&path))
    }

    /// Refuses to replace what a later release wrote.
    pub(super) fn overwrite(&self, name: &str, tree: &GameTree) -> Result<(), RecordError> {
        let path = self.path(name)?;
        if let Ok((old, _)) = super::plain_file(&path).and_then(read_one_game) {
            check_format(&old, &path)?;
        }
        let written = self.draft(tree).and_then(|draft| Ok(draft.persist(&path)?));
        written.map(drop).map_err(|error| RecordError::Write(path, error))
    }

    pub fn delete(&self, name: &str) -> Result<(), RecordError> {
        let path = self.path(name)?;
        fs::remove_file(&path).map_err(|error| RecordError::Write(path, error))
    }

    fn draft(&self, tree: &GameTree) -> io::Result<tempfile::NamedTempFile> {
        draft::write(&self.folder, stamped(tree).as_bytes())
    }

    fn path(&self, name: &str) -> Result<PathBuf, RecordError> {
        super::file_in(&self.folder, &format!("{name}.pgn"))
    }
}

fn check_format(tree: &GameTree, path: &Path) -> Result<(), RecordError> {
    let other = tree.tags.get(FORMAT_TAG).filter(|&version| version != FORMAT);
    let Some(other) = other.map(excerpt) else { return Ok(()) };
    let cause =
        format!("it is in format {other:?} and this halfmove reads format {FORMAT}: upgrade it");
    Err(RecordError::Read(path.to_owned(), io::Error::other(cause)))
}

fn stamped(tree: &GameTree) -> String {
    let mut tree = tree.clone();
    tree.tags.set(FORMAT_TAG, FORMAT);
    tree.to_string()
}
