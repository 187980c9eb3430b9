//! Putting questions to one generator, and checking its answers.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use halfmove_chess::Position;

use crate::pace::Pace;
use crate::symptom::{Specimen, Symptom, Truth};
use crate::workers::lock;
use crate::{Abilities, Answer, BreakdownKind, Error, Generator, Notation, Question};

/// How many questions back a wrong answer is traced.
const MEMORY: usize = 256;
/// The grace for a question that is expected to hang. A finding is confirmed with the full one.
const BRIEF_GRACE: Duration = Duration::from_millis(100);
/// At this depth a right total shows that a list which looks wrong is only spelt oddly.
const TELLING_DEPTH: u32 = 3;
/// When a finding is confirmed, the generator is left alone this long between questions, and is
/// waited for this many times as long.
const CARE: (Duration, u32) = (Duration::from_millis(100), 3);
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
    /// Whether haste is being ruled out as the cause of a wrong answer.
    pub is_careful: bool,
    /// No answer is waited for past this.
    pub deadline: Option<Instant>,
    /// The questions since the last restart, the latest last.
    pub history: &'a mut VecDeque<Question>,
    pub questions: u64,
    /// Questions to which its method showed nothing, and whether the last was one.
    pub passed_over: u64,
    pub was_passed_over: bool,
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
            is_careful: false,
            deadline: None,
            history,
            questions: 0,
            passed_over: 0,
            was_passed_over: false,
            nodes: 0,
        }
    }

    /// The question with what was wrong with its answer, or `None` if that was right.
    pub fn check(&mut self, question: &Question) -> Result<Option<Specimen>, Error> {
        let question = if self.abilities.plays_moves_of(question) {
            question.clone()
        } else {
            question.by_fen()
        };
        let only_lists = self.abilities.lists_moves && question.depth == 1;
        let depth = self.abilities.fixed_depth.filter(|_| !only_lists);
        let question = Question { depth: depth.unwrap_or(question.depth), ..question };
        let prelude = self.prelude();
        if matches!(self.setting, Setting::Fresh(_)) && !self.history.is_empty() {
            self.restart()?;
        }
        for earlier in &prelude {
            self.ask(earlier, &Truth::of(earlier)?)?;
        }
        let truth = Truth::of(&question)?;
        let answer = self.ask(&question, &truth)?;
        if self.was_passed_over {
            return Ok(None);
        }
        let mut symptom = Symptom::of(&question, &truth, &answer);
        if let (Setting::Decoy, Some(found)) = (&self.setting, &mut symptom) {
            found.refused = is_about(decoy().start, &question, &answer)?
                || self.abilities.lists_moves && is_about(Position::start(), &question, &answer)?;
            symptom.take_if(|found| !found.refused);
        }
        let specimen = symptom.map(|symptom| Specimen { question, symptom });
        match specimen {
            Some(found) if self.is_only_spelling(&found)? => Ok(None),
            other => Ok(other),
        }
    }

    /// Whether the total is right although the list is not, and stays right when the count is deep
    /// enough to tell any two moves apart.
    fn is_only_spelling(
        &mut self,
        Specimen { question, symptom }: &Specimen,
    ) -> Result<bool, Error> {
        if symptom.got != Some(symptom.expected)
            || symptom.refused
            || self.abilities.fixed_depth == Some(1)
        {
            return Ok(false);
        }
        let deeper = question
            .at_depth(self.abilities.fixed_depth.unwrap_or(question.depth.max(TELLING_DEPTH)));
        let truth = Truth::of(&deeper)?;
        Ok(deeper.depth == question.depth || self.ask(&deeper, &truth)?.total() == Ok(truth.total))
    }

    /// The leaves that the generator counts to answer `question`, whose own count is `nodes`.
    pub fn cost(&self, question: &Question, nodes: u128) -> Result<u128, Error> {
        Ok(match self.abilities.fixed_depth.filter(|&depth| depth != question.depth) {
            Some(depth) => halfmove_perft::count(&question.position(), depth)?,
            None => nodes,
        })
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

    pub fn restart(&mut self) -> Result<(), Error> {
        self.history.clear();
        self.generator.restart()
    }

    fn ask(&mut self, question: &Question, truth: &Truth) -> Result<Answer, Error> {
        let grace = if self.expects_hangs { BRIEF_GRACE.min(self.grace) } else { self.grace };
        let cost = self.cost(question, truth.total)?;
        let mut patience = lock(self.pace).patience(cost, grace);
        let is_fresh = self.history.is_empty();
        if self.is_careful {
            std::thread::sleep(if is_fresh { Duration::ZERO } else { CARE.0 });
            patience *= CARE.1;
        }
        let start = Instant::now();
        let left = self.deadline.map_or(patience, |end| end.saturating_duration_since(start));
        if left.is_zero() && self.deadline.is_some() {
            return Err(Error::OutOfTime);
        }
        let answer = self.generator.ask(question, patience.min(left))?;
        let is_hang = answer.total().is_err_and(|breakdown| breakdown.kind == BreakdownKind::Hang);
        if is_hang && left < patience {
            return Err(Error::OutOfTime);
        }
        self.was_passed_over = answer.total().is_err_and(|it| it.kind == BreakdownKind::PassedOver);
        if self.was_passed_over {
            self.passed_over += 1;
            return Ok(answer);
        }
        self.questions += 1;
        self.nodes += truth.total;
        if self.history.len() == MEMORY {
            self.history.pop_front();
        }
        self.history.push_back(question.clone());
        match answer.total() {
            // The first answer's time includes starting up.
            Ok(_) if is_fresh => {}
            // A wrong count may have come from far less work than a right one.
            Ok(got) if got < truth.total => lock(self.pace).record(got, start.elapsed()),
            Ok(_) => lock(self.pace).record(cost, start.elapsed()),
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
