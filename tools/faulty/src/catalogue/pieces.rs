//! How knights, sliders and kings move, and counts that stop too early.

use super::terms::*;
use crate::Breakdown;

#[rustfmt::skip]
pub const FAULTS: &[Defect] = &[
    fault("knight-wraps", "piece-move", &[Generate(|board, moves| {
        for from in ours(board, Kind::Knight).filter(|from| from.file() == 6) {
            let to = wrapped(from, 10).filter(|&to| !board[to].belongs_to(board.turn));
            moves.extend(to.map(|to| plain(from, to)));
        }
    })]),
    fault("knight-lacks-one-jump", "piece-move", &[Omit(|board, mv| {
        is(board, mv.from, Kind::Knight) && mv.to == mv.from.step(KNIGHT_JUMPS[4])
    })]),
    fault("king-wraps", "piece-move", &[Generate(|board, moves| {
        for from in ours(board, Kind::King).filter(|from| from.file() == 7) {
            let to = wrapped(from, 1).filter(|&to| !board[to].belongs_to(board.turn));
            moves.extend(to.map(|to| plain(from, to)));
        }
    })]),
    fault("slider-stops-after-six-squares", "piece-move", &[Omit(|board, mv| {
        let length = (mv.from.file() - mv.to.file()).abs().max((mv.from.rank() - mv.to.rank()).abs());
        is_slider(board, mv.from) && length == 7
    })]),
    fault("rook-slides-past-capture", "piece-move", &[Generate(|board, moves| {
        for from in ours(board, Kind::Rook) {
            let taken = board.first_blocker(from, EAST);
            if board[taken].belongs_to(!board.turn) && board[taken.step(EAST)] == Cell::Empty {
                moves.push(plain(from, taken.step(EAST)));
            }
        }
    })]),
    fault("square-zero-means-no-move", "piece-move promotion", &[Omit(|_, mv| {
        mv.to == Square::at(0, 0) && !castles(mv)
    })]),
    fault("second-queen-forgotten", "piece-move", &[Omit(|board, mv| {
        is(board, mv.from, Kind::Queen) && ours(board, Kind::Queen).next() != Some(mv.from)
    })]),
    fault("queen-captures-listed-twice", "piece-move", &[Repeat(|board, mv| {
        is(board, mv.from, Kind::Queen) && captures(board, mv)
    })]),
    fault("count-stops-at-fifty-moves", "state", &[Omit(|board, _| board.halfmove_clock >= 100)]),
    fault("count-stops-at-bare-kings", "piece-move", &[Omit(|board, _| {
        Square::all().all(|square| kind(board, square).is_none_or(|kind| kind == Kind::King))
    })]),

    fault("crash-on-third-knight", "protocol", &[Break(Breakdown::Crash, |board| {
        ours(board, Kind::Knight).count() > 2
    })]).from("https://github.com/SebLague/Chess-Challenge/issues/108"),
    fault("hang-in-double-check", "protocol", &[Break(Breakdown::Hang, |board| checkers(board).len() == 2)]),
    fault("flood-in-stalemate", "protocol", &[Break(Breakdown::Flood, |board| {
        let is_kings = |mv: &Move| is(board, mv.from, Kind::King);
        board.pseudo_legal_moves().iter().all(is_kings) && !board.in_check() && board.legal_moves().is_empty()
    })]),
];
