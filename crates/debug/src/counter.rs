//! Another engine as the counter that a suite is verified with.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use halfmove_chess::CastlingMode;
use halfmove_suite::{Answer, Counter, Request, Test};

use crate::pace::Pace;
use crate::workers::{lock, side_by_side};
use crate::{
    Abilities, BreakdownKind, Engine, Error, Generator, Method, Notation, Options, Question,
};

const TOO_SLOW: &str = "too slow for the time limit";
/// Once this many wrong counts have come again from a fresh process, the rest are believed.
const CONFIRMATIONS: usize = 8;
/// How long the engine is left alone between two questions that are asked again.
const PAUSE: Duration = Duration::from_millis(100);

/// Processes of one engine, for [`halfmove_suite::verify`]. The smallest counts are made first.
#[derive(Debug)]
#[non_exhaustive]
pub struct EngineCounter {
    /// How many processes count at once.
    pub processes: usize,
    /// Counts that are not expected to end by this time are skipped.
    pub deadline: Option<Instant>,
    /// How long past ten times its expected duration an answer may take.
    pub grace: Duration,
    /// The one that the processes are cloned from.
    engine: Mutex<Engine>,
    pace: Mutex<Pace>,
    has_hung: AtomicBool,
    confirmed: AtomicUsize,
}

impl EngineCounter {
    /// A counter with one process and no deadline.
    pub fn new(engine: Engine) -> EngineCounter {
        EngineCounter {
            processes: 1,
            deadline: None,
            grace: Options::default().grace,
            engine: Mutex::new(engine),
            pace: Mutex::default(),
            has_hung: AtomicBool::new(false),
            confirmed: AtomicUsize::new(0),
        }
    }

    /// The suite's own spelling of the castling rights if the engine reads it, or else one it does.
    fn notation(&self, test: &Test) -> Option<Notation> {
        let abilities = lock(&self.engine).abilities();
        let rights = test.fen().split(' ').nth(2).unwrap_or_default();
        let as_written = match test.mode() {
            CastlingMode::Standard => None,
            _ if rights.contains(['K', 'Q', 'k', 'q']) => abilities.x_fen.then_some(Notation::XFen),
            _ => abilities.shredder_fen.then_some(Notation::Shredder),
        };
        as_written.or(abilities.notations(test.position()).next())
    }

    /// Twice as long as the first, but not far past the deadline.
    fn second_wait(&self, patience: Duration) -> Duration {
        let left =
            self.deadline.map(|end| end.saturating_duration_since(Instant::now()) + self.grace);
        (2 * patience).min(left.unwrap_or(Duration::MAX))
    }

    /// `last` is the question that this process was asked before.
    fn count(
        &self,
        engine: &mut Engine,
        last: &mut Option<Question>,
        request: &Request,
    ) -> Result<Answer, Error> {
        let Abilities { fixed_depth, lists_moves, .. } = engine.abilities();
        if engine.method() != Method::Perft {
            return Ok(Answer::Skipped("the engine has no perft".to_owned()));
        } else if let Some(depth) =
            fixed_depth.filter(|&it| it != request.depth && !(lists_moves && request.depth == 1))
        {
            return Ok(Answer::Skipped(format!("the engine counts only to depth {depth}")));
        }
        let Some(notation) = self.notation(request.test) else {
            return Ok(Answer::Skipped("the engine has no Chess960 of this kind".to_owned()));
        };
        if request.depth == 0 {
            return Ok(Answer::Skipped("engines are not asked for depth 0".to_owned()));
        }
        let time_left = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        if time_left.is_some_and(|time| request.expected >= lock(&self.pace).nodes_in(time)) {
            return Ok(Answer::Skipped(TOO_SLOW.to_owned()));
        }

        let question = Question::new(*request.test.position(), request.depth, notation);
        let cost = fixed_depth
            .map_or(Ok(request.expected), |it| halfmove_perft::count(&question.start, it))?;
        let patience = lock(&self.pace).patience(cost, self.grace);
        let start = Instant::now();
        let mut answer = engine.ask(&question, patience.min(time_left.unwrap_or(patience)))?;
        let is_hang = |answer: &crate::Answer| {
            answer.total().is_err_and(|breakdown| breakdown.kind == BreakdownKind::Hang)
        };
        if answer.total() == Ok(request.expected) {
            lock(&self.pace).record(cost, start.elapsed());
        } else if is_hang(&answer) && time_left.is_some_and(|left| left < patience) {
            return Ok(Answer::Skipped(TOO_SLOW.to_owned()));
        } else if is_hang(&answer) && !self.has_hung.load(Relaxed) {
            // The machine may be busy, or the recorded count far too small.
            let nodes = halfmove_perft::count(&question.start, question.depth)?;
            let patience = lock(&self.pace).patience(nodes, self.grace);
            answer = engine.ask(&question, self.second_wait(patience))?;
            self.has_hung.fetch_or(is_hang(&answer), Relaxed);
        } else if !is_hang(&answer) && self.confirmed.load(Relaxed) < CONFIRMATIONS {
            // The question before is asked too, in case the fault is in what it leaves behind.
            engine.restart()?;
            if let Some(last) = last {
                engine.ask(last, self.second_wait(patience))?;
                std::thread::sleep(PAUSE);
            }
            answer = engine.ask(&question, self.second_wait(patience))?;
            self.confirmed.fetch_add(usize::from(answer.total() != Ok(request.expected)), Relaxed);
        }
        *last = Some(question);
        Ok(match answer.total() {
            Ok(nodes) => Answer::Nodes(nodes),
            Err(breakdown) => {
                Answer::Fault(format!("{}\n{}", breakdown.what, breakdown.transcript))
            }
        })
    }
}

impl Counter for EngineCounter {
    type Error = Error;

    fn count_each(
        &self,
        requests: &[Request<'_>],
        report: &mut (dyn FnMut(usize, Answer) + Send),
    ) -> Result<(), Error> {
        let mut order: Vec<usize> = (0..requests.len()).collect();
        order.sort_by_key(|&index| requests[index].expected);
        let (next, report) = (AtomicUsize::new(0), Mutex::new(report));
        let work = |engine: &mut Engine| {
            let mut last = None;
            while let Some(&index) = order.get(next.fetch_add(1, Relaxed)) {
                let answer = self.count(engine, &mut last, &requests[index]);
                let answer = answer.inspect_err(|_| next.store(order.len(), Relaxed))?;
                lock(&report)(index, answer);
            }
            Ok(())
        };
        let mut engines = vec![lock(&self.engine).clone(); self.processes.max(1)];
        let outcome = side_by_side(&mut engines, work);
        if matches!(outcome, Err(Error::Interrupted)) { Ok(()) } else { outcome }
    }

    fn deadline(&self) -> Option<Instant> {
        self.deadline
    }
}
