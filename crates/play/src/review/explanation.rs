//! What a faulty move lost, in words.

use halfmove_chess::PieceKind::{self, Knight, Pawn, Queen};
use halfmove_chess::{Position, attacks};
use halfmove_engine::Score;

use super::ReviewedMove;
use super::material::{Trade, in_words, value};

/// Every explanation starts with `it` and one of these, or says that a piece hangs.
const VERBS: [&str; 8] =
    ["allows", "misses", "loses", "lets", "gives", "turns", "makes", "stalemates"];
/// Their other words, but for pieces, moves and numbers.
const VOCABULARY: &str = "a advantage after and away bad better castling easier exchange for fork \
    game hangs in into level lost mate of one opponent part position promote promotes the three to \
    two up which winning wins worse";
/// A line that the search cut shorter than this may end before the price of a gain is paid.
const SETTLED_PLIES: usize = 2;
/// The least centipawns of each kind of position, best first. Below them all it is lost.
const STANDINGS: [(i32, &str); 4] =
    [(300, "winning"), (80, "better"), (-79, "level"), (-299, "worse")];

/// Whether the words are an explanation and its refutation, with none of a person's among them.
pub(super) fn is_explanation(words: &[&str]) -> bool {
    let rest = match words {
        ["it", verb, rest @ ..] if VERBS.contains(&verb.trim_end_matches('.')) => rest,
        ["the", _, "hangs", "to", ..] => words,
        _ => return false,
    };
    rest.iter().map(|word| word.trim_matches(['(', ')', ',', '.'])).all(|word| {
        let is_piece = |kind: &PieceKind| kind.to_string() == word.trim_end_matches('s');
        word.contains(|letter: char| letter.is_ascii_digit())
            || word.starts_with("O-O")
            || PieceKind::ALL.iter().any(is_piece)
            || VOCABULARY.split(' ').any(|known| known == word)
    })
}

impl ReviewedMove {
    /// What a faulty move lost, as in `the queen hangs to Nxd4` or `it misses mate in 2`.
    pub fn explanation(&self) -> Option<String> {
        self.judgement?;
        let next = self.position.try_play(self.played).ok()?;
        Some(match self.own_scores() {
            [_, Score::Mated(moves)] => format!("it allows mate in {moves}"),
            [Score::Mate(moves), _] => format!("it misses mate in {moves}"),
            _ if next.is_stalemate() => "it stalemates".to_owned(),
            _ => self.material_lost(&next).unwrap_or_else(|| self.ground_lost(&next)),
        })
    }

    /// Whether the explanation names the better move, which a lesson must not give away.
    #[doc(hidden)]
    pub fn misses_a_gain(&self) -> bool {
        self.explanation().is_some_and(|words| words.contains(", which "))
    }

    fn material_lost(&self, next: &Position) -> Option<String> {
        let (&reply, &best) = self.refutation.first().zip(self.best_line.first())?;
        next.try_play(reply).and(self.position.try_play(best)).ok()?;
        let played = Trade::along(&self.position, &[&[self.played], &self.refutation[..]].concat());
        let better = Trade::along(&self.position, &self.best_line);
        // What the best move would have lost too is not this one's fault.
        if played.loss() <= better.loss() {
            return None;
        }
        let is_settled = self.best_line.len() >= SETTLED_PLIES;
        if is_settled && played.loss() < value(Knight) && -better.loss() > played.loss() {
            let gain = match better.promoted {
                ..0 => "promotes a pawn".to_owned(),
                _ => format!("wins {}", in_words(&better.taken, &better.lost)),
            };
            return Some(format!("it misses {}, which {gain}", self.position.san(best)));
        }
        if played.loss() <= 0 {
            return None;
        }
        if played.promoted > 0 {
            return Some("it lets a pawn promote".to_owned());
        }
        let (&greatest, answer) = (played.lost.first()?, next.san(reply));
        let is_outright = played.taken.is_empty() || greatest == Queen;
        let hangs = next.captured_by(reply) == Some(greatest)
            && self.position.captured_by(self.played).is_none();
        let loss = in_words(&played.lost, &played.taken);
        Some(if hangs && is_outright && greatest != Pawn {
            format!("the {greatest} hangs to {answer}")
        } else if self.is_forked(next, greatest) {
            format!("it loses {loss} to the fork {answer}")
        } else {
            let link = if next.captured_by(reply).is_some() { "to" } else { "after" };
            format!("it loses {loss} {link} {answer}")
        })
    }

    /// Whether the reply attacks two pieces, and the same piece goes on to take the one that is lost.
    fn is_forked(&self, next: &Position, lost: PieceKind) -> bool {
        let [fork, _, capture, ..] = self.refutation[..] else { return false };
        let forked = next.play(fork);
        let Some(piece) = forked.piece_at(fork.to()) else { return false };
        let pieces = forked.by_color(forked.turn()) & !forked.by_kind(Pawn);
        let targets = attacks::of(piece, fork.to(), forked.occupied()) & pieces;
        let wins_it = (targets & forked.by_kind(lost)).contains(capture.to());
        let is_exchange = next.captured_by(fork).is_some_and(|kind| kind != Pawn);
        targets.several() && capture.from() == fork.to() && wins_it && !is_exchange
    }

    fn ground_lost(&self, next: &Position) -> String {
        let side = self.position.turn();
        let can_castle = |it: &Position| (it.castling_rooks() & it.by_color(side)).any();
        let best_keeps_it = self.best_line.first().is_some_and(|&best| {
            best.is_castling() || self.position.try_play(best).is_ok_and(|it| can_castle(&it))
        });
        if best_keeps_it && !can_castle(next) && !self.played.is_castling() {
            return "it gives up castling".to_owned();
        }
        let standing = |score: Score| {
            let reached = STANDINGS.into_iter().find(|&(least, _)| score.centipawns() >= least);
            reached.map_or("lost", |(_, name)| name)
        };
        match self.own_scores().map(standing) {
            ["winning", "winning" | "better"] | ["better", "better"] => {
                "it gives away part of the advantage".to_owned()
            }
            ["better", "level"] => "it gives away the advantage".to_owned(),
            ["level", "level"] => "it gives the opponent the easier game".to_owned(),
            ["level", "worse"] => "it gives the opponent the advantage".to_owned(),
            [from, to] if from == to => "it makes a bad position worse".to_owned(),
            [from, to] => format!("it turns a {from} position into a {to} one"),
        }
    }
}
