//! Mistakes of the kind that people make.
//!
//! A weak player picks the move that looks best, and misses what is wrong with it. So the moves are
//! tried in the order in which they appeal with no thought of a reply, and the first one is played
//! that a short search finds to lose no more than this move's allowance. Most allowances are small
//! and a few are large, so a piece is lost to a tempting capture or an unnoticed threat, and never to
//! a move that has no point.

use std::cmp::Reverse;
use std::time::Instant;

use halfmove_chess::{Game, Move, Position};

use super::{Strength, repertoire};
use crate::{Control, Engine, Limits, Report, Score};

/// How many appealing moves are examined before the best one is played after all.
const TEMPTATIONS: usize = 4;
/// A glance misjudges a position by up to this many centipawns, which varies the games.
const GLANCE_ERROR: f64 = 40.0;
/// A check catches the eye.
const CHECK_APPEAL: i32 = 25;
/// So does a capture. The network allows for the recapture, which a glance does not.
const CAPTURE_APPEAL: i32 = 20;
/// Walking into mate is as easy to overlook as a loss of this many centipawns.
const MATE_OVERSIGHT: i32 = 800;
/// A player knows one more ply of the openings with each such gain in rating.
const ELO_PER_BOOK_PLY: u16 = 200;
/// People mate a bare king by a method, for which a search of this many nodes stands in.
const TECHNIQUE_NODES: u64 = 12_000;

#[derive(Clone, Copy, Debug)]
pub struct Handicap {
    /// The budget of each search.
    pub nodes: u64,
    /// The mean allowance, in centipawns.
    pub slack: f64,
}

impl Handicap {
    /// Geometric, since each doubling of either figure is worth about as much as the last.
    pub fn towards(self, other: Handicap, share: f64) -> Handicap {
        let blend = |from: f64, to: f64| from * (to / from).powf(share);
        let nodes = blend(self.nodes as f64, other.nodes as f64).round() as u64;
        Handicap { nodes, slack: blend(self.slack, other.slack) }
    }
}

impl Engine {
    /// Chooses a move as a player of this strength. The report's best line is the chosen one.
    ///
    /// Below [`Strength::FULL`] the search has a small node budget of its own, which `limits` can
    /// only shorten, so the strength does not depend on the machine. With one thread, the same
    /// `seed` and moves give the same game.
    ///
    /// ```
    /// use halfmove_engine::{Control, Engine, Limits, Options, Strength};
    ///
    /// let (game, no_limit) = (Default::default(), Limits::default());
    /// let mut engine = Engine::new(Options::default())?;
    /// let report = engine.choose(&game, Strength::WEAKEST, 7, &no_limit, &Control::new());
    /// assert!(report.best_move().is_some());
    /// # Ok::<(), halfmove_engine::EngineError>(())
    /// ```
    pub fn choose(
        &mut self,
        game: &Game,
        strength: Strength,
        seed: u64,
        limits: &Limits,
        control: &Control,
    ) -> Report {
        let Some(handicap) = strength.handicap() else {
            return self.search_with(game, limits, control, |_| {});
        };
        let mut limits = limits.clone();
        let started = *limits.started.get_or_insert_with(Instant::now);
        let position = game.position();
        let hunts_bare_king = !position.by_color(!position.turn()).several();
        let nodes = handicap.nodes.max(if hunts_bare_king { TECHNIQUE_NODES } else { 0 });
        limits.nodes = Some(limits.nodes.map_or(nodes, |most| most.min(nodes)));
        limits.multipv = 1;
        let mut dice = Dice(seed ^ position.key() ^ game.moves().len() as u64);
        if game.moves().len() < usize::from(strength.elo() / ELO_PER_BOOK_PLY)
            && limits.searchmoves.is_empty()
            && let Some(known) = repertoire::choose(game, dice.roll())
        {
            limits.searchmoves = vec![known];
            return self.search_with(game, &limits, control, |_| {});
        }
        let mut report = self.search_with(game, &limits, control, |_| {});
        let best = report.best().clone();
        // A mate that it has seen is played out, so that even the weakest level ends its games.
        if hunts_bare_king || matches!(best.score, Score::Mate(_) | Score::Mated(_)) {
            return report;
        }

        let allowance = -handicap.slack * dice.roll().ln();
        let by_appeal = self.by_appeal(position, &limits.searchmoves, &mut dice);
        let tempting = by_appeal.into_iter().take_while(|mv| best.moves.first() != Some(mv));
        limits.depth = Some(best.depth);
        for mv in tempting.take(TEMPTATIONS).take_while(|_| !control.is_stopped()) {
            limits.searchmoves = vec![mv];
            let trial = self.search_with(game, &limits, control, |_| {});
            report.nodes += trial.nodes;
            let loss = match trial.best().score {
                Score::Mated(_) => MATE_OVERSIGHT,
                score => best.score.centipawns() - score.centipawns(),
            };
            if f64::from(loss) <= allowance {
                report.lines = trial.lines;
                break;
            }
        }
        report.elapsed = started.elapsed();
        report
    }

    /// The moves, from the one that looks best to someone who does not ask what the reply is.
    fn by_appeal(&self, position: &Position, allowed: &[Move], dice: &mut Dice) -> Vec<Move> {
        let mut moves = position.legal_moves().to_vec();
        moves.retain(|mv| allowed.is_empty() || allowed.contains(mv));
        moves.sort_by_cached_key(|&mv| {
            let after = position.play_unchecked(mv);
            let error = (GLANCE_ERROR * dice.roll()) as i32;
            let check = if after.is_check() { CHECK_APPEAL } else { 0 };
            let capture = position.captured_by(mv).map_or(0, |_| CAPTURE_APPEAL);
            Reverse(error + check + capture - self.evaluate(&after).centipawns())
        });
        moves
    }
}

/// SplitMix64, spelled out so that no update of a dependency changes a seeded game.
struct Dice(u64);

impl Dice {
    /// Uniform, above zero and at most one.
    fn roll(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed >> 32) + 1) as f64 / (1u64 << 32) as f64
    }
}
