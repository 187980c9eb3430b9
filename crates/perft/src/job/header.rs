//! The text that says what a job counts and how it is split.

use std::fmt;
use std::str::FromStr;

use halfmove_chess::{Position, text::excerpt};

use super::layer::Layer;
use crate::MAX_DEPTH;

pub const VERSION: u32 = 1;
pub const TITLE: &str = "halfmove perft job";

#[derive(Debug, PartialEq, Eq)]
pub struct Header {
    pub position: Position,
    pub depth: u32,
    pub plies: u32,
    pub units: usize,
    /// Covers the other fields and the whole split, so a build that splits otherwise is found out.
    pub check: u32,
}

pub enum HeaderError {
    Version(u32),
    Damaged(String),
}

impl Header {
    pub fn describing(layer: &Layer, depth: u32) -> Header {
        let mut checksum = crc32fast::Hasher::new();
        let fen = layer.root.fen().shredder().without_counters();
        checksum.update(format!("{fen} {depth}").as_bytes());
        layer.digest(&mut checksum);
        let check = checksum.finalize();
        Header { position: layer.root, depth, plies: layer.plies, units: layer.len(), check }
    }
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Header { position, depth, plies, units, check } = self;
        writeln!(f, "{TITLE} {VERSION}\nfen {position}\ndepth {depth}")?;
        writeln!(f, "plies {plies}\nunits {units}\ncheck {check:08x}")
    }
}

impl FromStr for Header {
    type Err = HeaderError;

    fn from_str(text: &str) -> Result<Header, HeaderError> {
        let lines: Vec<&str> = text.trim_start_matches('\u{feff}').lines().collect();
        let version = field(&lines, 1, TITLE, |text| text.parse().ok())?;
        if version != VERSION {
            return Err(HeaderError::Version(version));
        }
        let up_to = |most: u32| move |text: &str| text.parse().ok().filter(|&value| value <= most);
        let position = field(&lines, 2, "fen", |text| text.parse().ok())?;
        let depth = field(&lines, 3, "depth", up_to(MAX_DEPTH))?;
        Ok(Header {
            position,
            depth,
            plies: field(&lines, 4, "plies", up_to(depth))?,
            units: field(&lines, 5, "units", |text| text.parse().ok())?,
            check: field(&lines, 6, "check", |text| u32::from_str_radix(text, 16).ok())?,
        })
    }
}

fn field<T>(
    lines: &[&str],
    number: usize,
    name: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<T, HeaderError> {
    let line = lines.get(number - 1).copied().unwrap_or_default();
    line.strip_prefix(name).and_then(|value| parse(value.trim())).ok_or_else(|| {
        let shown = excerpt(line);
        HeaderError::Damaged(format!(
            "line {number} is {shown:?}, not \"{name}\" and a valid value"
        ))
    })
}
