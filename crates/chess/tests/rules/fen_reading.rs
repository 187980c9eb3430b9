//! What reading FEN accepts, repairs and refuses.

use halfmove_chess::CastlingMode::{self, Chess960, Standard};
use halfmove_chess::fen::Warning::{self, AssumedMode, DroppedCastlingRight, DroppedEnPassant};
use halfmove_chess::{Bitboard, Piece, Position, Square, fen};

use crate::{perft, position, random_games};

#[track_caller]
fn check(
    text: &str,
    mode: CastlingMode,
    clean: &str,
    warnings: &[Warning],
    counts: [u64; 3],
) -> Position {
    let reading = fen::read(text, Some(mode)).unwrap();
    assert_eq!(
        (reading.position.fen().to_string().as_str(), &*reading.warnings),
        (clean, warnings)
    );
    assert_eq!([1, 2, 3].map(|depth| perft(&reading.position, depth)), counts);
    reading.position
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    for mode in [None, Some(Standard), Some(Chess960)] {
        let message = fen::read(text, mode).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn a_right_without_a_rook_is_dropped() {
    let text = "r3k3/1p6/8/8/8/8/6P1/4K2R w KQkq - 0 1";
    check(
        text,
        Standard,
        "r3k3/1p6/8/8/8/8/6P1/4K2R w Kq - 0 1",
        &[DroppedCastlingRight('Q'), DroppedCastlingRight('k')],
        [17, 284, 4816],
    );
}

#[test]
fn in_standard_chess_a_moved_king_has_no_rights() {
    let text = "r4k1r/8/8/8/8/8/1P6/R3K2R b KQkq - 0 1";
    check(
        text,
        Standard,
        "r4k1r/8/8/8/8/8/1P6/R3K2R b KQ - 0 1",
        &[DroppedCastlingRight('k'), DroppedCastlingRight('q')],
        [24, 549, 12569],
    );
}

#[test]
fn in_chess960_the_same_rights_stand() {
    let text = "r4k1r/8/8/8/8/8/1P6/R3K2R b KQkq - 0 1";
    let read = check(text, Chess960, text, &[], [26, 599, 13933]);
    assert_eq!(read.fen().shredder().to_string(), "r4k1r/8/8/8/8/8/1P6/R3K2R b HAha - 0 1");
}

#[test]
fn a_wing_letter_names_the_outermost_rook() {
    let text = "6k1/p7/8/8/8/8/8/RR2K3 w Q - 0 1";
    let read = check(text, Chess960, text, &[], [20, 126, 3280]);
    assert_eq!(read.fen().shredder().to_string(), "6k1/p7/8/8/8/8/8/RR2K3 w A - 0 1");
}

#[test]
fn an_inner_rook_needs_its_file() {
    let text = "6k1/p7/8/8/8/8/8/RR2K3 w B - 0 1";
    let read = check(text, Chess960, text, &[], [21, 133, 3422]);
    assert_eq!(read.fen().shredder().to_string(), "6k1/p7/8/8/8/8/8/RR2K3 w B - 0 1");
}

#[test]
fn en_passant_without_a_victim_is_dropped() {
    let text = "6k1/8/8/1P6/8/8/8/6K1 w - c6 0 1";
    check(
        text,
        Standard,
        "6k1/8/8/1P6/8/8/8/6K1 w - - 0 1",
        &[DroppedEnPassant(Square::C6)],
        [6, 30, 200],
    );
}

#[test]
fn en_passant_without_a_capturer_is_accepted_silently() {
    let text = "rnbqkbnr/pppppppp/8/8/2P5/8/PP1PPPPP/RNBQKBNR b KQkq c3 0 1";
    check(
        text,
        Standard,
        "rnbqkbnr/pppppppp/8/8/2P5/8/PP1PPPPP/RNBQKBNR b KQkq - 0 1",
        &[],
        [20, 441, 9744],
    );
}

#[test]
fn a_pawn_on_a_back_rank_is_refused() {
    assert_refused("k7/8/8/8/8/8/8/2K3p1 w - - 0 1", "a pawn stands on g1");
    for square in Bitboard::BACK_RANKS {
        for pawn in [Piece::WhitePawn, Piece::BlackPawn] {
            let mut setup = position("8/8/8/k6K/8/8/8/8 w - - 0 1").to_setup();
            setup.set(square, Some(pawn));
            assert!(setup.validate().unwrap_err().to_string().contains(&square.to_string()));
        }
    }
}

#[test]
fn every_refusal_names_its_cause() {
    for (text, cause) in [
        ("2k5/8/8/8/8/8/2R5/6K1 w - - 0 1", "black is in check but it is white's move"),
        ("8/8/8/8/8/8/8/kK6 b - -", "white is in check"),
        ("8/8/8/8/8/8/8/K7 w - -", "black has 0 kings"),
        ("k7/8/8/8/8/8/8/K6K w KQ -", "white has 2 kings"),
        ("", "\" has 0"),
        ("k7/8/8/8/8/8/8/K7", "\" has 1"),
        ("k7/8/8/8/8/8/8/K7 w - - hmvc x;", "bad halfmove clock \"x\""),
        ("k7/8/8/8/8/8/8/K7 w - - hmvc 1; moves a1a2;", "\" has 8"),
        ("k7/8/8/8/8/8/8/\u{41a}7 w - -", "with the Cyrillic U+041A"),
        ("k7/8/8/8/8/8/8/K7 w - \u{435}6", "with the Cyrillic U+0435"),
        ("k7/8/8/8/8/8/8/K7 w - - 0 1 moves e2e4", "\" has 8"),
        ("k7/8/8/8/8/8/K7 w - -", "expected 8 ranks, found 7"),
        ("k7/8/8/8/8/8/8/K7/ w - -", "expected 8 ranks, found 9"),
        ("k7/8/8/7/8/8/8/K7 w - -", "rank 5 has 7 squares"),
        ("k7/8/8/8/8/8/8/K7R w - -", "rank 1 has 9 squares"),
        ("k7/8/8/9/8/8/8/K7 w - -", "'9' is neither a piece"),
        ("k7/8/8/08/8/8/8/K7 w - -", "'0' is neither a piece"),
        ("k7/8/8/♞7/8/8/8/K7 w - -", "'♞' is neither a piece"),
        ("k7/8/8/8/8/8/8/K7 white - -", "expected w or b"),
        ("k7/8/8/8/8/8/8/K7 w K- -", "bad castling rights \"K-\""),
        ("k7/8/8/8/8/8/8/K7 w KK -", "K appears twice"),
        ("k7/8/8/8/8/8/8/K7 w - e9", "bad en passant square \"e9\""),
        ("k7/8/8/8/8/8/8/K7 w - - -1 1", "bad halfmove clock \"-1\""),
        ("k7/8/8/8/8/8/8/K7 w - - 0 4294967296", "bad move number"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn harmless_sloppiness_passes_silently() {
    for text in [
        "r3k3/8/8/8/8/8/8/4K2R w Kq -",
        "r3k3/8/8/8/8/8/8/4K2R w Kq - 0",
        "r3k3/8/8/8/8/8/8/4K2R w qK - 0 0",
        " r3k3/44/8/8/8/8/8/4K2R\tw  Kq\u{a0}- 0 1\r\n",
        "r3k3/8/8/8/8/8/8/4K2R w Ha - 0 1",
        "r3k3/8/8/8/8/8/8/4K2R w Kq",
        "r3k3/8/8/8/8/8/8/4K2R_w_Kq_-_0_1",
        "r3k3/8/8/8/8/8/8/4K2R W Kq - 0 1 ;",
        "r3k3/8/8/8/8/8/8/4K2R w Kq -;",
        "“r3k3/8/8/8/\u{200b}8/8/8/4K2R w Kq – 0 1”",
    ] {
        let reading = fen::read(text, None).unwrap();
        assert_eq!(reading.position.to_string(), "r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1");
        assert_eq!(reading.warnings, []);
    }
}

#[test]
fn counters_may_be_written_as_in_epd() {
    for counters in ["hmvc 3; fmvn 9;", "fmvn 9; hmvc 3", "0 1 hmvc 3; fmvn 9;", "3 1; fmvn 9;"] {
        let read = position(&format!("k7/8/8/8/8/8/8/K7 w - - {counters}"));
        assert_eq!(read.to_string(), "k7/8/8/8/8/8/8/K7 w - - 3 9");
    }
}

#[test]
fn two_fields_grant_no_right_and_say_so_where_it_matters() {
    for (text, warnings) in [
        ("4k3/8/8/8/8/8/4P3/4K3 w", &[][..]),
        ("4k3/8/8/8/8/8/8/4K2R b", &[Warning::NoCastlingField]),
    ] {
        let reading = fen::read(text, None).unwrap();
        assert_eq!(reading.position.to_string(), format!("{text} - - 0 1"));
        assert_eq!(reading.warnings, warnings);
    }
}

#[test]
fn an_impossible_en_passant_square_is_repaired_but_not_parsed() {
    for (text, square) in [
        ("k7/8/8/3pP3/8/8/8/K7 w - d3", Square::D3),
        ("k7/8/8/3pP3/8/8/8/K7 b - d6", Square::D6),
        ("k7/8/8/3PP3/8/8/8/K7 w - d6", Square::D6),
        ("k7/8/3n4/3pP3/8/8/8/K7 w - d6", Square::D6),
        ("k7/3n4/8/3pP3/8/8/8/K7 w - d6", Square::D6),
    ] {
        let reading = fen::read(text, None).unwrap();
        assert_eq!(reading.position.en_passant(), None);
        assert_eq!(reading.warnings, [DroppedEnPassant(square)]);
        assert_eq!(
            text.parse::<Position>(),
            Err(fen::FenError::NeedsRepair(DroppedEnPassant(square)))
        );
    }
}

#[test]
fn with_no_mode_the_castling_field_decides() {
    let dropped = DroppedCastlingRight;
    for (back_ranks, field, mode, rights, warnings) in [
        (["r3k2r", "R3K2R"], "KQkq", Standard, "HAha", &[][..]),
        (["r3k2r", "R3K2R"], "HAha", Chess960, "HAha", &[]),
        (["r3k2r", "R3K2R"], "KH", Chess960, "H", &[dropped('H')]),
        (["r3k3", "R3K2R"], "Kk", Standard, "H", &[dropped('k')]),
        (["r4k1r", "R4K1R"], "KQkq", Chess960, "HAha", &[AssumedMode(Chess960)]),
        (["r3k2r", "1R2K2R"], "KQkq", Chess960, "HBha", &[AssumedMode(Chess960)]),
        (["r4k1r", "R3K2R"], "KQk", Standard, "HA", &[AssumedMode(Standard), dropped('k')]),
        (
            ["4k3", "5K1R"],
            "KQ",
            Standard,
            "-",
            &[AssumedMode(Standard), dropped('K'), dropped('Q')],
        ),
        (["4k3", "R6K"], "Q", Standard, "-", &[AssumedMode(Standard), dropped('Q')]),
    ] {
        let board = back_ranks.join("/pppppppp/8/8/8/8/PPPPPPPP/");
        let reading = fen::read(&format!("{board} w {field} -"), None).unwrap();
        assert_eq!((reading.mode, &*reading.warnings), (mode, warnings), "{board} {field}");
        assert_eq!(
            reading.position.fen().shredder().to_string(),
            format!("{board} w {rights} - 0 1")
        );
    }
}

#[test]
fn every_dialect_is_read_back() {
    for game in random_games(1, 20) {
        for &position in game.positions() {
            assert_eq!(position.to_string().parse(), Ok(position));
            let dialect = position.fen();
            for text in [dialect, dialect.shredder(), dialect.always_en_passant()] {
                let reading = fen::read(&text.to_string(), Some(Chess960)).unwrap();
                assert_eq!((reading.position, &*reading.warnings), (position, &[][..]));
            }
        }
    }
}

#[test]
fn counters_stop_at_their_limit() {
    let last = position("k7/8/8/8/8/8/8/K7 b - - 4294967295 4294967295");
    let after = last.play(last.legal_moves()[0]);
    assert_eq!([after.halfmove_clock(), after.fullmove_number()], [u32::MAX; 2]);
}
