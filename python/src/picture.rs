//! Boards as SVG, which notebooks show.

use halfmove_chess::{self as chess, Bitboard, CastlingMode, Move, UciMove};
use pyo3::prelude::*;

use crate::arguments::{self, Argument, value_error};
use crate::{position::Position, squares};

const MAX_PIXELS: u32 = 100_000;

/// The board with the squares of the move that led to it tinted.
pub fn after(position: &chess::Position, last: Option<Move>, mode: CastlingMode) -> String {
    let mut picture = position.svg();
    if let Some(UciMove { from, to, .. }) = last.map(|mv| mv.to_uci(mode)) {
        picture.marked = Bitboard::square(from) | to;
    }
    picture.to_string()
}

#[pymethods]
impl Position {
    /// The board as an SVG document, seen from `side`, `size` pixels wide, with `squares` tinted.
    /// Each of `arrows` is two squares such as "e2e4", or a legal move in SAN.
    #[pyo3(signature = (*, side = "white", size = None, squares = None, arrows = None))]
    fn svg(
        &self,
        side: &str,
        size: Option<Argument>,
        squares: Option<Argument>,
        arrows: Option<Argument>,
    ) -> PyResult<String> {
        let mut picture = self.rules.svg();
        picture.side = squares::color(side)?;
        if let Some(size) = size {
            picture.size = arguments::integer("size", size, 1..=MAX_PIXELS)?;
        }
        for square in arguments::items("squares", squares)? {
            picture.marked |= squares::square(&square)?;
        }
        for arrow in arguments::items("arrows", arrows)? {
            let text: &str = arrow.extract()?;
            let played = |_| self.rules.parse_move(text).map(|mv| mv.to_uci(self.mode));
            let UciMove { from, to, .. } = text.parse().or_else(played).map_err(value_error)?;
            picture.arrows.push((from, to));
        }
        Ok(picture.to_string())
    }

    fn _repr_svg_(&self) -> String {
        self.rules.svg().to_string()
    }
}
