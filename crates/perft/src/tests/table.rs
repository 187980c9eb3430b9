use std::collections::HashSet;
use std::ops::ControlFlow;

use halfmove_accel::Baseline;
use halfmove_chess::Position;
use halfmove_samples::positions;

use crate::board::Board;
use crate::children::make_all;
use crate::key::{Key, Salts};
use crate::table::CountTable;
use crate::{Cpu, Options, Perft};

#[test]
fn a_tiny_table_under_many_threads_changes_no_count() {
    let requests: Vec<(Position, u32)> = positions(5)
        .filter(|position| position.occupied().count() < 14)
        .take(40)
        .map(|position| (position, 5))
        .collect();
    let expected: Vec<u128> =
        requests.iter().map(|(position, depth)| crate::count(position, *depth).unwrap()).collect();
    for cpu in Cpu::available() {
        for buckets in [1, 61] {
            let mut perft =
                Perft::new(Options { threads: 16, hash_mb: Some(0), cpu, ..Options::default() })
                    .unwrap();
            perft.table = Some(CountTable::with_buckets(buckets).unwrap());
            let mut got = vec![u128::MAX; requests.len()];
            let record = |index: usize, count| {
                got[index] = count;
                ControlFlow::Continue(())
            };
            perft.count_each(&requests, record).unwrap();
            assert_eq!(got, expected, "{buckets} buckets on {cpu}");
        }
    }
}

#[test]
fn entries_keep_counts_of_any_size() {
    let table = CountTable::with_buckets(64).unwrap();
    let entries = table.with_room_for(1e9);
    let board = Board::new(&Position::start());
    for (depth, count) in (2..).zip([0, (1 << 55) - 1, 1 << 55, (1 << 64) + 5, u128::MAX]) {
        let key = Key::new(&board, depth, &Salts::USUAL);
        assert_eq!(entries.get_wide(key), None);
        entries.put_wide(key, depth, count);
        assert_eq!(entries.get_wide(key), Some(count));
    }
}

#[test]
fn entries_keep_statistics_of_any_size() {
    let table = CountTable::with_buckets(1 << 12).unwrap();
    let entries = table.with_room_for(1e9);
    let board = Board::new(&Position::start());
    let mut rng = fastrand::Rng::with_seed(1);
    for depth in 2..100 {
        let key = Key::new(&board, depth, &Salts::USUAL);
        let columns = [(); 9].map(|()| rng.u128(..).checked_shr(rng.u32(..160)).unwrap_or(0));
        let columns = if depth == 2 { [u128::MAX; 9] } else { columns };
        assert_eq!(entries.get_columns(key), None);
        entries.put_columns(key, depth, &columns);
        assert_eq!(entries.get_columns(key), Some(columns));
    }
}

#[test]
fn counts_and_statistics_can_share_a_table_of_any_size() {
    let plain = Perft::new(Options { hash_mb: Some(0), ..Options::default() }).unwrap();
    for buckets in [1, 61, 1 << 14] {
        let mut perft =
            Perft::new(Options { threads: 4, hash_mb: Some(0), ..Options::default() }).unwrap();
        perft.table = Some(CountTable::with_buckets(buckets).unwrap());
        for position in positions(6).filter(|position| position.occupied().count() < 9).take(12) {
            let expected = plain.stats(&position, 5).unwrap();
            for _ in 0..2 {
                assert_eq!(perft.count(&position, 5).unwrap(), expected.nodes, "{position}");
                assert_eq!(perft.stats(&position, 5).unwrap(), expected, "{position}");
            }
        }
    }
}

/// The bound on false matches takes the hash to be as good as random. Boards a few moves apart are
/// its hardest input, so any 28 bits of their keys should collide as often as random numbers do.
#[test]
fn keys_of_similar_boards_collide_like_random_numbers() {
    let mut boards = vec![Board::new(&Position::start())];
    for _ in 0..5 {
        let mut children = Vec::new();
        boards.iter().for_each(|board| make_all(Baseline, board, &mut children));
        boards = children.into_iter().collect::<HashSet<_>>().into_iter().collect();
    }
    let keys = boards.iter().map(|board| Key::new(board, 2, &Salts::USUAL));
    let keys: Vec<u128> =
        keys.map(|key| u128::from(key.place) << 64 | u128::from(key.check)).collect();
    let expected = (keys.len() as f64).powi(2) / 2.0 / f64::from(1 << 28);
    for shift in [0, 28, 50, 72, 100] {
        let mut windows: Vec<u32> =
            keys.iter().map(|key| (key >> shift) as u32 % (1 << 28)).collect();
        windows.sort_unstable();
        let collisions = windows.windows(2).filter(|pair| pair[0] == pair[1]).count() as f64;
        assert!(
            (collisions - expected).abs() < 5.0 * expected.sqrt(),
            "{collisions} for {expected} at bit {shift}"
        );
    }
}

#[test]
fn other_salts_do_not_meet_a_false_entry() {
    let start = Position::start();
    let mut perft = Perft::new(Options { hash_mb: Some(1), ..Options::default() }).unwrap();
    let entries = perft.table.as_ref().unwrap().with_room_for(1e9);
    entries.put_wide(Key::new(&Board::new(&start), 4, &Salts::USUAL), 4, 7);
    let count = |perft: &Perft| {
        let mut got = 0;
        let keep = |_, count: u128| {
            got = count;
            ControlFlow::Continue(())
        };
        perft.run(&[(start, 4)], 1e9, true, keep).unwrap();
        got
    };
    assert_eq!(count(&perft), 7);
    perft.salts = Salts::random(&mut fastrand::Rng::with_seed(0));
    assert_eq!(count(&perft), 197_281);
}
