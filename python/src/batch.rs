//! Many positions, as the bytes of arrays.

use std::ops::Range;

use halfmove_chess::pgn::GameResult;
use halfmove_chess::planes::{self, MOVES, PLANES};
use halfmove_chess::{Bitboard, Color};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arguments::{Argument, value_error};
use crate::{game::Game, position::Position};

/// How many positions pass between two looks at the free memory.
const STRIDE: usize = 1 << 16;

type Bytes<'py> = PyResult<Bound<'py, PyBytes>>;

#[pyclass(module = "halfmove._native", frozen)]
#[derive(Debug, Default)]
pub struct Batch(Vec<Row>);

#[derive(Debug)]
struct Row {
    position: Position,
    /// The index of the move that was played, or -1.
    played: i16,
    /// White's, in the game.
    points: f32,
}

#[pymethods]
impl Batch {
    /// It stops as soon as the arrays would not fit, since the system may promise more than it has.
    #[new]
    fn new(py: Python<'_>, items: Argument, masks: bool) -> PyResult<Batch> {
        let row_bytes = 64 * PLANES + if masks { MOVES } else { 0 };
        let (mut batch, mut next_look) = (Batch::default(), STRIDE);
        for item in items.try_iter()? {
            py.check_signals()?;
            batch.add(&item?)?;
            let count = batch.0.len();
            if count >= next_look {
                next_look = count + STRIDE;
                let needed = (count * row_bytes) >> 20;
                if halfmove_accel::available_megabytes().is_some_and(|free| free < needed) {
                    return Err(value_error(format!(
                        "{count} positions need {needed} MB, which is more than is free: give fewer at a time"
                    )));
                }
            }
        }
        Ok(batch)
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn planes<'py>(&self, py: Python<'py>, start: usize, stop: usize) -> Bytes<'py> {
        self.rows(py, start..stop, 64 * PLANES, |Row { position, .. }, bytes| {
            for (squares, plane) in
                planes::of(&position.rules).into_iter().zip(bytes.chunks_mut(64))
            {
                match squares {
                    Bitboard::FULL => plane.fill(1),
                    _ => squares.into_iter().for_each(|square| plane[square.index()] = 1),
                }
            }
        })
    }

    fn masks<'py>(&self, py: Python<'py>, start: usize, stop: usize) -> Bytes<'py> {
        self.rows(py, start..stop, MOVES, |Row { position, .. }, bytes| {
            for mv in position.rules.legal_moves() {
                bytes[planes::move_index(mv, position.mode)] = 1;
            }
        })
    }

    fn moves<'py>(&self, py: Python<'py>, start: usize, stop: usize) -> Bytes<'py> {
        let write = |row: &Row, bytes: &mut [u8]| bytes.copy_from_slice(&row.played.to_ne_bytes());
        self.rows(py, start..stop, size_of::<i16>(), write)
    }

    fn results<'py>(&self, py: Python<'py>, start: usize, stop: usize) -> Bytes<'py> {
        let write = |row: &Row, bytes: &mut [u8]| bytes.copy_from_slice(&row.points.to_ne_bytes());
        self.rows(py, start..stop, size_of::<f32>(), write)
    }

    #[staticmethod]
    fn move_texts() -> Vec<String> {
        planes::moves().map(|mv| mv.to_string()).collect()
    }
}

impl Batch {
    fn add(&mut self, item: Argument) -> PyResult<()> {
        if let Ok(game) = item.cast::<Game>() {
            let game = game.try_borrow()?;
            let (result, mode) = (game.result(item.py())?, game.mode);
            let points = match result.winner() {
                _ if result == GameResult::Unknown => f32::NAN,
                winner => winner.map_or(0.5, |side| f32::from(side == Color::White)),
            };
            let row = |(&rules, &mv)| {
                let played = planes::move_index(mv, mode) as i16;
                Row { position: Position { rules, mode }, played, points }
            };
            self.0.extend(game.rules.positions().iter().zip(game.rules.moves()).map(row));
        } else {
            self.0.push(Row {
                position: Position::from_argument(item)?,
                played: -1,
                points: f32::NAN,
            });
        }
        Ok(())
    }

    /// `write` is given zeros.
    fn rows<'py>(
        &self,
        py: Python<'py>,
        range: Range<usize>,
        width: usize,
        write: impl Fn(&Row, &mut [u8]),
    ) -> Bytes<'py> {
        let rows = self.0.get(range).ok_or_else(|| value_error("the batch has no such rows"))?;
        PyBytes::new_with(py, width * rows.len(), |all| {
            rows.iter().zip(all.chunks_mut(width)).for_each(|(row, bytes)| write(row, bytes));
            Ok(())
        })
    }
}
