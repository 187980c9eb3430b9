//! A review read back from a game's PGN.

use halfmove_chess::pgn::{Eval, GameTree, Node, NodeId};
use halfmove_engine::Score;

use super::annotate::Reviewer;
use super::remark::Remark;
use super::{Judgement, Review, ReviewedMove, better_line, for_side};

impl Review {
    /// The review that a game already holds: one that [`Review::annotate`] wrote, or another
    /// program's `[%eval]` scores and marks. It has lines only where the PGN gives them.
    ///
    /// `None` unless each move of the main line has a score, so a review lapses when the game goes on.
    /// Also `None` for bare scores that show a mistake.
    ///
    /// ```
    /// use halfmove_chess::{Color, pgn::Reader};
    /// use halfmove_play::{Judgement, Review};
    ///
    /// let pgn = "1. e4 {[%eval 0.2]} f6? {[%eval 1.4]} *";
    /// let review = Review::read(&Reader::new(pgn.as_bytes()).next().unwrap()?).unwrap();
    /// assert_eq!(review.count(Color::Black, Judgement::Mistake), 1);
    /// assert_eq!(review.accuracy(Color::White), Some(100));
    /// # Ok::<(), halfmove_chess::pgn::PgnError>(())
    /// ```
    pub fn read(tree: &GameTree) -> Option<Review> {
        let reviewer = Reviewer::of(tree);
        let first = &tree[tree.main_line().next()?];
        // Most programs give the start no score.
        let start = [&tree[NodeId::ROOT], first].into_iter().find(|node| node.eval().is_some());
        let (mut before, mut parent, mut moves) = (score(start?)?, NodeId::ROOT, Vec::new());
        for id in tree.main_line() {
            let (node, position) = (&tree[id], *tree[parent].position());
            let (played, after, remark) =
                (node.mv()?, score(node)?, Remark::find(node, &position, reviewer));
            let marked = node.glyphs.iter().find_map(|&glyph| Judgement::from_glyph(glyph));
            let named = remark.as_ref().and_then(|remark| remark.judgement);
            let judgement = marked.filter(|_| reviewer == Reviewer::Other).or(named);
            let (best_line, refutation) = remark
                .filter(|remark| judgement.is_some() && remark.better != played)
                .map(|remark| (better_line::read(tree, parent, remark.better), remark.refutation))
                .unwrap_or_default();
            let reviewed =
                ReviewedMove { position, played, before, after, best_line, judgement, refutation };
            moves.push(reviewed);
            (before, parent) = (after, id);
        }
        // Scores that show a mistake, where nothing is marked, come from no review.
        let is_unjudged = reviewer == Reviewer::Other
            && moves.iter().all(|mv| mv.judgement.is_none())
            && moves
                .iter()
                .map(ReviewedMove::own_scores)
                .any(|[before, after]| Judgement::of(before, after) >= Some(Judgement::Mistake));
        (!is_unjudged).then_some(Review { moves })
    }
}

/// White's score. A position that ends the game needs none written.
fn score(node: &Node) -> Option<Score> {
    let position = node.position();
    let mated = for_side(Score::Mated(0), position.turn());
    match node.eval() {
        Some(Eval::Centipawns(centipawns)) => Some(Score::Centipawns(centipawns)),
        Some(Eval::Mate(0)) => Some(mated),
        Some(Eval::Mate(moves @ 1..)) => Some(Score::Mate(moves.unsigned_abs())),
        Some(Eval::Mate(moves)) => Some(Score::Mated(moves.unsigned_abs().min(i32::MAX as u32))),
        None => position.outcome().map(|end| end.winner().map_or(Score::Centipawns(0), |_| mated)),
    }
}
