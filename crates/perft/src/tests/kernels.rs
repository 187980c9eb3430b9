use std::sync::atomic::AtomicBool;

use halfmove_accel::{Arrays, Cpu, Kernel, Lanes, Simd};
use halfmove_chess::{Move, PieceKind, Position};
use halfmove_samples::positions;

use super::{plain_count, plain_stats};
use crate::batch::Batch;
use crate::board::{Board, Moved};
use crate::key::Salts;
use crate::recount::Recounts;
use crate::setwise::Boards;
use crate::stats::{self, Stats};
use crate::tree::{Count, Walker};

static NEVER: AtomicBool = AtomicBool::new(false);

/// `HALFMOVE_POSITIONS` raises the number for a long run.
fn sample_size() -> usize {
    std::env::var("HALFMOVE_POSITIONS")
        .map_or(100_000, |text| text.parse().expect("a whole number"))
}

/// Each path of this processor, and then eight lanes of plain arrays, which stand in for AVX-512.
fn paths() -> Vec<Option<Cpu>> {
    Cpu::available().into_iter().map(Some).chain([None]).collect()
}

fn run_on<K: Kernel>(path: Option<Cpu>, kernel: K) -> K::Output {
    match path {
        Some(cpu) => cpu.run(kernel),
        None => kernel.run(Arrays::<8>),
    }
}

/// The two-ply counts of unrelated boards, side by side in the lanes.
struct TwoPlies<'a>(&'a mut Batch, &'a [Board]);

impl Kernel for TwoPlies<'_> {
    type Output = Vec<u32>;

    fn run<S: Simd>(self, simd: S) -> Vec<u32> {
        self.0.boards.extend(self.1);
        self.0.count(simd, None, &Salts::USUAL).to_vec()
    }
}

/// The moves on each board, en passant apart.
struct Recount<'a>(&'a [Board]);

impl Kernel for Recount<'_> {
    type Output = Vec<u32>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Vec<u32> {
        // Turning a board round gives the view of the side that has just moved.
        let turned: Vec<Board> = self.0.iter().map(|&board| Moved(board).turned(false)).collect();
        let (mut recounts, len) = (Recounts::new(), turned.len() as u64);
        for first in (0..len).step_by(S::Lanes::LEN) {
            let places: [u64; 8] = std::array::from_fn(|lane| (first + lane as u64) % len);
            let wanted = simd.load(&places.map(|place| u64::from(place >= first)));
            let boards = Boards::gather(simd, &turned, &places);
            recounts.push(simd, (&boards, simd.load(&places)), wanted);
        }
        recounts.flush(simd);
        recounts.totals.0[..turned.len()].to_vec()
    }
}

#[test]
fn every_kernel_agrees_with_the_plain_count() {
    const BATCH: usize = 99;
    let (mut batch, mut stream) = (Batch::new(), positions(1));
    let mut sorter = stats::Walker::new(None, Salts::USUAL, [&NEVER; 2]);
    for round in 0..sample_size().div_ceil(BATCH) {
        let mut sample: Vec<Position> = stream.by_ref().take(BATCH).collect();
        // A kernel skips what no lane needs, so like boards must meet too.
        if round % 2 == 1 {
            let minor = |it: &Position| it.diagonal_sliders() | it.by_kind(PieceKind::Knight);
            sample.sort_by_key(|position| (minor(position).any(), position.occupied().count()));
        }
        let boards: Vec<Board> = sample.iter().map(Board::new).collect();
        let expected: Vec<_> =
            sample.iter().map(|it| (plain_count(it, 2), plain_stats(it, 1))).collect();
        // Arrays are slow, so a long run gives them only its first million.
        for path in paths().into_iter().filter(|path| path.is_some() || round * BATCH < 1_000_000) {
            let (two_plies, recounts) =
                (run_on(path, TwoPlies(&mut batch, &boards)), run_on(path, Recount(&boards)));
            for (place, (position, (count, stats))) in sample.iter().zip(&expected).enumerate() {
                assert_eq!(
                    u128::from(two_plies[place]),
                    *count,
                    "two plies on {path:?}: {position}"
                );
                let recounted = u128::from(recounts[place]) + stats.en_passants;
                assert_eq!(recounted, stats.nodes, "recount on {path:?}: {position}");
                if let Some(cpu) = path {
                    let sorted = Stats::from_columns(sorter.count(cpu, boards[place], 1).unwrap());
                    assert_eq!(sorted, *stats, "statistics on {cpu}: {position}");
                }
            }
        }
    }
}

/// With one board alone in the lanes, a kernel skips the most.
#[test]
fn lone_boards_agree_with_the_plain_count() {
    let mut walker = Walker::new(None, Salts::USUAL, [&NEVER; 2]);
    for position in positions(7).take(sample_size() / 4) {
        for depth in [1, 2] {
            let expected = plain_count(&position, depth);
            for cpu in Cpu::available() {
                let got = walker.count(cpu, Board::new(&position), depth).unwrap();
                assert_eq!(got, expected, "depth {depth} on {cpu}: {position}");
            }
        }
    }
}

fn count_moves(position: &Position, wanted: impl Fn(Move) -> bool) -> u64 {
    position.legal_moves().into_iter().filter(|&mv| wanted(mv)).count() as u64
}

#[test]
fn the_samples_are_rich_in_the_rare_rules() {
    let sample: Vec<Position> = positions(1).take(20_000).collect();
    let percent = |has: &dyn Fn(&Position) -> bool| {
        sample.iter().filter(|position| has(position)).count() / 200
    };
    assert!(percent(&|position| position.is_check()) >= 10);
    assert!(percent(&|position| position.pinned().any()) >= 10);
    assert!(percent(&|position| position.en_passant().is_some()) >= 2);
    assert!(percent(&|position| count_moves(position, Move::is_castling) > 0) >= 2);
    assert!(percent(&|position| count_moves(position, |mv| mv.promotion().is_some()) > 0) >= 10);
    assert!(percent(&|position| !position.oddities().is_empty()) >= 10);
}

#[test]
fn deeper_counts_agree_with_the_plain_count() {
    let mut walker = Walker::new(None, Salts::USUAL, [&NEVER; 2]);
    for (index, position) in positions(2).take(1500).enumerate() {
        let depth = if index % 30 == 0 { 4 } else { 3 };
        let expected = plain_count(&position, depth);
        for path in paths() {
            let count = Count { walker: &mut walker, board: Board::new(&position), depth };
            assert_eq!(run_on(path, count).unwrap(), expected, "{path:?}: {position}");
        }
    }
}

#[test]
fn counts_agree_with_the_mailbox_generator() {
    for position in positions(3).take(150) {
        let mailbox =
            halfmove_reference::Board::from_fen(&position.fen().shredder().to_string()).unwrap();
        assert_eq!(crate::count(&position, 3).unwrap(), mailbox.perft(3).into(), "{position}");
    }
}

#[test]
fn deeper_statistics_agree_with_making_every_move() {
    let mut sorter = stats::Walker::new(None, Salts::USUAL, [&NEVER; 2]);
    for (index, position) in positions(4).take(600).enumerate() {
        let depth = [2, 2, 2, 2, 0, 3][index % 6];
        for cpu in Cpu::available() {
            let sorted =
                Stats::from_columns(sorter.count(cpu, Board::new(&position), depth).unwrap());
            assert_eq!(sorted, plain_stats(&position, depth), "{cpu}: {position}");
        }
    }
}
