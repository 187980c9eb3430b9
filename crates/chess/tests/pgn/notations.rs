//! Other ways to write moves: each is read rightly, or its game is faulty for a named cause.

use crate::{fault, movetext, outline, tree};

const PROMOTES: &str = "[FEN \"8/2P4k/8/8/8/8/8/K7 w - - 0 1\"]";

#[test]
fn typed_moves() {
    for (text, moves) in [
        ("1. d4 nf6 2. nc3 d5 3. qd3 bg4 4. rb1 kd7", "d2d4 g8f6 b1c3 d7d5 d1d3 c8g4 a1b1 e8d7"),
        ("1. e4 e6 2. b3 bb4 3. bb2 bxd2+", "e2e4 e7e6 b2b3 f8b4 c1b2 b4d2"),
        ("1. e3 e6 2. bc4 a6 3. bb3", "e2e3 e7e6 f1c4 a7a6 c4b3"),
        ("1. E4 E5 2. NF3 B6 3. BB5", "e2e4 e7e5 g1f3 b7b6 f1b5"),
        ("1. c4 h6 2. c5 b5 3. cxb6ep axb6", "c2c4 h7h6 c4c5 b7b5 c5b6 a7b6"),
        ("1. a4 h6 2. a5 b5 3. ab6ep! (3. axb6 ep) cxb6", "a2a4 h7h6 a4a5 b7b5 a5b6 c7b6"),
        ("1. e4 <> 2. d4, d5", "e2e4 0000 d2d4 d7d5"),
        (&format!("{PROMOTES} 1. c8(Q) (1. c8(N)) (1. c8=(R)!) Kg6"), "c7c8q h7g6"),
    ] {
        assert_eq!(outline(text), [moves], "{text}");
    }
}

#[test]
fn a_small_b_is_in_doubt_only_in_a_game_in_small_letters() {
    let opening = "1. b3 c5 2. e3 c4";
    assert!(outline(format!("{opening} 3. bxc4 Nf6"))[0].ends_with("b3c4 g8f6"));
    assert!(outline(format!("{opening} 3. b3xc4 nf6"))[0].ends_with("b3c4 g8f6"));
    for (rest, number) in [("3. bxc4 nf6", 3), ("3. nf3 h6 4. bxc4", 4), ("3. b×c4 h6 4. bb2", 3)]
    {
        let message = fault(&format!("{opening} {rest} *"));
        assert_eq!(message, format!("move {number}. bxc4 is ambiguous: it could be b3xc4 or Bxc4"));
    }
}

#[test]
fn foreign_piece_letters_are_named_as_the_cause() {
    for text in [
        "1. d4 Sf6 2. Lg5 e6 3. Dd2",
        "1. e4 e5 2. Cf3 Cc6 3. Fb5",
        "1. e4 e5 2. Ac4",
        "1. Pf3 Pf6",
        "1. e4 e5 2. d4 h6 3. Dxe5",
        "1. e4 e5 2. cc3",
        "1. e4 e5 2. sf3",
        // The French king: an illegal rook's move, and then a legal one.
        "1. e4 e5 2. Re2 Re7 3. Cf3",
        "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - -\"] 1. Rd1 -- 2. Ta2",
        &format!("{PROMOTES} 1. c8=D"),
        &format!("{PROMOTES} 1. c8(T)"),
    ] {
        assert!(fault(text).contains("expected English piece letters"), "{text}: {}", fault(text));
    }
    for text in ["1. P-K4 P-K4", "1. N-KB3", "1. a4 a5 2. Nc3 h6 3. N-B1"] {
        assert!(fault(text).ends_with("not descriptive notation"), "{text}");
    }
}

#[test]
fn iccf_numbers() {
    for text in [
        "1. 5254 5755 2. 7163 7866 3. 6152 6857 4. 5171",
        "1.5254 5755 2 7163 7866 6152 6857 5171 *",
    ] {
        assert_eq!(outline(text), ["e2e4 e7e5 g1f3 g8f6 f1e2 f8e7 e1g1"]);
    }
    assert_eq!(outline(format!("{PROMOTES} 1. 37384")), ["c7c8n"]);
    assert!(fault("1. 5255 *").starts_with("move 1. 5255 is not legal"));
    for text in ["1. 5294 *", "1. 5254 575 *", "1. 52 54 *", "1. 52-54 *"] {
        assert!(fault(text).contains("is not a move"), "{text}");
    }
    assert_eq!(
        outline("[FEN \"k7/8/8/8/8/8/8/K7 w - - 0 1112\"] 1112 Kb1 Kb8 1113 Kc1"),
        ["a1b1 a8b8 b1c1"]
    );
}

#[test]
fn a_piece_apart_from_its_square() {
    for text in [
        "1. e4 e5 2. Nf3 N c6",
        "1. e4 N\nf6",
        "1. e4 {a}N f6",
        "1. e4 N.f6",
        "1. e4 e5 2.N f3",
        "1. e4 e5 2. B c4",
        "1. ♘ f3",
        "1. e4 n f6",
        "1. d4 d5 2. c4 N bd7",
        "1. e4 (1. d4 N\u{a0}f6)",
    ] {
        assert!(fault(text).contains("no space between a piece and its square"), "{text}");
    }
    assert_eq!(
        movetext(&tree("1. e4 N c5 2. Nf3 N Nc6 3. d4!N f6")),
        "1. e4 $146 c5 2. Nf3 $146 Nc6 3. d4 $1 $146 f6 *"
    );
}

#[test]
fn a_variation_that_goes_on_from_the_last_move() {
    let ready = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. d3";
    for (text, read) in [
        ("1. e4 (1... e5 2. f4) *", "1. e4 (1. e4 e5 2. f4) *"),
        (
            "1. e4 ({or} 1. … c5) e5 (2. f4 (...d5)) 2. d4",
            "1. e4 ({or} 1. e4 c5) 1... e5 (1... e5 2. f4 (2. f4 d5)) 2. d4 *",
        ),
        ("1. e4 (1... d4) e5 (2. c5)", "1. e4 (1. d4) 1... e5 (1... c5) *"),
        // Either side could castle.
        (&format!("{ready} (4... O-O) (4. O-O)"), &format!("{ready} (4. d3 O-O) (4. O-O) *")),
    ] {
        assert_eq!(movetext(&tree(text)), read);
    }
    assert_eq!(
        outline("1. e4 e5 2. Nf3 f6 3. Nxe5 (3... fxe5 4. Qh5+) 1-0"),
        ["e2e4 e7e5 g1f3 f7f6 f3e5"]
    );
}

#[test]
fn braces_in_a_comment() {
    for (text, comment) in [
        ("{a {b} e5 1-0 c}", "a {b} e5 1-0 c"),
        ("{{a}\n{b {c}}}", "{a}\n{b {c}}"),
        ("{a :-{ b}", "a :-{ b"),
    ] {
        let text = format!("1. d4 {text} d5 {{d}} 2. c4 *\n\n[Event \"}}\"]");
        assert_eq!(outline(&text), ["d2d4 d7d5 c2c4", ""]);
        let read = &crate::trees(&text)[0];
        assert_eq!(read[read.main_line().next().unwrap()].comments, [comment]);
    }
    for text in ["1. d4 {a} and b} d5 *", "1. d4 } *"] {
        assert!(fault(text).starts_with("this } closes no comment"), "{text}");
    }
    assert!(fault("1. e4 {lost e5 2. Nf3 {b} Nc6 3. d4 *").ends_with("has no closing }"));
}
