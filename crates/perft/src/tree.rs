//! One thread's walk down the tree.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use halfmove_accel::{Cpu, Kernel, Simd};

use crate::PerftError;
use crate::batch::{self, Batch};
use crate::board::Board;
use crate::children::make_all;
use crate::key::{Key, Salts};
use crate::moves;
use crate::table::Entries;

/// Everything one thread needs to count.
pub struct Walker<'a> {
    table: Option<Entries<'a>>,
    salts: Salts,
    /// Any of these ends the walk.
    stops: [&'a AtomicBool; 2],
    /// The children of each board on the current path, one ply after another.
    boards: Vec<Board>,
    batch: Batch,
    /// The boards whose children are in the batch, each with the end of its share.
    parents: Vec<(Key, usize)>,
}

impl<'a> Walker<'a> {
    pub fn new(table: Option<Entries<'a>>, salts: Salts, stops: [&'a AtomicBool; 2]) -> Walker<'a> {
        Walker { table, salts, stops, boards: Vec::new(), batch: Batch::new(), parents: Vec::new() }
    }

    pub fn count(&mut self, cpu: Cpu, board: Board, depth: u32) -> Result<u128, PerftError> {
        cpu.run(Count { walker: self, board, depth })
    }

    #[inline(always)]
    fn count_on(&mut self, simd: impl Simd, board: &Board, depth: u32) -> Result<u128, PerftError> {
        if self.stops[0].load(Relaxed) || self.stops[1].load(Relaxed) {
            return Err(PerftError::Stopped);
        }
        match depth {
            0 => Ok(1),
            1 => Ok(moves::count(board).into()),
            2 => {
                self.batch.boards.push(*board);
                Ok(self.batch.count(simd, self.table, &self.salts)[0].into())
            }
            3 => {
                self.boards.push(*board);
                Ok(self.sum_three_plies(simd, self.boards.len() - 1).into())
            }
            _ => self.descend(simd, board, depth),
        }
    }

    /// Four plies or more.
    #[inline(always)]
    fn descend(&mut self, simd: impl Simd, board: &Board, depth: u32) -> Result<u128, PerftError> {
        let key = Key::new(board, depth, &self.salts);
        if let Some(count) = self.table.and_then(|table| table.get_wide(key)) {
            return Ok(count);
        }
        let first = self.boards.len();
        append_children(simd, board, &mut self.boards);
        if let Some(table) = self.table {
            for child in &self.boards[first..] {
                table.prefetch(Key::new(child, depth - 1, &self.salts));
            }
        }
        let mut total = 0u128;
        if depth == 4 {
            total = self.sum_three_plies(simd, first).into();
        } else {
            for index in first..self.boards.len() {
                let child = self.boards[index];
                let count = recurse(self, simd, &child, depth - 1)?;
                total = total.checked_add(count).ok_or(PerftError::Overflow)?;
            }
        }
        self.boards.truncate(first);
        if let Some(table) = self.table {
            table.put_wide(key, depth, total);
        }
        Ok(total)
    }

    /// The sum of the three-ply counts of the boards from `first` on.
    #[inline(always)]
    fn sum_three_plies(&mut self, simd: impl Simd, first: usize) -> u64 {
        let mut total = 0;
        for index in first..self.boards.len() {
            let board = &self.boards[index];
            let key = self.table.map_or(Key::NONE, |_| Key::new(board, 3, &self.salts));
            if let Some(count) = self.table.and_then(|table| table.get(key)) {
                total += count;
                continue;
            }
            append_children(simd, board, &mut self.batch.boards);
            self.parents.push((key, self.batch.boards.len()));
            if self.batch.boards.len() >= batch::ENOUGH {
                total += self.finish_parents(simd);
            }
        }
        total + self.finish_parents(simd)
    }

    #[inline(always)]
    fn finish_parents(&mut self, simd: impl Simd) -> u64 {
        let counts = self.batch.count(simd, self.table, &self.salts);
        let (mut total, mut start) = (0, 0);
        for (key, end) in self.parents.drain(..) {
            let count: u64 = counts[start..end].iter().map(|&count| u64::from(count)).sum();
            if let Some(table) = self.table {
                table.put(key, 3, count);
            }
            (total, start) = (total + count, end);
        }
        total
    }
}

#[inline(always)]
fn append_children(simd: impl Simd, board: &Board, children: &mut Vec<Board>) {
    simd.enter(
        #[inline(always)]
        || make_all(simd, board, children),
    );
}

/// The one out-of-line copy of the recursion for each code path.
fn recurse(
    walker: &mut Walker<'_>,
    simd: impl Simd,
    board: &Board,
    depth: u32,
) -> Result<u128, PerftError> {
    simd.enter(
        #[inline(always)]
        || walker.count_on(simd, board, depth),
    )
}

pub struct Count<'w, 'a> {
    pub walker: &'w mut Walker<'a>,
    pub board: Board,
    pub depth: u32,
}

impl Kernel for Count<'_, '_> {
    type Output = Result<u128, PerftError>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        self.walker.boards.clear();
        recurse(self.walker, simd, &self.board, self.depth)
    }
}
