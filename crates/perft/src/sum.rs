//! What can be summed over a tree: the leaves, or their statistics.

use std::sync::atomic::AtomicBool;

use halfmove_accel::Cpu;

use crate::board::Board;
use crate::key::Salts;
use crate::split::Unit;
use crate::stats::{self, Columns};
use crate::table::Entries;
use crate::{PerftError, tree};

pub trait Sum: Copy + Default + Send {
    /// How many entries of the table one takes near the leaves.
    const ENTRIES: f64;

    fn add(&mut self, part: &Self) -> Result<(), PerftError>;

    /// One thread's counter. Any of `stops` ends its work.
    fn counter<'a>(
        cpu: Cpu,
        table: Option<Entries<'a>>,
        salts: Salts,
        stops: [&'a AtomicBool; 2],
    ) -> impl FnMut(&Unit) -> Result<Self, PerftError>;
}

impl Sum for u128 {
    const ENTRIES: f64 = 1.0;

    fn add(&mut self, part: &u128) -> Result<(), PerftError> {
        *self = self.checked_add(*part).ok_or(PerftError::Overflow)?;
        Ok(())
    }

    fn counter<'a>(
        cpu: Cpu,
        table: Option<Entries<'a>>,
        salts: Salts,
        stops: [&'a AtomicBool; 2],
    ) -> impl FnMut(&Unit) -> Result<u128, PerftError> {
        let mut walker = tree::Walker::new(table, salts, stops);
        move |unit| walker.count(cpu, Board::new(&unit.position), unit.depth)
    }
}

impl Sum for Columns<u128> {
    const ENTRIES: f64 = 2.0;

    fn add(&mut self, part: &Self) -> Result<(), PerftError> {
        stats::add(self, part)
    }

    fn counter<'a>(
        cpu: Cpu,
        table: Option<Entries<'a>>,
        salts: Salts,
        stops: [&'a AtomicBool; 2],
    ) -> impl FnMut(&Unit) -> Result<Self, PerftError> {
        let mut walker = stats::Walker::new(table, salts, stops);
        move |unit| walker.count(cpu, Board::new(&unit.position), unit.depth)
    }
}
