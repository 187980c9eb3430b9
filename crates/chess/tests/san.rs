//! SAN in both directions.

use halfmove_chess::{CastlingMode, Game, Move, MoveError, PieceKind, Position, San, Square};

/// The move in UCI notation, or the kind of error.
fn verdict(result: Result<Move, MoveError>) -> String {
    match result {
        Ok(mv) => mv.to_uci(CastlingMode::Standard).to_string(),
        Err(MoveError::Invalid { .. }) => "invalid".to_owned(),
        Err(MoveError::Illegal { .. }) => "illegal".to_owned(),
        Err(MoveError::Ambiguous { .. }) => "ambiguous".to_owned(),
        Err(other) => panic!("unexpected {other:?}"),
    }
}

#[track_caller]
fn check(fen: &str, written: &[(&str, &str)], read: &[(&str, &str)]) {
    let position: Position = fen.parse().unwrap();
    for (uci, san) in written {
        assert_eq!(position.san(position.parse_uci(uci).unwrap()).to_string(), *san);
    }
    for (text, expected) in read {
        assert_eq!(verdict(position.parse_san(text)), *expected, "{text}");
    }
}

#[test]
fn a_pinned_twin_needs_no_telling_apart() {
    check(
        "4r2k/8/8/8/4N3/8/8/1N2K3 w - - 0 1",
        &[("b1d2", "Nd2")],
        &[("Nd2", "b1d2"), ("Nbd2", "b1d2"), ("Ned2", "illegal")],
    );
}

#[test]
fn castling_is_never_a_king_move() {
    check(
        "5k2/8/8/8/8/8/8/4K2R w K - 0 1",
        &[("e1g1", "O-O+")],
        &[("O-O", "e1g1"), ("0-0+", "e1g1"), ("Kg1", "illegal"), ("Kh1", "illegal")],
    );
}

#[test]
fn rivals_are_told_apart_by_file_then_rank_then_both() {
    check(
        "8/7k/8/8/Q2Q4/8/8/Q3K3 w - - 0 1",
        &[("d4d1", "Qdd1"), ("a1d1", "Q1d1"), ("a4d1", "Qa4d1"), ("d4g7", "Qg7#")],
        &[("Qd1", "ambiguous"), ("Qad1", "ambiguous"), ("Qa4-d1!?", "a4d1"), ("♕1d1", "a1d1")],
    );
}

#[test]
fn pawns_promote_capture_and_take_en_passant() {
    check(
        "3r3k/4P3/8/2pP4/8/6N1/6P1/4K3 w - c6 0 1",
        &[("e7d8q", "exd8=Q+"), ("e7e8n", "e8=N"), ("d5c6", "dxc6")],
        &[
            ("ed8Q", "e7d8q"),
            ("e7e8r", "e7e8r"),
            ("e8", "ambiguous"),
            ("e8=K", "illegal"),
            ("d6=Q", "illegal"),
            ("c6", "illegal"),
            ("g4", "illegal"),
            ("xd6", "invalid"),
            ("", "invalid"),
        ],
    );
}

#[test]
fn any_notation_is_read_by_parse_move() {
    let position: Position = "4k3/8/8/8/3N4/8/8/4K2R w K - 0 1".parse().unwrap();
    for text in ["Ne6", "Nd4-e6", "d4e6", "d4-e6"] {
        assert_eq!(verdict(position.parse_move(text)), "d4e6");
    }
    for text in ["e1g1", "e1h1", "O-O"] {
        assert_eq!(verdict(position.parse_move(text)), "e1g1");
    }
    assert_eq!(verdict(position.parse_move("Bd4-e6")), "illegal");
    assert_eq!(verdict(position.parse_move("d4e9")), "invalid");
}

#[test]
fn typed_and_pasted_moves_are_read_by_parse_move() {
    let position: Position = "k7/2P5/8/3pP3/2n5/1P6/4B3/1N2K2R w K d6 0 1".parse().unwrap();
    let cases: [(&str, &[&str]); 10] = [
        (
            "b1c3",
            &[
                "nc3",
                "NC3",
                "B1C3",
                "1. Nc3",
                "1...Nc3 $14",
                "Nc3±",
                "Nc3+-",
                "N\u{200b}c3",
                "♘\u{fe0e}c3",
            ],
        ),
        ("e5d6", &["exd6ep", "exd6 e.p.", "exd6e.p.+", "e×d6", "EXD6", "Exd6", "e5\u{2011}d6"]),
        ("c7c8q", &["c8(Q)", "c8=(Q)+", "c8(q)", "C8Q", "c8=Q†"]),
        ("c7c8n", &["c8(N)", "1. c8=N", "1. c8N!"]),
        ("e1g1", &["O\u{2014}O", "0\u{2212}0", "O-o", "0-O", "oo"]),
        ("b3c4", &["bxc4", "b3c4", "b×c4"]),
        ("e2f3", &["bf3", "be2f3", "BF3"]),
        ("ambiguous", &["BXC4"]),
        ("illegal", &["bb4", "b2f3", "nd4"]),
        ("invalid", &["Sc3", "Pb4", "Cc3", "cc8Q", "N c3", "N-B3", "c8=D", "1.", "$1", "Nc3 Nd2"]),
    ];
    for (expected, texts) in cases {
        for text in texts {
            assert_eq!(verdict(position.parse_move(text)), expected, "{text}");
        }
    }
    let pinned: Position = "1r2k3/8/8/8/8/2p5/1P1B4/1K6 w - -".parse().unwrap();
    assert_eq!(verdict(pinned.parse_move("bxc3")), "illegal");
}

#[test]
fn a_line_of_moves_is_read_as_movetext() {
    let play = |text: &str| {
        let mut game = Game::default();
        let error = game.play_line(text).err().map(|error| error.to_string());
        (format!("{:?}", game.moves()), error.unwrap_or_default())
    };
    for text in [
        "e2e4 e7e5 g1f3",
        "1. e4 e5 2.Nf3",
        "1.e4! $1 1…e5 {a} (1... c5)\n2 nf3 ± 1-0",
        "e4, e5; Nf3",
        "5254 5755 7163",
    ] {
        assert_eq!(play(text), ("[e2e4, e7e5, g1f3]".to_owned(), String::new()), "{text}");
    }
    assert_eq!(play(" "), ("[]".to_owned(), String::new()));
    for (text, cause) in [
        ("1. e4 e4", "e4 is not legal"),
        ("e4 1-0 e5", "\"e5\" is not a move: expected nothing after the result"),
        ("e4 <> d4", "a null move is not legal"),
        ("e4 N c6", "no space between a piece and its square"),
        ("e4\n%e5", "\"%e5\" is not a move"),
        ("e4 (d4", "a ) after it"),
        ("e4 {a", "a } to close"),
    ] {
        let (moves, error) = play(text);
        assert!(moves == "[e2e4]" && error.contains(cause), "{text}: {moves} {error}");
    }
}

fn random_positions() -> Vec<Position> {
    let (mut random, mut found) = (fastrand::Rng::with_seed(7), Vec::new());
    for _ in 0..30 {
        let mut position = Position::chess960(random.u32(..960)).unwrap();
        for _ in 0..200 {
            found.push(position);
            let Some(mv) = random.choice(position.legal_moves()) else { break };
            position = position.play(mv);
        }
    }
    found
}

#[test]
fn every_legal_move_is_read_back() {
    for position in random_positions() {
        for mv in position.legal_moves() {
            let san = position.san(mv);
            assert_eq!(san.to_string().parse::<San>(), Ok(san));
            assert_eq!(san.resolve(&position), Ok(mv), "{san} in {position}");
            assert_eq!(position.parse_move(&format!("{mv:?}")), Ok(mv));
        }
    }
}

#[test]
fn resolving_agrees_with_filtering_the_legal_moves() {
    for position in random_positions().into_iter().step_by(23) {
        let legal = position.legal_moves();
        for (kind, to) in PieceKind::ALL.iter().flat_map(|&k| Square::all().map(move |s| (k, s))) {
            let is_pawn = kind == PieceKind::Pawn;
            let fits = |mv: &&Move| {
                position.by_kind(kind).contains(mv.from())
                    && (mv.to() == to && !mv.is_castling())
                    && (!is_pawn || mv.from().file() == to.file())
            };
            let expected = match legal.iter().filter(fits).collect::<Vec<_>>()[..] {
                [] => "illegal".to_owned(),
                [&mv] => verdict(Ok(mv)),
                _ => "ambiguous".to_owned(),
            };
            let text = format!("{}{to}", kind.letter().to_ascii_uppercase());
            let text = text.trim_start_matches('P');
            assert_eq!(verdict(position.parse_san(text)), expected, "{text} in {position}");
        }
    }
}
