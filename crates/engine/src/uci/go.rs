//! The `go` command: searches, their reports, and perft.

use std::fmt::Write;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, atomic::AtomicBool};
use std::thread;
use std::time::Instant;

use halfmove_chess::{Move, Position};
use halfmove_perft::{Perft, PerftError};
use halfmove_uci::{self as protocol, Go, Info, Reply};

use super::options::Settings;
use super::output::Output;
use super::session::{NO_POSITION, Session};
use crate::{Bound, Clock, Control, Limits, Report, Score, Strength};

/// A `go` command that has not been answered yet.
pub struct Request {
    go: Go,
    received: Instant,
    pub control: Control,
}

impl Request {
    pub fn new(go: Go) -> Request {
        let control = if go.ponder { Control::pondering() } else { Control::new() };
        Request { go, received: Instant::now(), control }
    }

    /// Whether only `stop` would end it.
    pub fn is_endless(&self) -> bool {
        self.withholds_move() || !self.go.has_limit()
    }

    pub fn is_count(&self) -> bool {
        self.go.perft.is_some()
    }

    /// Whether the protocol forbids `bestmove` for now, even if the search has ended.
    fn withholds_move(&self) -> bool {
        !self.control.is_stopped() && (self.go.infinite || self.control.is_pondering())
    }
}

impl Session<'_, '_> {
    /// Searches or counts, and returns the closing line.
    pub fn go(&mut self, request: &Request) -> String {
        if let Some(word) = &request.go.skipped {
            self.output.remark(format_args!("go: skipped the unknown word {word:?}"));
        }
        let Some(game) = &self.game else {
            return match request.go.perft {
                Some(_) => Info::string(NO_POSITION).to_string(),
                None => self.refuse_go(NO_POSITION),
            };
        };
        if let Some(depth) = request.go.perft {
            let counts = self.perft(game.position(), depth, request.control.flag());
            return counts.unwrap_or_else(|error| Info::string(error).to_string());
        }
        if let Some(mv) = self.book_move(&request.go, game.position()) {
            self.output.remark("book move");
            let best = Some(mv.to_uci(self.settings.castling));
            return Reply::BestMove { best, ponder: None }.to_string();
        }
        let limits = self.limits(request, game.position());
        let (settings, output, mut nodes_told) = (&self.settings, self.output, None);
        let report = if settings.strength() == Strength::FULL {
            self.engine.search_with(game, &limits, &request.control, |report| {
                tell(report, settings, output);
                nodes_told = Some(report.nodes);
                if output.has_failed() {
                    request.control.stop();
                }
            })
        } else {
            // A fresh seed, so that a player does not meet the same game twice.
            let seed = RandomState::new().hash_one(());
            self.engine.choose(game, settings.strength(), seed, &limits, &request.control)
        };
        if nodes_told != Some(report.nodes) || settings.threads > 1 {
            tell(&report, settings, output);
        }
        self.engine.take_tablebase_faults().iter().for_each(|fault| output.remark(fault));
        while request.withholds_move() {
            thread::park();
        }
        let text = |mv: Move| mv.to_uci(settings.castling);
        Reply::BestMove {
            best: report.best_move().map(text),
            ponder: report.ponder_move().map(text),
        }
        .to_string()
    }

    /// The book plays games, and has no say in analysis.
    fn book_move(&self, go: &Go, position: &Position) -> Option<Move> {
        let is_analysis =
            go.infinite || !go.has_limit() || go.mate.is_some() || !go.searchmoves.is_empty();
        let book = self.settings.book().filter(|_| !is_analysis && !go.ponder)?;
        book.choose(position, RandomState::new().hash_one(()))
    }

    fn limits(&self, request: &Request, position: &Position) -> Limits {
        let (go, us) = (&request.go, position.turn());
        // With only the opponent's clock given, that is the best guess at ours.
        let clock = go.time(us).or(go.time(!us)).map(|remaining| Clock {
            remaining,
            increment: go.increment(us),
            moves_to_go: go.movestogo,
            overhead: self.settings.overhead,
        });
        let searchmoves = go.searchmoves.iter().filter_map(|mv| {
            mv.resolve(position)
                .inspect_err(|error| self.output.remark(format_args!("searchmoves: {error}")))
                .ok()
        });
        Limits {
            depth: go.depth,
            nodes: go.nodes,
            soft_nodes: None,
            movetime: go.movetime.filter(|_| !go.infinite),
            clock: clock.filter(|_| !go.infinite),
            mate: go.mate,
            searchmoves: searchmoves.collect(),
            multipv: self.settings.multipv,
            // A `movetime` that waited behind another search gets its full time; a clock does not.
            started: clock.map(|_| request.received),
        }
    }

    /// The count below each move and the total, as Stockfish writes them.
    fn perft(
        &self,
        position: &Position,
        depth: u32,
        stop: Arc<AtomicBool>,
    ) -> Result<String, PerftError> {
        let mut options = halfmove_perft::Options::default();
        // Counting has a table of its own, which must fit in the memory allowed beyond `Hash`.
        options.hash_mb = Some(self.settings.hash_mb.min(32));
        (options.threads, options.cpu, options.stop) =
            (self.settings.threads, self.settings.cpu, stop);
        let (mut text, mut total) = (String::new(), u128::from(depth == 0));
        for (mv, count) in Perft::new(options)?.divide(position, depth)? {
            total += count;
            writeln!(text, "{}: {count}", mv.to_uci(self.settings.castling)).expect("strings grow");
        }
        Ok(format!("{text}\nNodes searched: {total}\n"))
    }
}

fn tell(report: &Report, settings: &Settings, output: &Output<'_>) {
    for (number, line) in (1..).zip(&report.lines) {
        let mut info = Info::default();
        info.depth = Some(line.depth);
        info.seldepth = Some(line.selective_depth);
        info.multipv = Some(number);
        info.score = Some(match line.score {
            Score::Centipawns(centipawns) => protocol::Score::Centipawns(centipawns),
            Score::Mate(moves) => protocol::Score::Mate(moves as i32),
            Score::Mated(moves) => protocol::Score::Mate(-(moves as i32)),
        });
        info.bound = match line.bound {
            Bound::Exact => protocol::Bound::Exact,
            Bound::Lower => protocol::Bound::Lower,
            Bound::Upper => protocol::Bound::Upper,
        };
        info.wdl = settings.show_wdl.then(|| line.wdl()).map(|wdl| [wdl.win, wdl.draw, wdl.loss]);
        info.nodes = Some(report.nodes);
        info.nps = Some(report.nodes_per_second());
        info.hashfull = Some(report.hashfull);
        info.tbhits = Some(report.tablebase_hits);
        info.time = Some(report.elapsed);
        info.pv = line.moves.iter().map(|mv| mv.to_uci(settings.castling)).collect();
        output.send(info);
    }
}
