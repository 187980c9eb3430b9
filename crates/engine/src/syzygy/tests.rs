//! Real tables may not be kept in this repository, so these tests make small ones. The values of
//! real ones are compared with python-chess's by `.ci/checks/syzygy.sh`.

use std::collections::HashSet;

use tempfile::TempDir;

use super::probe::Verdict;
use super::*;
use crate::testing::{engine, game};
use crate::{Limits, Score};

const WHITE_TO_MOVE: &str = "8/8/8/4k3/8/8/8/KQ6 w - - 0 1";

/// KQvK, won for White everywhere: White's part is compressed and Black's is a constant.
fn queen_table() -> Vec<u8> {
    let mut bytes = Kind::Wdl.magic().to_vec();
    bytes.extend([1, 0x00, 0x66, 0x55, 0xee, 0]);
    // Blocks of 64 bytes, a signpost for 2^15 values, one block, and codes of one bit.
    bytes.extend([0, 6, 15, 0, 1, 0, 0, 0, 1, 1, 0, 0]);
    // Eight symbols: seven that are each a pair of the next, and the value 4.
    bytes.extend([8, 0]);
    bytes.extend((1..8).flat_map(|next| [next, next << 4, 0]));
    bytes.extend([4, 0xf0, 0xff]);
    bytes.extend([128, 0]);
    // The signpost to the middle of the block, and the block's length.
    bytes.extend([0, 0, 0, 0, 0x00, 0x40, 0xff, 0x7f]);
    bytes.resize(64 + 64 + 16, 0);
    bytes
}

fn folder_with(bytes: &[u8]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("KQvK.rtbw"), bytes).unwrap();
    folder
}

#[test]
fn stored_values_are_read_for_either_colour_and_captures_overrule_them() {
    let folder = folder_with(&queen_table());
    let tablebases = Tablebases::open(folder.path()).unwrap();
    let verdict = |fen: &str| tablebases.verdict(&fen.parse().unwrap());
    assert_eq!(verdict(WHITE_TO_MOVE), Some(Verdict::Win));
    assert_eq!(verdict("kq6/8/8/8/4K3/8/8/8 b - - 0 1"), Some(Verdict::Win));
    assert_eq!(verdict("8/8/8/4k3/8/8/8/KQ6 b - - 0 1"), Some(Verdict::Loss));
    assert_eq!(verdict("8/8/8/4k3/4Q3/8/8/K7 b - - 0 1"), Some(Verdict::Draw));
    assert_eq!(verdict("8/8/8/4k3/8/8/8/KR6 w - - 0 1"), None);
}

#[test]
fn the_search_sees_a_capture_into_a_won_table() {
    let (folder, mut engine) = (folder_with(&queen_table()), engine());
    engine.set_tablebases(Some(Tablebases::open(folder.path()).unwrap()));
    let report = engine.search(&game("1r6/8/8/4k3/8/8/8/KQ6 w - - 0 1", ""), &Limits::depth(4));
    assert_eq!(report.best().score, Score::Centipawns(19_999));
    assert!(report.tablebase_hits > 0);
}

#[test]
fn a_win_is_not_reported_when_the_fifty_move_rule_ends_the_game() {
    let (folder, mut engine) = (folder_with(&queen_table()), engine());
    engine.set_tablebases(Some(Tablebases::open(folder.path()).unwrap()));
    let report = engine.search(&game("8/8/8/4k3/8/8/8/KQ6 w - - 99 80", ""), &Limits::depth(4));
    assert_eq!(report.best().score, Score::Centipawns(0));
}

#[test]
fn no_changed_byte_crashes_a_probe_and_each_failure_is_reported_once() {
    let (mut rng, folder) = (fastrand::Rng::with_seed(1), folder_with(&[]));
    let mut failures = 0;
    for index in (4..70).cycle().take(1500) {
        let mut bytes = queen_table();
        bytes[index] = if rng.bool() { rng.u8(..) } else { bytes[index] ^ 1 << rng.u8(..8) };
        fs::write(folder.path().join("KQvK.rtbw"), bytes).unwrap();
        let tablebases = Tablebases::open(folder.path()).unwrap();
        let failed = tablebases.verdict(&WHITE_TO_MOVE.parse().unwrap()).is_none();
        assert_eq!(
            (tablebases.take_faults().len(), tablebases.take_faults().len()),
            (failed.into(), 0)
        );
        failures += usize::from(failed);
    }
    assert!(failures > 100);
}

#[test]
fn a_table_that_could_not_be_opened_is_tried_again() {
    let folder = folder_with(&queen_table());
    let tablebases = Tablebases::open(folder.path()).unwrap();
    let probe =
        || (tablebases.verdict(&WHITE_TO_MOVE.parse().unwrap()), tablebases.take_faults().len());
    let [here, away] = ["KQvK.rtbw", "away"].map(|name| folder.path().join(name));
    fs::rename(&here, &away).unwrap();
    assert_eq!([probe(), probe()], [(None, 1), (None, 0)]);
    fs::rename(&away, &here).unwrap();
    assert_eq!(probe(), (Some(Verdict::Win), 0));
}

#[cfg(target_os = "linux")]
#[test]
fn a_table_in_use_holds_no_descriptor_and_outlasts_its_name() {
    let folder = folder_with(&queen_table());
    let tablebases = Tablebases::open(folder.path()).unwrap();
    let probe = || tablebases.verdict(&WHITE_TO_MOVE.parse().unwrap());
    assert_eq!(probe(), Some(Verdict::Win));
    let descriptors = fs::read_dir("/proc/self/fd").unwrap().flatten();
    let mut open_files = descriptors.filter_map(|entry| entry.path().read_link().ok());
    assert!(!open_files.any(|file| file.starts_with(&folder)));
    drop(folder);
    assert_eq!(probe(), Some(Verdict::Win));
}

#[test]
fn missing_and_cut_off_files_are_named() {
    let error = |folder: &Path| Tablebases::open(folder).unwrap_err().to_string();
    let folder = folder_with(&queen_table()[..100]);
    assert!(error(folder.path()).contains("KQvK.rtbw: the file is damaged"));
    assert!(error(&folder.path().join("absent")).starts_with("cannot use"));
    assert!(error(tempfile::tempdir().unwrap().path()).starts_with("found no Syzygy tables"));
}

#[test]
fn leading_men_are_numbered_without_gaps() {
    let (mut triples, mut pairs) = (HashSet::new(), HashSet::new());
    for number in 0..64 * 64 * 64_u64 {
        let [a, b, c] = [number / 4096, number / 64 % 64, number % 64];
        let faced = |leading| {
            let mut squares = [a, b, c];
            numbering::face_queenside(&mut squares);
            numbering::face_triangle(&mut squares, leading);
            squares
        };
        if a != b && a != c && b != c {
            let [a, b, c] = faced(3);
            triples.insert(numbering::triple(a, b, c));
        }
        if (a / 8).abs_diff(b / 8) > 1 || (a % 8).abs_diff(b % 8) > 1 {
            let [a, b, _] = faced(2);
            pairs.insert(numbering::king_pair(a, b));
        }
    }
    assert!(triples == (0..numbering::TRIPLES).collect());
    assert!(pairs == (0..numbering::KING_PAIRS).collect());
}
