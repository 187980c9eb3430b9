//! Changing a tree, and the commands in its comments.

use std::time::Duration;

use halfmove_chess::pgn::{Eval, GameTree, NodeId};

use crate::{movetext, tree};

const BRANCHED: &str = "1. e4 (1. d4 d5 (1... f5 2. g3)) (1. c4) e5 2. Nf3 *";

fn find(tree: &GameTree, san: &str) -> NodeId {
    let is_it = |id: NodeId| {
        Some(tree[tree[id].parent()?].position().san(tree[id].mv()?).to_string() == san)
    };
    tree.nodes().find(|&id| is_it(id) == Some(true)).unwrap()
}

#[test]
fn removing_takes_all_that_follows_and_keeps_other_ids() {
    let mut tree = tree(BRANCHED);
    let [d4, g3, nf3] = ["d4", "g3", "Nf3"].map(|san| find(&tree, san));
    tree.remove(d4);
    assert_eq!(movetext(&tree), "1. e4 (1. c4) 1... e5 2. Nf3 *");
    assert_eq!((tree.nodes().len(), tree.end(), tree.contains(g3)), (5, nf3, false));

    let late = tree.add_null_move(g3).unwrap();
    tree.promote_to_main_line(late);
    tree.remove(d4);
    assert_eq!((tree.nodes().len(), tree.end()), (5, nf3));
    tree.remove(NodeId::ROOT);
    assert_eq!((movetext(&tree).as_str(), tree.nodes().len()), ("*", 1));
}

#[test]
fn promoting_keeps_the_order_of_the_others() {
    let mut tree = tree(BRANCHED);
    tree.promote(find(&tree, "c4"));
    assert_eq!(movetext(&tree), "1. c4 (1. e4 e5 2. Nf3) (1. d4 d5 (1... f5 2. g3)) *");
    tree.promote_to_main_line(find(&tree, "g3"));
    assert_eq!(movetext(&tree), "1. d4 (1. c4) (1. e4 e5 2. Nf3) 1... f5 (1... d5) 2. g3 *");
}

#[test]
fn scores_are_read_and_written() {
    for (text, eval, written) in [
        ("0.17", Some(Eval::Centipawns(17)), "0.17"),
        ("+1.5,22", Some(Eval::Centipawns(150)), "1.50"),
        ("-0.05", Some(Eval::Centipawns(-5)), "-0.05"),
        ("#-3", Some(Eval::Mate(-3)), "#-3"),
        ("#+2,9", Some(Eval::Mate(2)), "#2"),
        ("NaN", None, "NaN"),
    ] {
        let mut tree = tree(format!("1. e4 {{[%eval {text}]}}"));
        let end = tree.end();
        assert_eq!(tree[end].eval(), eval);
        eval.into_iter().for_each(|eval| tree[end].set_eval(eval));
        assert_eq!(tree[end].command("eval"), Some(written));
    }
}

#[test]
fn commands_come_apart_from_the_text() {
    let mut tree = tree("1. e4 {Good [%clk 0:01:00] move} {[%emt 0:00:02.5]} {[%clk 1]}");
    let end = tree.end();
    let node = &mut tree[end];
    assert_eq!(
        (node.text().as_str(), node.elapsed()),
        ("Good move", Some(Duration::from_millis(2500)))
    );
    node.remove_command("clk");
    node.set_elapsed(Duration::from_secs(60));
    assert_eq!(node.comments, ["Good move", "[%emt 0:01:00]"]);
}
