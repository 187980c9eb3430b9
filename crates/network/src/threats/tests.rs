use halfmove_chess::{PieceKind, Square};

use super::*;

/// The numbers of the mover's features in a group.
fn numbers(fen: &str, group: Group) -> Vec<usize> {
    let (range, mut found) = (group.first()..group.first() + Group::SIZES[group as usize], vec![]);
    threats(&fen.parse().unwrap(), |feature| {
        found.extend(range.contains(&feature).then(|| feature - range.start));
    });
    found
}

/// Digits with their bases, the most significant first.
fn number(digits: &[(usize, usize)]) -> usize {
    digits.iter().fold(0, |number, (digit, base)| number * base + digit)
}

fn random_positions() -> impl Iterator<Item = Position> {
    let (mut rng, mut position) = (fastrand::Rng::with_seed(1), Position::start());
    let next = move || {
        let mv = rng.choice(position.legal_moves().to_vec()).filter(|_| rng.u8(..) > 0);
        position = mv.map_or(Position::start(), |mv| position.play(mv));
        position
    };
    std::iter::repeat_with(next).take(5000)
}

#[test]
fn control_agrees_with_each_squares_attackers() {
    for (position, color) in random_positions().step_by(9).zip(Color::ALL.into_iter().cycle()) {
        let control = Control::of(&position, color);
        for square in Square::all() {
            let men = position.attackers(square, position.occupied()) & position.by_color(color);
            let kinds = PieceKind::ALL.map(|kind| (men & position.by_kind(kind)).any());
            let least = kinds.iter().position(|&attacks| attacks);
            let cheapness = least.map_or(0, |kind| [3, 2, 2, 1, 0, 0][kind]);
            assert_eq!(
                (control.once.contains(square), control.twice.contains(square)),
                (men.any(), men.several())
            );
            assert_eq!(PieceKind::ALL.map(|kind| control.by(kind).contains(square)), kinds);
            assert_eq!(control.cheapness(square), cheapness, "{square} in {position}");
        }
    }
}

#[test]
fn a_trapped_bishop_is_a_victim_with_no_flight() {
    let fen = "6k1/8/8/8/8/1P6/bKP5/8 w - - 0 1";
    assert_eq!(numbers(fen, Group::Victim), [number(&[(2, 5), (0, 4), (0, 5), (0, 2), (0, 2)])]);
    assert_eq!(numbers(fen, Group::Flight), [number(&[(1, 4), (0, 4), (0, 2)])]);
    assert_eq!(numbers(fen, Group::Hanging), [number(&[(1, 3), (0, 3), (0, 3)])]);
}

#[test]
fn a_mate_on_the_back_rank_and_a_royal_fork_are_best_checks() {
    let mate = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
    assert_eq!(numbers(mate, Group::Checks), [number(&[(0b0010, 16), (2, 4), (0, 2)])]);
    assert_eq!(numbers(mate, Group::BestCheck), [0b00111]);
    assert_eq!(numbers(mate, Group::BackRank), [number(&[(1, 2), (1, 3), (0, 3), (1, 2)])]);
    let fork = "r3k3/8/8/3N4/8/8/8/4K3 w - - 0 1";
    assert_eq!(numbers(fork, Group::BestCheck), [0b01000]);
    assert_eq!(numbers(fork, Group::Fork), [number(&[(1, 2), (0, 2), (0, 9)])]);
    assert_eq!(numbers("3r2k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", Group::BestCheck), []);
}

#[test]
fn pins_discoveries_and_aims_at_a_queen_are_told_apart() {
    let pin = "4k3/8/4n3/8/3P4/8/8/4RK2 w - - 0 1";
    assert_eq!(numbers(pin, Group::XRay), [number(&[(1, 6), (0, 2), (1, 3)])]);
    assert_eq!(numbers(pin, Group::Pin), [number(&[(1, 5), (0b1000, 16)])]);
    let discovery = "4k3/8/4N3/8/8/8/8/4RK2 w - - 0 1";
    assert_eq!(numbers(discovery, Group::XRay), [number(&[(1, 6), (1, 2), (1, 3)])]);
    assert_eq!(numbers(discovery, Group::Pin), []);
    assert_eq!(numbers("k3q3/8/4P3/8/8/8/8/4R2K w - - 0 1", Group::QueenChase), [0b0001]);
}

#[test]
fn only_a_pawn_that_no_pawn_can_stop_is_a_passer() {
    let fen = "7k/1P4p1/8/7P/8/8/8/1R2K3 w - - 0 1";
    assert_eq!(numbers(fen, Group::Passer), [number(&[(5, 6), (0b00001, 32)])]);
}

#[test]
fn even_crowded_boards_keep_within_the_limits() {
    let crowded = [
        "kbQQQQQQ/bbQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQK w - - 0 1",
        "kbnnnnnn/bbbNNNNN/qqqqqqqq/RRRRRRRR/qqqqqqqq/RRRRRRRR/nnnnnnBB/NNNNNNBK w - - 0 1",
    ];
    for position in random_positions().chain(crowded.map(|fen| fen.parse().unwrap())) {
        let mut features = vec![];
        threats(&position, |feature| features.push(feature));
        assert!((12..=MOST_THREATS).contains(&features.len()), "{position}");
        assert!(features.iter().all(|&feature| feature < THREAT_FEATURES), "{position}");
    }
}

/// Stored networks have a row for each number, so other features need a new version of the format.
#[test]
fn the_features_of_format_3_keep_their_numbers() {
    let mut digest = crc32fast::Hasher::new();
    for position in crate::vectors::positions() {
        for next in position.legal_moves().iter().map(|&mv| position.play(mv)) {
            let mut features = vec![];
            threats(&next, |feature| features.push(feature as u16));
            features.sort_unstable();
            features.iter().for_each(|feature| digest.update(&feature.to_le_bytes()));
        }
    }
    assert_eq!((THREAT_FEATURES, digest.finalize()), (2176, 2126071259));
}
