//! Random candidates. Each stroke makes some features likely; none is aimed at one of them.

use halfmove_chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use halfmove_chess::{
    Bitboard, CastlingSide, Color, File, Piece, PieceKind, Position, Rank, Setup, Square, attacks,
};

use crate::generate::coverage::scene::{Scene, Spelling, origins, taken_back};
use crate::random::{Random, sorted_moves};

/// Leaving a square and returning shows on the fifth ply.
const MAX_DEPTH: u32 = 5;
const KINDS: [PieceKind; 8] = [Pawn, Pawn, Knight, Knight, Bishop, Rook, Rook, Queen];

/// A new scene, if the strokes happen to make an ordinary one.
pub(super) fn fresh(is_chess960: bool, random: &mut Random) -> Option<Scene> {
    let spelling = if is_chess960 { Spelling::Shredder } else { Spelling::Standard };
    let depth = random.pick(&[1, 1, 2, 2, 2, 2, 2, 3, 3])?;
    let mut sketch = Sketch { setup: Setup::empty(), depth, spelling, random };
    if !is_chess960 && sketch.one_in(300) {
        sketch.setup = Position::start().to_setup();
    }
    sketch.setup.turn = sketch.color();
    for color in Color::ALL {
        if sketch.king(color).is_none() {
            sketch.add(color, King, Bitboard::FULL);
        }
    }
    if is_chess960 || sketch.one_in(3) {
        sketch.castling();
    }
    (0..=sketch.random.below(7)).for_each(|_| sketch.grow());
    sketch.finish()
}

/// A scene that differs a little from `scene`.
pub(super) fn varied(scene: &Scene, random: &mut Random) -> Option<Scene> {
    let setup = Setup { en_passant: scene.position.passed_square(), ..scene.position.to_setup() };
    let mut sketch = Sketch { setup, depth: scene.depth, spelling: scene.spelling, random };
    loop {
        if sketch.one_in(3) {
            sketch.grow();
        } else {
            sketch.change();
        }
        if sketch.random.below(5) < 3 {
            return sketch.finish();
        }
    }
}

struct Sketch<'a> {
    setup: Setup,
    depth: u32,
    spelling: Spelling,
    random: &'a mut Random,
}

impl Sketch<'_> {
    fn finish(mut self) -> Option<Scene> {
        // A stroke may have disturbed a right or the en passant square, which then goes.
        let setup = self.setup;
        let has_king = |color: Color| {
            self.king(color).is_some_and(|it| it.relative_to(color).rank() == Rank::First)
        };
        let is_sound = |&rook: &Square| {
            let color = if rook.rank() == Rank::First { Color::White } else { Color::Black };
            setup.piece_at(rook) == Some(Piece::new(color, Rook)) && has_king(color)
        };
        self.setup.castling_rooks = setup.castling_rooks.into_iter().filter(is_sound).collect();
        let position = self.setup.validate();
        let position =
            position.or_else(|_| Setup { en_passant: None, ..self.setup }.validate()).ok()?;
        let scene = Scene { position, depth: self.depth, spelling: self.spelling };
        ((1..=MAX_DEPTH).contains(&scene.depth) && scene.is_ordinary()).then_some(scene)
    }

    /// Adds pieces. A stroke that finds no room stops where it is.
    fn grow(&mut self) {
        let (color, kind) = (self.color(), self.kind());
        match self.random.below(16) {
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
            _ => self.castling(),
        };
    }

    fn change(&mut self) -> Option<Square> {
        let square = self.square(self.occupied())?;
        let piece = self.setup.piece_at(square)?;
        let (color, kind) = (piece.color(), piece.kind());
        match self.random.below(20) {
            0..=3 if kind != King => self.setup.set(square, None),
            0..=9 => {
                self.setup.set(square, None);
                let is_far = self.one_in(2);
                self.add(color, kind, if is_far { Bitboard::FULL } else { attacks::king(square) });
            }
            10 | 11 if kind != King => {
                let piece = Piece::new(self.color(), self.kind());
                self.setup.set(square, Some(piece));
            }
            10..=12 => return self.add(color, kind, Bitboard::FULL),
            13 => self.depth = self.depth.saturating_sub(1),
            14 => self.depth += 1,
            15 | 16 => {
                let position = self.setup.validate().ok()?;
                let to = self.square(position.by_color(!position.turn()))?;
                self.setup = taken_back(&position, self.square(origins(&position, to))?, to);
                self.depth += 1;
            }
            17 => {
                let position = self.setup.validate().ok()?;
                let after = position.play_unchecked(self.random.pick(&sorted_moves(&position))?);
                self.setup = Setup { en_passant: after.passed_square(), ..after.to_setup() };
                self.depth = self.depth.saturating_sub(1);
            }
            18 => {
                let rook = self.square(self.occupied() & Bitboard::BACK_RANKS)?;
                self.setup.castling_rooks ^= rook;
            }
            _ => self.notation(),
        }
        None
    }

    fn notation(&mut self) {
        match (self.spelling, self.one_in(2)) {
            (_, true) => self.setup.turn = !self.setup.turn,
            (Spelling::XFen, _) => self.spelling = Spelling::Shredder,
            (Spelling::Shredder, _) => self.spelling = Spelling::XFen,
            // The clock stays far from the fifty-move rule, which engines' counts may or may not heed.
            (Spelling::Standard, _) => {
                self.setup.halfmove_clock = self.random.below(40);
                self.setup.fullmove_number = 21 + self.random.below(100);
            }
        }
    }

    /// A piece that attacks the other king, a square near it, or another piece.
    fn attacker(&mut self, color: Color, kind: PieceKind) -> Option<Square> {
        let king = self.king(!color)?;
        let near = attacks::king(king) | Bitboard::rank(king.rank());
        let targets = self.random.pick(&[king.into(), near, self.occupied()])?;
        let target = self.square(targets)?;
        self.add(color, kind, attacks::of(Piece::new(!color, kind), target, self.occupied()))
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
        if self.one_in(2) {
            let king = self.king(color)?;
            let lines = attacks::queen(capturer, self.occupied());
            let lines = self.random.pick(&[lines, attacks::pawn(!color, on(Rank::Fifth))])?;
            let new_king = self.add(color, King, lines)?;
            self.setup.set(king, None);
            let kind = self.random.pick(&[Bishop, Rook, Queen])?;
            self.add(!color, kind, attacks::line(new_king, capturer));
        }
        None
    }

    /// Puts one king or both at home, with rooks that mostly may castle.
    fn castling(&mut self) -> Option<Square> {
        let mut files = [File::A, File::E, File::H];
        if self.spelling != Spelling::Standard {
            let king = 1 + self.random.below(6);
            let indices = [self.random.below(king), king, king + 1 + self.random.below(7 - king)];
            files = indices.map(|index| File::ALL[index as usize]);
        }
        let (first, is_full) = (self.color(), self.one_in(4));
        for color in [first, !first].into_iter().take(if is_full { 2 } else { 1 }) {
            let [queenside, king, kingside] =
                files.map(|file| Square::new(file, Rank::First.relative_to(color)));
            self.setup.set(self.king(color)?, None);
            self.setup.set(king, Some(Piece::new(color, King)));
            self.setup.castling_rooks &= !Bitboard::rank(king.rank());
            for wing in CastlingSide::ALL {
                let rook = if wing == CastlingSide::Kingside { kingside } else { queenside };
                if is_full || !self.one_in(4) {
                    self.setup.set(rook, Some(Piece::new(color, Rook)));
                    if !self.one_in(4) {
                        self.setup.castling_rooks |= rook;
                    }
                }
            }
        }
        None
    }

    fn add(&mut self, color: Color, kind: PieceKind, area: Bitboard) -> Option<Square> {
        let banned = if kind == Pawn { Bitboard::BACK_RANKS } else { Bitboard::EMPTY };
        let square = self.square(area & !self.occupied() & !banned)?;
        self.setup.set(square, Some(Piece::new(color, kind)));
        Some(square)
    }

    fn square(&mut self, area: Bitboard) -> Option<Square> {
        area.into_iter().nth(self.random.below(area.count()) as usize)
    }

    fn occupied(&self) -> Bitboard {
        Square::all().filter(|&square| self.setup.piece_at(square).is_some()).collect()
    }

    fn king(&self, color: Color) -> Option<Square> {
        Square::all().find(|&square| self.setup.piece_at(square) == Some(Piece::new(color, King)))
    }

    fn color(&mut self) -> Color {
        Color::ALL[self.random.below(2) as usize]
    }

    fn kind(&mut self) -> PieceKind {
        KINDS[self.random.below(KINDS.len() as u32) as usize]
    }

    fn one_in(&mut self, chances: u32) -> bool {
        self.random.below(chances) == 0
    }
}

fn edges() -> Bitboard {
    Bitboard::file(File::A) | Bitboard::file(File::H)
}
