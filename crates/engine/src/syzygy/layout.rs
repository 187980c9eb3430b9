//! Turning a position into its index in one part of a table.
//!
//! The men are listed in groups: a leading one, then each set of like men. Each group's placement
//! gets a number, and those numbers are the digits of the index.

use std::cmp::Reverse;
use std::ops::Range;

use arrayvec::ArrayVec;
use halfmove_chess::{Color, Piece, PieceKind, Position};

use super::file::{FileError, require};
use super::material::{MAX_MEN, Material};
use super::numbering::{self, choose};

pub type Men<T> = ArrayVec<T, MAX_MEN>;

struct Group {
    men: Range<usize>,
    /// How many placements it has.
    radix: u64,
    /// What its number is multiplied by.
    stride: u64,
}

pub struct Layout {
    pub pieces: Men<Piece>,
    groups: Men<Group>,
    /// How many indices there are.
    pub size: u64,
}

impl Layout {
    /// `places` says which digits the leading group and the other side's pawns are; the remaining
    /// groups fill the gaps in order. `file` is that of the leading pawn.
    pub fn new(pieces: Men<Piece>, places: [u8; 2], file: u64) -> Result<Layout, FileError> {
        let material = Material::from_pieces(&pieces);
        let pawn_groups = material.sides_with_pawns();
        let run =
            |from: usize| pieces[from..].iter().take_while(|&&piece| piece == pieces[from]).count();
        let (leaders, radix) = match (pawn_groups, material.has_lone_piece()) {
            (0, true) => (3, numbering::TRIPLES),
            (0, false) => (2, numbering::KING_PAIRS),
            _ => (run(0), numbering::pawn_placements(run(0), file, 7)),
        };
        let mut groups = Men::from_iter([Group { men: 0..leaders, radix, stride: 0 }]);
        let mut placed = leaders;
        while placed < pieces.len() {
            let (len, squares) = (run(placed), if groups.len() < pawn_groups { 48 } else { 64 });
            groups.push(Group {
                men: placed..placed + len,
                radix: choose(squares - placed as u64, len),
                stride: 0,
            });
            placed += len;
        }
        let is_pawns = |group: &Group| pieces[group.men.start].kind() == PieceKind::Pawn;
        let in_order = groups
            .iter()
            .enumerate()
            .all(|(index, group)| is_pawns(group) == (index < pawn_groups));
        require(in_order, "its pawns are out of order")?;

        let placed_groups = &places[..pawn_groups.max(1)];
        let (mut others, mut size) = (placed_groups.len()..groups.len(), 1);
        for digit in 0..groups.len() as u8 {
            let index =
                placed_groups.iter().position(|&place| place == digit).or_else(|| others.next());
            let group =
                &mut groups[index.ok_or(FileError::Damaged("its groups are out of order"))?];
            group.stride = size;
            size *= group.radix;
        }
        Ok(Layout { pieces, groups, size })
    }

    /// The squares of the men in this layout's order, with the colours swapped if `side` is Black.
    /// The position must have the table's material.
    pub fn squares(&self, position: &Position, side: Color) -> Men<u64> {
        let mut left = position.occupied();
        let mut squares = Men::new();
        for piece in &self.pieces {
            let color = side.pick(piece.color(), !piece.color());
            let square = (left & position.pieces(color, piece.kind()))
                .first()
                .expect("the material matches");
            left ^= square;
            squares.push(square.relative_to(side).index() as u64);
        }
        if self.has_pawns() {
            squares[self.groups[0].men.clone()]
                .sort_by_key(|&pawn| Reverse(numbering::pawn_precedence(pawn)));
        }
        squares
    }

    fn has_pawns(&self) -> bool {
        self.pieces[0].kind() == PieceKind::Pawn
    }

    pub fn index(&self, mut squares: Men<u64>) -> u64 {
        let leaders = self.groups[0].men.end;
        numbering::face_queenside(&mut squares);
        let leading = if self.has_pawns() {
            squares[..leaders].sort_by_key(|&pawn| Reverse(numbering::pawn_precedence(pawn)));
            numbering::leading_pawns(&squares[..leaders])
        } else {
            numbering::face_triangle(&mut squares, leaders);
            match leaders {
                3 => numbering::triple(squares[0], squares[1], squares[2]),
                _ => numbering::king_pair(squares[0], squares[1]),
            }
        };
        let mut index = leading * self.groups[0].stride;
        for Group { men, stride, .. } in &self.groups[1..] {
            let (earlier, own) = squares[..men.end].split_at_mut(men.start);
            let first_square = if self.pieces[men.start].kind() == PieceKind::Pawn { 8 } else { 0 };
            own.sort_unstable();
            for (&square, place) in own.iter().zip(1..) {
                let taken_below = earlier.iter().filter(|&&other| other < square).count() as u64;
                index += choose(square - first_square - taken_below, place) * stride;
            }
        }
        index
    }
}
