//! Random candidates: new ones, and variations on old ones.

use halfmove_chess::PieceKind::{King, Rook};
use halfmove_chess::{Bitboard, Color, File, Piece, Position, Rank, Setup, Square, attacks};

use super::strokes::Sketch;
use crate::generate::coverage::scene::{Scene, Spelling, origins, taken_back};
use crate::random::{Random, sorted_moves};

/// Leaving a square and returning shows on the fifth ply.
const MAX_DEPTH: u32 = 5;

/// A new scene, if the strokes happen to make an ordinary one.
pub(super) fn fresh(is_chess960: bool, depth: u32, random: &mut Random) -> Option<Scene> {
    let spelling = random.pick(&[Spelling::Shredder, Spelling::XFen]).filter(|_| is_chess960);
    let mut sketch = Sketch::kings(depth, spelling.unwrap_or(Spelling::Standard), random);
    if !is_chess960 && sketch.one_in(1_000) {
        sketch.setup = Position::start().to_setup();
    }

    if !is_chess960 && depth == 1 && sketch.one_in(10) {
        sketch.crowd();
    } else if is_chess960 || sketch.one_in(3) {
        sketch.castling();
    }
    while is_chess960 && sketch.one_in(2) {
        let color = sketch.color();
        sketch.add(color, Rook, Bitboard::BACK_RANKS);
    }
    (0..=sketch.random.below(7)).for_each(|_| sketch.grow());
    sketch.finish()
}

/// A sparse scene about castling, deep enough for a right to be lost and the pieces to stand again.
pub(super) fn deep(random: &mut Random) -> Option<Scene> {
    let depth = random.pick(&[3, 3, 4, 4, 4, 4, 5, 5])?;
    let mut sketch = Sketch::kings(depth, Spelling::Standard, random);
    sketch.castling();
    if depth == 4 {
        sketch.raid();
    }
    for _ in 0..sketch.random.below(9) {
        let (color, kind) = (sketch.color(), sketch.kind());
        if sketch.one_in(6) {
            sketch.attacker(color, kind)
        } else {
            sketch.blockade()
        };
    }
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

    fn change(&mut self) -> Option<Square> {
        let square = self.square(self.occupied())?;
        let piece = self.setup.piece_at(square)?;
        let (color, kind) = (piece.color(), piece.kind());
        match self.random.below(22) {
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
            14 => self.depth += 1 + self.random.below(2),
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
            19 | 20 => self.mirror(),
            _ => self.notation(),
        }
        None
    }

    /// Swaps the wings. A king that may castle in standard chess stays on its file.
    fn mirror(&mut self) {
        let old = self.setup;
        let keeps_centre = self.spelling == Spelling::Standard && old.castling_rooks.any();
        let image = |square: Square| match square.file() {
            File::D | File::E if keeps_centre => square,
            _ => square.flip_file(),
        };
        Square::all().for_each(|square| self.setup.set(image(square), old.piece_at(square)));
        self.setup.castling_rooks = old.castling_rooks.flip_file();
        self.setup.en_passant = old.en_passant.map(image);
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
}
