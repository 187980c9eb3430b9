//! The comment that a review leaves on a faulty move: ours, or Lichess's.

use std::ops::Range;

use halfmove_chess::pgn::Node;
use halfmove_chess::{Move, Position};

use super::annotate::Reviewer;
use super::explanation::is_explanation;
use super::{Judgement, ReviewedMove};

/// No remark is longer, so a search for its start ends here.
const MAX_WORDS: usize = 60;
/// What Lichess says of a mate, in place of a judgement.
const OF_MATES: [&[&str]; 3] = [
    &["Checkmate", "is", "now", "unavoidable."],
    &["Lost", "forced", "checkmate", "sequence."],
    &["Not", "the", "best", "checkmate", "sequence."],
];

/// As in `Blunder: the queen hangs to Nxd4 (5... Nxd4 6. c3). Nf3 was better.`
pub(super) struct Remark {
    pub judgement: Option<Judgement>,
    pub better: Move,
    pub refutation: Vec<Move>,
    /// Which comment holds it, and where: another program may have joined it to others.
    place: (usize, Range<usize>),
}

impl Remark {
    pub fn text(reviewed: &ReviewedMove) -> Option<String> {
        let (verdict, better) = (reviewed.verdict()?, *reviewed.best_line.first()?);
        // As a variation it could not follow the last move of a game.
        let refutation = match reviewed.refutation_text() {
            line if line.is_empty() => line,
            line => format!(" ({line})"),
        };
        Some(format!("{verdict}{refutation}. {} was better.", reviewed.position.san(better)))
    }

    /// The remark on a move that was played in `before`. With no score beside it, it is a person's.
    pub fn find(node: &Node, before: &Position, by: Reviewer) -> Option<Remark> {
        node.eval()?;
        node.comments.iter().enumerate().find_map(|(index, comment)| {
            let words: Vec<&str> = comment.split_whitespace().collect();
            let offset = |word: &str| word.as_ptr().addr() - comment.as_ptr().addr();
            words.windows(3).enumerate().find_map(|(end, closing)| {
                let [better, "was", last @ ("better." | "best.")] = closing else { return None };
                let better = before.parse_san(better).ok()?;
                let mut starts = (end.saturating_sub(MAX_WORDS)..end).rev();
                let (start, judgement) =
                    starts.find_map(|start| Some((start, opening(&words[start..end], by)?)))?;
                let refutation = line_in_brackets(&words[start..end], node.position());
                let first = words[with_scores(&words[..start])];
                let place = (index, offset(first)..offset(last) + last.len());
                Some(Remark { judgement, better, refutation, place })
            })
        })
    }

    /// Takes it out of the node in which it was found.
    pub fn erase(&self, node: &mut Node) {
        let (index, span) = &self.place;
        let comment = &node.comments[*index];
        match format!("{} {}", comment[..span.start].trim(), comment[span.end..].trim()).trim() {
            "" => drop(node.comments.remove(*index)),
            rest => node.comments[*index] = rest.to_owned(),
        }
    }
}

/// `Some` if the words are a remark up to its better move, with the judgement if they name one.
fn opening(words: &[&str], by: Reviewer) -> Option<Option<Judgement>> {
    let (first, rest) = words.split_first()?;
    // Ours always explain, so in our reviews the bare forms are a person's.
    let may_be_bare = by != Reviewer::Halfmove;
    let named = Judgement::ALL.into_iter().find(|it| match first.strip_prefix(it.title()) {
        Some(".") => may_be_bare && rest.is_empty(),
        Some(":") => is_explanation(rest),
        _ => false,
    });
    (named.is_some() || may_be_bare && OF_MATES.contains(&words)).then_some(named)
}

/// Where a remark starts, given the words before it, which may end as in `(0.32 → Mate in 3)`.
fn with_scores(before: &[&str]) -> usize {
    let mut near = (0..before.len()).rev().take(7);
    let open = near.find(|&index| before[index].starts_with('('));
    let is_scores = |words: &[&str]| words.contains(&"→") && words[words.len() - 1].ends_with(')');
    open.filter(|&open| is_scores(&before[open..])).unwrap_or(before.len())
}

fn line_in_brackets(words: &[&str], start: &Position) -> Vec<Move> {
    let inside = words.iter().skip_while(|word| !word.starts_with('('));
    let names = inside.map(|word| word.trim_start_matches('(').trim_end_matches(['.', ')']));
    let mut position = *start;
    let play = |name| {
        let mv = position.parse_san(name).ok()?;
        position = position.play(mv);
        Some(mv)
    };
    names.filter(|name| name.parse::<u32>().is_err()).map_while(play).collect()
}
