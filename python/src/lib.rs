//! The module `halfmove._native`. The classes that must be fast are public as they stand; the rest
//! returns plain data, which the Python files beside it dress. `_native.pyi` has the types.

#![cfg(feature = "bindings")]

mod arguments;
mod batch;
mod book;
mod connection;
mod debug;
mod engine;
mod epd;
mod file;
mod game;
mod interrupt;
mod job;
mod move_text;
mod node;
mod notes;
mod outcome;
mod perft;
mod pgn;
mod pickling;
mod picture;
mod position;
mod questions;
mod review;
mod search;
mod shutdown;
mod squares;
mod suite;
mod tablebase;
mod tags;
mod tree;
mod uci;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        debug::diagnose, engine::Engine, game::Game, job::Job, job::UnitCounter, outcome::Outcome,
        perft::Counter, pgn::PgnReader, position::Position, suite::Suite,
    };

    #[pymodule_export]
    use crate::{
        batch::Batch, book::Book, epd::EpdReader, epd::parse_epd, epd::write_epd, node::Node,
        tablebase::Tablebase, tree::GameTree, uci::UciEngine,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::shutdown::register(module)
    }
}
