//! The player's games on disk, and what they say about the player.

mod collection;
mod draft;
mod listed;
mod rating;
mod reviews;
mod shelf;
mod slot;
mod standing;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use halfmove_chess::fen;
use halfmove_chess::pgn::{GameTree, PgnError, Reader};
use halfmove_chess::text::excerpt;

pub use collection::{Collection, CollectionError};
pub use listed::{Listed, Query};
pub use rating::Rating;
pub use shelf::{Shelf, Shelved};
pub use slot::Slot;
pub use standing::{Standing, Tally};

use crate::{LiveGame, SavedError};

const FOLDER_VARIABLE: &str = "HALFMOVE_DATA";
/// More than the seventy-five-move rule lets a game have.
const MAX_PLIES: usize = 20_000;

/// Why the record, or one game in it, cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// There is no home folder to put it in.
    #[error("cannot find a folder for your games: set {FOLDER_VARIABLE}")]
    NoFolder,
    /// A file or folder cannot be read.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, io::Error),
    /// A file or folder cannot be written.
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    /// A file holds no game, or several.
    #[error("{} must hold exactly one game", .0.display())]
    NotOneGame(PathBuf),
    /// A file's game is longer than the rules allow any to be.
    #[error("the game in {} is over the limit of {MAX_PLIES} plies", .0.display())]
    TooLong(PathBuf),
    /// A file is not valid PGN.
    #[error("{}: {}", .0.display(), .1)]
    Pgn(PathBuf, Box<PgnError>),
    /// A file is PGN, but not a saved game.
    #[error("{}: {}", .0.display(), .1)]
    Saved(PathBuf, SavedError),
}

/// A folder of games, one PGN file each. Several processes may use it at once.
#[derive(Clone, Debug)]
pub struct Record {
    games: PathBuf,
}

/// A game in the record.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The game, with its clock stopped.
    pub game: LiveGame,
    /// Where to go on saving it.
    pub slot: Slot,
}

/// Everything in the record.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct History {
    /// The games, oldest first.
    pub entries: Vec<Entry>,
    /// The files that could not be read, which are left as they are.
    pub faults: Vec<RecordError>,
}

impl Record {
    /// The record in `$HALFMOVE_DATA`, or else in the user's data folder.
    pub fn for_user() -> Result<Record, RecordError> {
        if let Some(folder) = std::env::var_os(FOLDER_VARIABLE).filter(|name| !name.is_empty()) {
            return Ok(Record::in_folder(folder));
        }
        let folders = etcetera::base_strategy::choose_native_strategy();
        Ok(Record::in_folder(folders.or(Err(RecordError::NoFolder))?.data_dir().join("halfmove")))
    }

    /// The record under `folder`, which is made when a game is first saved.
    pub fn in_folder(folder: impl AsRef<Path>) -> Record {
        Record { games: folder.as_ref().join("games") }
    }

    /// The folder that holds the PGN files.
    pub fn folder(&self) -> &Path {
        &self.games
    }

    /// A place for a new game.
    pub fn new_slot(&self) -> Slot {
        Slot::empty(self.games.clone())
    }

    /// Reads every game, and clears away what killed processes left half written.
    pub fn history(&self) -> History {
        let mut history = History::default();
        let paths = pgn_files(&self.games).unwrap_or_else(|fault| {
            history.faults.push(fault);
            Vec::new()
        });
        for path in paths {
            match plain_file(&path).and_then(|path| self.open(path)) {
                Ok(entry) => history.entries.push(entry),
                Err(fault) => history.faults.push(fault),
            }
        }
        history
    }

    /// Reads a saved game. One from outside the record gets a new slot, so its file never changes.
    pub fn open(&self, path: &Path) -> Result<Entry, RecordError> {
        let game = LiveGame::from_pgn(&read_one_game(path)?.0)
            .map_err(|error| RecordError::Saved(path.to_owned(), error))?;
        let mut slot = self.new_slot();
        if let Some(inside) = self.own_file(path) {
            slot.adopt(&inside, &game).map_err(|error| RecordError::Read(inside, error))?;
        }
        Ok(Entry { game, slot })
    }

    /// The game in the record's file of that name.
    #[doc(hidden)]
    pub fn open_named(&self, file: &str) -> Result<Entry, RecordError> {
        self.open(plain_file(&file_in(&self.games, file)?)?)
    }

    /// The file of the record that `path` leads to, perhaps by a link, which must stay a link.
    fn own_file(&self, path: &Path) -> Option<PathBuf> {
        let real = path.canonicalize().ok().filter(|real| is_named_pgn(real))?;
        let is_inside = real.parent()? == self.games.canonicalize().ok()?;
        is_inside.then_some(self.games.join(real.file_name()?))
    }
}

/// A folder's PGN files, in the order of their names. Abandoned drafts are cleared away.
fn pgn_files(folder: &Path) -> Result<Vec<PathBuf>, RecordError> {
    let listing = fs::read_dir(folder)
        .and_then(|files| files.map(|file| Ok(file?.path())).collect::<io::Result<Vec<PathBuf>>>());
    let mut paths = match listing {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        listing => listing.map_err(|error| RecordError::Read(folder.to_owned(), error))?,
    };
    paths.iter().for_each(|path| draft::sweep(path));
    paths.retain(|path| is_named_pgn(path));
    paths.sort_by(|a, b| a.file_stem().cmp(&b.file_stem()));
    Ok(paths)
}

/// Opening a pipe would wait for a writer.
fn plain_file(path: &Path) -> Result<&Path, RecordError> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(RecordError::Read(path.to_owned(), io::Error::other("it is no plain file")));
    }
    Ok(path)
}

/// Names come from requests, and must not lead out of the folder.
fn file_in(folder: &Path, name: &str) -> Result<PathBuf, RecordError> {
    if Path::new(name).file_name() != Some(name.as_ref()) {
        let cause = io::Error::other(format!("{:?} is not a file's name", excerpt(name)));
        return Err(RecordError::Read(folder.to_owned(), cause));
    }
    Ok(folder.join(name))
}

fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_named_pgn(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pgn"))
}

impl History {
    /// The player's results and rating.
    pub fn standing(&self) -> Standing {
        Standing::of(self.entries.iter().map(|entry| &entry.game))
    }

    /// The date and the rating after each rated game, or after 100 spread evenly over them.
    #[doc(hidden)]
    pub fn ratings(&self) -> Vec<(String, Rating)> {
        standing::ratings(self.entries.iter().map(|entry| &entry.game))
    }

    /// The latest game that has not ended.
    pub fn into_unfinished(self) -> Option<Entry> {
        self.entries.into_iter().rfind(|entry| entry.game.ending().is_none())
    }
}

/// Reads a PGN file that holds exactly one game, from any program, with any repairs to its FEN.
pub fn read_one_game(path: &Path) -> Result<(GameTree, Vec<fen::Warning>), RecordError> {
    let file = File::open(path).map_err(|error| RecordError::Read(path.to_owned(), error))?;
    let mut games = Reader::new(file);
    let first = games.next().transpose();
    let first = first.map_err(|error| RecordError::Pgn(path.to_owned(), Box::new(error)))?;
    if first.as_ref().is_some_and(|tree| tree.main_line().count() > MAX_PLIES) {
        return Err(RecordError::TooLong(path.to_owned()));
    }
    let first = first.map(|tree| (tree, games.warnings().to_vec()));
    first.filter(|_| games.next().is_none()).ok_or_else(|| RecordError::NotOneGame(path.to_owned()))
}
