//! Another engine's `info` lines, gathered into a [`Report`].

use std::time::{Duration, Instant};

use halfmove_chess::{Game, Move, Position};
use halfmove_uci::{self as protocol, Info};

use crate::{Bound, Limits, Line, Report, Score};

pub(super) struct Following {
    position: Position,
    most_lines: usize,
    pub report: Report,
    pub started: Instant,
    /// When the depth or the nodes last grew.
    pub advanced: Instant,
    depth: u32,
}

fn line(moves: Vec<Move>, score: Score, bound: Bound) -> Line {
    Line { moves, score, bound, depth: 0, selective_depth: 0, is_proven_draw: false }
}

fn unscored(moves: Vec<Move>) -> Line {
    line(moves, Score::Mated(0), Bound::Lower)
}

fn report(line: Line) -> Report {
    Report { lines: vec![line], nodes: 0, elapsed: Duration::ZERO, hashfull: 0, tablebase_hits: 0 }
}

/// The report on a position with no legal move, which many engines cannot be asked about.
pub(super) fn ending(position: &Position) -> Report {
    let score = if position.is_check() { Score::Mated(0) } else { Score::Centipawns(0) };
    report(Line { is_proven_draw: !position.is_check(), ..line(Vec::new(), score, Bound::Exact) })
}

impl Following {
    pub fn new(game: &Game, limits: &Limits) -> Following {
        let (report, started) = (report(unscored(Vec::new())), Instant::now());
        let (position, most_lines) = (*game.position(), limits.multipv.max(1));
        Following { position, most_lines, report, started, advanced: started, depth: 0 }
    }

    /// Returns whether a line has changed. A PV is kept as far as it is legal.
    pub fn take(&mut self, info: Info) -> bool {
        let report = &mut self.report;
        if info.nodes > Some(report.nodes) || info.depth > Some(self.depth) {
            self.advanced = Instant::now();
        }
        self.depth = self.depth.max(info.depth.unwrap_or(0));
        report.nodes = report.nodes.max(info.nodes.unwrap_or(0));
        report.hashfull = info.hashfull.unwrap_or(report.hashfull);
        report.tablebase_hits = info.tbhits.unwrap_or(report.tablebase_hits);
        report.elapsed = self.started.elapsed();

        let index = info.multipv.unwrap_or(1).saturating_sub(1) as usize;
        let score =
            match info.score.filter(|_| index < self.most_lines && index <= report.lines.len()) {
                Some(protocol::Score::Centipawns(centipawns)) => {
                    Score::Centipawns(centipawns.clamp(-MAX_CENTIPAWNS, MAX_CENTIPAWNS))
                }
                Some(protocol::Score::Mate(moves @ 1..)) => Score::Mate(moves.unsigned_abs()),
                Some(protocol::Score::Mate(moves @ ..=-1)) => Score::Mated(moves.unsigned_abs()),
                _ => return false,
            };
        let bound = match info.bound {
            protocol::Bound::Exact => Bound::Exact,
            protocol::Bound::Lower => Bound::Lower,
            protocol::Bound::Upper => Bound::Upper,
        };
        let legal = info.pv.iter().scan(self.position, |position, mv| {
            mv.resolve(position).ok().inspect(|&mv| *position = position.play(mv))
        });
        let mut new = line(legal.collect(), score, bound);
        (new.depth, new.selective_depth) =
            (info.depth.unwrap_or(self.depth), info.seldepth.unwrap_or(0));
        match report.lines.get_mut(index) {
            // A score with no line says less than the last one with both.
            Some(old) if new.moves.is_empty() && !old.moves.is_empty() => return false,
            Some(old) => *old = new,
            None => report.lines.push(new),
        }
        true
    }

    /// Whether a limit is passed, which an engine that does not know it would not see.
    pub fn is_past(&self, limits: &Limits) -> bool {
        let best = self.report.best();
        let has_mate = |moves| best.score >= Score::Mate(moves) && best.bound != Bound::Upper;
        limits.nodes.is_some_and(|nodes| self.report.nodes >= nodes)
            || limits.depth.is_some_and(|depth| best.depth > depth)
            || limits.mate.is_some_and(has_mate) && !best.moves.is_empty()
    }

    /// The move that was played has the last word on the best line.
    pub fn finish(mut self, best: Move, elapsed: Duration) -> Report {
        let lines = &mut self.report.lines;
        match lines.iter().position(|line| line.moves.first() == Some(&best)) {
            Some(at) => lines[..=at].rotate_right(1),
            None => lines[0].moves = vec![best],
        }
        // A search that is stopped within an iteration can leave a move in two lines.
        let mut seen = Vec::new();
        lines.retain(|line| {
            line.moves.first().filter(|mv| !seen.contains(*mv)).map(|&mv| seen.push(mv)).is_some()
        });
        Report { elapsed, ..self.report }
    }
}

/// Keeps any score that is no mate below the mates.
const MAX_CENTIPAWNS: i32 = 25_000;
