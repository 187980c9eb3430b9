//! The search: iterative deepening with aspiration windows ([`deepening`]) of a principal variation
//! search (PVS). A node takes these steps, in order:
//!
//! 1. Draws, mate distance pruning and upcoming repetition ([`node`]).
//! 2. A cutoff by its transposition table (TT) entry, or by the [`tablebase`]s.
//! 3. The static evaluation by the NNUE, with [`correction`] history; hindsight extension or reduction.
//! 4. ProbCut by the TT entry, reverse futility pruning (RFP), razoring, null move pruning (NMP)
//!    and ProbCut by a search ([`pruning`]).
//! 5. Internal iterative reduction (IIR), if the TT has no move.
//! 6. Singular, double and negative [`extensions`], and multi-cut.
//! 7. For each move from the [`picker`] ([`move_loop`]): late move pruning (LMP), futility, history
//!    and static [`exchange`] evaluation (SEE) pruning; the check extension; late move
//!    [`reductions`] (LMR) and the re-searches.
//! 8. Updates of the killer and the butterfly, continuation, pawn and capture [`history`], then
//!    of the TT.
//!
//! At depth 0 the [`quiescence`] search takes over. Between iterations, another looks for [`short_mates`].
//!
//! Threads share nothing but the table (lazy SMP). Everything that runs for each node is inlined
//! into [`Simd::enter`](halfmove_accel::Simd::enter), and so compiled once for each code path.

mod correction;
mod deepening;
mod exchange;
mod extensions;
mod history;
mod move_loop;
mod node;
mod observer;
mod path;
mod picker;
mod pruning;
mod quiescence;
mod reductions;
mod root;
mod searcher;
mod short_mates;
mod stopping;
mod tablebase;
mod tactics;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use halfmove_accel::Cpu;
use halfmove_chess::Game;

use crate::eval::Network;
use crate::table::TranspositionTable;
use crate::time::Budget;
use crate::{Bound, Control, Limits, Line, Report, Score, Tablebases};
pub use observer::{Activity, Event, Observer, Unobserved};
use root::RootMoves;
pub use searcher::Memory;
use searcher::Searcher;

/// What to search, and with what.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub control: &'a Control,
    pub table: &'a TranspositionTable,
    pub network: &'a Network,
    pub tablebases: Option<&'a Tablebases>,
    pub cpu: Cpu,
    /// Whether to prune, reduce and extend. Without, the value is plain minimax's.
    pub selective: bool,
}

/// What the threads of one search have in common.
struct Shared<'a> {
    job: Job<'a>,
    start: Instant,
    budget: Option<Budget>,
    finished: AtomicBool,
    nodes: AtomicU64,
    tablebase_hits: AtomicU64,
}

impl Shared<'_> {
    fn report(&self, lines: Vec<Line>) -> Report {
        Report {
            lines,
            nodes: self.nodes.load(Relaxed),
            elapsed: self.start.elapsed(),
            hashfull: self.job.table.permille_full(),
            tablebase_hits: self.tablebase_hits.load(Relaxed),
        }
    }
}

/// Releases the helper threads even if the caller's progress callback panics.
struct FinishOnDrop<'a>(&'a AtomicBool);

impl Drop for FinishOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Searches on this thread with the first memory, and on a helper thread with each other one.
pub fn run(
    job: Job<'_>,
    memories: &mut [Memory],
    progress: Option<&mut dyn FnMut(&Report)>,
    observer: impl Observer,
) -> Report {
    let shared = &Shared {
        job,
        start: job.limits.started.unwrap_or_else(Instant::now),
        budget: job.limits.clock.as_ref().map(Budget::new),
        finished: AtomicBool::new(false),
        nodes: AtomicU64::new(0),
        tablebase_hits: AtomicU64::new(0),
    };
    let Some(root) = &RootMoves::new(&job) else {
        return shared.report(vec![line_without_moves(job.game)]);
    };
    shared.tablebase_hits.store(root.tablebase_hits(), Relaxed);
    let (own_memory, helper_memories) = memories.split_first_mut().expect("there is a thread");
    let lines = thread::scope(|scope| {
        let finish = FinishOnDrop(&shared.finished);
        // A thread that the system refuses only makes the search slower.
        let helpers: Vec<_> = helper_memories
            .iter_mut()
            .map_while(|memory| {
                let help = move || Searcher::new(shared, memory, root.clone(), Unobserved).help();
                thread::Builder::new().stack_size(crate::STACK_BYTES).spawn_scoped(scope, help).ok()
            })
            .collect();
        let lines = Searcher::new(shared, own_memory, root.clone(), observer).lead(progress);
        drop(finish);
        let opinions =
            helpers.into_iter().map(|helper| helper.join().expect("helpers do not panic"));
        opinions.fold(lines, |best, other| {
            if job.limits.depth.is_none() && is_better_informed(&other, &best) {
                other
            } else {
                best
            }
        })
    });
    shared.report(lines)
}

/// Whether a helper's lines should replace the best so far: by a nearer mate, or a deeper search.
fn is_better_informed(lines: &[Line], than: &[Line]) -> bool {
    let ([line], [best]) = (lines, than) else { return false };
    match (line.score, best.score) {
        _ if line.bound == Bound::Upper => false,
        (Score::Mate(_), _) | (_, Score::Mate(_)) => line.score > best.score,
        _ => line.depth > best.depth,
    }
}

fn line_without_moves(game: &Game) -> Line {
    let is_proven_draw = !game.position().is_check();
    let score = if is_proven_draw { Score::Centipawns(0) } else { Score::Mated(0) };
    Line {
        moves: Vec::new(),
        score,
        bound: Bound::Exact,
        depth: 0,
        selective_depth: 0,
        is_proven_draw,
    }
}
