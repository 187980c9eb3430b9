//! Zobrist keys.

use std::collections::{HashMap, HashSet};

use halfmove_chess::{Color, Piece, PieceKind, Position, Square};

use crate::{position, random_games};

/// Users store keys, so a change must not pass unnoticed.
#[test]
fn the_start_position_keeps_its_key() {
    assert_eq!(Position::start().key(), 0x6af3_353f_aae9_69bf);
}

#[test]
fn keys_are_equal_just_if_positions_repeat() {
    let mut seen = HashMap::new();
    for game in random_games(6, 100) {
        for position in game.positions() {
            let text = position.fen().without_counters().to_string();
            assert_eq!(*seen.entry(position.key()).or_insert(text.clone()), text);
        }
    }
    assert_eq!(seen.values().collect::<HashSet<_>>().len(), seen.len());
}

/// Numbers with a simple pattern would let a few pieces cancel one another.
#[test]
fn no_two_pieces_stand_in_for_two_others() {
    let kings = position("k7/8/8/8/8/8/8/7K w - -");
    let mut numbers = Vec::new();
    for (square, color) in Square::all().flat_map(|square| Color::ALL.map(|side| (square, side))) {
        for kind in PieceKind::ALL {
            let mut setup = kings.to_setup();
            setup.set(square, Some(Piece::new(color, kind)));
            numbers.extend(
                setup.validate().ok().map(|with| with.key()).filter(|&key| key != kings.key()),
            );
        }
    }
    let pairs =
        numbers.iter().enumerate().flat_map(|(i, a)| numbers[..i].iter().map(move |b| a ^ b));
    assert!(numbers.len() > 500);
    assert_eq!(pairs.collect::<HashSet<_>>().len(), numbers.len() * (numbers.len() - 1) / 2);
}

#[test]
fn the_likely_key_is_right_when_no_special_rule_applies() {
    let mut compared = 0;
    for game in random_games(7, 20) {
        for (pair, &mv) in game.positions().windows(2).zip(game.moves()) {
            let is_plain = pair.iter().all(|position| position.en_passant().is_none())
                && pair[0].castling_rooks() == pair[1].castling_rooks()
                && mv.promotion().is_none();
            if is_plain {
                assert_eq!(pair[0].likely_key_after(mv), pair[1].key(), "{}", pair[0]);
                compared += 1;
            }
        }
    }
    assert!(compared > 500);
}
