//! Starts that are reached by playing from the first array.

use fastrand::Rng;
use halfmove_chess::PieceKind::{self, Bishop, Knight, Pawn, Queen, Rook};
use halfmove_chess::{Bitboard, Color, Game, Move, Position};
use halfmove_engine::{Engine, Limits};

/// What one side gives, and what it gets back.
const ODDS: [(&[PieceKind], &[PieceKind]); 12] = [
    (&[Pawn], &[]),
    (&[Pawn, Pawn], &[]),
    (&[Knight], &[]),
    (&[Bishop], &[]),
    (&[Knight], &[Pawn]),
    (&[Bishop], &[Pawn, Pawn]),
    (&[Rook], &[]),
    (&[Rook], &[Knight]),
    (&[Knight, Bishop], &[Rook]),
    (&[Queen], &[]),
    (&[Queen], &[Rook]),
    (&[Queen], &[Knight, Bishop]),
];

pub fn random(mut position: Position, plies: u8, rng: &mut Rng) -> Option<Position> {
    for _ in 0..plies {
        position = position.play(*rng.choice(&position.legal_moves())?);
    }
    Some(position)
}

pub fn odds(array: Position, engine: &mut Engine, rng: &mut Rng) -> Option<Position> {
    let (mut setup, giver) = (array.to_setup(), rng.choice(Color::ALL)?);
    let (given, returned) = rng.choice(ODDS)?;
    for (color, kinds) in [(giver, given), (!giver, returned)] {
        for &kind in kinds {
            let left = array.pieces(color, kind).into_iter();
            let left: Vec<_> = left.filter(|&square| setup.piece_at(square).is_some()).collect();
            let square = rng.choice(left)?;
            setup.set(square, None);
            setup.castling_rooks &= !Bitboard::square(square);
        }
    }
    let position = random(setup.validate().ok()?, 2, rng)?;
    careless(position, rng.u8(2..12), engine, rng)
}

pub fn human_like(array: Position, engine: &mut Engine, rng: &mut Rng) -> Option<Position> {
    careless(array, rng.u8(12..40), engine, rng)
}

/// Both sides weigh every capture but only a third of their other moves, and look two plies ahead.
/// So they develop and castle, yet drift and fall for tactics.
fn careless(start: Position, plies: u8, engine: &mut Engine, rng: &mut Rng) -> Option<Position> {
    let (mut game, mut limits) = (Game::new(start), Limits::depth(2));
    engine.new_game();
    for _ in 0..plies {
        let position = *game.position();
        let is_seen = |&mv: &Move| position.captured_by(mv).is_some() || rng.u8(..3) == 0;
        limits.searchmoves = position.legal_moves().iter().copied().filter(is_seen).collect();
        game.play(engine.search(&game, &limits).best_move()?).ok()?;
    }
    Some(*game.position())
}
