//! A problem of an EPD test suite, and what solves it.

use std::{collections::HashSet, mem};

use halfmove_chess::epd::{Epd, Operation};
use halfmove_chess::text::{code_points, excerpt};
use halfmove_chess::{Move, Position};

use super::points;
use crate::Score;

/// Mates up to this long are tried against every defence.
const PROVABLE_MOVES: u32 = 2;

/// A position, and the moves or the mate that solve it.
#[derive(Clone, Debug)]
pub struct Problem {
    /// Its line in the file, from 1.
    pub line: usize,
    /// Its name.
    pub id: Option<String>,
    /// The position.
    pub position: Position,
    pub(super) points: Vec<(Move, u32)>,
    points_fault: Option<String>,
    best: Vec<Move>,
    avoid: Vec<Move>,
    /// A mate to give, or to see coming.
    mate: Option<Score>,
}

impl Problem {
    /// `None` if the record asks for nothing.
    pub(super) fn new(line: usize, epd: &Epd) -> Result<Option<Problem>, String> {
        let epd = &with_semicolons(epd);
        let words = |opcode| {
            let operands = epd.operands(opcode).unwrap_or_default().iter();
            operands.flat_map(|text| text.split([',', ' '])).filter(|word| !is_filler(word))
        };
        let moves = |opcode| -> Result<Vec<Move>, String> {
            let mut moves = Vec::new();
            for word in words(opcode).filter(|word| opcode != "bm" || mate_text(word).is_none()) {
                let mv = epd.position.parse_move(without_number(word));
                let mv = mv.map_err(|cause| format!("{opcode}: {cause}"))?;
                moves.extend((!moves.contains(&mv)).then_some(mv));
            }
            Ok(moves)
        };
        let stated = (epd.operand("dm").map(|text| mate_text(text).unwrap_or(text)))
            .or_else(|| words("bm").find_map(mate_text))
            .or_else(|| mate_text(epd.operand("ce")?.trim_start_matches('+')));
        // The standard's `ce` for a mate is 32,767 less its plies.
        let score = epd.operand("ce").and_then(|text| text.parse::<u32>().ok());
        let scored = score.filter(|score| (32_001..32_767).contains(score));
        let scored = scored.map(|score| Score::Mate((32_768 - score) / 2));
        let points = points::read(epd);
        let mut problem = Problem {
            points_fault: points.as_ref().err().cloned(),
            points: points.unwrap_or_default(),
            line,
            id: epd.operands("id").filter(|id| !id.is_empty()).map(|id| excerpt(&id.join(" "))),
            position: epd.position,
            best: moves("bm")?,
            avoid: moves("am")?,
            mate: stated.map(mate).transpose()?.or(scored),
        };
        if problem.best.is_empty() && problem.avoid.is_empty() {
            let most = problem.max_points();
            problem
                .best
                .extend(problem.points.iter().filter(|it| Some(it.1) == most).map(|it| it.0));
        }
        let is_posed =
            !problem.best.is_empty() || !problem.avoid.is_empty() || problem.mate.is_some();
        if is_posed { Ok(Some(problem)) } else { problem.points_fault.map_or(Ok(None), Err) }
    }

    /// Why it gives no points, although a comment lists some.
    pub fn points_fault(&self) -> Option<&str> {
        self.points_fault.as_deref()
    }

    /// The points of its best move, if it gives points.
    pub fn max_points(&self) -> Option<u32> {
        self.points.iter().map(|&(_, points)| points).max()
    }

    /// The length of the mate at which the search may stop.
    pub(super) fn mate_to_give(&self) -> Option<u32> {
        if let Some(Score::Mate(moves)) = self.mate { Some(moves) } else { None }
    }

    /// Any mate as short as the stated one will do, and so will a move that fits `bm` and `am`.
    pub(super) fn is_solved_by(&self, mv: Move, score: Option<Score>) -> bool {
        let fits = self.best.contains(&mv) || self.best.is_empty() && self.mate.is_none();
        let sees_mate = match self.mate.zip(score) {
            // Where every move loses, a stated one must still be found.
            Some((mated @ Score::Mated(_), score)) => self.best.is_empty() && score <= mated,
            // Another engine's word is not taken where the board can tell.
            Some((mate @ Score::Mate(moves @ ..=PROVABLE_MOVES), score)) => {
                score >= mate && forces_mate(&self.position, mv, moves)
            }
            Some((mate, score)) => score >= mate,
            None => false,
        };
        !self.avoid.contains(&mv) && (fits || sees_mate)
    }

    /// What solves it, as in `Qg6 or Qh4`.
    pub fn expected(&self) -> String {
        let san = |moves: &[Move]| -> Vec<_> {
            moves.iter().map(|&mv| self.position.san(mv).to_string()).collect()
        };
        let mut ways = san(&self.best);
        match self.mate {
            Some(Score::Mate(moves)) => ways.push(format!("a mate in {moves}")),
            Some(Score::Mated(moves)) if ways.is_empty() => {
                ways.push(format!("to be mated in {moves}"));
            }
            _ => {}
        }
        let wanted = if ways.is_empty() { "anything".to_owned() } else { ways.join(" or ") };
        if self.avoid.is_empty() {
            wanted
        } else {
            format!("{wanted} but {}", san(&self.avoid).join(" or "))
        }
    }
}

fn forces_mate(position: &Position, mv: Move, moves: u32) -> bool {
    let next = position.play_unchecked(mv);
    if moves <= 1 || !next.has_legal_moves() {
        return next.is_checkmate();
    }
    next.legal_moves().into_iter().all(|reply| {
        let after = next.play_unchecked(reply);
        after.legal_moves().into_iter().any(|mv| forces_mate(&after, mv, moves - 1))
    })
}

/// Cuts `bm Rb5 dm 14`, as some suites have it, into two operations.
fn with_semicolons(epd: &Epd) -> Epd {
    // A second `bm` would go unseen, so it stays to be refused as a move.
    let mut unused = HashSet::from(["bm", "am", "dm", "ce", "id"]);
    unused.retain(|opcode| epd.operands(opcode).is_none());
    let mut cut = Epd::new(epd.position);
    for operation in &epd.operations {
        let is_answer = ["bm", "am", "dm"].iter().any(|opcode| operation.is(opcode));
        let mut current = Operation::new(&operation.opcode, [""; 0]);
        for word in &operation.operands {
            if is_answer && unused.remove(word.as_str()) {
                cut.operations.push(mem::replace(&mut current, Operation::new(word, [""; 0])));
            } else {
                current.operands.push(word.clone());
            }
        }
        cut.operations.push(current);
    }
    cut
}

/// A word among moves that is none: a sign that stands apart, as in `Nd6 +`, or a move's number.
fn is_filler(word: &str) -> bool {
    ["or", "e.p.", "ep"].contains(&word)
        || without_number(word).chars().all(|it| "+#!?".contains(it))
}

fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|digit: char| digit.is_ascii_digit());
    if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word }
}

/// The number in `#3`, `M3` or `#-1`.
fn mate_text(word: &str) -> Option<&str> {
    word.strip_prefix(['#', 'M'])
}

fn mate(text: &str) -> Result<Score, String> {
    let negative = text.strip_prefix(['-', '−', '–']);
    let moves = negative.unwrap_or(text).parse().unwrap_or(0);
    let (found, odd) = (excerpt(text), code_points(text));
    if moves == 0 {
        return Err(format!("expected a number of moves to mate, found {found:?}{odd}"));
    }
    Ok(if negative.is_some() { Score::Mated(moves) } else { Score::Mate(moves) })
}
