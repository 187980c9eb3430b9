//! Games in PGN: a streaming [`Reader`], a [`GameTree`] that displays as PGN, and a
//! [`Selection`] of games from large files.
//!
//! ```
//! use halfmove_chess::pgn::{GameResult, Glyph, Reader};
//!
//! let text = "[White \"Ada\"]\n\n1. e4 {[%clk 0:03:00]} e5 (1... c5!) 2. Nf3 1-0";
//! for tree in Reader::new(text.as_bytes()) {
//!     let mut tree = tree?;
//!     assert_eq!((tree.tags.get("White"), tree.result()), (Some("Ada"), GameResult::WhiteWins));
//!     assert_eq!(tree.to_game()?.moves().len(), 3);
//!
//!     let last = tree.end();
//!     tree[last].glyphs.push(Glyph::INTERESTING);
//!     assert!(tree.to_string().ends_with("1... e5 (1... c5 $1) 2. Nf3 $5 1-0\n\n"));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Nothing here recurses, so no nesting of variations can overflow the stack.

mod buffer;
mod commands;
mod error;
mod glyph;
mod lexer;
mod line;
mod main_line;
mod move_list;
mod node;
mod parser;
mod prose;
mod reader;
mod result;
mod scan;
mod score;
mod select;
mod start;
mod tags;
mod tree;
mod tree_builder;
mod word;
mod write;

pub use commands::Eval;
pub use error::{Fault, PgnError};
pub use glyph::Glyph;
pub use main_line::MainLine;
pub use node::{Node, NodeId};
pub use reader::Reader;
pub use result::GameResult;
pub use select::{Found, Selection, TagTest, TagTestError, Visit};
pub use tags::Tags;
pub use tree::GameTree;
