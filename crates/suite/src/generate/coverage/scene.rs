//! A candidate for the suite, and the test of whether any engine should accept it.

use halfmove_chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use halfmove_chess::{
    Bitboard, CastlingMode, CastlingSide, Color, File, Piece, Position, Rank, Setup, Square,
    attacks,
};

use crate::Test;

/// How the castling rights are written, which also says which game it is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    Standard,
    XFen,
    Shredder,
}

#[derive(Clone, Copy)]
pub(super) struct Scene {
    pub(super) position: Position,
    pub(super) depth: u32,
    pub(super) spelling: Spelling,
}

impl Scene {
    pub(super) fn is_chess960(&self) -> bool {
        self.spelling != Spelling::Standard
    }

    pub(super) fn twin(&self) -> Scene {
        Scene { position: self.position.swap_colors(), ..*self }
    }

    pub(super) fn test(&self) -> Test {
        let fen = self.position.fen().always_en_passant();
        let fen = if self.spelling == Spelling::Shredder { fen.shredder() } else { fen };
        Test::new(&fen.to_string(), None).expect("a position's FEN is sound")
    }

    /// Whether nothing about it could excuse an engine that refuses or miscounts it.
    pub(super) fn is_ordinary(&self) -> bool {
        let position = &self.position;
        let mode = if self.is_chess960() { CastlingMode::Chess960 } else { CastlingMode::Standard };
        position.oddities().is_empty()
            && position.has_legal_moves()
            && position.castling_mode() == mode
            && rights_share_a_start(position)
            && captures_explain_material(position)
            && has_last_move(position)
    }
}

/// Double Chess960 is a game of its own, which a Chess960 engine need not play.
fn rights_share_a_start(position: &Position) -> bool {
    let rooks = |color| CastlingSide::ALL.map(|side| position.castling_rook(color, side));
    let [white, black] = Color::ALL.map(rooks);
    let agree = |(ours, theirs): (Option<Square>, Option<Square>)| {
        ours.zip(theirs).is_none_or(|(ours, theirs)| ours.file() == theirs.file())
    };
    white == [None; 2]
        || black == [None; 2]
        || (position.king(Color::White).file() == position.king(Color::Black).file()
            && white.into_iter().zip(black).all(agree))
}

/// Each doubled pawn and each promoted piece takes a capture.
fn captures_explain_material(position: &Position) -> bool {
    Color::ALL.into_iter().all(|color| {
        let on_file = |file| (position.pieces(color, Pawn) & Bitboard::file(file)).count();
        let doubled: u32 = File::ALL.map(|file| on_file(file).saturating_sub(1)).iter().sum();

        File::ALL.into_iter().all(|file| on_file(file) <= 2)
            && doubled + promoted_pieces(position, color) + position.by_color(!color).count() <= 16
    })
}

pub(super) fn promoted_pieces(position: &Position, color: Color) -> u32 {
    let extra = |(kind, usual)| position.pieces(color, kind).count().saturating_sub(usual);
    [(Knight, 2), (Bishop, 2), (Rook, 2), (Queen, 1)].map(extra).iter().sum()
}

/// Whether one move can have given the check. An en passant square has vouched for that already.
fn has_last_move(position: &Position) -> bool {
    if !position.is_check() || position.passed_square().is_some() {
        return true;
    }
    position.by_color(!position.turn()).into_iter().any(|to| {
        origins(position, to)
            .into_iter()
            .any(|from| taken_back(position, from, to).validate().is_ok())
    })
}

/// The squares from which the waiting side's piece on `to` can have come without a capture.
pub(super) fn origins(position: &Position, to: Square) -> Bitboard {
    let piece = position.piece_at(to).expect("a piece stands there");
    let rights = position.castling_rooks() & position.by_color(piece.color());
    let squares = match piece.kind() {
        King if rights.any() => Bitboard::EMPTY,
        Rook if rights.contains(to) => Bitboard::EMPTY,
        Pawn if to.relative_to(piece.color()).rank() == Rank::Second => Bitboard::EMPTY,
        Pawn => Bitboard::square(to).forward(!piece.color()),
        _ => attacks::of(piece, to, position.occupied()),
    };
    squares & !position.occupied()
}

pub(super) fn taken_back(position: &Position, from: Square, to: Square) -> Setup {
    let mut setup = Setup { turn: !position.turn(), en_passant: None, ..position.to_setup() };
    let piece: Option<Piece> = setup.piece_at(to);
    setup.set(to, None);
    setup.set(from, piece);
    setup
}
