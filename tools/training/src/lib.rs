//! Self-play, and training the engine's network on its games: a module for each command.

#![allow(
    missing_docs,
    missing_debug_implementations,
    reason = "only the binary and the fuzzer use this"
)]

pub mod chances;
pub mod header;
pub mod record;
pub mod selfplay;
pub mod starts;
pub mod summary;
pub mod train;

mod output;
mod play;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use halfmove_engine::Network;

/// Reads a file, unless the name is "built-in", or "plain" for bare material.
fn open_network(path: &Path) -> Result<Arc<Network>> {
    Ok(match path.to_str() {
        Some("built-in") => Network::built_in(),
        Some("plain") => train::plain_network().into(),
        _ => Network::open(path).with_context(|| format!("cannot use {}", path.display()))?.into(),
    })
}
