use halfmove_chess::{CastlingMode, Square};

use super::*;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const CASTLES: &str = "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1";
const PAWN_OR_BISHOP: &str = "4k3/8/8/8/8/2n5/1P1B4/4K3 w - - 0 1";
const PROMOTES: &str = "r3k3/1P6/8/8/8/8/8/4K3 w - - 0 1";
const PASSED: &str = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2";

fn read(fen: &str, text: &str) -> Result<String, String> {
    let mv = read_move(&fen.parse().unwrap(), text).map_err(|wrong| wrong.to_string())?;
    Ok(mv.to_uci(CastlingMode::Standard).to_string())
}

#[test]
fn spelling_is_forgiven() {
    let cases: [(&str, &str, &[&str]); 10] = [
        (
            START,
            "g1f3",
            &["Nf3", "nf3", "NF3", "G1F3", "Ng1-f3", "g1 f3", "1. Nf3!?", "♘f3", "♞f3"],
        ),
        (START, "b2b4", &["b4", "B4", "Pb4", "pawn to b4", "b2-b4", "B2B4", "1...b4"]),
        (CASTLES, "e1g1", &["O-O", "0-0", "oo", "e1g1", "e1h1", "Kg1", "castle short", "O–O+"]),
        (CASTLES, "e1c1", &["O-O-O", "000", "e1c1", "e1a1", "castles queenside", "long castle"]),
        (PAWN_OR_BISHOP, "b2c3", &["bxc3", "bc3", "bc", "bxc", "xc3", "pawn takes c3", "b2:c3"]),
        (PAWN_OR_BISHOP, "d2c3", &["Bxc3", "Bc3", "bishop takes c3", "bd2c3"]),
        (PAWN_OR_BISHOP, "d2f4", &["bf4"]),
        (PROMOTES, "b7b8b", &["b8=B", "b8b", "b7b8B", "b8(B)", "b8 bishop"]),
        (PROMOTES, "b7a8q", &["bxa8=Q+", "ba8q", "BXA8/Q"]),
        (PASSED, "e5d6", &["exd6", "exd6 e.p.", "ed", "e5d6"]),
    ];
    for (fen, uci, spellings) in cases {
        for text in spellings {
            assert_eq!(read(fen, text).as_deref(), Ok(uci), "{text}");
        }
    }
}

#[test]
fn in_chess960_a_leap_to_the_kings_new_square_castles_and_a_step_does_not() {
    let position: Position = "r2k3r/pppppppp/8/8/8/8/PPPPPPPP/R2K3R w HAha - 0 1".parse().unwrap();
    let san = |text| position.san(read_move(&position, text).unwrap()).to_string();
    assert_eq!(["d1g1", "Kg1", "d1c1", "d1a1"].map(san), ["O-O", "O-O", "Kc1", "O-O-O"]);
}

#[test]
fn pasted_moves_are_read() {
    for text in ["N\u{200b}f3", "Ng1\u{2011}f3", "1…\u{a0}Nf3 $1", "Nf3$14", "Nf3 ±", "N f3"] {
        assert_eq!(read(START, text).as_deref(), Ok("g1f3"), "{text}");
    }
    assert_eq!(read(CASTLES, "O\u{2212}O").as_deref(), Ok("e1g1"));
    assert_eq!(read(PASSED, "e×d6ep").as_deref(), Ok("e5d6"));
}

#[test]
fn a_foreign_piece_letter_moves_no_pawn() {
    let fen = "4k3/8/8/8/3p4/2P2N2/8/4K3 w - - 0 1";
    assert_eq!(read(fen, "Cxd4").unwrap_err(), "Cxd4 is ambiguous: it could be Nxd4 or cxd4");
    for text in ["cxd4", "CXD4", "C3d4"] {
        let other_knight = fen.replace("2P2N2", "2P5");
        assert_eq!(read(&other_knight, text).as_deref(), Ok("c3d4"), "{text}");
    }
    assert_eq!(read(fen, "CXD4").as_deref(), Ok("c3d4"));
}

#[test]
fn a_wrong_move_says_why() {
    let cases = [
        (START, "e5", "the pawn on e2 cannot reach e5: a pawn goes one square forward"),
        (START, "Nd4", "none of your knights can reach d4"),
        (START, "Nd2", "the pawn on d2 is your own"),
        (START, "Qh5", "the queen on d1 is blocked by the pawn on e2"),
        (START, "exd3", "the pawn on e2 has nothing to capture on d3"),
        (START, "e7e5", "the pawn on e7 is black's"),
        (START, "e4e5", "you have no piece on e4"),
        (START, "e4=Q", "only a pawn on the last rank promotes"),
        (START, "O-O", "the bishop on f1 is in the way"),
        (START, "hello", "\"hello\" is not a move"),
        (START, "\u{435}4", "with the Cyrillic U+0435"),
        (CASTLES, "Qd4", "you have no queen"),
        (CASTLES, "castle", "it could be O-O or O-O-O"),
        (PROMOTES, "b8", "it could be b8=B or b8=N or b8=Q+ or b8=R+"),
        (PROMOTES, "b8=K", "to a queen, rook, bishop or knight"),
        (PROMOTES, "O-O", "once the king or that rook has left its square"),
        ("4r1k1/8/8/8/4N3/8/8/4K3 w - -", "Nc3", "the knight on e4 is pinned to your king"),
        ("4r1k1/8/8/8/8/8/P7/4K2R w K -", "a3", "still be in check from the rook on e8"),
        ("4r1k1/8/8/8/8/8/P7/4K2R w K -", "O-O", "out of check"),
        ("5rk1/8/8/8/8/8/8/4K2R w K -", "e1g1", "would cross f1, which the rook on f8 attacks"),
        ("5rk1/8/8/8/8/8/8/4K2R w K -", "Kf2", "attacked on f2 by the rook on f8"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - -", "exd6", "en passant must follow the double step"),
        ("4k3/8/8/K2pP2r/8/8/8/8 w - d6", "exd6", "pinned to your king by the rook on h5"),
        ("4k3/8/8/8/8/8/8/1N2KN2 w - -", "Nd2", "it could be Nbd2 or Nfd2"),
        ("1r2k3/8/8/8/8/2p5/1P1B4/1K6 w - -", "bxc3", "the pawn on b2 is pinned"),
    ];
    for (fen, text, reason) in cases {
        let message = read(fen, text).unwrap_err();
        assert!(message.contains(reason), "{text}: {message}");
    }
}

#[test]
fn random_games_read_back_and_every_refusal_has_a_cause() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..40 {
        let number = if round % 2 == 0 { 518 } else { rng.u32(..960) };
        let mut position = Position::chess960(number).unwrap();
        for _ in 0..120 {
            let legal = position.legal_moves();
            for &mv in legal.iter() {
                let uci = |mode| mv.to_uci(mode).to_string();
                let san = position.san(mv).to_string();
                for text in [san, uci(CastlingMode::Standard), uci(CastlingMode::Chess960)] {
                    assert_eq!(read_move(&position, &text), Ok(mv), "{text} in {position}");
                }
            }
            let from = rng.choice(position.by_color(position.turn())).unwrap();
            for text in Square::all().map(|to| format!("{from}{to}")) {
                if let Err(WrongMove::Illegal { reason, .. }) = read_move(&position, &text) {
                    assert!(position.parse_uci(&text).is_err(), "{text} in {position}");
                    assert!(!reason.contains("promotes"), "{text} in {position}");
                }
            }
            let Some(&mv) = rng.choice(legal.iter()) else { break };
            position = position.play(mv);
        }
    }
}
