//! The suites as they are shipped show the features that they claim, each for both colours.

use std::collections::BTreeSet;

use halfmove_chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use halfmove_chess::{Bitboard, CastlingMode, Color, Piece, Position, Setup, Square};

use super::feature::{FeatureSet, Wording};
use super::observe::features;
use super::scene::{Scene, Spelling};
use crate::{Builtin, Test};

fn scene_of(test: &Test) -> Scene {
    let rights = test.fen().split(' ').nth(2).unwrap();
    let shredder = test.position().fen().shredder().to_string();
    let spelling = match test.mode() {
        CastlingMode::Standard => Spelling::Standard,
        _ if shredder.split(' ').nth(2) == Some(rights) => Spelling::Shredder,
        _ => Spelling::XFen,
    };
    Scene { position: *test.position(), depth: test.counts.last().unwrap().depth, spelling }
}

fn wordings(scene: &Scene) -> Vec<Wording> {
    features(scene, true).wordings.unwrap()
}

fn shown_by(suite: Builtin, mover: Color) -> Vec<Wording> {
    let all = suite.tests().into_iter().flat_map(|test| wordings(&scene_of(&test)));
    all.filter(|wording| wording.mover == mover).collect()
}

fn set(wordings: &[Wording]) -> FeatureSet {
    wordings.iter().map(|wording| wording.feature).collect()
}

#[test]
fn each_suite_shows_exactly_its_listed_features_for_both_colours() {
    for suite in [Builtin::Coverage, Builtin::Coverage960] {
        let [white, black] = Color::ALL.map(|mover| shown_by(suite, mover));
        assert!(set(&white) == set(&black));
        let shown: BTreeSet<&str> = white.iter().map(|wording| wording.text.as_str()).collect();
        let path = format!("{}/data/features/{}.txt", env!("CARGO_MANIFEST_DIR"), suite.name());
        if std::env::var_os("HALFMOVE_LIST_FEATURES").is_some() {
            std::fs::write(&path, shown.iter().flat_map(|text| [text, "\n"]).collect::<String>())
                .unwrap();
        }
        let list = std::fs::read_to_string(path).unwrap();
        let listed: BTreeSet<&str> = list.lines().collect();
        assert_eq!(Vec::from_iter(listed.symmetric_difference(&shown)), [&""; 0]);
    }
}

#[test]
fn each_test_is_ordinary_and_shows_what_its_name_says() {
    for test in [Builtin::Coverage, Builtin::Coverage960].into_iter().flat_map(Builtin::tests) {
        let (scene, name) = (scene_of(&test), test.name.unwrap());
        let is_named = |it: &Wording| {
            let side = it.mover.pick("white", "black");
            name.trim_start_matches("chess960-") == format!("{}-{side}", it.text)
        };
        assert!(scene.is_ordinary() && wordings(&scene).iter().any(is_named), "{name}");
    }
}

/// The search is random, so this goes through simple scenes in order, in case it overlooked any.
#[test]
fn no_piece_added_to_a_bare_scene_shows_a_new_feature() {
    let bare = [
        "6k1/8/8/8/8/8/8/R3K2R w KQ - 0 1",
        "k7/8/8/8/3K4/8/8/8 w - - 0 1",
        "7k/8/8/3pP3/8/8/8/K7 w - d6 0 1",
        "7k/8/8/2KPp3/8/8/8/8 w - e6 0 1",
        "7k/8/8/3p4/4K3/8/8/8 w - d6 0 1",
        "3k4/8/8/3Pp3/8/8/8/K7 w - e6 0 1",
        "8/5k2/8/3pP3/8/1B6/8/K7 w - d6 0 1",
        "7k/3P4/8/8/8/8/3P4/2K5 w - - 0 1",
        "7k/8/8/2NBR3/3KQ3/2RBP3/8/8 w - - 0 1",
        "3k4/8/8/8/8/8/8/1R2K1R1 w GB - 0 1",
        "3k4/8/8/8/8/8/8/RK3R2 w FA - 0 1",
        "3k4/8/8/8/8/8/8/5RKR w HF - 0 1",
    ];
    let suites =
        [Builtin::Coverage, Builtin::Coverage960].map(|it| set(&shown_by(it, Color::White)));
    let kinds = [Pawn, Knight, Bishop, Rook, Queen, King];
    let pieces = Color::ALL.into_iter().flat_map(|color| kinds.map(|kind| Piece::new(color, kind)));
    let (mut tried, mut new) = (0, BTreeSet::new());
    for (fen, piece) in pieces.flat_map(|piece| bare.map(|fen| (fen, piece))) {
        let base: Position = fen.parse().unwrap();
        let is_chess960 = base.castling_mode() == CastlingMode::Chess960;
        let spelling = if is_chess960 { Spelling::Shredder } else { Spelling::Standard };
        for square in Bitboard::FULL ^ base.occupied() {
            let mut setup = Setup { en_passant: base.passed_square(), ..base.to_setup() };
            let old_king: Option<Square> = (piece.kind() == King).then(|| base.king(piece.color()));
            old_king.into_iter().for_each(|king| setup.set(king, None));
            setup.set(square, Some(piece));
            let scene = setup.validate().map(|position| Scene { position, depth: 2, spelling });
            let Some(scene) = scene.ok().filter(Scene::is_ordinary) else { continue };
            let known = &suites[usize::from(is_chess960)];
            if !features(&scene, false).features.is_subset(known) {
                let lacking =
                    wordings(&scene).into_iter().filter(|it| !known.contains(&it.feature));
                new.extend(lacking.map(|it| it.text));
            }
            tried += 1;
        }
    }
    assert!(tried > 4_000 && new.is_empty(), "{tried} scenes: {new:?}");
}
