//! A table that is mapped on first use.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::TablebaseError;
use super::file::{FileError, require};
use super::material::Material;
use super::table::{Kind, Tablebase};

/// Damage ends a table's use. What the system refuses, such as a descriptor, is asked for again.
pub struct LazyTable {
    path: PathBuf,
    material: Material,
    kind: Kind,
    table: OnceLock<Tablebase>,
    /// Held while the table is opened, so that one thread does that.
    opening: Mutex<()>,
    refusal: Complaint,
    damage: Complaint,
}

/// The first fault of a kind, which is told once.
#[derive(Default)]
struct Complaint {
    fault: OnceLock<FileError>,
    was_told: AtomicBool,
}

impl LazyTable {
    /// Makes the checks that catch most broken downloads at once.
    pub fn new(path: &Path, material: Material, kind: Kind) -> Result<LazyTable, FileError> {
        require(path.metadata()?.len() % 64 == 16, "no table has its length")?;
        let mut magic = [0; 4];
        File::open(path)?.read_exact(&mut magic)?;
        require(magic == kind.magic(), "it does not begin like a table")?;
        let (table, opening, refusal, damage) = Default::default();
        Ok(LazyTable { path: path.to_owned(), material, kind, table, opening, refusal, damage })
    }

    pub fn read<T>(&self, question: impl FnOnce(&Tablebase) -> Result<T, FileError>) -> Option<T> {
        if self.damage.fault.get().is_some() {
            return None;
        }
        let note = |fault| {
            let complaint =
                if matches!(fault, FileError::Io(_)) { &self.refusal } else { &self.damage };
            complaint.fault.get_or_init(|| fault);
        };
        self.table.get().map_or_else(|| self.open(), Ok).and_then(question).map_err(note).ok()
    }

    #[cold]
    fn open(&self) -> Result<&Tablebase, FileError> {
        let _turn = self.opening.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(table) = self.table.get() {
            return Ok(table);
        }
        let table = Tablebase::open(&self.path, self.material, self.kind)?;
        Ok(self.table.get_or_init(|| table))
    }

    pub fn take_fault(&self) -> Option<TablebaseError> {
        [&self.damage, &self.refusal].into_iter().find_map(|Complaint { fault, was_told }| {
            let fault = fault.get().filter(|_| !was_told.swap(true, Relaxed))?;
            Some(TablebaseError::unusable(&self.path, fault))
        })
    }
}
