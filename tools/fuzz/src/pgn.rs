//! PGN: the two readers agree, and what is written reads back as the same game.

use halfmove_chess::pgn::{GameTree, MainLine, NodeId, Reader};

use crate::Target;
use crate::support::{Trickle, accepted};

pub const TARGET: Target = Target {
    name: "pgn",
    check,
    seeds: &[
        b"[White \"A \\\"B\\\"\"]\n[Result \"1-0\"]\n\n{Hi} 1. e4 {[%clk 0:03:00.5]} e5 \
          ({or} 1... c5!? $14 (1... -- 2. d4)) ; rest\n2. g1f3 1-0\n\n%skip\n1. d4 1/2-1/2",
        "[Variant \"fischerandom\"]\r\n[FEN \"1rk5/6P1/8/8/8/8/1P6/RK5R w HAb - 0 9\"]\r\n\r\n\
         9. 0-0 ± 9. ... Kd7 10. g8=N Z0 *"
            .as_bytes(),
        "Round one\n---\n[pgn][Event “a\nb”]\n[Result \"1/2-0\"]\n1. e4 {a {b} c} 4745 2. e×d5 (2... qxd5) \
         nf6 N 3. bb5† <> ½ – 0\n[/pgn]\n\n1. b4 c5 2. bxc5 +--\n\nThe 1. d4 game\n\
         [FEN \"8/2P4k/8/8/8/8/8/K7_w;\"]\n[Result \"1 - 0\"]\n\u{200b}1. c8(Q)"
            .as_bytes(),
    ],
};

const DERIVED_TAGS: [&str; 3] = ["FEN", "SetUp", "Variant"];

fn check(input: &[u8]) -> Option<()> {
    if crate::text::is_damaged_archive(input) {
        return None;
    }
    let (mut main_lines, mut verdict) = (Reader::new(Trickle(input)), None);
    for tree in Reader::new(input) {
        let main_line = main_lines.next_main_line().expect("as many main lines as trees");
        let faults = [tree.as_ref().err(), main_line.as_ref().err()];
        let [of_tree, of_main_line] = faults.map(|fault| fault.map(ToString::to_string));
        assert_eq!(of_tree, of_main_line);
        if let Some(tree) = accepted(tree) {
            check_agreement(&tree, main_line.unwrap());
            check_round_trip(&tree);
            verdict = Some(());
        }
    }
    assert!(main_lines.next_main_line().is_none());
    verdict
}

fn check_agreement(tree: &GameTree, main_line: &MainLine) {
    assert_eq!(tree.tags, main_line.tags);
    assert_eq!((*tree.start(), tree.castling_mode()), (main_line.start, main_line.castling_mode));
    assert!(tree.main_line().map(|node| tree[node].mv()).eq(main_line.moves.iter().copied()));
    assert_eq!(*tree[tree.end()].position(), main_line.end);
    assert_eq!(main_line.positions().last(), Some(main_line.end));
}

fn check_round_trip(tree: &GameTree) {
    let written = tree.to_string();
    let trees: Vec<_> = Reader::new(written.as_bytes()).collect();
    let [Ok(again)] = &trees[..] else { panic!("{written} reads back as {trees:?}") };
    assert_eq!((again.result(), again.castling_mode()), (tree.result(), tree.castling_mode()));
    assert_eq!(words([again.tags.result_text()]), words([tree.tags.result_text()]));
    let mut pairs = vec![(NodeId::ROOT, NodeId::ROOT)];
    while let Some((first, second)) = pairs.pop() {
        let [first, second] = [&tree[first], &again[second]];
        assert_eq!((first.mv(), first.position()), (second.mv(), second.position()));
        assert_eq!(first.glyphs, second.glyphs);
        assert_eq!(words(&first.comments), words(&second.comments));
        assert_eq!(words(&first.comments_before), words(&second.comments_before));
        assert_eq!(first.children().len(), second.children().len());
        assert!(first.clock().is_none() || first.clock() == second.clock());
        pairs.extend(first.children().iter().copied().zip(second.children().iter().copied()));
    }
    for (name, _) in tree.tags.iter().filter(|(name, _)| !DERIVED_TAGS.contains(name)) {
        assert_eq!(words(again.tags.get(name)), words(tree.tags.get(name)), "{name}");
    }
}

/// The writer may change spacing, control characters and a closing brace, and nothing else.
fn words(texts: impl IntoIterator<Item: AsRef<str>>) -> Vec<String> {
    let is_gap = |letter: char| letter.is_whitespace() || letter.is_control();
    let text: String = texts.into_iter().map(|text| format!(" {}", text.as_ref())).collect();
    text.split(is_gap).filter(|word| !word.is_empty()).map(|word| word.replace('}', ")")).collect()
}
