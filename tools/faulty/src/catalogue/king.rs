//! Pins, checks and the squares that a king may step on.

use super::terms::*;

/// A fault in the test for attacks breaks every rule that asks it.
const ANY_ATTACK_RULE: &str = "king-safety check-evasion castling";

#[rustfmt::skip]
pub const FAULTS: &[Defect] = &[
    fault("pin-ignored-by-knights", "pin", &[Allow(|board, mv| {
        is(board, mv.from, Kind::Knight) && !board.in_check()
    })]),
    fault("pin-ignored-when-answering-check", "pin", &[Allow(|board, mv| {
        let is_new = |attacker: &Square| !checkers(board).contains(attacker);
        board.in_check() && !is(board, mv.from, Kind::King) && attackers_after(board, mv).iter().all(is_new)
    })]).from("https://github.com/timwoelfle/PlainChess/issues/22"),
    fault("pin-by-queen-on-diagonal-unseen", "pin", &[Allow(|board, mv| {
        let by_queen = |direction| is(board, board.first_blocker(mv.from, direction), Kind::Queen);
        !board.in_check() && pin(board, mv.from).is_some_and(|line| DIAGONAL.contains(&line) && by_queen(line))
    })]),
    fault("pin-masks-merged", "pin", &[Allow(|board, mv| {
        let pinned = Square::all().filter(|&at| board[at].belongs_to(board.turn)).filter_map(|at| Some((at, pin(board, at)?)));
        let mut pin_lines = pinned.flat_map(|(at, line)| (1..8).map(move |n| at.step(n * line)).take_while(move |&on| on != board.first_blocker(at, line).step(line)));
        !board.in_check() && pin(board, mv.from).is_some() && pin_lines.any(|on| on == mv.to)
    })]).from("https://github.com/ptsouchlos/byte-knight/issues/9"),
    fault("pinned-piece-frozen", "pin", &[Omit(|board, mv| {
        is_slider(board, mv.from) && pin(board, mv.from).is_some()
    })]),
    fault("pinned-pawn-cannot-take-pinner", "pin", &[Omit(|board, mv| {
        is(board, mv.from, Kind::Pawn) && captures(board, mv) && !promotes(mv) && pin(board, mv.from).is_some()
    })]),
    fault("pinned-pawn-cannot-step-twice", "pin", &[Omit(|board, mv| {
        mv.special == Special::DoubleStep && pin(board, mv.from).is_some()
    })]),
    fault("pin-seen-through-enemy-piece", "pin", &[Omit(|board, mv| {
        let mut thinned = *board;
        for square in Square::all().filter(|&at| board[at].belongs_to(!board.turn) && !is_slider(board, at)) {
            thinned[square] = Cell::Empty;
        }
        pin(&thinned, mv.from).is_some() && pin(board, mv.from).is_none()
    })]),

    fault("check-ray-stops-at-king", "check-evasion", &[Allow(|board, mv| {
        is(board, mv.from, Kind::King) && board.attackers(mv.to, !board.turn).next().is_none()
    })]),
    fault("double-check-treated-as-single", "check-evasion", &[Allow(|board, mv| {
        let is_free = !is(board, mv.from, Kind::King) && pin(board, mv.from).is_none();
        is_free && checkers(board).len() == 2 && attackers_after(board, mv).len() == 1
    })]).from("https://github.com/venil7/reason-chess/issues/4"),
    fault("check-ignored-by-pawn-pushes", "check-evasion", &[Allow(|board, mv| {
        let is_push = is(board, mv.from, Kind::Pawn) && mv.from.file() == mv.to.file() && !promotes(mv);
        is_push && pin(board, mv.from).is_none()
    })]).from("https://github.com/drewhannay/chess/issues/150"),
    fault("check-not-blocked-by-sliders", "check-evasion", &[Omit(|board, mv| {
        is_slider(board, mv.from) && !captures(board, mv) && board.in_check()
    })]).from("https://github.com/ryancookdev/canvas-chess/issues/4"),
    fault("check-not-blocked-by-double-step", "check-evasion", &[Omit(|board, mv| {
        mv.special == Special::DoubleStep && board.in_check()
    })]),
    fault("king-cannot-take-checking-slider", "check-evasion", &[Omit(|board, mv| {
        is(board, mv.from, Kind::King) && is_slider(board, mv.to) && checkers(board).contains(&mv.to)
    })]),

    fault("kings-may-touch", "king-safety castling", &[Overlook(|board, from, _| is(board, from, Kind::King))]),
    fault("king-takes-defended-piece", "king-safety check-evasion", &[Allow(|board, mv| {
        is(board, mv.from, Kind::King) && captures(board, mv)
    })]),
    fault("pinned-piece-attacks-nothing", ANY_ATTACK_RULE, &[Overlook(|board, from, _| {
        let owner = if board[from].belongs_to(Color::White) { Color::White } else { Color::Black };
        pin(&Board { turn: owner, ..*board }, from).is_some()
    })]),
    fault("knight-attack-unseen-in-one-direction", ANY_ATTACK_RULE, &[Overlook(|board, from, target| {
        is(board, from, Kind::Knight) && target == from.step(KNIGHT_JUMPS[5])
    })]),
    fault("edge-pawn-attacks-nothing", ANY_ATTACK_RULE, &[Overlook(|board, from, _| {
        is(board, from, Kind::Pawn) && from.file() == 0
    })]),
    fault("pawn-attacks-its-double-step", ANY_ATTACK_RULE, &[Imagine(|board, target, by| {
        target.rank() == by.rank(3) && board[target.step(-2 * by.forward())] == Cell::Piece(by, Kind::Pawn)
    })]).from("https://github.com/fenimore/ghess/issues/2"),
    fault("pawn-attack-wraps", ANY_ATTACK_RULE, &[Imagine(|board, target, by| {
        let from = wrapped(target, -by.forward() / NORTH * 8 - 1).filter(|_| target.file() == 0);
        from.is_some_and(|from| board[from] == Cell::Piece(by, Kind::Pawn))
    })]),
];
