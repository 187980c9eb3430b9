//! A review written into a game's PGN.

use halfmove_chess::pgn::{Eval, GameTree, Glyph, NodeId};
use halfmove_engine::Score;

use super::{Review, ReviewedMove};

impl Review {
    /// Adds scores, marks and better lines to the main line of `tree`, for as long as it is the
    /// reviewed game. What the tree already says is kept, and nothing is added twice.
    pub fn annotate(&self, tree: &mut GameTree) {
        if tree.tags.get("Annotator").is_none() {
            tree.tags.set("Annotator", "halfmove");
        }
        let mut parent = NodeId::ROOT;
        for (node, reviewed) in tree.main_line().collect::<Vec<_>>().into_iter().zip(&self.moves) {
            if *tree[parent].position() != reviewed.position
                || tree[node].mv() != Some(reviewed.played)
            {
                return;
            }
            reviewed.annotate(tree, parent, node);
            parent = node;
        }
    }
}

impl ReviewedMove {
    fn annotate(&self, tree: &mut GameTree, parent: NodeId, node: NodeId) {
        if !tree[node].position().is_checkmate() {
            tree[node].set_eval(eval(self.after));
        }
        let (Some(judgement), Some(verdict), Some(&best)) =
            (self.judgement, self.verdict(), self.best_line.first())
        else {
            return;
        };
        let marks = Glyph::GOOD..=Glyph::DUBIOUS;
        if !tree[node].glyphs.iter().any(|glyph| marks.contains(glyph)) {
            tree[node].glyphs.insert(0, judgement.glyph());
        }
        let remark = format!("{verdict}. {} was better.", self.position.san(best));
        // A comment that was written and read again may have been wrapped.
        let words = remark.split_whitespace();
        if !tree[node].comments.iter().any(|old| old.split_whitespace().eq(words.clone())) {
            tree[node].comments.insert(0, remark);
        }
        if !tree[parent].children().iter().any(|&child| tree[child].mv() == Some(best))
            && let Ok(end) = tree.add_line(parent, &self.best_line)
            && !tree[end].position().is_checkmate()
        {
            tree[end].set_eval(eval(self.before));
        }
    }
}

fn eval(score: Score) -> Eval {
    match score {
        Score::Centipawns(centipawns) => Eval::Centipawns(centipawns),
        Score::Mate(moves) => Eval::Mate(moves.cast_signed()),
        Score::Mated(moves) => Eval::Mate(-moves.cast_signed()),
    }
}
