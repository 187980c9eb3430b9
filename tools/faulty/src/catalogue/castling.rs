//! Castling, in standard chess and in Chess960.

use super::terms::*;

#[rustfmt::skip]
pub const FAULTS: &[Defect] = &[
    fault("castling-across-attack", "castling", &[Castle(|_, mv, test| {
        test.safe = vec![mv.from, mv.castling_destinations().0];
    })]).from("https://github.com/jaeheonshim/ChessBoard/issues/1"),
    fault("castling-into-attack", "castling", &[Castle(|_, mv, test| {
        test.safe.retain(|&square| square == mv.from || square != mv.castling_destinations().0);
    })]).from("https://github.com/benjaminfisher/Web-Chess/issues/22"),
    fault("castling-out-of-check", "castling", &[Castle(|_, mv, test| {
        test.safe.retain(|&square| square != mv.from);
    })]),
    fault("castling-out-of-pawn-check", "castling", &[Castle(|board, mv, test| {
        if checkers(board).iter().all(|&checker| is(board, checker, Kind::Pawn)) {
            test.safe.retain(|&square| square != mv.from);
        }
    })]).from("https://github.com/thomasahle/sunfish/issues/66"),
    fault("castling-across-pawn-attack", "castling", &[Castle(|board, _, test| {
        if !board.in_check() {
            for square in Square::all().filter(|&square| is(board, square, Kind::Pawn)) {
                test.board[square] = Cell::Piece(board.turn, Kind::Pawn);
            }
        }
    })]),
    fault("castling-past-enemy-king", "castling", &[Castle(|board, _, test| {
        if let Some(king) = board.king(!board.turn) {
            test.board[king] = Cell::Piece(board.turn, Kind::Pawn);
        }
    })]),
    fault("castling-needs-safe-b-file", "castling", &[Castle(|_, _, test| {
        test.safe.extend(&test.empty);
    })]).from("https://github.com/marianogappa/cheesse/pull/34"),
    fault("castling-needs-safe-rook", "castling", &[Castle(|_, mv, test| test.safe.push(mv.to))]),
    fault("castling-over-b-file-piece", "castling", &[Castle(|_, _, test| {
        test.empty.retain(|square| square.file() != 1);
    })]),
    fault("castling-over-enemy-piece", "castling", &[Castle(|board, _, test| {
        test.empty.retain(|&square| !board[square].belongs_to(!board.turn));
    })]),
    fault("castling-black-tests-white-squares", "castling", &[Castle(|_, _, test| {
        test.safe.iter_mut().for_each(|square| *square = Square::at(square.file(), 0));
    })]),
    fault("castling-only-one-wing-at-a-time", "castling", &[Generate(|_, moves| {
        if moves.iter().filter(|&&mv| castles(mv)).count() == 2 {
            moves.pop();
        }
    })]),
    fault("castling-listed-twice", "castling", &[Repeat(|_, mv| castles(mv))]),

    fault("rights-survive-rook-capture", "castling", &[Make(|before, mv, after| {
        keep_rights(before, after, |rook| rook == mv.to && captures(before, mv));
    })]).from("https://github.com/notnil/chess/pull/26"),
    fault("rights-survive-rook-takes-rook", "castling", &[Make(|before, mv, after| {
        keep_rights(before, after, |rook| rook == mv.to && is(before, mv.from, Kind::Rook));
    })]).from("https://github.com/aperechnev/ChessKit/pull/7"),
    fault("rights-survive-capture-by-promotion", "castling", &[Make(|before, mv, after| {
        keep_rights(before, after, |_| promotes(mv));
    })]),
    fault("rights-survive-king-move", "castling", &[
        Make(|before, mv, after| {
            keep_rights(before, after, |rook| rook != mv.to && is(before, mv.from, Kind::King) && !castles(mv));
        }),
        Omit(|board, mv| castles(mv) && mv.from.rank() != board.turn.rank(0)),
    ]).from("https://github.com/natowi/prs-plus/issues/253"),
    fault("rights-survive-rook-move", "castling", &[
        Make(|before, mv, after| keep_rights(before, after, |_| is(before, mv.from, Kind::Rook) && !captures(before, mv))),
        Omit(|board, mv| castles(mv) && board[mv.to] != Cell::Piece(board.turn, Kind::Rook)),
    ]),
    fault("rights-both-lost-with-one-rook", "castling", &[Make(|before, mv, after| {
        if before.castling_rooks.contains(&Some(mv.from)) {
            drop_rights(after, |rook| rook.rank() == mv.from.rank());
        }
    })]),
    fault("rights-lost-by-any-rook-on-the-file", "castling", &[Make(|before, mv, after| {
        let is_ours = |rook: Square| rook.rank() == before.turn.rank(0);
        drop_rights(after, |rook| is(before, mv.from, Kind::Rook) && rook.file() == mv.from.file() && is_ours(rook));
    })]),
    fault("castling-leaves-rook-behind", "castling", &[Make(|before, mv, after| {
        let (king_to, rook_to) = mv.castling_destinations();
        if castles(mv) && king_to != mv.to {
            after[rook_to] = Cell::Empty;
            after[mv.to] = before[mv.to];
        }
    })]),
    fault("castling-long-puts-rook-on-b-file", "castling", &[Make(|before, mv, after| {
        if castles(mv) && mv.to < mv.from {
            after[mv.castling_destinations().1] = Cell::Empty;
            after[Square::at(1, mv.from.rank())] = before[mv.to];
        }
    })]),

    fault("chess960-king-jumps-other-rook", "castling", &[Castle(|board, _, test| {
        test.empty.retain(|&square| board[square] != Cell::Piece(board.turn, Kind::Rook) || !is_chess960(board));
    })]).from("https://github.com/lichess-org/lila/issues/4625"),
    fault("chess960-rook-shields-king", "castling", &[Castle(|board, _, test| test.board = *board)]),
    fault("chess960-tests-only-squares-between", "castling", &[Castle(|_, mv, test| {
        test.empty.retain(|square| mv.from.span(mv.to).any(|between| between == *square));
    })]).from("https://github.com/google-deepmind/open_spiel/issues/1125"),
    fault("chess960-king-may-not-stay", "castling", &[Omit(|_, mv| {
        castles(mv) && mv.castling_destinations().0 == mv.from
    })]).from("https://github.com/cutechess/cutechess/issues/15"),
    fault("chess960-own-rook-blocks-king", "castling", &[Omit(|_, mv| {
        castles(mv) && mv.castling_destinations().0 == mv.to
    })]),
    fault("chess960-swap-erases-rook", "castling", &[Make(|_, mv, after| {
        if castles(mv) && mv.castling_destinations().1 == mv.from {
            after[mv.from] = Cell::Empty;
        }
    })]),
    fault("chess960-rights-follow-corners", "castling", &[Make(|before, mv, after| {
        keep_rights(before, after, |rook| !matches!(rook.file(), 0 | 7) && !is(before, mv.from, Kind::King));
    })]),
    fault("x-fen-means-innermost-rook", "castling", &[Read(|_, fen, board| {
        let rights = fen.split(' ').nth(2).unwrap_or_default();
        for (index, letter) in "KQkq".chars().enumerate().filter(|(_, letter)| rights.contains(*letter)) {
            let color = if letter.is_uppercase() { Color::White } else { Color::Black };
            let (Some(king), Some(rook)) = (board.king(color), board.castling_rooks[index]) else { continue };
            let rooks = king.span(rook).filter(|&square| board[square] == board[rook]);
            board.castling_rooks[index] = rooks.min_by_key(|square| square.0.abs_diff(king.0));
        }
    })]).from("https://github.com/lichess-org/scalachess/issues/495"),
];
