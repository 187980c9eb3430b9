//! The moves of the searched position, and what the search has found for each.

use std::cmp::Reverse;

use halfmove_chess::{Move, Position};

use super::Job;
use super::observer::Observer;
use super::searcher::Searcher;
use crate::eval::Evaluator;
use crate::syzygy::Standing;
use crate::tunables::aspiration_memory_percent;
use crate::value::{self, DRAW, INFINITE};
use crate::{Bound, Line, Score};

#[derive(Clone, Debug)]
pub struct RootMove {
    /// The move, and the play expected after it.
    line: Vec<Move>,
    /// The last value found. It is from an earlier iteration if `depth` says so.
    pub value: i32,
    /// A running mean of its values, which wavers less from depth to depth.
    average: Option<i32>,
    bound: Bound,
    depth: i32,
    selective_depth: usize,
    /// Orders the moves: the value, or the lowest one for a move just shown to be no better.
    merit: i32,
    pub nodes: u64,
    /// What the tablebases say, if they hold the position.
    standing: Option<Standing>,
}

impl RootMove {
    pub fn mv(&self) -> Move {
        self.line[0]
    }

    /// The value round which to open the next aspiration window.
    pub fn guess(&self) -> i32 {
        self.average.unwrap_or(self.value)
    }

    fn rank(&self) -> i32 {
        self.standing.map_or(0, |standing| standing.rank)
    }

    fn score(&self) -> Score {
        let is_mate = value::plies_to_mate(self.value).is_some();
        Score::from_value(
            self.standing.filter(|_| !is_mate).map_or(self.value, |standing| standing.value),
        )
    }

    fn is_proven_draw(&self, position: &Position) -> bool {
        let next = position.play_unchecked(self.mv());
        let is_over = next.is_insufficient_material() || next.is_stalemate();
        self.score() == Score::Centipawns(DRAW) && (self.standing.is_some() || is_over)
    }
}

/// Best first. The first `settled` moves have their lines for this iteration.
#[derive(Clone, Debug)]
pub struct RootMoves {
    moves: Vec<RootMove>,
    settled: usize,
    legal_count: usize,
    /// How many lines the caller wants.
    pub wanted: usize,
    /// Whether the ranks alone ensure the best result, so that the search need not probe.
    pub ranked_by_distance: bool,
}

impl RootMoves {
    /// `None` if there is no legal move.
    pub fn new(job: &Job<'_>) -> Option<RootMoves> {
        let position = job.game.position();
        let mut legal = position.legal_moves();
        let legal_count = legal.len();
        if legal.iter().any(|mv| job.limits.searchmoves.contains(mv)) {
            legal.retain(|mv| job.limits.searchmoves.contains(mv));
        }
        let value = Evaluator::evaluate_once(job.network, position);
        let unsearched = |&mv| RootMove {
            line: vec![mv],
            value,
            average: None,
            bound: Bound::Exact,
            depth: 0,
            selective_depth: 0,
            merit: -INFINITE,
            nodes: 0,
            standing: None,
        };
        let mut moves: Vec<RootMove> = legal.iter().map(unsearched).collect();
        let by_distance =
            job.tablebases.and_then(|tables| tables.rank_by_distance(job.game, &legal));
        let ranked_by_distance = by_distance.is_some();
        let standings = by_distance.or_else(|| job.tablebases?.rank_by_verdict(job.game, &legal));
        for (root_move, standing) in moves.iter_mut().zip(standings.into_iter().flatten()) {
            root_move.standing = Some(standing);
        }
        moves.sort_by_key(|root_move| Reverse(root_move.rank()));
        let wanted = job.limits.multipv.max(1).min(moves.len());
        (wanted > 0).then_some(RootMoves {
            moves,
            settled: 0,
            legal_count,
            wanted,
            ranked_by_distance,
        })
    }

    pub fn best(&self) -> &RootMove {
        &self.moves[0]
    }

    /// The favourite for the line now being searched.
    pub fn current(&self) -> &RootMove {
        &self.moves[self.settled]
    }

    pub fn is_forced(&self) -> bool {
        self.legal_count == 1
    }

    /// Whether the line now being searched may begin with `mv`.
    pub fn is_open(&self, mv: Move) -> bool {
        self.open().any(|root_move| root_move.mv() == mv)
    }

    fn open(&self) -> impl Iterator<Item = &RootMove> {
        self.moves[self.settled..].iter().take_while(|each| each.rank() == self.current().rank())
    }

    pub fn tablebase_hits(&self) -> u64 {
        self.moves.iter().filter(|root_move| root_move.standing.is_some()).count() as u64
    }

    /// Whether some legal moves are left out, so that the result is not the position's value.
    pub fn is_restricted(&self) -> bool {
        self.open().count() < self.legal_count
    }

    pub fn begin_line(&mut self, index: usize) {
        self.settled = index;
    }

    /// Forgets the order's values before a search of the open moves, but keeps the order.
    pub fn begin_pass(&mut self) {
        self.moves[self.settled..].iter_mut().for_each(|root_move| root_move.merit = -INFINITE);
    }

    pub fn end_pass(&mut self) {
        self.moves[self.settled..]
            .sort_by_key(|root_move| Reverse((root_move.rank(), root_move.merit)));
    }

    /// Puts a line first whose value has been proven.
    pub fn promote(&mut self, line: Vec<Move>, value: i32, depth: i32) {
        self.moves.sort_by_key(|root_move| root_move.mv() != line[0]);
        let best = &mut self.moves[0];
        (best.value, best.bound, best.depth) = (value, Bound::Exact, depth);
        (best.selective_depth, best.line) = (line.len(), line);
    }

    /// A later line may turn out better than an earlier one.
    pub fn end_line(&mut self) {
        self.moves[..=self.settled]
            .sort_by_key(|root_move| Reverse((root_move.rank(), root_move.merit)));
    }
}

impl<O: Observer> Searcher<'_, O> {
    /// Records a search of `mv`. With a bound, it is the best so far and the path holds its line;
    /// an upper bound only orders it.
    #[cold]
    pub fn note_root_move(&mut self, mv: Move, value: i32, bound: Option<Bound>, nodes: u64) {
        let Some(root_move) = self.root.moves.iter_mut().find(|each| each.mv() == mv) else {
            return;
        };
        root_move.nodes += nodes;
        let Some(bound) = bound else { return };
        let old = root_move.average.unwrap_or(value);
        root_move.average = (!value::is_decisive(value))
            .then(|| value + (old - value) * aspiration_memory_percent() / 100);
        root_move.merit = value;
        // That one move fails low says nothing of the position until the others have too.
        if bound == Bound::Upper {
            return;
        }
        (root_move.value, root_move.bound) = (value, bound);
        (root_move.depth, root_move.selective_depth) = (self.iteration, self.deepest_ply);
        // A search that left its window has no line worth the name: the last one is better.
        if bound == Bound::Exact || root_move.line.len() == 1 {
            root_move.line = self.path.line().to_vec();
        }
    }

    /// Records that no open move is worth more than `value`.
    pub fn note_fail_low(&mut self, value: i32) {
        let favourite = &mut self.root.moves[self.root.settled];
        (favourite.value, favourite.bound) = (value, Bound::Upper);
        (favourite.depth, favourite.selective_depth) = (self.iteration, self.deepest_ply);
    }

    /// The best lines as they stand.
    pub fn lines(&mut self) -> Vec<Line> {
        let position = self.shared.job.game.position();
        let best = self.root.moves[..self.root.wanted].iter();
        best.map(|root_move| Line {
            moves: self.path.until_drawn(position, &root_move.line),
            score: root_move.score(),
            bound: root_move.bound,
            depth: root_move.depth as u32,
            selective_depth: root_move.selective_depth as u32,
            is_proven_draw: root_move.is_proven_draw(position),
        })
        .collect()
    }
}
