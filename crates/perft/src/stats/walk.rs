//! One thread's walk down the tree for statistics.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use halfmove_accel::{Cpu, Kernel, Simd};

use super::{Columns, leaves};
use crate::board::Board;
use crate::children::make_all;
use crate::key::{Key, Salts};
use crate::moves::Group;
use crate::table::Entries;
use crate::{MAX_DEPTH, PerftError};

pub struct Walker<'a> {
    table: Option<Entries<'a>>,
    salts: Salts,
    /// Any of these ends the walk.
    stops: [&'a AtomicBool; 2],
    /// The children of each board on the current path, one ply after another.
    boards: Vec<Board>,
    suspects: Vec<Group>,
}

impl<'a> Walker<'a> {
    pub fn new(table: Option<Entries<'a>>, salts: Salts, stops: [&'a AtomicBool; 2]) -> Walker<'a> {
        Walker { table, salts, stops, boards: Vec::new(), suspects: Vec::new() }
    }

    pub fn count(
        &mut self,
        cpu: Cpu,
        board: Board,
        depth: u32,
    ) -> Result<Columns<u128>, PerftError> {
        self.boards.clear();
        cpu.run(Count { walker: self, board, depth })
    }

    /// No plain count has such a depth, so the two kinds of entry can share a table.
    #[inline(always)]
    fn key(&self, board: &Board, depth: u32) -> Key {
        Key::new(board, depth + MAX_DEPTH, &self.salts)
    }

    #[inline(always)]
    fn count_on(
        &mut self,
        simd: impl Simd,
        board: &Board,
        depth: u32,
    ) -> Result<Columns<u128>, PerftError> {
        if self.stops[0].load(Relaxed) || self.stops[1].load(Relaxed) {
            return Err(PerftError::Stopped);
        }
        let (first, mut sums) = (self.boards.len(), [0; 9]);
        if depth <= 1 {
            sums[0] = 1;
            self.boards.push(*board);
            return Ok(if depth == 0 { sums } else { self.tally_leaves(simd, first) });
        }
        let key = self.key(board, depth);
        if let Some(sums) = self.table.and_then(|table| table.get_columns(key)) {
            return Ok(sums);
        }
        make_all(simd, board, &mut self.boards);
        if depth == 2 {
            sums = self.tally_leaves(simd, first);
        } else {
            if let Some(table) = self.table {
                for child in &self.boards[first..] {
                    table.prefetch(self.key(child, depth - 1));
                }
            }
            for index in first..self.boards.len() {
                let board = self.boards[index];
                super::add(&mut sums, &Count { walker: self, board, depth: depth - 1 }.run(simd)?)?;
            }
        }
        self.boards.truncate(first);
        if let Some(table) = self.table {
            table.put_columns(key, depth, &sums);
        }
        Ok(sums)
    }

    /// The leaves one ply below the boards from `first` on.
    #[inline(always)]
    fn tally_leaves(&mut self, simd: impl Simd, first: usize) -> Columns<u128> {
        let mut sums = [0; 9];
        simd.enter(
            #[inline(always)]
            || {
                for board in &self.boards[first..] {
                    leaves::add(board, &mut sums, &mut self.suspects);
                }
            },
        );
        sums.map(u128::from)
    }
}

struct Count<'w, 'a> {
    walker: &'w mut Walker<'a>,
    board: Board,
    depth: u32,
}

impl Kernel for Count<'_, '_> {
    type Output = Result<Columns<u128>, PerftError>;

    fn run<S: Simd>(self, simd: S) -> Self::Output {
        simd.enter(
            #[inline(always)]
            || self.walker.count_on(simd, &self.board, self.depth),
        )
    }
}
