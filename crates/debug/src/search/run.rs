//! Sharing the cases among generators, round by round, until the time is up.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::examiner::Examiner;
use super::findings::Findings;
use super::investigate::Investigation;
use super::plan::{self, OPEN_DEPTH, ROUNDS, Round};
use super::{Case, Options, Progress, Report};
use crate::pace::Pace;
use crate::workers::{lock, side_by_side};
use crate::{Error, Generator, Notation, Question};

/// The questions of a walk, shared among all the cases, and the fewest that one case gets.
const WALK_QUESTIONS: (usize, usize) = (1500, 12);
/// What the count of a spare case should take.
const SPARE_COUNT_TIME: Duration = Duration::from_millis(3);
const SPARE_LINE_PLIES: u32 = 24;

#[derive(Clone, Copy, Default)]
struct Coverage {
    depth: u32,
    /// Deeper counts would only show the same fault again.
    is_faulty: bool,
}

struct Search<'a> {
    cases: &'a [Case],
    options: &'a Options,
    observer: &'a (dyn Fn(Progress) + Sync),
    start: Instant,
    pace: Mutex<Pace>,
    findings: Mutex<Findings>,
    coverage: Mutex<Vec<Coverage>>,
    progress: Mutex<Progress>,
}

/// Looks for faults in the trees of `cases`, and shrinks and explains each.
///
/// `generators` are instances of one generator, which work side by side; the first is asked on the
/// calling thread. `observer` hears of the progress.
///
/// # Panics
///
/// If there is no generator, or a case has an illegal move.
pub fn diagnose<G: Generator + Send>(
    generators: &mut [G],
    cases: &[Case],
    options: &Options,
    observer: impl Fn(Progress) + Sync,
) -> Result<Report, Error> {
    let abilities = generators[0].abilities();
    let mut workers: Vec<_> = generators.iter_mut().map(|it| (it, VecDeque::new())).collect();
    let search = Search {
        cases,
        options,
        observer: &observer,
        start: Instant::now(),
        pace: Mutex::default(),
        findings: Mutex::default(),
        coverage: Mutex::new(vec![Coverage::default(); cases.len()]),
        progress: Mutex::default(),
    };
    let spare_cases = AtomicUsize::new(0);
    let mut look_everywhere = || {
        for round in ROUNDS {
            search.share(&mut workers, cases.len(), |examiner, index| {
                search.examine(examiner, index, round)?;
                Ok(true)
            })?;
        }
        search.share(&mut workers, options.spare_cases.len(), |examiner, index| {
            let has_time = search.start.elapsed() < options.spare_time;
            if has_time && search.glance_at(examiner, &options.spare_cases[index])? {
                spare_cases.fetch_add(1, Relaxed);
            }
            Ok(has_time)
        })
    };
    let ended = look_everywhere();

    let (faults, unreachable) = std::mem::take(&mut *lock(&search.findings)).into_lists();
    let interrupted = matches!(ended, Err(Error::Interrupted)) && !faults.is_empty();
    if !interrupted {
        ended?;
    }
    let depth = |(case, coverage): (&Case, &Coverage)| {
        abilities.notations(&case.start).next().map(|_| coverage.depth)
    };
    let depths = cases.iter().zip(lock(&search.coverage).iter()).map(depth).collect();
    let progress = *lock(&search.progress);
    Ok(Report {
        faults,
        unreachable,
        progress,
        depths,
        spare_cases: spare_cases.into_inner(),
        interrupted,
    })
}

fn question_for(case: &Case, notation: Notation) -> Question {
    Question { start: case.start, moves: case.moves.clone(), depth: 1, notation }
}

impl Search<'_> {
    /// Runs `task` for each index below `count`, until it returns false or the time is up.
    fn share<G: Generator + Send>(
        &self,
        workers: &mut [(&mut G, VecDeque<Question>)],
        count: usize,
        task: impl Fn(&mut Examiner, usize) -> Result<bool, Error> + Sync,
    ) -> Result<(), Error> {
        let next = AtomicUsize::new(0);
        let work = |(generator, history): &mut (&mut G, VecDeque<Question>)| {
            let mut examiner = Examiner::new(*generator, history, &self.pace, self.options.grace);
            loop {
                let index = next.fetch_add(1, Relaxed);
                if index >= count || self.time_left() == Some(Duration::ZERO) {
                    return Ok(());
                }
                let outcome = task(&mut examiner, index);
                if !matches!(outcome, Ok(true)) {
                    next.store(count, Relaxed);
                    return outcome.map(drop);
                }
            }
        };
        let needed = count.min(workers.len());
        side_by_side(&mut workers[..needed], work)
    }

    fn time_left(&self) -> Option<Duration> {
        let overall = self.options.time.map(|time| time.saturating_sub(self.start.elapsed()));
        let first_fault = lock(&self.findings).first_at;
        let after =
            first_fault.map(|at| self.options.time_after_fault.saturating_sub(at.elapsed()));
        overall.into_iter().chain(after).min()
    }

    fn examine(&self, examiner: &mut Examiner, index: usize, round: Round) -> Result<(), Error> {
        let case = &self.cases[index];
        let deepest = case.depth.unwrap_or(OPEN_DEPTH);
        let notations: Vec<Notation> = examiner.abilities.notations(&case.start).collect();
        let Some(&notation) = notations.first() else { return Ok(()) };
        let root = question_for(case, notation);
        let Round::Count(limit) = round else {
            let count = (WALK_QUESTIONS.0 / self.cases.len()).max(WALK_QUESTIONS.1);
            let others = notations[1..].iter().map(|&other| question_for(case, other));
            let others = others.map(|question| question.at_depth(deepest.clamp(1, 2)));
            for question in others.chain(plan::walk(&root, deepest, count)) {
                if self.time_left() != Some(Duration::ZERO) {
                    self.put(examiner, case, &question)?;
                }
            }
            return Ok(());
        };

        let done = lock(&self.coverage)[index];
        if done.is_faulty || done.depth >= deepest {
            return Ok(());
        }
        let affordable = self.time_left().map_or(u128::MAX, |time| lock(&self.pace).nodes_in(time));
        let depth = plan::depth_within(&root.position(), deepest, limit.min(affordable))?;
        if depth > done.depth
            && let Some(is_faulty) = self.put(examiner, case, &root.at_depth(depth))?
        {
            lock(&self.coverage)[index] = Coverage { depth, is_faulty };
        }
        Ok(())
    }

    /// One short count and one long line of moves. Returns whether the case could be asked.
    fn glance_at(&self, examiner: &mut Examiner, case: &Case) -> Result<bool, Error> {
        let mut rng = Rng::with_seed(case.start.key());
        let notations: Vec<Notation> = examiner.abilities.notations(&case.start).collect();
        let Some(&notation) = rng.choice(&notations) else { return Ok(false) };
        let root = question_for(case, notation);
        let limit = lock(&self.pace).nodes_in(SPARE_COUNT_TIME).max(2_000);
        let depth = plan::depth_within(&root.position(), case.depth.unwrap_or(OPEN_DEPTH), limit)?;
        self.put(examiner, case, &root.at_depth(depth))?;
        let plies = rng.u32(1..=SPARE_LINE_PLIES);
        let line = plan::random_line(&root, plies, &mut rng);
        // A line may run past the seventy-five-move rule.
        if line.position().oddities().is_empty() {
            self.put(examiner, case, &line)?;
        }
        Ok(true)
    }

    /// Asks, and follows up a wrong answer. Returns whether it was wrong, if that is known.
    fn put(
        &self,
        examiner: &mut Examiner,
        case: &Case,
        question: &Question,
    ) -> Result<Option<bool>, Error> {
        examiner.expects_hangs = lock(&self.findings).has_hang();
        let verdict = match examiner.check(question)? {
            None => Some(false),
            Some(lead) => {
                let (findings, case_name) = (&self.findings, &case.name);
                Investigation { examiner, findings, case_name }.follow(lead)?.then_some(true)
            }
        };
        let findings = lock(&self.findings).len();
        let mut progress = lock(&self.progress);
        progress.questions += std::mem::take(&mut examiner.questions);
        progress.nodes += std::mem::take(&mut examiner.nodes);
        progress.findings = findings;
        (self.observer)(*progress);
        Ok(verdict)
    }
}
