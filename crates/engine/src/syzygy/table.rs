//! One table file: its header, and the value that it stores for a position.

use std::path::Path;

use halfmove_accel::MappedFile;
use halfmove_chess::{Color, Piece, PieceKind, Position};

use super::file::{Cursor, FileError, require};
use super::layout::{Layout, Men};
use super::material::Material;
use super::numbering::edge_file;
use super::pairs::Pairs;
use super::probe::Verdict;

// The flags of a part. All but the last concern distances alone.
const BLACK_TO_MOVE: u8 = 1;
const MAPPED: u8 = 2;
const WINS_IN_PLIES: u8 = 4;
const LOSSES_IN_PLIES: u8 = 8;
const WIDE_MAPS: u8 = 16;
const CONSTANT: u8 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Win, draw or loss.
    Wdl,
    /// The distance to a move that zeroes the halfmove clock.
    Dtz,
}

impl Kind {
    pub fn of(path: &Path) -> Option<Kind> {
        match path.extension()?.to_str()? {
            "rtbw" => Some(Kind::Wdl),
            "rtbz" => Some(Kind::Dtz),
            _ => None,
        }
    }

    pub fn magic(self) -> [u8; 4] {
        match self {
            Kind::Wdl => [0x71, 0xe8, 0x23, 0x5d],
            Kind::Dtz => [0xd7, 0x66, 0x0c, 0xa5],
        }
    }
}

/// The values for one side to move and, with pawns, one file of the leading pawn.
struct Part {
    layout: Layout,
    flags: u8,
    /// `None` if every position has the `constant` value.
    pairs: Option<Pairs>,
    constant: u8,
    /// The distance for each stored value: in wins, losses, cursed wins and blessed losses.
    maps: [Vec<u16>; 4],
}

pub struct Tablebase {
    file: MappedFile,
    material: Material,
    /// How many sides to move are stored.
    sides: usize,
    /// By file, then by side.
    parts: Vec<Part>,
}

impl Tablebase {
    pub fn open(path: &Path, named: Material, kind: Kind) -> Result<Tablebase, FileError> {
        let file = MappedFile::open(path)?;
        let mut cursor = Cursor { file: &file, offset: 5 };
        let sides = if kind == Kind::Wdl && !named.is_symmetric() { 2 } else { 1 };
        let layouts = read_layouts(&mut cursor, named, sides)?;
        let material = Material::from_pieces(&layouts[0].pieces);
        let agree = layouts.iter().all(|layout| Material::from_pieces(&layout.pieces) == material);
        require(agree, "its parts are for different men")?;

        cursor.align(2);
        let mut parts = Vec::new();
        for layout in layouts {
            let flags = cursor.byte()?;
            let (pairs, constant) = match flags & CONSTANT {
                0 => (Some(Pairs::read(&mut cursor, layout.size)?), 0),
                _ => (None, cursor.byte()?),
            };
            parts.push(Part { layout, flags, pairs, constant, maps: Default::default() });
        }
        for part in parts.iter_mut().filter(|part| kind == Kind::Dtz && part.flags & MAPPED != 0) {
            for map in &mut part.maps {
                *map = read_map(&mut cursor, part.flags & WIDE_MAPS != 0)?;
            }
        }
        cursor.align(2);
        let mut lists: Vec<_> = parts.iter_mut().filter_map(|part| part.pairs.as_mut()).collect();
        Pairs::locate(&mut lists, &mut cursor);
        require(cursor.offset <= file.len() as u64, "it ends too soon")?;
        Ok(Tablebase { file, material, sides, parts })
    }

    /// The part for a position, the colour that plays White's role there, and who moves there.
    fn part(&self, position: &Position) -> (&Part, Color, Color) {
        let side = match self.material.is_symmetric() {
            true => position.turn(),
            false if Material::of(position) == self.material => Color::White,
            false => Color::Black,
        };
        let turn = side.pick(position.turn(), !position.turn());
        let file = match self.material.sides_with_pawns() {
            0 => 0,
            _ => edge_file(self.parts[0].layout.squares(position, side)[0]) as usize,
        };
        (&self.parts[file * self.sides + turn.index() % self.sides], side, turn)
    }

    fn value(&self, part: &Part, position: &Position, side: Color) -> Result<u16, FileError> {
        let Some(pairs) = &part.pairs else { return Ok(part.constant.into()) };
        let index = part.layout.index(part.layout.squares(position, side));
        require(index < part.layout.size, "a position has no index")?;
        pairs.value(&self.file, index)
    }

    /// What a WDL table stores, which is right only if no capture does as well.
    pub fn verdict(&self, position: &Position) -> Result<Verdict, FileError> {
        let (part, side, _) = self.part(position);
        let verdict = Verdict::ALL.get(usize::from(self.value(part, position, side)?));
        verdict.copied().ok_or(FileError::Damaged("a value is no result"))
    }

    /// The plies that a DTZ table stores for a position that is not drawn, or `None` if it has only
    /// the other side to move.
    pub fn plies(&self, position: &Position, verdict: Verdict) -> Result<Option<i32>, FileError> {
        let (part, side, turn) = self.part(position);
        let stored_turn = if part.flags & BLACK_TO_MOVE == 0 { Color::White } else { Color::Black };
        if turn != stored_turn
            && !(self.material.is_symmetric() && self.material.sides_with_pawns() == 0)
        {
            return Ok(None);
        }
        let (map, in_plies) = match verdict {
            Verdict::Win => (0, part.flags & WINS_IN_PLIES != 0),
            Verdict::Loss => (1, part.flags & LOSSES_IN_PLIES != 0),
            Verdict::CursedWin => (2, false),
            _ => (3, false),
        };
        let mut value = self.value(part, position, side)?;
        if part.flags & MAPPED != 0 {
            value = *part.maps[map]
                .get(usize::from(value))
                .ok_or(FileError::Damaged("a value is no distance"))?;
        }
        Ok(Some(i32::from(value) * if in_plies { 1 } else { 2 }))
    }
}

/// Each byte here describes both sides to move, White's in its lower half.
fn read_layouts(
    cursor: &mut Cursor<'_>,
    named: Material,
    sides: usize,
) -> Result<Vec<Layout>, FileError> {
    let mut layouts = Vec::new();
    for file in 0..if named.sides_with_pawns() > 0 { 4 } else { 1 } {
        let places =
            [cursor.byte()?, if named.sides_with_pawns() == 2 { cursor.byte()? } else { 0 }];
        let codes = cursor.items::<1>(named.men() as u16)?;
        for shift in [0, 4].into_iter().take(sides) {
            let pieces: Men<Piece> =
                codes.iter().filter_map(|[code]| piece(code >> shift & 15)).collect();
            let matches = Material::from_pieces(&pieces).normalised() == named.normalised();
            require(matches, "it is for other men than its name says")?;
            layouts.push(Layout::new(pieces, places.map(|place| place >> shift & 15), file)?);
        }
    }
    Ok(layouts)
}

fn piece(code: u8) -> Option<Piece> {
    let kind = PieceKind::ALL.get(usize::from(code & 7).checked_sub(1)?)?;
    Some(Piece::new(Color::ALL[usize::from(code >> 3)], *kind))
}

fn read_map(cursor: &mut Cursor<'_>, wide: bool) -> Result<Vec<u16>, FileError> {
    Ok(if wide {
        cursor.align(2);
        let len = cursor.word()?;
        cursor.items(len)?.into_iter().map(u16::from_le_bytes).collect()
    } else {
        let len = cursor.byte()?;
        cursor.items(len.into())?.into_iter().map(|[byte]| byte.into()).collect()
    })
}
