//! Naming the wrong move of a generator that gives only totals.
//!
//! Small changes to the position take candidates away one by one. A candidate is cleared if the
//! total stays just as wrong without it, and refuted if the total is right although it is there.

use halfmove_chess::{CastlingSide, Piece, PieceKind, Square, UciMove};

use super::examiner::Examiner;
use crate::naming::{judge, near_misses};
use crate::symptom::{Flaw, Specimen, WrongMove};
use crate::{Error, Question};

/// A move, and for an illegal one what forbids it: once something else does, it is another move.
type Candidate = (WrongMove, &'static str);

impl Examiner<'_> {
    /// The likeliest moves, and whether they withstood every change.
    pub fn moves_in_doubt(&mut self, specimen: &Specimen) -> Result<(Vec<WrongMove>, bool), Error> {
        let surplus = specimen.symptom.surplus();
        let all = candidates(&specimen.question, surplus);
        // Each with the number of positions in which it is there and yet the total is right.
        let mut suspects: Vec<(Candidate, usize)> = all.into_iter().map(|it| (it, 0)).collect();
        for neighbour in neighbours(&specimen.question) {
            let found = self.check(&neighbour)?;
            if found.as_ref().is_some_and(|found| found.symptom.breakdown.is_some()) {
                break;
            }
            let there = found.map_or(0, |found| found.symptom.surplus());
            let present = candidates(&neighbour, surplus);
            suspects
                .retain(|((mv, _), _)| there != surplus || present.iter().any(|it| it.0 == *mv));
            for (candidate, alibis) in &mut suspects {
                *alibis += usize::from(there == 0 && present.contains(candidate));
            }
        }
        // A move is rarely generated twice, so that is said only if nothing speaks against it.
        suspects.retain(|((mv, _), alibis)| *alibis == 0 || mv.flaw != Flaw::Duplicate);
        let order = |((mv, _), alibis): &(Candidate, usize)| (*alibis, mv.flaw);
        suspects.sort_by_key(order);
        let needed = usize::try_from(surplus.unsigned_abs()).unwrap_or(usize::MAX);
        if let Some(last) = suspects.get(needed.saturating_sub(1)).map(order) {
            suspects.retain(|suspect| order(suspect) <= last);
        }
        // Where three of a pawn's four promotions are lacking, the queen is hardly among them.
        if needed == 3 {
            suspects.retain(|((mv, _), _)| !mv.text.ends_with('q'));
        }
        let is_sure = suspects.len() == needed && suspects.iter().all(|(_, alibis)| *alibis == 0);
        Ok((suspects.into_iter().map(|((mv, _), _)| mv).collect(), is_sure))
    }
}

fn candidates(question: &Question, surplus: i128) -> Vec<Candidate> {
    let position = question.position();
    let flaw = if surplus < 0 { Flaw::Missing } else { Flaw::Duplicate };
    let legal = position.legal_moves().into_iter();
    let mut moves: Vec<_> = legal.map(|mv| WrongMove { flaw, text: question.text(mv) }).collect();
    if surplus > 0 {
        let illegal = near_misses(&position, question.notation.mode()).into_iter();
        moves.extend(illegal.map(|mv| WrongMove { flaw: Flaw::Illegal, text: mv.to_string() }));
    }
    let clause =
        |mv: &WrongMove| if mv.flaw == Flaw::Duplicate { "" } else { judge(&position, mv).clause };
    // A right that moves should have ended can only be one that the FEN gave.
    let had_right = |text: &str| {
        let side = text.parse::<UciMove>().map(|mv| CastlingSide::of(mv.from, mv.to));
        question.moves.is_empty()
            || side.is_ok_and(|it| question.start.castling_rook(position.turn(), it).is_some())
    };
    let all = moves.into_iter().map(|mv| (mv.clone(), clause(&mv)));
    all.filter(|(mv, clause)| *clause != "right" || had_right(&mv.text)).collect()
}

/// The question less one piece or right, or with a knight of the mover's on some empty square.
fn neighbours(question: &Question) -> Vec<Question> {
    let start = &question.start;
    let knight = Piece::new(question.position().turn(), PieceKind::Knight);
    let mut found: Vec<Option<Question>> = Vec::new();
    for square in Square::all() {
        found.push(match start.piece_at(square) {
            Some(_) => question.without_pieces(square.into()),
            None => question.with_piece(square, knight),
        });
    }
    found.push(question.edited(|setup| setup.en_passant = None));
    for rook in start.castling_rooks() {
        found.push(question.edited(|setup| setup.castling_rooks ^= rook));
    }
    found.into_iter().flatten().filter(|neighbour| neighbour.moves == question.moves).collect()
}
