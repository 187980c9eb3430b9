//! One thread's state, and the steps that every kind of node takes.

use halfmove_accel::Simd;
use halfmove_chess::{Move, Position};

use super::Shared;
use super::correction::Corrections;
use super::history::Histories;
use super::observer::{Activity, Event, Observer};
use super::path::Path;
use super::root::RootMoves;
use super::stopping::Watch;
use crate::eval::Evaluator;
use crate::table::{Entry, TranspositionTable};
use crate::tunables::*;
use crate::value::{self, DRAW, MAX_EVAL, MAX_PLY};

/// What a thread keeps from one search to the next.
pub struct Memory {
    pub(super) histories: Histories,
    pub(super) corrections: Corrections,
}

impl Memory {
    pub fn new() -> Memory {
        Memory { histories: Histories::new(), corrections: Corrections::new() }
    }

    pub fn clear(&mut self) {
        self.histories.clear();
        self.corrections.clear();
    }
}

/// The static evaluation of a node.
#[derive(Clone, Copy)]
pub(super) struct Assessment {
    /// As the evaluator gave it, for the table.
    pub raw: i32,
    /// What searches of like positions have taught.
    correction: i32,
    pub corrected: i32,
    /// The corrected value, [sharpened](Assessment::sharpened) by the table.
    pub estimate: i32,
}

impl Assessment {
    /// The table's value where that is known to be closer.
    #[inline(always)]
    fn sharpened(self, tt_entry: Option<Entry>) -> i32 {
        match tt_entry {
            Some(Entry { value, bound, .. })
                if !value::is_decisive(value) && bound.settles(value, self.corrected) =>
            {
                value
            }
            _ => self.corrected,
        }
    }

    /// A large correction marks a position that the network misjudges.
    #[inline(always)]
    pub fn doubt(self) -> i32 {
        self.correction.abs()
    }
}

pub(super) struct Searcher<'a, O> {
    pub shared: &'a Shared<'a>,
    pub table: &'a TranspositionTable,
    pub selective: bool,
    pub memory: &'a mut Memory,
    pub evaluator: Evaluator<'a>,
    pub path: Path,
    pub root: RootMoves,
    pub watch: Watch,
    pub observer: O,
    /// The depth of the current iteration.
    pub iteration: i32,
    pub deepest_ply: usize,
    /// Null moves are tried only from this ply on, while one is being verified.
    pub null_moves_from: usize,
    /// Whether the one long look for short mates has been taken.
    pub has_sought_mates: bool,
}

impl<'a, O: Observer> Searcher<'a, O> {
    pub fn new(
        shared: &'a Shared<'a>,
        memory: &'a mut Memory,
        root: RootMoves,
        observer: O,
    ) -> Self {
        let job = &shared.job;
        Searcher {
            shared,
            table: job.table,
            selective: job.selective,
            memory,
            evaluator: Evaluator::new(job.network, job.game.position()),
            path: Path::new(job.game),
            root,
            watch: Watch::default(),
            observer,
            iteration: 0,
            deepest_ply: 0,
            null_moves_from: 0,
            has_sought_mates: false,
        }
    }

    /// Makes a legal move. [`Searcher::take_back`] must follow.
    #[inline(always)]
    pub fn play(&mut self, position: &Position, mv: Move) -> Position {
        self.observer.turn_to(Activity::Playing);
        let next = position.play_unchecked(mv);
        self.table.prefetch(next.key());
        self.descend(position, Some(mv), &next);
        self.observer.turn_to(Activity::Searching);
        next
    }

    /// Steps to `next` by a move or a null move. [`Searcher::take_back`] must follow.
    #[inline(always)]
    pub fn descend(&mut self, position: &Position, mv: Option<Move>, next: &Position) {
        self.watch.nodes += 1;
        self.evaluator.push(position, mv);
        self.path.push(position, mv, next);
    }

    #[inline(always)]
    pub fn take_back(&mut self) {
        self.evaluator.pop();
        self.path.pop();
    }

    /// Begins a node, and gives its value if it is not to be searched.
    #[inline(always)]
    pub fn arrive<S: Simd, const PV: bool>(&mut self, simd: S, position: &Position) -> Option<i32> {
        let ply = self.path.ply();
        if PV {
            self.path.clear_line();
            self.deepest_ply = self.deepest_ply.max(ply);
        }
        if self.must_stop() || ply > 0 && self.path.is_draw(position) {
            Some(DRAW)
        } else if ply >= MAX_PLY {
            Some(self.evaluator.evaluate(simd, position))
        } else {
            self.memory.corrections.prefetch(position, self.path.recent_moves());
            None
        }
    }

    /// The table's entry, with a value that counts from the root. Its move may be illegal.
    #[inline(always)]
    pub fn probe(&self, position: &Position) -> Option<Entry> {
        self.observer.count(Event::TableProbe);
        let mut entry = self.observer.during(
            Activity::Probing,
            #[inline(always)]
            || self.table.probe(position.key()),
        )?;
        self.observer.count(Event::TableHit);
        entry.value = value::from_stored(entry.value, self.path.ply(), position.halfmove_clock());
        Some(entry)
    }

    #[inline(always)]
    pub fn store(&self, position: &Position, mut entry: Entry) {
        entry.value = value::to_stored(entry.value, self.path.ply());
        self.observer.during(
            Activity::Probing,
            #[inline(always)]
            || self.table.store(position.key(), entry),
        );
    }

    /// Evaluates a position that is not in check.
    #[inline(always)]
    pub fn assess<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        tt_entry: Option<Entry>,
    ) -> Assessment {
        self.observer.turn_to(Activity::Evaluating);
        let raw = match tt_entry {
            Some(entry) => entry.eval,
            None => self.evaluator.evaluate(simd, position),
        };
        let mut assessment = Assessment { raw, correction: 0, corrected: raw, estimate: raw };
        if self.selective {
            // An advantage fades as the fifty-move rule draws near.
            let faded = raw * (fifty_move_fade() - position.halfmove_clock().min(100) as i32)
                / fifty_move_fade();
            assessment.correction = self.memory.corrections.get(position, self.path.recent_moves());
            assessment.corrected = (faded + assessment.correction).clamp(-MAX_EVAL, MAX_EVAL);
            assessment.estimate = assessment.sharpened(tt_entry);
        }
        self.observer.turn_to(Activity::Searching);
        assessment
    }
}
