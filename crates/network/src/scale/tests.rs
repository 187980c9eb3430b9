use super::*;

/// The position's features from `first` up to `end`, counted from `first`.
fn numbers(fen: &str, first: usize, end: usize) -> Vec<usize> {
    let mut found = vec![];
    scale_features(&fen.parse().unwrap(), |feature| {
        found.extend((first..end).contains(&feature).then(|| feature - first));
    });
    found
}

#[test]
fn bishops_are_opposite_only_if_each_side_has_one_and_the_shades_differ() {
    let are_opposite = |rank: &str| {
        let fen = format!("7k/8/8/{rank}/8/8/8/7K w - - 0 1");
        numbers(&fen, SIDES + BISHOPS, SIDES + ESCORT) == [3 * 9]
    };
    assert_eq!(["Bb6", "B1b5", "BB6", "BbB5"].map(are_opposite), [true, false, false, false]);
}

#[test]
fn the_pawns_are_counted_and_spanned() {
    let fen = "4k3/6p1/8/1p6/1P6/8/2P1P3/4K3 b - - 0 1";
    assert_eq!(numbers(fen, PAWNS, STRUCTURE), [2 * 9 + 3]);
    assert_eq!(numbers(fen, STRUCTURE, SIDES), [6 * 9 + 1]);
    assert_eq!(numbers("4k3/8/8/8/8/8/8/4K3 w - - 0 1", PAWNS, SIDES), [0, 9 * 9]);
}

#[test]
fn a_passer_knows_where_the_kings_are() {
    // The pawn is on its fifth rank. Its king is three steps from a6, and the other seven from a6 and a8.
    let expected = [ESCORT + 3 * 8 + 3, BLOCKADE + 3 * 8 + 7, RACE + 3 * 16 + 7];
    for fen in ["7k/8/8/P7/8/1K6/8/8 w - - 0 1", "8/8/6k1/8/7p/8/8/K7 b - - 0 1"] {
        let found = numbers(fen, SIDES, SIDES + PER_SIDE);
        assert_eq!(found[2..], expected, "{fen}");
    }
}

#[test]
fn even_a_crowd_of_passers_keeps_within_the_limits() {
    for (fen, count) in [
        ("K7/PPPPPPPP/8/8/8/8/pppppppp/7k w - - 0 1", MOST_SCALE_FEATURES - MOST_THREATS),
        ("K7/PPPPPPPP/PPPPPPPP/8/8/pppppppp/pppppppp/7k w - - 0 1", 7),
    ] {
        assert_eq!(numbers(fen, THREAT_FEATURES, SCALE_FEATURES).len(), count);
    }
}

/// Stored networks have a row for each number, so other features need a new version of the format.
#[test]
fn the_features_of_format_4_keep_their_numbers() {
    let mut digest = crc32fast::Hasher::new();
    for position in crate::vectors::positions() {
        for next in position.legal_moves().iter().map(|&mv| position.play(mv)) {
            let mut features = vec![];
            scale_features(&next, |feature| features.push(feature as u16));
            features.sort_unstable();
            features.iter().for_each(|feature| digest.update(&feature.to_le_bytes()));
        }
    }
    assert_eq!((SCALE_FEATURES, digest.finalize()), (2946, 1465875363));
}
