//! The hidden layer's sums along one thread's path from the root.
//!
//! A move changes two to four inputs, so a ply's sums follow from its parent's. That is put off
//! until a value is wanted, which many nodes never ask for. Sums may wrap on the way: the limit on
//! the weights keeps each finished one in range.

use halfmove_accel::Block;
use halfmove_chess::{Bitboard, Color, Piece, PieceKind, Position};

use super::change::Change;
use super::inputs::{View, is_mirrored};
use super::network::Network;
use crate::value::MAX_PLY;

#[derive(Clone, Copy, Default)]
struct Ply {
    /// What led here; `None` for a null move.
    change: Option<Change>,
    /// For each side, whether its sums are up to date.
    summed: [bool; 2],
}

/// A board, and its sums in one view.
struct Summed {
    men: [Bitboard; 12],
    sums: Vec<Block>,
}

pub struct Accumulators<'a> {
    network: &'a Network,
    /// For each side, a row for each ply reached so far.
    sums: [Vec<Block>; 2],
    /// For each side, with its king on either half. When the king crosses over, the board that it
    /// last saw there is only a few men away.
    last_refreshed: [[Summed; 2]; 2],
    plies: [Ply; MAX_PLY + 1],
    ply: usize,
}

impl<'a> Accumulators<'a> {
    pub fn new(network: &'a Network, root: &Position) -> Accumulators<'a> {
        let empty = || Summed { men: [Bitboard::EMPTY; _], sums: network.biases().to_vec() };
        let last_refreshed = [[empty(), empty()], [empty(), empty()]];
        let mut accumulators = Accumulators {
            network,
            sums: [vec![], vec![]],
            last_refreshed,
            plies: [Ply::default(); _],
            ply: 0,
        };
        accumulators.make_room();
        for color in [Color::White, Color::Black] {
            accumulators.refresh(root, color);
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

    /// The sums in the mover's and the opponent's view of `position`, where the pushed moves lead.
    #[inline(always)]
    pub fn current(&mut self, position: &Position) -> [&[Block]; 2] {
        let (blocks, us) = (self.network.blocks(), position.turn());
        if self.sums[0].len() <= self.ply * blocks {
            self.make_room();
        }
        for color in [Color::White, Color::Black] {
            self.catch_up(position, color);
        }
        let row = self.ply * blocks..(self.ply + 1) * blocks;
        [&self.sums[us.index()][row.clone()], &self.sums[(!us).index()][row]]
    }

    #[cold]
    fn make_room(&mut self) {
        for sums in &mut self.sums {
            sums.resize((self.ply + 1) * self.network.blocks(), Block::default());
        }
    }

    #[inline(always)]
    fn catch_up(&mut self, position: &Position, color: Color) {
        let mut known = self.ply;
        while !self.plies[known].summed[color.index()] {
            if let Some(change) = &self.plies[known].change
                && change.mirrors_view_of(color)
            {
                return self.refresh(position, color);
            }
            known -= 1;
        }
        let view = View::new(color, position.king(color));
        for ply in known + 1..self.ply + 1 {
            self.update(ply, color, view);
        }
    }

    #[inline(always)]
    fn update(&mut self, ply: usize, color: Color, view: View) {
        let (network, blocks) = (self.network, self.network.blocks());
        let (earlier, later) = self.sums[color.index()].split_at_mut(ply * blocks);
        let (parent, sums) = (&earlier[(ply - 1) * blocks..][..blocks], &mut later[..blocks]);
        self.plies[ply].summed[color.index()] = true;
        let Some(Change { lifted, put, also_lifted, also_put }) = self.plies[ply].change else {
            return sums.copy_from_slice(parent);
        };
        let lifted = network.row(view.input(lifted.0, lifted.1));
        let put = network.row(view.input(put.0, put.1));
        if let Some((piece, square)) = also_lifted {
            let taken = network.row(view.input(piece, square));
            for at in 0..blocks {
                sums[at] = parent[at] + put[at] - lifted[at] - taken[at];
            }
            if let Some((piece, square)) = also_put {
                add(sums, network.row(view.input(piece, square)));
            }
        } else {
            for at in 0..blocks {
                sums[at] = parent[at] + put[at] - lifted[at];
            }
        }
    }

    /// Sums the current ply without the help of its parent.
    #[inline(always)]
    fn refresh(&mut self, position: &Position, color: Color) {
        let (network, king) = (self.network, position.king(color));
        let view = View::new(color, king);
        let last = &mut self.last_refreshed[color.index()][usize::from(is_mirrored(king))];
        for owner in [Color::White, Color::Black] {
            for kind in PieceKind::ALL {
                let (piece, now) = (Piece::new(owner, kind), position.pieces(owner, kind));
                let before = std::mem::replace(&mut last.men[piece.index()], now);
                for square in now & !before {
                    add(&mut last.sums, network.row(view.input(piece, square)));
                }
                for square in before & !now {
                    subtract(&mut last.sums, network.row(view.input(piece, square)));
                }
            }
        }
        self.sums[color.index()][self.ply * network.blocks()..][..network.blocks()]
            .copy_from_slice(&last.sums);
        self.plies[self.ply].summed[color.index()] = true;
    }
}

#[inline(always)]
fn subtract(sums: &mut [Block], row: &[Block]) {
    for (sum, &weights) in sums.iter_mut().zip(row) {
        *sum = *sum - weights;
    }
}

#[inline(always)]
fn add(sums: &mut [Block], row: &[Block]) {
    for (sum, &weights) in sums.iter_mut().zip(row) {
        *sum = *sum + weights;
    }
}
