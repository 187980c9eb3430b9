//! The edits that would refute an explanation, tried before it is given.

use halfmove_chess::{Bitboard, PieceKind, attacks};

use super::examiner::Examiner;
use crate::naming::Trials;
use crate::symptom::Specimen;
use crate::{Error, Question};

/// The largest tree in which perft is asked to make a line of moves itself.
const LARGEST_TREE: u128 = 200_000;

impl Examiner<'_> {
    pub fn try_refutations(&mut self, specimen: &Specimen) -> Result<Trials, Error> {
        let (question, abilities) = (&specimen.question, self.abilities);
        let mut trials = Trials { abilities, ..Trials::default() };
        // Nothing is concluded about a crash, and a right answer may mean only that little is shown.
        if specimen.symptom.breakdown.is_some() || abilities.shows_few_moves {
            return Ok(trials);
        }
        if question.depth == 1 && !abilities.lists_moves {
            (trials.in_doubt, trials.is_sure) = self.moves_in_doubt(specimen)?;
        }
        let mut is_right = |edit: Option<Question>| match edit {
            Some(edit) => Ok::<_, Error>(self.check(&edit)?.is_none() && !self.was_passed_over),
            None => Ok(false),
        };
        let respelt = abilities
            .notations(&question.start)
            .map(|notation| Question { notation, ..question.clone() });
        for other in respelt.filter(|other| other.fen() != question.fen()) {
            if is_right(Some(other.clone()))? {
                trials.right_when_spelt = other.fen().split(' ').nth(2).map(str::to_owned);
            }
        }
        // An edit that had to be sent as a FEN would come out right for that reason alone.
        let same_line = |edit: &Question| {
            edit.moves == question.moves
                && (edit.moves.is_empty() || abilities.plays_moves_of(edit))
        };
        trials.right_without_rights =
            is_right(question.edited(|it| it.castling_rooks = Bitboard::EMPTY).filter(same_line))?;
        trials.right_without_en_passant =
            is_right(question.edited(|it| it.en_passant = None).filter(same_line))?;
        if abilities.plays_moves && question.moves.is_empty() {
            // Many drop the square of a double step that no pawn stands beside, which proves nothing.
            let (start, turn) = (&question.start, question.start.turn());
            let is_attacked =
                |passed| (attacks::pawn(!turn, passed) & start.pieces(turn, PieceKind::Pawn)).any();
            let by_move = question
                .by_double_step()
                .filter(|_| start.passed_square().is_some_and(is_attacked));
            trials.right_the_other_way = is_right(by_move)?;
        } else if abilities.plays_moves_of(question) && !question.moves.is_empty() {
            trials.right_the_other_way = is_right(Some(question.by_fen()))?;
            let depth = question.depth + question.moves.len() as u32;
            let whole = Question::new(question.start, depth, question.notation);
            let is_small = abilities.fixed_depth.is_none()
                && depth <= 6
                && halfmove_perft::count(&whole.start, depth)? <= LARGEST_TREE;
            trials.right_in_perft = is_right(is_small.then_some(whole))?;
        }
        Ok(trials)
    }
}
