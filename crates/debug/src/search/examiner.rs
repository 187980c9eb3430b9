//! Putting questions to one generator, and checking its answers.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use halfmove_chess::Position;

use crate::pace::Pace;
use crate::symptom::{Specimen, Symptom, Truth};
use crate::workers::lock;
use crate::{Abilities, Answer, Error, Generator, Notation, Question};

/// How many questions back a wrong answer is traced.
const MEMORY: usize = 256;
/// The grace for a question that is expected to hang. A finding is confirmed with the full one.
const BRIEF_GRACE: Duration = Duration::from_millis(100);
/// Loaded before a position that may be refused; no shrunk position has the same moves.
const DECOY: &str = "7k/1q4p1/8/8/3Q4/8/1P4N1/6K1 b - - 0 1";

/// What comes before each question.
#[derive(Clone, Debug, Default)]
pub(super) enum Setting {
    /// Whatever was asked last, which is the fastest.
    #[default]
    Running,
    /// A restart and these questions.
    Fresh(Vec<Question>),
    /// The decoy. Only an answer about the decoy counts as wrong.
    Decoy,
}

pub(super) struct Examiner<'a> {
    generator: &'a mut dyn Generator,
    pace: &'a Mutex<Pace>,
    grace: Duration,
    pub abilities: Abilities,
    pub setting: Setting,
    pub expects_hangs: bool,
    /// The questions since the last restart, the latest last.
    pub history: &'a mut VecDeque<Question>,
    pub questions: u64,
    pub nodes: u128,
}

pub(super) fn decoy() -> Question {
    Question::new(DECOY.parse().expect("the decoy is valid"), 1, Notation::Standard)
}

impl<'a> Examiner<'a> {
    pub fn new(
        generator: &'a mut dyn Generator,
        history: &'a mut VecDeque<Question>,
        pace: &'a Mutex<Pace>,
        grace: Duration,
    ) -> Examiner<'a> {
        Examiner {
            abilities: generator.abilities(),
            generator,
            pace,
            grace,
            setting: Setting::Running,
            expects_hangs: false,
            history,
            questions: 0,
            nodes: 0,
        }
    }

    /// The question with what was wrong with its answer, or `None` if that was right.
    pub fn check(&mut self, question: &Question) -> Result<Option<Specimen>, Error> {
        let question =
            if self.abilities.plays_moves { question.clone() } else { question.by_fen() };
        let prelude = self.prelude();
        if matches!(self.setting, Setting::Fresh(_)) && !self.history.is_empty() {
            self.restart()?;
        }
        for earlier in &prelude {
            self.ask(earlier, &Truth::of(earlier)?)?;
        }
        let truth = Truth::of(&question)?;
        let answer = self.ask(&question, &truth)?;
        let mut symptom = Symptom::of(&question, &truth, &answer);
        if let (Setting::Decoy, Some(found)) = (&self.setting, &mut symptom) {
            found.refused = is_about(decoy().start, &question, &answer)?
                || self.abilities.lists_moves && is_about(Position::start(), &question, &answer)?;
            symptom.take_if(|found| !found.refused);
        }
        Ok(symptom.map(|symptom| Specimen { question, symptom }))
    }

    /// Runs `work` in another setting.
    pub fn within<T>(&mut self, setting: Setting, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.setting, setting);
        let result = work(self);
        self.setting = outer;
        result
    }

    pub fn prelude(&self) -> Vec<Question> {
        match &self.setting {
            Setting::Running => Vec::new(),
            Setting::Fresh(prelude) => prelude.clone(),
            Setting::Decoy => vec![decoy()],
        }
    }

    pub fn recipe(&self, questions: &[Question]) -> Vec<String> {
        self.generator.recipe(questions)
    }

    fn restart(&mut self) -> Result<(), Error> {
        self.history.clear();
        self.generator.restart()
    }

    fn ask(&mut self, question: &Question, truth: &Truth) -> Result<Answer, Error> {
        let grace = if self.expects_hangs { BRIEF_GRACE.min(self.grace) } else { self.grace };
        let patience = lock(self.pace).patience(truth.total, grace);
        let start = Instant::now();
        let answer = self.generator.ask(question, patience)?;
        self.questions += 1;
        self.nodes += truth.total;
        if self.history.len() == MEMORY {
            self.history.pop_front();
        }
        self.history.push_back(question.clone());
        match answer.total() {
            // A wrong count may have come from far less work than a right one.
            Ok(got) => lock(self.pace).record(got.min(truth.total), start.elapsed()),
            Err(_) => self.restart()?,
        }
        Ok(answer)
    }
}

/// Whether `answer` would have been right had the question been about `position`.
fn is_about(position: Position, question: &Question, answer: &Answer) -> Result<bool, Error> {
    let other = Question::new(position, question.depth, question.notation);
    Ok(Symptom::of(&other, &Truth::of(&other)?, answer).is_none())
}
