use halfmove_accel::{Cpu, Kernel};
use halfmove_chess::{Bitboard, Color, Game, Piece, Setup, Square};
use halfmove_network::{KingBuckets, Layer, MAX_WIDTH, Shape, vectors};

use super::*;
use crate::testing::random_games;
use crate::value::MAX_PLY;

/// Without king buckets, with broad ones, and with ones that nearly every step of the king leaves. The
/// second has a threat layer, and the last a scale layer too.
fn shapes(width: usize) -> [Shape; 3] {
    let shape = |buckets| Shape::new(width, buckets).unwrap();
    [
        shape(KingBuckets::ONE),
        shape("0011/2222".parse().unwrap()).with_threats(true),
        shape(vectors::king_buckets()).with_scale(true),
    ]
}

/// Wanders up and down a tree as a search does, asking for a value only now and then.
struct Wander<'a>(&'a Network, Position, u64);

impl Kernel for Wander<'_> {
    type Output = ();

    fn run<S: Simd>(self, simd: S) {
        let Wander(network, root, seed) = self;
        let mut rng = fastrand::Rng::with_seed(seed);
        let (mut evaluator, mut path) = (Evaluator::new(network, &root), vec![root]);
        for _ in 0..300 {
            let position = *path.last().unwrap();
            if rng.u8(..3) == 0 {
                let expected = network.nnue().forward(&position);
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
    let rare_moves = "r3k2r/pP1p2P1/8/2P1P3/2p1p3/8/Pp1P2p1/R3K2R w KQkq - 0 1".parse().unwrap();
    for network in shapes(96).map(vectors::network).map(Network::from) {
        let roots = random_games(1, 15, 12).into_iter().map(|game| *game.position());
        for (seed, root) in roots.chain([rare_moves; 10]).chain(vectors::positions()).enumerate() {
            for cpu in Cpu::available() {
                cpu.run(Wander(&network, root, seed as u64));
            }
        }
    }
}

#[test]
fn the_largest_weights_on_a_full_board_do_not_overflow() {
    let full = "kbQQQQQQ/bbQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQK w - - 0 1";
    let (full, shape) = (full.parse().unwrap(), Shape::plain(MAX_WIDTH).unwrap().with_scale(true));
    for (hidden_sign, sign) in [(1, 1), (1, -1), (-1, 1)] {
        let weight = |(row, _)| match shape.layer(row) {
            layer @ (Layer::Hidden | Layer::Threats | Layer::Scale) => hidden_sign * layer.limit(),
            layer => sign * layer.limit(),
        };
        let weights: Vec<i16> = shape.places().map(weight).collect();
        let network = Network::from(Nnue::from_weights(shape, &weights).unwrap());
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
    let network = Network::from(vectors::network(shapes(32)[2]));
    let value = |position: &Position| Evaluator::evaluate_once(&network, position);
    for position in random_games(2, 30, 300).iter().flat_map(Game::positions) {
        assert_eq!(value(position), value(&image(position, Square::flip_rank, |color| !color)));
        assert_eq!(value(position), value(&image(position, Square::flip_file, |color| color)));
    }
}

#[test]
fn rook_pawns_do_not_win_against_a_king_in_the_wrong_corner() {
    let lead = |fen: &str| {
        let position = fen.parse().unwrap();
        let lead = endgame::adjust(&position, 320);
        let black = image(&position, |square| square.flip_rank().flip_file(), |color| !color);
        assert_eq!(endgame::adjust(&black, 320), lead, "{fen}");
        lead
    };
    for drawn in ["7k/8/7P/6K1/8/3B4/8/8", "8/1k6/8/P1K5/P7/8/8/8", "6k1/8/1n5P/6K1/8/3B4/8/8"] {
        assert_eq!(lead(&format!("{drawn} w - - 0 1")), 20, "{drawn}");
    }
    for open in [
        "7k/8/7P/6K1/8/4B3/8/8",
        "5k2/8/7P/6K1/8/3B4/8/8",
        "7k/8/7P/6K1/8/3N4/8/8",
        "7k/8/7P/6K1/8/3B4/P7/8",
        "7k/6p1/8/6KP/8/3B4/8/8",
    ] {
        assert_eq!(lead(&format!("{open} w - - 0 1")), 320, "{open}");
    }
}

#[test]
fn the_built_in_network_is_its_file_and_other_files_are_refused_by_cause() {
    let bytes = Network::built_in().to_bytes();
    assert_eq!(bytes, include_bytes!("built-in.nn"));
    let error = Network::from_bytes(&bytes[..1000]).unwrap_err();
    assert!(matches!(error, NetworkError::Length { found: 1000, .. }));
    assert!(error.to_string().contains("cut short"));
    assert!(matches!(Network::from_bytes(b""), Err(NetworkError::Foreign)));
    assert!(matches!(Network::open("."), Err(NetworkError::NotAFile)));
}
