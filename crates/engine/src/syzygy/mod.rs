//! Syzygy endgame tablebases.
//!
//! Files are mapped into memory, so none stays open. Every number in them is checked, so a damaged
//! or vanished file fails its probes and nothing more.

mod file;
mod layout;
mod lazy;
mod material;
mod numbering;
mod pairs;
mod probe;
mod root;
mod table;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{ffi::OsStr, fmt, fs};

use halfmove_chess::Position;

use lazy::LazyTable;
use material::Material;

pub(crate) use root::Standing;
use table::Kind;

/// Syzygy tables of up to seven men. Each file is read when a position first needs it.
pub struct Tablebases {
    tables: HashMap<(Material, Kind), LazyTable>,
    most_men: u32,
    /// The most men with which a position is probed.
    reach: u32,
    skipped: Vec<TablebaseError>,
}

/// Why tables cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TablebaseError {
    /// A folder or file cannot be read, or a file is damaged.
    #[error("cannot use {}: {cause}", path.display())]
    #[non_exhaustive]
    Unusable {
        /// The folder or file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// These folders hold no table of wins, draws and losses.
    #[error("found no Syzygy tables in {0:?}: expected files like KQvK.rtbw")]
    NoTables(String),
}

impl TablebaseError {
    fn unusable(path: &Path, cause: impl fmt::Display) -> TablebaseError {
        TablebaseError::Unusable { path: path.to_owned(), cause: cause.to_string() }
    }
}

impl Tablebases {
    /// Finds the tables in `folders`, which are separated as in `PATH`. It is an error if there are
    /// none; whatever else cannot be used is listed by [`Tablebases::skipped`].
    pub fn open(folders: impl AsRef<OsStr>) -> Result<Tablebases, TablebaseError> {
        let mut found =
            Tablebases { tables: HashMap::new(), most_men: 0, reach: 0, skipped: Vec::new() };
        for folder in
            std::env::split_paths(&folders).filter(|folder| !folder.as_os_str().is_empty())
        {
            match fs::read_dir(&folder)
                .and_then(|files| files.map(|file| Ok(file?.path())).collect())
            {
                Ok::<Vec<_>, _>(paths) => paths.iter().for_each(|path| found.add(path)),
                Err(cause) => found.skipped.push(TablebaseError::unusable(&folder, cause)),
            }
        }
        if found.most_men == 0 {
            let none = || TablebaseError::NoTables(folders.as_ref().display().to_string());
            return Err(found.skipped.into_iter().next().unwrap_or_else(none));
        }
        found.reach = found.most_men;
        Ok(found)
    }

    /// Leaves positions with more men than this to the search.
    pub(crate) fn limit_men(&mut self, men: u32) {
        self.reach = self.most_men.min(men);
    }

    fn add(&mut self, path: &Path) {
        let material = path.file_stem().and_then(OsStr::to_str).and_then(Material::from_name);
        let Some((material, kind)) = material.zip(Kind::of(path)) else { return };
        match LazyTable::new(path, material, kind) {
            Ok(table) => {
                self.tables.entry((material.normalised(), kind)).or_insert(table);
                if kind == Kind::Wdl {
                    self.most_men = self.most_men.max(material.men() as u32);
                }
            }
            Err(cause) => self.skipped.push(TablebaseError::unusable(path, cause)),
        }
    }

    /// The folders and files that were left out.
    pub fn skipped(&self) -> &[TablebaseError] {
        &self.skipped
    }

    /// The faults that probes have met since the last call. Damaged tables are no longer used.
    pub(crate) fn take_faults(&self) -> Vec<TablebaseError> {
        self.tables.values().filter_map(LazyTable::take_fault).collect()
    }

    /// Whether a table might hold the position.
    #[inline(always)]
    pub(crate) fn may_cover(&self, position: &Position) -> bool {
        position.occupied().count() <= self.reach && position.castling_rooks().is_empty()
    }
}

/// Writes a summary, as in `35 WDL and 35 DTZ tables of up to 4 men`.
impl fmt::Display for Tablebases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wdl = self.tables.keys().filter(|key| key.1 == Kind::Wdl).count();
        write!(
            f,
            "{wdl} WDL and {} DTZ tables of up to {} men",
            self.tables.len() - wdl,
            self.most_men
        )
    }
}

impl fmt::Debug for Tablebases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tablebases({self})")
    }
}
