//! One game's file, replaced whole after each move.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{fs, io};

use super::{RecordError, draft};
use crate::{LiveGame, notes};

/// Where one game is saved. A kill at any moment leaves the last complete version.
///
/// A slot replaces only what it read or wrote itself, and never a finished game. If the file was
/// changed meanwhile, or a takeback reopens it or would drop its notes, the slot moves to a new file.
#[derive(Debug)]
pub struct Slot {
    folder: PathBuf,
    written: Option<Written>,
}

#[derive(Debug)]
struct Written {
    path: PathBuf,
    bytes: Vec<u8>,
    /// The same game as halfmove lays it out.
    text: String,
    notes: usize,
    is_finished: bool,
}

impl Slot {
    pub(super) fn empty(folder: PathBuf) -> Slot {
        Slot { folder, written: None }
    }

    pub(super) fn adopt(&mut self, path: &Path, game: &LiveGame) -> io::Result<()> {
        let (bytes, tree) = (fs::read(path)?, game.to_pgn(Instant::now()));
        let (text, notes) = (tree.to_string(), notes::count(&tree));
        let is_finished = game.ending().is_some();
        self.written = Some(Written { path: path.to_owned(), bytes, text, notes, is_finished });
        Ok(())
    }

    /// The file, once there is one.
    pub fn path(&self) -> Option<&Path> {
        self.written.as_ref().map(|written| written.path.as_path())
    }

    /// Saves the game. One in which no person has moved yet is not worth a file.
    pub fn save(&mut self, game: &LiveGame, now: Instant) -> Result<(), RecordError> {
        let is_finished = game.ending().is_some();
        let is_due = match &self.written {
            Some(written) => !(written.is_finished && is_finished),
            None => game.has_human_move(),
        };
        if is_due {
            let tree = game.to_pgn(now);
            let (text, notes) = (tree.to_string(), notes::count(&tree));
            if self.written.as_ref().is_some_and(|written| written.text == text) {
                return Ok(());
            }
            let path = self.write(&text, notes, game);
            let path = path.map_err(|error| RecordError::Write(self.folder.clone(), error))?;
            let bytes = text.clone().into_bytes();
            self.written = Some(Written { path, bytes, text, notes, is_finished });
        }
        Ok(())
    }

    fn write(&self, text: &str, notes: usize, game: &LiveGame) -> io::Result<PathBuf> {
        let draft = draft::write(&self.folder, text.as_bytes())?;
        let Some(old) =
            self.written.as_ref().filter(|old| old.notes <= notes && old.is_replaceable())
        else {
            return draft::give_new_name(draft, &self.folder, &draft::stem(game.date), "pgn");
        };
        if old.has_unread_text() {
            let stem = super::stem_of(&old.path);
            let copy = draft::write(&self.folder, &old.bytes)?;
            draft::give_new_name(copy, &self.folder, &stem, "orig")?;
        }
        draft::replace(draft, &old.path)?;
        Ok(old.path.clone())
    }
}

impl Written {
    fn is_replaceable(&self) -> bool {
        !self.is_finished && draft::is_unchanged(&self.path, &self.bytes)
    }

    /// Whether the file has words that reading it did not keep as they are, such as a heading, a
    /// `%` line or a name in a code page.
    fn has_unread_text(&self) -> bool {
        fn words(bytes: &[u8]) -> HashSet<&[u8]> {
            let runs = bytes.split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric());
            runs.filter(|word| !word.is_empty()).collect()
        }
        let bytes = self.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.bytes);
        !words(bytes).is_subset(&words(self.text.as_bytes()))
    }
}
