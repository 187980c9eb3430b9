//! The accumulators: the hidden layer's sums along one thread's path from the root.
//!
//! A move changes two to four features, so a ply's sums follow from its parent's. That is put off
//! until a value is wanted, which many nodes never ask for. Sums may wrap on the way: the limit on
//! the weights keeps each finished one in range.

use halfmove_accel::{Baseline, Block, Neurons, Simd};
use halfmove_chess::{Color, Position};
use halfmove_network::{Nnue, Perspective};

use super::change::Change;
use super::finny::FinnyTable;
use super::layers::add;
use crate::value::MAX_PLY;

#[derive(Clone, Copy, Default)]
struct Ply {
    /// What led here; `None` for a null move.
    change: Option<Change>,
    /// For each side, whether its sums are up to date.
    summed: [bool; 2],
}

pub struct Accumulators<'a> {
    nnue: &'a Nnue,
    /// For each side, a row for each ply reached so far.
    sums: [Vec<Block>; 2],
    finny: FinnyTable,
    plies: [Ply; MAX_PLY + 1],
    ply: usize,
}

impl<'a> Accumulators<'a> {
    pub fn new(nnue: &'a Nnue, root: &Position) -> Accumulators<'a> {
        let mut accumulators = Accumulators {
            nnue,
            sums: [vec![], vec![]],
            finny: FinnyTable::new(nnue),
            plies: [Ply::default(); _],
            ply: 0,
        };
        accumulators.make_room();
        for color in [Color::White, Color::Black] {
            accumulators.refresh(Baseline, root, color);
        }
        accumulators
    }

    #[inline(always)]
    pub fn push(&mut self, change: Option<Change>) {
        self.ply += 1;
        self.plies[self.ply] = Ply { change, summed: [false; 2] };
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.ply -= 1;
    }

    /// The sums in the mover's and the opponent's perspective. The pushed moves lead to `position`.
    #[inline(always)]
    pub fn current<S: Simd>(&mut self, simd: S, position: &Position) -> [&[Block]; 2] {
        let (blocks, us) = (self.nnue.shape().blocks(), position.turn());
        if self.sums[0].len() <= self.ply * blocks {
            self.make_room();
        }
        for color in [Color::White, Color::Black] {
            self.catch_up(simd, position, color);
        }
        let row = self.ply * blocks..(self.ply + 1) * blocks;
        [&self.sums[us.index()][row.clone()], &self.sums[(!us).index()][row]]
    }

    #[cold]
    fn make_room(&mut self) {
        for sums in &mut self.sums {
            sums.resize((self.ply + 1) * self.nnue.shape().blocks(), Block::default());
        }
    }

    #[inline(always)]
    fn catch_up<S: Simd>(&mut self, simd: S, position: &Position, color: Color) {
        let (buckets, mut known) = (self.nnue.shape().king_buckets(), self.ply);
        while !self.plies[known].summed[color.index()] {
            if let Some(change) = &self.plies[known].change
                && change.changes_perspective(buckets, color)
            {
                return self.refresh(simd, position, color);
            }
            known -= 1;
        }
        let perspective = Perspective::new(buckets, color, position.king(color));
        for ply in known + 1..self.ply + 1 {
            self.update(simd, ply, color, perspective);
        }
    }

    #[inline(always)]
    fn update<S: Simd>(&mut self, simd: S, ply: usize, color: Color, perspective: Perspective) {
        let (nnue, blocks) = (self.nnue, self.nnue.shape().blocks());
        let (earlier, later) = self.sums[color.index()].split_at_mut(ply * blocks);
        let (parent, sums) = (&earlier[(ply - 1) * blocks..][..blocks], &mut later[..blocks]);
        self.plies[ply].summed[color.index()] = true;
        let Some(Change { lifted, put, also_lifted, also_put }) = self.plies[ply].change else {
            return sums.copy_from_slice(parent);
        };
        let lifted = nnue.row(perspective.feature(lifted.0, lifted.1));
        let put = nnue.row(perspective.feature(put.0, put.1));
        if let Some((piece, square)) = also_lifted {
            let taken = nnue.row(perspective.feature(piece, square));
            for at in 0..blocks {
                let gained = simd.neurons(&parent[at]) + simd.neurons(&put[at]);
                let lost = simd.neurons(&lifted[at]) + simd.neurons(&taken[at]);
                sums[at] = (gained - lost).to_block();
            }
            if let Some((piece, square)) = also_put {
                add(simd, sums, nnue.row(perspective.feature(piece, square)));
            }
        } else {
            for at in 0..blocks {
                let gained = simd.neurons(&parent[at]) + simd.neurons(&put[at]);
                sums[at] = (gained - simd.neurons(&lifted[at])).to_block();
            }
        }
    }

    /// Sums the current ply without the help of its parent.
    #[inline(always)]
    fn refresh<S: Simd>(&mut self, simd: S, position: &Position, color: Color) {
        let sums = self.finny.refresh(simd, self.nnue, position, color);
        self.sums[color.index()][self.ply * sums.len()..][..sums.len()].copy_from_slice(sums);
        self.plies[self.ply].summed[color.index()] = true;
    }
}
