//! Faults from reports that were looked up only after `quick` and the rule naming were frozen.
//! They measure how well both do on bugs that they were not made for, so neither is tuned to them.

use super::terms::*;
use crate::Breakdown;

/// Marks the position that a FEN was just read into; no clock runs this long.
const JUST_READ: u32 = 1_000_000;

#[rustfmt::skip]
pub const FAULTS: &[Defect] = &[
    fault("no-en-passant-square-means-a8", "en-passant promotion pawn-move", &[Generate(|board, moves| {
        let (from, to) = (Square::at(1, 6), Square::at(0, 7));
        let is_ours = board.turn == Color::White && board[from] == Cell::Piece(Color::White, Kind::Pawn);
        if is_ours && board.en_passant.is_none() && board[to] == Cell::Empty {
            moves.push(Move { from, to, special: Special::EnPassant });
        }
    })]).from("https://github.com/ryanhs/chess.php/pull/1"),
    fault("en-passant-may-not-replace-shield", "en-passant", &[Omit(|board, mv| {
        is_en_passant(mv) && pin(board, victim(mv)).is_some()
    })]).from("https://github.com/casanche/casanchess/pull/82"),
    fault("en-passant-never-generated", "en-passant", &[Omit(|_, mv| is_en_passant(mv))])
        .from("https://www.talkchess.com/viewtopic.php?p=985713"),
    fault("en-passant-takes-either-neighbour", "en-passant", &[Generate(|board, moves| {
        for capture in moves.clone().into_iter().filter(|&mv| is_en_passant(mv)) {
            let other = Move { to: capture.to.step(2 * (capture.from.file() - capture.to.file())), ..capture };
            if board[other.to] == Cell::Empty && board[victim(other)] == board[victim(capture)] {
                moves.push(other);
            }
        }
    })]).from("https://github.com/AlejoG10/python-chess-ai-yt/issues/4"),
    fault("en-passant-to-the-left-goes-backwards", "en-passant", &[Generate(|board, moves| {
        for mv in moves.iter_mut().filter(|mv| is_en_passant(**mv)) {
            let step = mv.to.0 - mv.from.0;
            if step.abs() == NORTH - EAST && board[mv.from.step(-step)] == Cell::Empty {
                *mv = plain(mv.from, mv.from.step(-step));
            }
        }
    })]).from("https://github.com/kevinAlbs/Chess/pull/6"),
    fault("en-passant-test-leaves-a-pawn", "en-passant state", &[Make(|before, mv, after| {
        let is_enemy_pawn = |side| before[mv.to.step(side)] == Cell::Piece(!before.turn, Kind::Pawn);
        if let Some(passed) = after.en_passant.filter(|_| is_enemy_pawn(EAST) || is_enemy_pawn(-EAST)) {
            after[passed] = before[mv.from];
        }
    })]).from("https://github.com/brozeph/node-chess/issues/8"),

    fault("rights-lost-when-rook-is-taken-on-the-file", "castling", &[Make(|before, mv, after| {
        let is_taken = before[mv.to] == Cell::Piece(!before.turn, Kind::Rook);
        drop_rights(after, |rook| is_taken && rook.file() == mv.to.file() && rook.rank() == before.turn.rank(7));
    })]).from("https://github.com/alexobviously/bishop/issues/9"),
    fault("rights-come-with-king-reaching-home", "castling", &[Make(|before, mv, after| {
        let home = |file| Square::at(file, before.turn.rank(0));
        if is(before, mv.from, Kind::King) && mv.to == home(4) && after[home(7)] == Cell::Piece(before.turn, Kind::Rook) {
            after.castling_rooks[2 * before.turn as usize] = Some(home(7));
        }
    })]).from("https://github.com/thomas-maeder/popeye/issues/243"),
    fault("castling-with-second-rook-on-g-file", "castling", &[Castle(|board, _, test| {
        test.empty.retain(|&square| square.file() != 6 || board[square] != Cell::Piece(board.turn, Kind::Rook));
    })]).from("https://github.com/lichess-org/lila/issues/1849"),
    fault("fen-leaves-check-unknown", "castling", &[
        Read(|_, _, board| board.halfmove_clock = JUST_READ),
        Castle(|board, mv, test| test.safe.retain(|&square| square != mv.from || board.halfmove_clock != JUST_READ)),
    ]).from("https://github.com/hansbinderup/meltdown-chess-engine/pull/54"),
    fault("fen-takes-castling-rook-from-any-rank", "castling", &[Read(|_, fen, board| {
        let mut rooks = (1..8).rev().flat_map(|rank| (0..8).map(move |file| Square::at(file, rank)));
        let stray = rooks.find(|&at| board[at] == Cell::Piece(Color::White, Kind::Rook) && at.file() > 4);
        if let Some(stray) = stray.filter(|_| fen.split(' ').nth(2).is_some_and(|rights| rights.contains('K'))) {
            board.castling_rooks[0] = Some(Square::at(stray.file(), 0));
        }
    })]).from("https://github.com/dje-dev/Ceres/pull/94"),
    fault("x-fen-means-corner-rooks", "castling", &[Read(|_, fen, board| {
        let rights = fen.split(' ').nth(2).unwrap_or_default();
        for (index, letter) in "KQkq".chars().enumerate().filter(|(_, letter)| rights.contains(*letter)) {
            board.castling_rooks[index] = Some(Square::at([7, 0][index % 2], if letter.is_uppercase() { 0 } else { 7 }));
        }
    })]).from("https://github.com/codedeliveryservice/Reckless/pull/891"),
    fault("crash-on-king-step-to-castling-square", "protocol", &[Break(Breakdown::Crash, |board| {
        let is_castling_square = |to: Square| to.rank() == board.turn.rank(0) && matches!(to.file(), 2 | 6);
        board.pseudo_legal_moves().iter().any(|mv| is(board, mv.from, Kind::King) && is_castling_square(mv.to))
    })]).from("https://github.com/bubbleboy14/chesstools/issues/1"),

    fault("pawn-takes-checking-knight-unpromoted", "promotion", &[Generate(|board, moves| {
        let applies = |mv: Move| promotes(mv) && is(board, mv.to, Kind::Knight) && checkers(board) == [mv.to];
        moves.retain(|&mv| !applies(mv) || mv.special == Special::Promotion(Kind::Queen));
        moves.iter_mut().filter(|mv| applies(**mv)).for_each(|mv| mv.special = Special::None);
    })]).from("https://github.com/nkarve/surge/issues/27"),
    fault("promotion-never-answers-check", "promotion", &[Omit(|board, mv| promotes(mv) && board.in_check())])
        .from("https://github.com/ddugovic/Stockfish/pull/562"),
    fault("promotion-to-queen-only-on-capture", "promotion", &[Omit(|board, mv| {
        mv.special == Special::Promotion(Kind::Queen) && !captures(board, mv)
    })]).from("https://github.com/ddugovic/Stockfish/pull/488"),
    fault("promoted-bishop-checks-like-a-queen", "promotion king-safety check-evasion", &[Imagine(|board, target, by| {
        let is_bishop = |side| board[board.first_blocker(target, side)] == Cell::Piece(by, Kind::Bishop);
        target.rank() == by.rank(7) && (is_bishop(EAST) || is_bishop(-EAST))
    })]).from("https://github.com/acenelio/chess-system-java/pull/9"),

    fault("check-answered-by-giving-check", "check-evasion", &[Allow(|board, mv| {
        board.in_check() && !is(board, mv.from, Kind::King) && board.play(mv).in_check()
    })]).from("https://github.com/SerenityOS/serenity/issues/3171"),
    fault("undo-leaves-captured-piece-off", "state", &[Undo(|_, mv, restored| {
        if captures(restored, mv) {
            restored[mv.to] = Cell::Empty;
        }
    })]).from("https://github.com/SebLague/Chess-Challenge/issues/135"),
    fault("crash-past-128-moves", "protocol", &[Break(Breakdown::Crash, |board| {
        board.pseudo_legal_moves().len() > 128
    })]).from("https://github.com/jhonnold/berserk/issues/498"),
];
