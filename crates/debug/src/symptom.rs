//! How an answer differs from the truth.

use halfmove_chess::Move;

use crate::{Answer, Breakdown, Error, Question};

/// The right answer to a question.
pub(crate) struct Truth {
    pub divide: Vec<(Move, u128)>,
    pub total: u128,
}

impl Truth {
    pub fn of(question: &Question) -> Result<Truth, Error> {
        let position = question.position();
        let count = |mv| halfmove_perft::count(&position.play_unchecked(mv), question.depth - 1);
        let divide = position.legal_moves().into_iter().map(|mv| Ok((mv, count(mv)?)));
        let divide = divide.collect::<Result<Vec<_>, Error>>()?;
        Ok(Truth { total: divide.iter().map(|(_, count)| count).sum(), divide })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Flaw {
    Illegal,
    Missing,
    Duplicate,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct WrongMove {
    pub flaw: Flaw,
    pub text: String,
}

/// A legal move with a wrong count below it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Miscount {
    pub mv: Move,
    pub expected: u128,
    pub got: u128,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Symptom {
    pub expected: u128,
    pub got: Option<u128>,
    pub wrong_moves: Vec<WrongMove>,
    /// In the generator's order.
    pub miscounts: Vec<Miscount>,
    pub breakdown: Option<Breakdown>,
    /// The answer was about a position loaded earlier.
    pub refused: bool,
}

impl Symptom {
    /// What is wrong with the answer, if anything.
    pub fn of(question: &Question, truth: &Truth, answer: &Answer) -> Option<Symptom> {
        let mut symptom = Symptom {
            expected: truth.total,
            got: answer.total().ok(),
            breakdown: answer.total().err().cloned(),
            ..Symptom::default()
        };
        let is_right = if let Answer::Divide { moves, .. } = answer {
            // A wrong total under a right list is a matter of printing, or of our reading.
            symptom.compare_lists(question, truth, moves);
            symptom.wrong_moves.is_empty() && symptom.miscounts.is_empty()
        } else {
            symptom.got == Some(truth.total)
        };
        (!is_right).then_some(symptom)
    }

    /// Moves with nothing below them are let pass: some generators print their illegal tries with
    /// a count of zero, and some leave out a mating move when they count deeper.
    fn compare_lists(&mut self, question: &Question, truth: &Truth, listed: &[(String, u128)]) {
        let position = question.position();
        let mut seen = vec![false; truth.divide.len()];
        let mut wrong = |flaw, text| self.wrong_moves.push(WrongMove { flaw, text });
        for (text, got) in listed {
            // Some print all four promotions without their letters.
            let is_repeated = || listed.iter().filter(|other| other.0 == *text).count() > 1;
            let unlettered = || {
                let fits = |index: &usize| {
                    !seen[*index]
                        && question.text(truth.divide[*index].0).strip_suffix(['q', 'r', 'b', 'n'])
                            == Some(text)
                };
                let index = (0..seen.len())
                    .filter(fits)
                    .min_by_key(|&index| truth.divide[index].1 != *got)?;
                is_repeated().then_some(truth.divide[index].0)
            };
            let legal = position.parse_uci(text).ok().or_else(unlettered);
            let Some(index) = truth.divide.iter().position(|&(mv, _)| Some(mv) == legal) else {
                if *got > 0 {
                    wrong(Flaw::Illegal, text.clone());
                }
                continue;
            };
            let (mv, expected) = truth.divide[index];
            if std::mem::replace(&mut seen[index], true) {
                wrong(Flaw::Duplicate, question.text(mv));
            } else if *got == 0 && question.depth == 1 {
                wrong(Flaw::Missing, question.text(mv));
            } else if *got != expected {
                self.miscounts.push(Miscount { mv, expected, got: *got });
            }
        }
        for (&(mv, expected), seen) in truth.divide.iter().zip(seen) {
            if !seen && expected > 0 {
                wrong(Flaw::Missing, question.text(mv));
            }
        }
        self.wrong_moves.sort();
        self.wrong_moves.dedup();
    }

    pub fn texts(&self, flaw: Flaw) -> Vec<String> {
        let flawed = self.wrong_moves.iter().filter(|wrong| wrong.flaw == flaw);
        flawed.map(|wrong| wrong.text.clone()).collect()
    }

    /// How many leaves too many were counted; zero if there was no count.
    pub fn surplus(&self) -> i128 {
        self.got.map_or(0, |got| got.wrapping_sub(self.expected).cast_signed())
    }
}

/// A question and what was wrong with its answer.
#[derive(Clone, Debug)]
pub(crate) struct Specimen {
    pub question: Question,
    pub symptom: Symptom,
}
