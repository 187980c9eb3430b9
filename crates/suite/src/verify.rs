//! Checking recorded counts against a counter.

use std::time::{Duration, Instant};

use halfmove_perft::{Perft, PerftError};

use crate::batch::count_in_batches;
use crate::{Count, Test, estimate};

/// What a request costs apart from its leaves, in leaves.
const OVERHEAD: f64 = 1000.0;

/// One count to make.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Request<'a> {
    /// The position, with its FEN and castling mode.
    pub test: &'a Test,
    /// The depth.
    pub depth: u32,
    /// The recorded count, which tells how long the work will take.
    pub expected: u128,
}

/// A counter's reply to a [`Request`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// The number of leaves.
    Nodes(u128),
    /// The counter was not meant to do this one, for this reason. That is no failure.
    Skipped(String),
    /// The counter crashed, hung or refused, as this says. That is a failure.
    Fault(String),
}

/// Anything that counts leaves: halfmove's [`Perft`], or another engine.
pub trait Counter {
    /// Why the counter cannot go on at all.
    type Error;

    /// Calls `report` with each request's index and answer, in any order. Requests come shallowest
    /// first. A counter that is interrupted returns `Ok` and leaves the rest unanswered.
    fn count_each(
        &self,
        requests: &[Request<'_>],
        report: &mut (dyn FnMut(usize, Answer) + Send),
    ) -> Result<(), Self::Error>;

    /// The time by which it will have answered or skipped every request, if it keeps to one.
    fn deadline(&self) -> Option<Instant> {
        None
    }
}

impl Counter for Perft {
    type Error = PerftError;

    fn count_each(
        &self,
        requests: &[Request<'_>],
        report: &mut (dyn FnMut(usize, Answer) + Send),
    ) -> Result<(), PerftError> {
        let work = requests.iter().map(|asked| (*asked.test.position(), asked.depth));
        let ended =
            count_in_batches(self, work, |index, nodes| report(index, Answer::Nodes(nodes)));
        if matches!(ended, Err(PerftError::Stopped)) { Ok(()) } else { ended }
    }
}

/// What became of a recorded count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The counter agrees.
    Passed,
    /// The counter found this many leaves instead.
    Differs(u128),
    /// There is no count to compare, for this reason.
    Fault(String),
    /// The counter passed over it, for this reason.
    Skipped(String),
    /// It is deeper than the check was to go.
    TooDeep,
    /// The check was interrupted first.
    Unanswered,
}

impl Outcome {
    /// Whether the check found a difference.
    pub fn is_failure(&self) -> bool {
        matches!(self, Outcome::Differs(_) | Outcome::Fault(_))
    }

    /// Whether the count passed or failed.
    pub fn is_checked(&self) -> bool {
        *self == Outcome::Passed || self.is_failure()
    }
}

/// The result of [`verify`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// For each test, the outcome of each of its counts.
    pub outcomes: Vec<Vec<Outcome>>,
    /// For each test, how long its answers were waited for, each since the answer before it. The
    /// times add up to the whole check's, however many counts were made at once.
    pub times: Vec<Duration>,
}

impl Report {
    /// How many counts passed or failed.
    pub fn checked(&self) -> usize {
        self.tally(Outcome::is_checked)
    }

    /// How many counts failed.
    pub fn failed(&self) -> usize {
        self.tally(Outcome::is_failure)
    }

    /// How many counts were not checked, for any reason.
    pub fn skipped(&self) -> usize {
        self.tally(|outcome| !outcome.is_checked())
    }

    /// Whether the counter stopped before the end.
    pub fn is_interrupted(&self) -> bool {
        self.outcomes.iter().flatten().any(|outcome| *outcome == Outcome::Unanswered)
    }

    fn tally(&self, wanted: fn(&Outcome) -> bool) -> usize {
        self.outcomes.iter().flatten().filter(|outcome| wanted(outcome)).count()
    }
}

/// How far a long job has come.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The share of the work that is done, from 0 to 1, with each count weighted by its size; or
    /// the share of the time to [`Counter::deadline`], if that is more.
    pub fraction: f64,
    /// The depth of the count that has just ended.
    pub depth: u32,
    /// How many counts have failed so far.
    pub failed: usize,
}

/// Checks every count of `tests`, up to `max_depth`.
///
/// A test that fails, and whose castling field has a second meaning, is tried again with that. If it
/// then passes, it is changed in `tests` to that reading.
pub fn verify<C: Counter + ?Sized>(
    tests: &mut [Test],
    counter: &C,
    max_depth: Option<u32>,
    mut on_progress: impl FnMut(Progress) + Send,
) -> Result<Report, C::Error> {
    let max_depth = max_depth.unwrap_or(u32::MAX);
    let Report { mut outcomes, mut times } = check(tests, counter, max_depth, &mut on_progress)?;

    let failing = (0..tests.len()).filter(|&at| outcomes[at].iter().any(Outcome::is_failure));
    let (places, rereadings): (Vec<usize>, Vec<Test>) =
        failing.filter_map(|at| Some((at, tests[at].other_reading()?))).unzip();
    let retried = check(&rereadings, counter, max_depth, &mut on_progress)?;
    places.iter().zip(retried.times).for_each(|(&at, time)| times[at] += time);
    for ((at, rereading), retried) in places.into_iter().zip(rereadings).zip(retried.outcomes) {
        if retried.iter().all(|outcome| matches!(outcome, Outcome::Passed | Outcome::TooDeep)) {
            (tests[at], outcomes[at]) = (rereading, retried);
        } else if retried.contains(&Outcome::Unanswered) && !retried.iter().any(Outcome::is_failure)
        {
            // An interrupt leaves the question open, so it is no failure yet.
            outcomes[at] = retried;
        }
    }
    Ok(Report { outcomes, times })
}

fn check<C: Counter + ?Sized>(
    tests: &[Test],
    counter: &C,
    max_depth: u32,
    on_progress: &mut (dyn FnMut(Progress) + Send),
) -> Result<Report, C::Error> {
    let mut times = vec![Duration::ZERO; tests.len()];
    let mut outcomes: Vec<Vec<Outcome>> = Vec::new();
    let mut work = Vec::new();
    for (row, test) in tests.iter().enumerate() {
        outcomes.push(test.counts.iter().map(|count| foreseen(test, count, max_depth)).collect());
        for (column, count) in test.counts.iter().enumerate() {
            if outcomes[row][column] == Outcome::Unanswered {
                work.push((
                    (row, column),
                    Request { test, depth: count.depth, expected: count.nodes },
                ));
            }
        }
    }
    if work.is_empty() {
        return Ok(Report { outcomes, times });
    }
    // Most faults show at a low depth, so an interrupted run has still found them.
    work.sort_by_key(|(_, request)| request.depth);
    let (places, requests): (Vec<_>, Vec<_>) = work.into_iter().unzip();

    let weight = |request: &Request| request.expected as f64 + OVERHEAD;
    let (mut done, mut total) = (0.0, requests.iter().map(weight).sum::<f64>());
    let started = Instant::now();
    let time = counter.deadline().map(|end| end.saturating_duration_since(started));
    let (mut progress, mut last_answer) = (Progress::default(), started);
    counter.count_each(&requests, &mut |index, answer| {
        let (request, (row, column)) = (&requests[index], places[index]);
        let previous = std::mem::replace(&mut last_answer, Instant::now());
        times[row] += last_answer - previous;
        outcomes[row][column] = match answer {
            Answer::Nodes(nodes) if nodes == request.expected => Outcome::Passed,
            Answer::Nodes(nodes) => Outcome::Differs(nodes),
            Answer::Skipped(reason) => Outcome::Skipped(reason),
            Answer::Fault(reason) => Outcome::Fault(reason),
        };
        // Skipped work takes no time, so it says nothing of the time that is left.
        match outcomes[row][column] {
            Outcome::Skipped(_) => total -= weight(request),
            _ => done += weight(request),
        }
        let by_time = time.map_or(0.0, |time| started.elapsed().div_duration_f64(time));
        progress.fraction = (done / total).max(by_time).max(progress.fraction).min(1.0);
        progress.depth = request.depth;
        progress.failed += usize::from(outcomes[row][column].is_failure());
        on_progress(progress);
    })?;
    Ok(Report { outcomes, times })
}

/// The outcome that is known without counting. A mistyped depth, `D60` for `D6`, would never end.
fn foreseen(test: &Test, count: &Count, max_depth: u32) -> Outcome {
    const ALWAYS_ENDS: u32 = 8;
    const MARGIN: f64 = 1e7;
    if count.depth > max_depth {
        return Outcome::TooDeep;
    }
    if count.depth > ALWAYS_ENDS {
        let estimate = estimate::leaves(test.position(), count.depth);
        if estimate > MARGIN * (count.nodes as f64).max(1e5) {
            return Outcome::Fault(format!(
                "not counted, as there are about {estimate:.0e} leaves: is the depth right?"
            ));
        }
    }
    Outcome::Unanswered
}
