//! Endings in which one side has more, whether or not that wins.

use fastrand::Rng;
use halfmove_chess::{Bitboard, Color, File, Piece, PieceKind, Position, Rank, Setup, Square};

/// White's men and Black's, apart from the kings.
const MATERIAL: [&str; 24] = [
    "Q", "R", "BB", "BN", "P", "PPp", "PPPpp", "NP", "BP", "NPp", "BPp", "NNp", "Qr", "Qp", "Qrp",
    "Rb", "Rn", "Rp", "RBr", "RPr", "RPPrp", "BPb", "BPPb", "NPPn",
];

pub fn ending(rng: &mut Rng) -> Option<Position> {
    let mut setup = Setup::empty();
    if rng.u8(..4) == 0 {
        bishop_and_rook_pawns(&mut setup, rng)?;
    } else {
        for letter in rng.choice(MATERIAL)?.chars().chain("Kk".chars()) {
            place(&mut setup, letter, Bitboard::FULL, rng)?;
        }
    }
    setup.turn = rng.choice(Color::ALL)?;
    let position = setup.validate().ok()?;
    // With a capture at hand it would be another ending.
    let is_calm = position.legal_moves().iter().all(|&mv| position.captured_by(mv).is_none());
    is_calm.then(|| if rng.bool() { position.swap_colors() } else { position })
}

/// A fortress if the bishop is of the wrong shade and the king gets to the corner; otherwise a win.
fn bishop_and_rook_pawns(setup: &mut Setup, rng: &mut Rng) -> Option<()> {
    let file = rng.choice([File::A, File::H])?;
    let (corner, reach) = (Square::new(file, Rank::ALL[7]), rng.u32(1..=4));
    place(setup, 'k', Square::all().filter(|at| at.distance(corner) <= reach).collect(), rng)?;
    for _ in 0..1 + u8::from(rng.u8(..4) == 0) {
        place(setup, 'P', Bitboard::file(file), rng)?;
    }
    place(setup, 'B', Bitboard::FULL, rng)?;
    place(setup, 'K', Bitboard::FULL, rng)
}

fn place(setup: &mut Setup, letter: char, among: Bitboard, rng: &mut Rng) -> Option<()> {
    let piece = Piece::from_letter(letter)?;
    let among = if piece.kind() == PieceKind::Pawn { among & !Bitboard::BACK_RANKS } else { among };
    let free: Vec<_> = among.into_iter().filter(|&at| setup.piece_at(at).is_none()).collect();
    setup.set(rng.choice(free)?, Some(piece));
    Some(())
}
