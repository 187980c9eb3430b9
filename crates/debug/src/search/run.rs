//! Sharing the cases among generators, round by round, until the time is up.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use fastrand::Rng;
use halfmove_chess::Position;

use super::deciding::deciding_questions;
use super::examiner::Examiner;
use super::findings::{Findings, Standing};
use super::investigate::Investigation;
use super::rounds::{self, OPEN_DEPTH, ROUNDS, Round};
use super::telling::{telling_lines, thinned};
use super::{Case, Options, Progress, Report};
use crate::pace::Pace;
use crate::workers::{lock, side_by_side};
use crate::{Error, Generator, Notation, Question};

/// The questions of a walk, shared among all the cases, and the fewest that one case gets.
const WALK_QUESTIONS: (usize, usize) = (1500, 12);
/// What the count of a spare case should take.
const SPARE_COUNT_TIME: Duration = Duration::from_millis(3);
/// Every so many spare cases are counted so many times as long, for the faults of a perft table.
const DEEP_SPARES: (usize, u32) = (64, 40);
const SPARE_LINE_PLIES: u32 = 24;
/// How many spare cases are looked at between two walks through the others.
const SPARE_BATCH: usize = 1000;
/// No question is put that a generator of fixed depth would take longer over.
const FIXED_COUNT_TIME: Duration = Duration::from_millis(500);
/// How long past the time limit a wrong answer may take to confirm.
const OVERTIME: Duration = Duration::from_secs(3);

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
        findings: Mutex::new(Findings::ignoring(&options.ignored_rules)),
        coverage: Mutex::new(vec![Coverage::default(); cases.len()]),
        progress: Mutex::default(),
    };
    let spare_cases = AtomicUsize::new(0);
    let mut look_everywhere = || {
        let go_through = |workers: &mut [_], round| {
            search.share(workers, cases.len(), |examiner, index| {
                search.examine(examiner, index, round)
            })
        };
        ROUNDS.into_iter().try_for_each(|round| go_through(&mut workers, round))?;
        let spares = &options.spare_cases;
        let has_time = || search.start.elapsed() < options.spare_time && search.has_time(false);
        for batch in (0..).take_while(|_| !spares.is_empty() && has_time()) {
            let asked = lock(&search.progress).questions;
            search.share(&mut workers, SPARE_BATCH, |examiner, index| {
                let turn = batch * SPARE_BATCH + index;
                if has_time()
                    && search.glance_at(examiner, &spares[turn % spares.len()], turn)?
                    && turn < spares.len()
                {
                    spare_cases.fetch_add(1, Relaxed);
                }
                Ok(())
            })?;
            if has_time() {
                go_through(&mut workers, Round::Walk(batch as u64 + 1))?;
            }
            if lock(&search.progress).questions == asked {
                break;
            }
        }
        Ok(())
    };
    let ended = look_everywhere().or_else(|error| match error {
        Error::OutOfTime => Ok(()),
        other => Err(other),
    });

    let [faults, unreachable, unconfirmed, ignored] =
        [Standing::Fault, Standing::Unreachable, Standing::Unconfirmed, Standing::Ignored]
            .map(|standing| lock(&search.findings).list(standing));
    let interrupted = matches!(ended, Err(Error::Interrupted)) && !faults.is_empty();
    if !interrupted {
        ended?;
    }
    let depth = |(case, coverage): (&Case, &Coverage)| {
        abilities.notations(&case.start).next().map(|_| coverage.depth)
    };
    let depths: Vec<Option<u32>> =
        cases.iter().zip(lock(&search.coverage).iter()).map(depth).collect();
    let has_essentials = cases.iter().any(|case| case.is_essential);
    let is_short = |(case, depth): &(&Case, &Option<u32>)| {
        case.is_essential == has_essentials && depth.is_some() && **depth < case.depth
    };
    let ran_out = abilities.fixed_depth.is_none() || !search.has_time(has_essentials);
    let cut_short = cases.iter().zip(&depths).filter(|it| ran_out && is_short(it)).count();
    let progress = *lock(&search.progress);
    Ok(Report {
        faults,
        unreachable,
        unconfirmed,
        ignored,
        progress,
        depths,
        cut_short,
        spare_cases: spare_cases.into_inner(),
        interrupted,
    })
}

fn question_for(case: &Case, notation: Notation) -> Question {
    Question { start: case.start, moves: case.moves.clone(), depth: 1, notation }
}

impl Search<'_> {
    /// Runs `task` for each index below `count`, until one fails.
    fn share<G: Generator + Send>(
        &self,
        workers: &mut [(&mut G, VecDeque<Question>)],
        count: usize,
        task: impl Fn(&mut Examiner, usize) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let next = AtomicUsize::new(0);
        let work = |(generator, history): &mut (&mut G, VecDeque<Question>)| {
            let mut examiner = Examiner::new(*generator, history, &self.pace, self.options.grace);
            loop {
                let index = next.fetch_add(1, Relaxed);
                if index >= count {
                    return Ok(());
                }
                task(&mut examiner, index).inspect_err(|_| next.store(count, Relaxed))?;
            }
        };
        let needed = count.min(workers.len());
        side_by_side(&mut workers[..needed], work)
    }

    fn time_left(&self, is_essential: bool) -> Option<Duration> {
        let Options { time, time_after_fault, time_limit, .. } = *self.options;
        let first_fault = lock(&self.findings).first_at;
        let time = time.filter(|_| !is_essential || first_fault.is_some());
        let overall =
            time.into_iter().chain(time_limit).map(|it| it.saturating_sub(self.start.elapsed()));
        let after = first_fault
            .filter(|_| !is_essential || time_after_fault.is_zero())
            .map(|at| time_after_fault.saturating_sub(at.elapsed()));
        overall.chain(after).min()
    }

    fn has_time(&self, is_essential: bool) -> bool {
        self.time_left(is_essential) != Some(Duration::ZERO)
    }

    fn examine(&self, examiner: &mut Examiner, index: usize, round: Round) -> Result<(), Error> {
        let (case, abilities) = (&self.cases[index], examiner.abilities);
        let is_essential = matches!(round, Round::Essential);
        let deepest = case.depth.unwrap_or(OPEN_DEPTH).max(1);
        let mut roots =
            abilities.notations(&case.start).map(|notation| question_for(case, notation));
        let Some(root) = roots.next().filter(|_| self.has_time(is_essential)) else {
            return Ok(());
        };
        let only_lists = abilities.fixed_depth == Some(1);
        let questions: Vec<Question> = match round {
            Round::Count(limit) => return self.count(examiner, index, &root, limit),
            Round::Essential if !case.is_essential => return Ok(()),
            Round::Essential if abilities.shows_few_moves => deciding_questions(&root, 0),
            Round::Essential if only_lists => telling_lines(&root, deepest, 0)
                .into_iter()
                .chain(roots.map(|it| thinned(&it, None, &mut Rng::with_seed(0))))
                .collect(),
            Round::Essential => {
                [root].into_iter().chain(roots).map(|it| it.at_depth(deepest)).collect()
            }
            Round::Walk(seed) if abilities.shows_few_moves => deciding_questions(&root, seed + 1),
            Round::Walk(seed) if only_lists && case.is_essential => {
                telling_lines(&root, deepest, seed + 1)
            }
            Round::Walk(seed) => {
                let count = (WALK_QUESTIONS.0 / self.cases.len()).max(WALK_QUESTIONS.1);
                // The essential cases have been counted whole, and there are many of them.
                let count = if case.is_essential { count / 3 } else { count };
                let others = roots.filter(|_| seed == 0).map(|it| it.at_depth(deepest.min(2)));
                others.chain(rounds::walk(&root, deepest, count, seed)).collect()
            }
        };
        let mut is_faulty = None;
        for question in &questions {
            if !self.has_time(is_essential) {
                return Ok(());
            }
            is_faulty = is_faulty.max(self.put(examiner, case, question)?);
        }
        if let Some(is_faulty) = is_faulty.filter(|_| is_essential) {
            lock(&self.coverage)[index] = Coverage { depth: deepest, is_faulty };
        }
        Ok(())
    }

    /// The deepest count with at most `limit` leaves for which there is time.
    fn count(
        &self,
        examiner: &mut Examiner,
        index: usize,
        root: &Question,
        limit: u128,
    ) -> Result<(), Error> {
        let case = &self.cases[index];
        let deepest = case.depth.unwrap_or(OPEN_DEPTH);
        let done = lock(&self.coverage)[index];
        if done.is_faulty || done.depth >= deepest {
            return Ok(());
        }
        let affordable =
            self.time_left(false).map_or(u128::MAX, |time| lock(&self.pace).nodes_in(time));
        // At a fixed depth, one question is all there is to ask.
        let depth = match examiner.abilities.fixed_depth {
            Some(_) => deepest,
            None => rounds::depth_within(&root.position(), deepest, limit.min(affordable))?,
        };
        if depth > done.depth
            && let Some(is_faulty) = self.put(examiner, case, &root.at_depth(depth))?
        {
            lock(&self.coverage)[index] = Coverage { depth, is_faulty };
        }
        Ok(())
    }

    /// One short count and one long line of moves. Returns whether the case could be asked.
    fn glance_at(&self, examiner: &mut Examiner, case: &Case, turn: usize) -> Result<bool, Error> {
        let mut rng = Rng::with_seed(case.start.key() ^ turn as u64);
        let notations: Vec<Notation> = examiner.abilities.notations(&case.start).collect();
        let Some(&notation) = rng.choice(&notations) else { return Ok(false) };
        let root = question_for(case, notation);
        let is_deep = turn % DEEP_SPARES.0 == DEEP_SPARES.0 - 1;
        let time = SPARE_COUNT_TIME * if is_deep { DEEP_SPARES.1 } else { 1 };
        let limit = lock(&self.pace).nodes_in(time).max(2_000);
        let depth =
            rounds::depth_within(&root.position(), case.depth.unwrap_or(OPEN_DEPTH), limit)?;
        self.put(examiner, case, &root.at_depth(depth))?;
        let plies = rng.u32(1..=SPARE_LINE_PLIES);
        let line = if examiner.abilities.plays_from_start {
            let start = Question::new(Position::start(), 1, Notation::Standard);
            rounds::random_line(&start, 2 * plies, &mut rng)
        } else {
            rounds::random_line(&root, plies, &mut rng)
        };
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
        let affordable = lock(&self.pace).nodes_in(FIXED_COUNT_TIME).max(100_000);
        if examiner.abilities.fixed_depth.is_some_and(|depth| depth > 1)
            && examiner.cost(&question.at_depth(1), 0)? > affordable
        {
            lock(&self.progress).passed_over += 1;
            return Ok(None);
        }
        let deadline = self.options.time_limit.and_then(|limit| self.start.checked_add(limit));
        (examiner.expects_hangs, examiner.deadline) = (lock(&self.findings).has_hang(), deadline);
        let verdict = match examiner.check(question)? {
            None => (!examiner.was_passed_over).then_some(false),
            Some(lead) => {
                examiner.deadline = deadline.map(|deadline| deadline + OVERTIME);
                let (findings, case_name) = (&self.findings, &case.name);
                Investigation { examiner, findings, case_name, deadline }
                    .follow(lead)?
                    .then_some(true)
            }
        };
        let findings = lock(&self.findings).len();
        let mut progress = lock(&self.progress);
        progress.questions += std::mem::take(&mut examiner.questions);
        progress.passed_over += std::mem::take(&mut examiner.passed_over);
        progress.nodes += std::mem::take(&mut examiner.nodes);
        progress.findings = findings;
        (self.observer)(*progress);
        Ok(verdict)
    }
}
