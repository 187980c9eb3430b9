//! Pawn moves, en passant and promotion.

use super::terms::*;

#[rustfmt::skip]
pub const FAULTS: &[Defect] = &[
    fault("double-step-jumps", "pawn-move", &[Generate(|board, moves| {
        for from in ours(board, Kind::Pawn).filter(|from| from.rank() == board.turn.rank(1)) {
            let (over, to) = (from.step(board.turn.forward()), from.step(2 * board.turn.forward()));
            if board[over] != Cell::Empty && board[to] == Cell::Empty {
                moves.push(plain(from, to));
            }
        }
    })]).from("https://github.com/fenimore/ghess/issues/6"),
    fault("double-step-captures", "pawn-move", &[Generate(|board, moves| {
        for from in ours(board, Kind::Pawn).filter(|from| from.rank() == board.turn.rank(1)) {
            let (over, mv) = (from.step(board.turn.forward()), plain(from, from.step(2 * board.turn.forward())));
            if board[over] == Cell::Empty && captures(board, mv) {
                moves.push(mv);
            }
        }
    })]).from("https://github.com/fruffers/chessGame/issues/11"),
    fault("double-step-from-third-rank", "pawn-move", &[Generate(|board, moves| {
        for from in ours(board, Kind::Pawn).filter(|from| from.rank() == board.turn.rank(2)) {
            let [over, to] = [1, 2].map(|steps| from.step(steps * board.turn.forward()));
            if board[over] == Cell::Empty && board[to] == Cell::Empty {
                moves.push(plain(from, to));
            }
        }
    })]),
    fault("double-step-lost-behind-own-pawn", "pawn-move", &[Omit(|board, mv| {
        let ahead = mv.to.step(board.turn.forward());
        mv.special == Special::DoubleStep && board[ahead] == board[mv.from]
    })]).from("https://github.com/jonpchin/gochess/issues/50"),
    fault("pawn-capture-wraps", "pawn-move", &[Generate(|board, moves| {
        for from in ours(board, Kind::Pawn).filter(|from| from.file() == 0) {
            let to = wrapped(from, board.turn.forward() / NORTH * 8 - 1);
            moves.extend(to.map(|to| plain(from, to)).filter(|&mv| captures(board, mv)));
        }
    })]),
    fault("pawn-cannot-capture-onto-h-file", "pawn-move", &[Omit(|board, mv| {
        is(board, mv.from, Kind::Pawn) && captures(board, mv) && mv.to.file() == 7 && !promotes(mv)
    })]),

    fault("en-passant-opens-rank", "en-passant", &[Allow(|board, mv| {
        is_en_passant(mv) && pin(board, mv.from).is_none() && !board.in_check()
    })]).from("https://github.com/niklasf/python-chess/issues/70"),
    fault("en-passant-rank-test-misses-queen", "en-passant", &[Allow(|board, mv| {
        let is_queen_on_rank = |at: &Square| is(board, *at, Kind::Queen) && at.rank() == mv.from.rank();
        is_en_passant(mv) && attackers_after(board, mv).iter().all(is_queen_on_rank)
    })]),
    fault("en-passant-ignores-pin", "en-passant", &[Allow(|board, mv| {
        is_en_passant(mv) && pin(board, mv.from).is_some() && !board.in_check()
    })]),
    fault("en-passant-ignores-check", "en-passant", &[Allow(|board, mv| is_en_passant(mv) && board.in_check())]),
    fault("en-passant-never-along-pin", "en-passant", &[Omit(|board, mv| {
        is_en_passant(mv) && pin(board, mv.from).is_some()
    })]).from("https://github.com/ddugovic/Stockfish/issues/341"),
    fault("en-passant-cannot-take-checker", "en-passant", &[Omit(|board, mv| {
        is_en_passant(mv) && board.in_check()
    })]).from("https://github.com/ddugovic/Stockfish/pull/249"),
    fault("en-passant-not-by-edge-pawns", "en-passant", &[Omit(|_, mv| {
        is_en_passant(mv) && matches!(mv.from.file(), 0 | 7)
    })]).from("http://mediocrechess.blogspot.com/2007/01/bug-en-passant-bug.html"),
    fault("en-passant-wraps", "en-passant", &[Generate(|board, moves| {
        let Some(to) = board.en_passant.filter(|to| to.file() == 7) else { return };
        let from = ours(board, Kind::Pawn).find(|&from| wrapped(from, board.turn.forward() / NORTH * 8 - 1) == Some(to));
        moves.extend(from.map(|from| Move { from, to, special: Special::EnPassant }));
    })]).from("https://github.com/pioz/chess/issues/32"),
    fault("en-passant-by-one-pawn-only", "en-passant", &[Generate(|_, moves| {
        if let Some(second) = (0..moves.len()).filter(|&index| is_en_passant(moves[index])).nth(1) {
            moves.remove(second);
        }
    })]),
    fault("en-passant-square-lingers", "en-passant", &[Make(|before, mv, after| {
        after.en_passant = after.en_passant.or(before.en_passant.filter(|_| !is_en_passant(mv)));
    })]),
    fault("en-passant-after-single-step", "en-passant", &[Make(|before, mv, after| {
        let is_push = is(before, mv.from, Kind::Pawn) && mv.from.file() == mv.to.file();
        if is_push && mv.to.rank() == before.turn.rank(3) {
            after.en_passant = Some(mv.to.step(-before.turn.forward()));
        }
    })]),
    fault("en-passant-leaves-victim", "en-passant", &[Make(|before, mv, after| {
        if is_en_passant(mv) {
            after[victim(mv)] = before[victim(mv)];
        }
    })]),
    fault("en-passant-by-any-piece", "en-passant state", &[Make(|before, mv, after| {
        if before.en_passant == Some(mv.to) {
            after[mv.to.step(-before.turn.forward())] = Cell::Empty;
        }
    })]),

    fault("promotion-only-to-queen", "promotion", &[Omit(|_, mv| {
        promotes(mv) && mv.special != Special::Promotion(Kind::Queen)
    })]),
    fault("promotion-never-to-bishop", "promotion", &[Omit(|_, mv| {
        mv.special == Special::Promotion(Kind::Bishop)
    })]).from("https://github.com/ParthPant/chess-rs/issues/9"),
    fault("promotion-not-on-capture", "promotion", &[Generate(|board, moves| {
        moves.retain(|&mv| !captures(board, mv) || !promotes(mv) || mv.special == Special::Promotion(Kind::Queen));
        for mv in moves.iter_mut().filter(|mv| promotes(**mv) && captures(board, **mv)) {
            mv.special = Special::None;
        }
    })]),
    fault("promotion-also-stays-pawn", "promotion", &[Generate(|_, moves| {
        let queenings = moves.clone().into_iter().filter(|mv| mv.special == Special::Promotion(Kind::Queen));
        moves.extend(queenings.map(|mv| plain(mv.from, mv.to)));
    })]).from("https://github.com/cutechess/cutechess/issues/495"),
    fault("promotion-rook-twice-for-bishop", "promotion", &[Generate(|_, moves| {
        for mv in moves.iter_mut().filter(|mv| mv.special == Special::Promotion(Kind::Bishop)) {
            mv.special = Special::Promotion(Kind::Rook);
        }
    })]),
    fault("promotion-ignores-pin", "promotion", &[Allow(|board, mv| promotes(mv) && !board.in_check())]),
    fault("promotion-cannot-block-check", "promotion", &[Omit(|board, mv| {
        promotes(mv) && !captures(board, mv) && board.in_check()
    })]),
    fault("promotion-always-makes-queen", "promotion", &[Make(|before, mv, after| {
        if promotes(mv) {
            after[mv.to] = Cell::Piece(before.turn, Kind::Queen);
        }
    })]),
    fault("promotion-makes-white-piece", "promotion", &[Make(|_, mv, after| {
        if let Special::Promotion(kind) = mv.special {
            after[mv.to] = Cell::Piece(Color::White, kind);
        }
    })]),
];
