use halfmove_accel::{Cpu, Kernel};
use halfmove_chess::{Bitboard, Color, Game, Piece, Setup, Square};

use super::inputs::{self, BALANCE_TERMS, INPUTS, STAGES, View};
use super::network::{MAX_INPUT_WEIGHT, MAX_WIDTH};
use super::*;
use crate::testing::random_games;
use crate::value::MAX_PLY;

fn network_of(width: usize, mut weight: impl FnMut(usize) -> i16) -> Network {
    let weights: Vec<i16> = (0..Network::weight_count(width).unwrap()).map(&mut weight).collect();
    Network::from_weights(width, &weights).unwrap()
}

fn random_network(width: usize) -> Network {
    let mut rng = fastrand::Rng::with_seed(1);
    network_of(width, |_| rng.i16(-50..=50))
}

/// The network's definition, neuron by neuron in wide integers.
fn plain_output(width: usize, weights: &[i16], position: &Position) -> i32 {
    let weight = |row: usize, at: usize| i64::from(weights[row * width + at]);
    let stage = inputs::stage(position.occupied().count());
    let mut sum = 0;
    for (side, color) in [position.turn(), !position.turn()].into_iter().enumerate() {
        let view = View::new(color, position.king(color));
        let input = |square| view.input(position.piece_at(square).unwrap(), square);
        let rows: Vec<usize> = position.occupied().into_iter().map(input).chain([INPUTS]).collect();
        for at in 0..width {
            let neuron: i64 = rows.iter().map(|&row| weight(row, at)).sum();
            sum += neuron.clamp(0, 255).pow(2) * weight(INPUTS + 1 + 2 * stage + side, at);
        }
    }
    let term = |(at, count): (usize, i32)| {
        i64::from(count) * weight(INPUTS + 1 + 2 * STAGES, stage * BALANCE_TERMS + at)
    };
    let balance: i64 = inputs::balance(position).into_iter().enumerate().map(term).sum();
    (sum * 3 / (255 * 255) + balance).try_into().unwrap()
}

/// Wanders up and down a tree as a search does, asking for a value only now and then.
struct Wander<'a>(&'a Network, Position, u64);

impl Kernel for Wander<'_> {
    type Output = ();

    fn run<S: Simd>(self, simd: S) {
        let Wander(network, root, seed) = self;
        let (mut rng, weights) =
            (fastrand::Rng::with_seed(seed), Vec::from_iter(network.weights()));
        let (mut evaluator, mut path) = (Evaluator::new(network, &root), vec![root]);
        for _ in 0..300 {
            let position = *path.last().unwrap();
            if rng.u8(..3) == 0 {
                let expected = plain_output(network.width(), &weights, &position);
                assert_eq!(evaluator.output(simd, &position), expected, "{position} from {root}");
            }
            let moves = position.legal_moves();
            let rare = moves.iter().find(|mv| mv.is_en_passant() || mv.castling_side().is_some());
            let mv = rare.or(rng.choice(&moves)).copied().filter(|_| rng.u8(..10) > 0);
            match mv.map_or(position.pass(), |mv| Some(position.play(mv))) {
                Some(next) if path.len() <= MAX_PLY && rng.u8(..4) > 0 => {
                    evaluator.push(&position, mv);
                    path.push(next);
                }
                _ if path.len() > 1 => {
                    evaluator.pop();
                    path.pop();
                }
                _ => {}
            }
        }
    }
}

#[test]
fn lazy_updates_match_the_plain_definition_on_every_path() {
    let network = random_network(96);
    let rare_moves = "r3k2r/pP1p2P1/8/2P1P3/2p1p3/8/Pp1P2p1/R3K2R w KQkq - 0 1".parse().unwrap();
    let roots = random_games(1, 30, 12).into_iter().map(|game| *game.position());
    for (seed, root) in roots.chain([rare_moves; 20]).enumerate() {
        for cpu in Cpu::available() {
            cpu.run(Wander(&network, root, seed as u64));
        }
    }
}

#[test]
fn the_largest_weights_on_a_full_board_do_not_overflow() {
    let full = "kbQQQQQQ/bbQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQK w - - 0 1";
    let full = full.parse().unwrap();
    let (hidden, output) = ((INPUTS + 1) * MAX_WIDTH, (INPUTS + 1 + 2 * STAGES) * MAX_WIDTH);
    for (hidden_sign, sign) in [(1, 1), (1, -1), (-1, 1)] {
        let network = network_of(MAX_WIDTH, |at| match at {
            _ if at < hidden => hidden_sign * MAX_INPUT_WEIGHT,
            _ if at < output => sign * 128,
            _ => sign * i16::MAX,
        });
        Cpu::available().into_iter().for_each(|cpu| cpu.run(Wander(&network, full, 1)));
        assert_eq!(Evaluator::evaluate_once(&network, &full), i32::from(sign) * MAX_EVAL);
    }
}

/// The position with each piece moved and perhaps given to the other side, and no castling.
fn image(
    position: &Position,
    move_to: fn(Square) -> Square,
    owner: fn(Color) -> Color,
) -> Position {
    let mut setup = Setup::empty();
    for square in Square::all() {
        let piece = position.piece_at(square);
        setup.set(
            move_to(square),
            piece.map(|piece| Piece::new(owner(piece.color()), piece.kind())),
        );
    }
    (setup.turn, setup.castling_rooks) = (owner(position.turn()), Bitboard::EMPTY);
    setup.validate().unwrap()
}

#[test]
fn both_colors_and_both_wings_are_judged_alike() {
    let network = random_network(32);
    let value = |position: &Position| Evaluator::evaluate_once(&network, position);
    for position in random_games(2, 30, 300).iter().flat_map(Game::positions) {
        assert_eq!(value(position), value(&image(position, Square::flip_rank, |color| !color)));
        assert_eq!(value(position), value(&image(position, Square::flip_file, |color| color)));
    }
}

#[test]
fn a_network_survives_its_file_and_each_damage_is_named() {
    let bytes = Network::built_in().to_bytes();
    assert_eq!(bytes, include_bytes!("built-in.nn"));
    let error = |bytes: &[u8]| Network::from_bytes(bytes).unwrap_err().to_string();
    let changed = |at: usize| {
        let mut bytes = bytes.clone();
        bytes[at] ^= 3;
        error(&bytes)
    };
    assert!(changed(0).contains("no halfmove network") && error(b"").contains("no halfmove"));
    assert!(changed(12).contains("format version 2"));
    assert!(changed(14).contains("multiple of 32"));
    assert!(changed(16).contains("checksum") && changed(bytes.len() - 1).contains("checksum"));
    assert!(error(&bytes[..1000]).contains("cut short"));
    assert!(error(&bytes.repeat(2)).contains("too long"));
    assert!(matches!(Network::open("."), Err(NetworkError::NotAFile)));
}

#[test]
fn weights_that_could_overflow_are_refused() {
    for (at, weight) in [(0, MAX_INPUT_WEIGHT + 1), (0, i16::MIN), ((INPUTS + 1) * 32, -129)] {
        let mut weights = vec![0; Network::weight_count(32).unwrap()];
        weights[at] = weight;
        let error = Network::from_weights(32, &weights).unwrap_err();
        assert!(error.to_string().contains(&format!("weight of {weight}")));
    }
}

#[test]
fn format_1_still_opens() {
    // One neuron, fully lit by its bias, has a weight in the emptiest stage; so has a spare rook.
    let mut weights = [0i16; 785 * 32 + 48];
    (weights[768 * 32], weights[769 * 32], weights[785 * 32 + 3]) = (255, 7, 500);
    let body = weights.map(i16::to_le_bytes).concat();
    let header = b"halfmove net\x01\x00\x20\x00".as_slice();
    let network =
        Network::from_bytes(&[header, &crc32fast::hash(&body).to_le_bytes(), &body].concat());
    let position = "4k3/8/8/8/8/8/8/4K2R w K - 0 1".parse().unwrap();
    assert_eq!(training::output(&network.unwrap(), &position), 3 * 7 + 500);
}
