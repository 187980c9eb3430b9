//! Endings that short searches teach badly: drawn ones, and mates that need a plan.

use halfmove_chess::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use halfmove_chess::{Bitboard, Color, File, Position, Rank, Square};

/// The mover's `lead`, shrunk if it is hard to convert, or raised as a hunted king is cornered.
#[inline(always)]
pub fn adjust(position: &Position, lead: i32) -> i32 {
    let strong = if lead > 0 { position.turn() } else { !position.turn() };
    let pawns = position.pieces(strong, Pawn);
    if is_wrong_corner(position, strong) {
        return lead / 16;
    }
    let weak_is_bare = !position.by_color(!strong).several();
    if pawns.is_empty() || weak_is_bare {
        let (ours, theirs) = (piece_points(position, strong), piece_points(position, !strong));
        let only_knights = ours == 3 * position.pieces(strong, Knight).count();
        if pawns.is_empty() && (ours < theirs + 4 || ours == 6 && only_knights) {
            return lead / if ours < 5 { 16 } else { 5 };
        }
        if ours >= 5 && position.pieces(!strong, Pawn).is_empty() {
            // The network has seen too few mates with two minor pieces, and would only distract.
            let lead = if ours == 6 && pawns.is_empty() { lead.signum() * 400 } else { lead };
            return lead + lead.signum() * cornering(position, strong, ours);
        }
    }
    lead
}

/// Rook pawns cannot drive a king from their corner, nor can a bishop of the other shade.
#[inline(always)]
fn is_wrong_corner(position: &Position, strong: Color) -> bool {
    let pawns = position.pieces(strong, Pawn);
    let file = if (pawns & Bitboard::file(File::A)).any() { File::A } else { File::H };
    if pawns.is_empty() || (pawns & !Bitboard::file(file)).any() {
        return false;
    }
    let corner = Square::new(file, Rank::Eighth.relative_to(strong));
    let dark = Bitboard::DARK_SQUARES;
    let wrong_bishops = position.by_kind(Bishop) & if dark.contains(corner) { !dark } else { dark };
    let others = position.by_color(strong) & !pawns & !wrong_bishops;
    // A pawn of the defender's could be made to open a file, or to take away the stalemate.
    !others.several()
        && position.pieces(!strong, Pawn).is_empty()
        && position.king(!strong).distance(corner) <= 1
}

/// The side's pieces on the 3, 3, 5, 9 scale.
#[inline(always)]
fn piece_points(position: &Position, color: Color) -> u32 {
    3 * (position.pieces(color, Knight) | position.pieces(color, Bishop)).count()
        + 5 * position.pieces(color, Rook).count()
        + 9 * position.pieces(color, Queen).count()
}

/// Rewards driving the king to a corner where it can be mated, and following it there.
fn cornering(position: &Position, strong: Color, piece_points: u32) -> i32 {
    let king = position.king(!strong);
    let (file, rank) = (king.file().index() as i32, king.rank().index() as i32);
    let bishops = position.pieces(strong, Bishop);
    let remoteness = if piece_points == 6 && bishops.count() == 1 {
        // Bishop and knight mate only in a corner of the bishop's shade.
        let dark = (bishops & Bitboard::DARK_SQUARES).any();
        5 * if dark { file + rank - 7 } else { file - rank }.abs()
    } else {
        (2 * file - 7).abs() + (2 * rank - 7).abs()
    };
    200 + 10 * remoteness + 20 * (7 - king.distance(position.king(strong)) as i32)
}
