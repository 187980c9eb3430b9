//! A board being sketched. Each stroke makes a kind of feature likely; none is aimed at one position.

use halfmove_chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use halfmove_chess::{
    Bitboard, CastlingSide, Color, File, Piece, PieceKind, Rank, Setup, Square, attacks,
};

use crate::generate::coverage::scene::Spelling;
use crate::random::Random;

const KINDS: [PieceKind; 8] = [Pawn, Pawn, Knight, Knight, Bishop, Rook, Rook, Queen];

pub(super) struct Sketch<'a> {
    pub(super) setup: Setup,
    pub(super) depth: u32,
    pub(super) spelling: Spelling,
    pub(super) random: &'a mut Random,
}

impl Sketch<'_> {
    pub(super) fn kings(depth: u32, spelling: Spelling, random: &mut Random) -> Sketch<'_> {
        let mut sketch = Sketch { setup: Setup::empty(), depth, spelling, random };
        sketch.setup.turn = sketch.color();
        for color in Color::ALL {
            let area =
                if sketch.one_in(5) { Bitboard::BACK_RANKS & edges() } else { Bitboard::FULL };
            sketch.add(color, King, area);
        }
        sketch
    }

    /// Adds pieces. A stroke that finds no room stops where it is.
    pub(super) fn grow(&mut self) {
        let (color, kind) = (self.color(), self.kind());
        match self.random.below(18) {
            0..=2 => self.add(color, kind, Bitboard::FULL),
            3 => self.add(color, kind, Bitboard::BACK_RANKS),
            4 => self.add(color, kind, Bitboard::BACK_RANKS & edges()),
            5 => self.add(color, Pawn, edges()),
            6 => {
                let rank = self.random.pick(&[Rank::Second, Rank::Seventh]);
                rank.and_then(|rank| self.add(color, Pawn, Bitboard::rank(rank)))
            }
            7..=9 => self.attacker(color, kind),
            10 => self.neighbour(color, kind),
            11 | 12 => self.line(color),
            13 | 14 => self.en_passant(color),
            15 | 16 => self.blockade(),
            _ => self.castling(),
        };
    }

    /// A piece that attacks the other king, a square near it, or another piece.
    pub(super) fn attacker(&mut self, color: Color, kind: PieceKind) -> Option<Square> {
        let king = self.king(!color)?;
        let near = attacks::king(king) | Bitboard::rank(king.rank());
        let targets = self.random.pick(&[king.into(), near, self.occupied()])?;
        let target = self.square(targets)?;
        self.add(color, kind, attacks::of(Piece::new(!color, kind), target, self.occupied()))
    }

    /// A pawn that hems in a piece, and one that blocks it: few moves leave room for depth.
    pub(super) fn blockade(&mut self) -> Option<Square> {
        let hemmed = if self.one_in(2) { self.setup.castling_rooks } else { self.occupied() };
        let square = self.square(hemmed)?;
        let color = self.setup.piece_at(square)?.color();
        let pawn = self.add(color, Pawn, Bitboard::square(square).forward(color))?;
        self.add(!color, Pawn, Bitboard::square(pawn).forward(color))
    }

    /// The side to move attacks a castling rook, which is defended.
    pub(super) fn raid(&mut self) -> Option<Square> {
        let rook = self.square(self.setup.castling_rooks)?;
        let owner = self.setup.piece_at(rook)?.color();
        self.setup.turn = !owner;
        for color in [owner, !owner] {
            let kind = self.kind();
            self.add(color, kind, attacks::of(Piece::new(!color, kind), rook, self.occupied()));
        }
        None
    }

    /// Many pieces of one kind for the side to move, and a few others, none of them giving check.
    pub(super) fn crowd(&mut self) -> Option<Square> {
        let (color, many) = (self.setup.turn, self.kind());
        let (king, count) = (self.king(!color)?, 5 + self.random.below(6));
        for index in 0..count + self.random.below(6) {
            let kind = if index < count { many } else { self.kind() };
            self.add(color, kind, !attacks::of(Piece::new(!color, kind), king, self.occupied()));
        }
        None
    }

    fn neighbour(&mut self, color: Color, kind: PieceKind) -> Option<Square> {
        let square = self.square(self.occupied())?;
        self.add(color, kind, attacks::king(square))
    }

    /// A slider on a line with the other king, and at least one piece between.
    fn line(&mut self, color: Color) -> Option<Square> {
        let (king, kind) = (self.king(!color)?, self.random.pick(&[Bishop, Rook, Queen])?);
        let rays =
            attacks::of(Piece::new(color, kind), king, Bitboard::EMPTY) & !attacks::king(king);
        let between = attacks::between(king, self.add(color, kind, rays)?);
        if (between & self.occupied()).any() && self.one_in(2) {
            return None;
        }
        let shield = self.kind();
        self.add(!color, shield, between)
    }

    /// A pawn that can make, or has just made, a double step beside one of `color`'s.
    fn en_passant(&mut self, color: Color) -> Option<Square> {
        let file = self.random.pick(&File::ALL)?;
        let on = |rank: Rank| Square::new(file, rank.relative_to(color));
        let is_made = self.setup.turn == color && self.depth < 3 || self.one_in(4);
        self.add(!color, Pawn, on(if is_made { Rank::Fifth } else { Rank::Seventh }).into())?;
        if is_made && self.setup.turn == color {
            (self.setup.en_passant, self.setup.halfmove_clock) = (Some(on(Rank::Sixth)), 0);
        }
        let beside = attacks::pawn(!color, on(Rank::Sixth));
        if self.one_in(4) {
            self.add(color, Pawn, beside);
        }
        let capturer = self.add(color, Pawn, beside)?;
        if self.one_in(3) {
            return None;
        }
        // Either king comes near, or onto a line that the capture opens, and sliders face it.
        let owner = if self.one_in(3) { !color } else { color };
        let (old_king, pawns) = (self.king(owner)?, [capturer, on(Rank::Fifth)]);
        let pawn = self.random.pick(&pawns)?;
        let near = attacks::king(pawn) | attacks::king(on(Rank::Sixth));
        let area = self.random.pick(&[near, attacks::queen(pawn, self.occupied())])?;
        let king = self.add(owner, King, area)?;
        self.setup.set(old_king, None);
        for pawn in pawns {
            let kind = self.random.pick(&[Bishop, Rook, Queen])?;
            let behind = attacks::queen(pawn, self.occupied()) & !attacks::between(king, pawn);
            if !self.one_in(3) {
                self.add(!owner, kind, attacks::line(king, pawn) & behind);
            }
        }
        None
    }

    /// Puts one king or both at home, with rooks that mostly may castle.
    pub(super) fn castling(&mut self) -> Option<Square> {
        let mut files = [File::A, File::E, File::H];
        if self.spelling != Spelling::Standard {
            let king = 1 + self.random.below(6);
            let indices = [self.random.below(king), king, king + 1 + self.random.below(7 - king)];
            files = indices.map(|index| File::ALL[index as usize]);
        }
        let (first, is_full) = (self.color(), self.one_in(6));
        let sides = if is_full || self.one_in(3) { 2 } else { 1 };
        for color in [first, !first].into_iter().take(sides) {
            let [queenside, king, kingside] =
                files.map(|file| Square::new(file, Rank::First.relative_to(color)));
            self.setup.set(self.king(color)?, None);
            self.setup.set(king, Some(Piece::new(color, King)));
            self.setup.castling_rooks &= !Bitboard::rank(king.rank());
            for wing in CastlingSide::ALL {
                let rook = if wing == CastlingSide::Kingside { kingside } else { queenside };
                if is_full || !self.one_in(3) {
                    self.setup.set(rook, Some(Piece::new(color, Rook)));
                    if !self.one_in(4) {
                        self.setup.castling_rooks |= rook;
                    }
                }
            }
        }
        None
    }

    pub(super) fn add(&mut self, color: Color, kind: PieceKind, area: Bitboard) -> Option<Square> {
        let banned = if kind == Pawn { Bitboard::BACK_RANKS } else { Bitboard::EMPTY };
        let square = self.square(area & !self.occupied() & !banned)?;
        self.setup.set(square, Some(Piece::new(color, kind)));
        Some(square)
    }

    pub(super) fn square(&mut self, area: Bitboard) -> Option<Square> {
        area.into_iter().nth(self.random.below(area.count()) as usize)
    }

    pub(super) fn occupied(&self) -> Bitboard {
        Square::all().filter(|&square| self.setup.piece_at(square).is_some()).collect()
    }

    pub(super) fn king(&self, color: Color) -> Option<Square> {
        Square::all().find(|&square| self.setup.piece_at(square) == Some(Piece::new(color, King)))
    }

    pub(super) fn color(&mut self) -> Color {
        Color::ALL[self.random.below(2) as usize]
    }

    pub(super) fn kind(&mut self) -> PieceKind {
        KINDS[self.random.below(KINDS.len() as u32) as usize]
    }

    pub(super) fn one_in(&mut self, chances: u32) -> bool {
        self.random.below(chances) == 0
    }
}

fn edges() -> Bitboard {
    Bitboard::file(File::A) | Bitboard::file(File::H)
}
