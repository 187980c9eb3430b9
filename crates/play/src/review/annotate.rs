//! A review written into a game's PGN, in place of any earlier one.

use halfmove_chess::pgn::{Eval, GameTree, Glyph, NodeId};
use halfmove_engine::Score;

use super::remark::Remark;
use super::{Judgement, Review, ReviewedMove, better_line};

const REVIEWER_TAG: &str = "ReviewedBy";
const HALFMOVE: &str = "halfmove";
/// Keeps the work on a comment in step with its length.
const MAX_OLD_REMARKS: usize = 16;

/// Whose scores and marks a game has, if it has any.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reviewer {
    /// Each of its marks has a remark, so a mark with none is a person's.
    Halfmove,
    /// Likewise, but it never added to a person's variation, and wrote no [`REVIEWER_TAG`].
    FirstRelease,
    /// Any mark on a scored move is taken to be its.
    Other,
}

impl Reviewer {
    pub fn of(tree: &GameTree) -> Reviewer {
        match [REVIEWER_TAG, "Annotator"].map(|tag| tree.tags.get(tag) == Some(HALFMOVE)) {
            [true, _] => Reviewer::Halfmove,
            [false, true] => Reviewer::FirstRelease,
            [false, false] => Reviewer::Other,
        }
    }

    /// Takes its verdict off a move of the main line. `score` is what it gave to `parent`.
    fn retract(self, tree: &mut GameTree, parent: NodeId, node: NodeId, score: Option<Eval>) {
        let before = *tree[parent].position();
        if self == Reviewer::Other && tree[node].eval().is_some() {
            tree[node].glyphs.retain(|&glyph| Judgement::from_glyph(glyph).is_none());
        }
        // The first release left a remark from each review.
        for _ in 0..MAX_OLD_REMARKS {
            let Some(remark) = Remark::find(&tree[node], &before, self) else { break };
            remark.erase(&mut tree[node]);
            let mark = remark.judgement.map(Judgement::glyph);
            tree[node].glyphs.retain(|&glyph| Some(glyph) != mark);
            let better = remark.better;
            match self {
                Reviewer::Halfmove => better_line::retract(tree, parent, better, score),
                Reviewer::FirstRelease => better_line::retract_first_releases(tree, parent, better),
                Reviewer::Other => better_line::retract_whole(tree, parent, better),
            }
        }
    }
}

impl Review {
    /// Writes scores, marks and better lines into the main line of `tree`, for as long as it is the
    /// reviewed game. They replace all those of an earlier review, and a person's notes stay.
    pub fn annotate(&self, tree: &mut GameTree) {
        let Some(first) = self.moves.first().filter(|first| first.position == *tree.start()) else {
            return;
        };
        let earlier = Reviewer::of(tree);
        if matches!(tree.tags.get("Annotator"), None | Some("lichess.org")) {
            tree.tags.set("Annotator", HALFMOVE);
        }
        tree.tags.set(REVIEWER_TAG, HALFMOVE);
        let (mut parent, mut old_score) = (NodeId::ROOT, tree[NodeId::ROOT].eval());
        tree[parent].set_eval(eval(first.before));
        for (node, reviewed) in tree.main_line().collect::<Vec<_>>().into_iter().zip(&self.moves) {
            if tree[node].mv() != Some(reviewed.played) {
                return;
            }
            earlier.retract(tree, parent, node, old_score);
            old_score = tree[node].eval();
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
        let Some((judgement, remark)) = self.judgement.zip(Remark::text(self)) else { return };
        let marks = Glyph::GOOD..=Glyph::DUBIOUS;
        if !tree[node].glyphs.iter().any(|glyph| marks.contains(glyph)) {
            tree[node].glyphs.insert(0, judgement.glyph());
        }
        tree[node].comments.insert(0, remark);
        better_line::add(tree, parent, &self.best_line, eval(self.before));
    }
}

fn eval(score: Score) -> Eval {
    match score {
        Score::Centipawns(centipawns) => Eval::Centipawns(centipawns),
        Score::Mate(moves) => Eval::Mate(moves.cast_signed()),
        Score::Mated(moves) => Eval::Mate(-moves.cast_signed()),
    }
}
