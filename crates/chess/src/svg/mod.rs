//! A board drawn as SVG.

use std::fmt;

use crate::{Bitboard, Color, Piece, Position, Square};

/// A symbol for each kind of piece, which the browser front shows too.
pub const PIECE_DRAWINGS: &str = include_str!("pieces.svg");
const SQUARE: usize = 100;

/// A picture of a position, which displays as an SVG document. Change its fields before that.
///
/// It has no style sheet, script or link to another file, so a page may hold any number of them.
///
/// ```
/// use halfmove_chess::{Color, Position, Square};
///
/// let mut picture = Position::start().svg();
/// picture.side = Color::Black;
/// picture.arrows.push((Square::E2, Square::E4));
/// assert!(picture.to_string().starts_with("<svg "));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Svg {
    position: Position,
    /// The side at the bottom: White at first.
    pub side: Color,
    /// The width and height in pixels: 400 at first.
    pub size: u32,
    /// Squares to tint, such as those of the last move.
    pub marked: Bitboard,
    /// Arrows from one square to another. One to its own square is a ring.
    pub arrows: Vec<(Square, Square)>,
}

impl Position {
    /// The board as a picture.
    pub fn svg(&self) -> Svg {
        let (marked, arrows) = (Bitboard::EMPTY, Vec::new());
        Svg { position: *self, side: Color::White, size: 400, marked, arrows }
    }
}

impl Svg {
    /// A square's upper left corner.
    fn corner(&self, square: Square) -> (usize, usize) {
        let seen = self.side.pick(square.flip_rank(), square.flip_file());
        (SQUARE * seen.file().index(), SQUARE * seen.rank().index())
    }

    fn square(&self, square: Square, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (x, y) = self.corner(square);
        let is_checked =
            self.position.is_check() && square == self.position.king(self.position.turn());
        let (plain, marked, ink) = match Bitboard::DARK_SQUARES.contains(square) {
            true => ("#7fa08e", "#b3af66", "#f4f0e1"),
            false => ("#eee7d3", "#efda94", "#55766a"),
        };
        let fill = if self.marked.contains(square) { marked } else { plain };
        let fill = if is_checked { "#dd6a58" } else { fill };
        writeln!(f, r#"<rect x="{x}" y="{y}" width="100" height="100" fill="{fill}"/>"#)?;
        if x == 0 {
            writeln!(
                f,
                r#"<text x="4" y="{}" fill="{ink}">{}</text>"#,
                y + 21,
                square.rank().to_char()
            )?;
        }
        if y == 7 * SQUARE {
            writeln!(
                f,
                r#"<text x="{}" y="794" fill="{ink}">{}</text>"#,
                x + 85,
                square.file().to_char()
            )?;
        }
        Ok(())
    }

    fn arrow(&self, from: Square, to: Square, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [(x, y), (to_x, to_y)] =
            [from, to].map(|it| self.corner(it)).map(|(x, y)| (x as f64 + 50.0, y as f64 + 50.0));
        if from == to {
            let ring = r##"r="44" fill="none" stroke="#1f66c2" stroke-width="8" opacity=".62""##;
            return writeln!(f, r#"<circle cx="{x}" cy="{y}" {ring}/>"#);
        }
        let (neck, angle) =
            ((to_x - x).hypot(to_y - y) - 44.0, (to_y - y).atan2(to_x - x).to_degrees());
        writeln!(
            f,
            r##"<path transform="translate({x} {y}) rotate({angle:.1})" d="M18-9H{neck:.1}v-17l40 26-40 26V9H18z" fill="#1f66c2" opacity=".62"/>"##
        )
    }
}

/// The shapes of a piece, with plain attributes for the classes that the page styles.
fn shapes(piece: Piece) -> String {
    let between = |start: &str, end: &str| {
        PIECE_DRAWINGS
            .split_once(start)
            .and_then(|(_, rest)| rest.split_once(end))
            .unwrap_or_default()
            .0
    };
    let opening = format!(r#"<symbol id="{}" viewBox="0 0 100 100">"#, piece.kind().letter());
    let (detail, gleam) = piece.color().pick(("#33302a", "none"), ("#b9c1c2", "#6b7174"));
    String::from_iter(between(&opening, "</symbol>").lines().map(str::trim))
        .replace(r##"<use href="#foot""##, &format!("<path{}", between(r#"id="foot""#, "/>")))
        .replace(r#"class="detail""#, &format!(r#"fill="none" stroke="{detail}" stroke-width="2""#))
        .replace(r#"class="gleam""#, &format!(r#"fill="none" stroke="{gleam}""#))
        .replace(r#"class="mark""#, &format!(r#"fill="{detail}" stroke="none""#))
}

impl fmt::Display for Svg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Svg { position, size, .. } = self;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" viewBox="0 0 800 800" role="img">"#
        )?;
        writeln!(f, "<title>{position}</title>")?;
        writeln!(f, r#"<g font-family="sans-serif" font-size="19" shape-rendering="crispEdges">"#)?;
        Square::all().try_for_each(|square| self.square(square, f))?;
        writeln!(f, "</g>")?;
        writeln!(f, r#"<g stroke-width="2.6" stroke-linejoin="round" stroke-linecap="round">"#)?;
        for (square, piece) in Square::all().filter_map(|it| Some((it, position.piece_at(it)?))) {
            let (x, y) = self.corner(square);
            let (fill, stroke) = piece.color().pick(("#fcf7ec", "#33302a"), ("#363c40", "#101315"));
            writeln!(
                f,
                r#"<g data-piece="{}{square}" transform="translate({x} {y})" fill="{fill}" stroke="{stroke}">{}</g>"#,
                piece.letter(),
                shapes(piece)
            )?;
        }
        writeln!(f, "</g>")?;
        self.arrows.iter().try_for_each(|&(from, to)| self.arrow(from, to, f))?;
        f.write_str("</svg>")
    }
}
