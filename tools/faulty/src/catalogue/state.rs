//! Undoing moves, reading FENs and moves, and hashing.

use super::terms::*;

#[rustfmt::skip]
pub const FAULTS: &[Defect] = &[
    fault("undo-forgets-castling-rights", "state", &[Undo(|after, mv, restored| {
        if castles(mv) {
            restored.castling_rooks = after.castling_rooks;
        }
    })]).from("https://github.com/SebLague/Chess-Coding-Adventure/issues/4"),
    fault("undo-forgets-rights-of-captured-rook", "state", &[Undo(|_, mv, restored| {
        drop_rights(restored, |rook| rook == mv.to && !castles(mv));
    })]),
    fault("undo-leaves-castled-rook", "state", &[Undo(|after, mv, restored| {
        let rook_to = mv.castling_destinations().1;
        if castles(mv) && rook_to != mv.from {
            restored[rook_to] = after[rook_to];
        }
    })]),
    fault("undo-keeps-promoted-piece", "state", &[Undo(|after, mv, restored| {
        if promotes(mv) {
            restored[mv.from] = after[mv.to];
        }
    })]).from("https://github.com/bhlangonijr/chesslib/issues/34"),
    fault("undo-recolours-piece-taken-by-promotion", "state", &[Undo(|after, mv, restored| {
        if promotes(mv) && kind(restored, mv.to) == kind(after, mv.to) {
            restored[mv.to] = after[mv.to];
        }
    })]).from("https://github.com/jvarsoke/ictk/issues/5"),
    fault("undo-puts-en-passant-victim-on-target", "state", &[Undo(|_, mv, restored| {
        if is_en_passant(mv) {
            restored[mv.to] = std::mem::replace(&mut restored[victim(mv)], Cell::Empty);
        }
    })]),
    fault("undo-forgets-turn-after-double-step", "state", &[Undo(|after, mv, restored| {
        if mv.special == Special::DoubleStep && mv.from.file() == 2 {
            restored.turn = after.turn;
        }
    })]).from("https://github.com/brozeph/node-chess/issues/71"),

    fault("fen-ignores-en-passant", "en-passant", &[Read(|_, _, board| board.en_passant = None)])
        .from("https://github.com/georgvonzimmermann/Sunsetter/issues/11"),
    fault("fen-mirrors-en-passant-file", "en-passant", &[Read(|_, _, board| {
        board.en_passant = board.en_passant.map(|square| Square::at(7 - square.file(), square.rank()));
    })]),
    fault("fen-reads-one-castling-letter-a-side", "castling", &[Read(|_, _, board| {
        for kingside in [0, 2] {
            if board.castling_rooks[kingside].is_some() {
                board.castling_rooks[kingside + 1] = None;
            }
        }
    })]),
    fault("fen-infers-castling-rights", "castling", &[Read(|_, _, board| {
        for (index, (color, file)) in [(Color::White, 7), (Color::White, 0), (Color::Black, 7), (Color::Black, 0)].into_iter().enumerate() {
            let [king, rook] = [4, file].map(|file| Square::at(file, color.rank(0)));
            if board.king(color) == Some(king) && board[rook] == Cell::Piece(color, Kind::Rook) {
                board.castling_rooks[index].get_or_insert(rook);
            }
        }
    })]),
    fault("fen-keeps-old-en-passant-square", "en-passant", &[Read(|old, _, board| {
        board.en_passant = board.en_passant.or(old.en_passant.filter(|&square| board[square] == Cell::Empty));
    })]),
    fault("fen-refuses-unusable-en-passant-square", "protocol", &[Refuse(|board| {
        board.en_passant.is_some() && !board.legal_moves().into_iter().any(is_en_passant)
    })]).from("https://github.com/ptsouchlos/byte-knight/pull/332"),

    fault("hash-lacks-en-passant", "state", &[Key(|board, _| board.en_passant = None)])
        .from("https://github.com/AndyGrant/Ethereal/issues/10"),
    fault("hash-lacks-castling-rights", "state", &[Key(|board, _| board.castling_rooks = [None; 4])])
        .from("https://github.com/nkarve/surge/issues/29"),
    fault("hash-mixes-up-castling-wings", "state", &[Key(|board, _| {
        let rights = board.castling_rooks.iter().flatten().count();
        board.castling_rooks = [Some(Square(rights as i32)), None, None, None];
    })]).from("https://github.com/official-clockwork/Clockwork/pull/60"),
    fault("hash-lacks-turn", "state", &[Key(|board, _| board.turn = Color::White), KeepTable])
        .from("https://github.com/nkarve/surge/issues/15"),
    fault("hash-lacks-depth", "state", &[Key(|_, depth| *depth = 0)])
        .from("https://github.com/SebLague/Chess-Challenge/issues/412"),
    fault("hash-takes-every-promotion-for-a-queen", "state", &[Key(|board, _| {
        for color in [Color::White, Color::Black] {
            for square in (0..8).map(|file| Square::at(file, color.rank(7))) {
                if board[square].belongs_to(color) && !is(board, square, Kind::King) {
                    board[square] = Cell::Piece(color, Kind::Queen);
                }
            }
        }
    })]),
];

/// Faults in the `moves` of the `position` command.
#[rustfmt::skip]
pub const UNCOUNTED: &[Defect] = &[
    fault("move-text-drops-promotion-letter", "promotion", &[Parse(|_, mv| {
        Some(if promotes(mv) { Move { special: Special::Promotion(Kind::Queen), ..mv } } else { mv })
    })]),
    fault("move-text-misses-en-passant", "en-passant", &[Parse(|_, mv| {
        Some(if is_en_passant(mv) { plain(mv.from, mv.to) } else { mv })
    })]),
    fault("move-text-misses-double-step", "en-passant", &[Parse(|_, mv| {
        Some(if mv.special == Special::DoubleStep { plain(mv.from, mv.to) } else { mv })
    })]),
    fault("move-text-rejects-castling", "castling", &[Parse(|_, mv| Some(mv).filter(|&mv| !castles(mv)))]),
];
