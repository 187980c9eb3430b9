//! A file of games or positions, held in memory to be listed, searched and opened.

use std::io::{self, Read};

use halfmove_chess::epd::{self, Epd, EpdError};
use halfmove_chess::fen;
use halfmove_chess::pgn::{Fault, GameTree, PgnError, Reader};
use halfmove_chess::text::{Encoding, Kind, TextError, Utf8Reader, excerpt};

use super::Listed;
use crate::Openings;

const MAX_ROWS: usize = 500_000;

/// A file's text, and a row for each game or position in it. A faulty one has its row too.
#[doc(hidden)]
#[derive(Debug)]
pub struct Collection {
    text: Vec<u8>,
    has_positions: bool,
    rows: Vec<Listed>,
    doubt: Option<Encoding>,
}

/// Why a file, or one game in it, cannot be opened.
#[doc(hidden)]
#[derive(Debug, thiserror::Error)]
pub enum CollectionError {
    #[error(
        "the limit is {} MB once unpacked: import a file with fewer games",
        Collection::MAX_MIB
    )]
    TooLarge,
    #[error("the limit is {MAX_ROWS} games: import a file with fewer")]
    TooMany,
    #[error("there is no FEN or PGN here")]
    Empty,
    #[error("there is no game {0}: the last is {1}")]
    NoSuchGame(usize, usize),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Text(#[from] TextError),
    #[error(transparent)]
    Pgn(#[from] PgnError),
    #[error(transparent)]
    Epd(#[from] EpdError),
}

impl Collection {
    pub const MAX_MIB: usize = 100;

    /// Unpacks and decodes a file, and tells by its content whether it holds PGN or positions.
    pub fn read(
        file: impl Read,
        encoding: Option<Encoding>,
        openings: &Openings,
    ) -> Result<Self, CollectionError> {
        let (mut reader, mut text) = (Utf8Reader::with_encoding(file, encoding), Vec::new());
        reader.by_ref().take((Self::MAX_MIB << 20) as u64 + 1).read_to_end(&mut text)?;
        if text.len() > Self::MAX_MIB << 20 {
            return Err(CollectionError::TooLarge);
        }
        let has_positions = Kind::peek(&text[..])?.0 == Some(Kind::Positions);
        let rows: Result<Vec<_>, CollectionError> = if has_positions {
            positions(&text).map(|epd| Ok(position_row(epd?))).take(MAX_ROWS + 1).collect()
        } else {
            Reader::new(&text[..]).map(|game| game_row(game, openings)).take(MAX_ROWS + 1).collect()
        };
        match rows? {
            rows if rows.is_empty() => Err(CollectionError::Empty),
            rows if rows.len() > MAX_ROWS => Err(CollectionError::TooMany),
            rows => Ok(Collection { text, has_positions, rows, doubt: reader.take_doubt() }),
        }
    }

    /// In the file's order.
    pub fn rows(&self) -> &[Listed] {
        &self.rows
    }

    /// An encoding that may suit the file better than the one in which it was read.
    pub fn doubt(&self) -> Option<Encoding> {
        self.doubt
    }

    /// The game or position of the row at `index`, with any repairs to its FEN.
    pub fn game(&self, index: usize) -> Result<(GameTree, Vec<fen::Warning>), CollectionError> {
        let missing = CollectionError::NoSuchGame(index.saturating_add(1), self.rows.len());
        if index >= self.rows.len() {
            return Err(missing);
        }
        if self.has_positions {
            let epd = positions(&self.text).nth(index).ok_or(missing)???;
            let mut tree = GameTree::new(epd.position);
            tree.set_castling_mode(epd.mode);
            return Ok((tree, epd.warnings));
        }
        let mut reader = Reader::new(&self.text[..]);
        // Skipping would be quicker, but can divide damaged games differently.
        (0..index).for_each(|_| drop(reader.next_main_line()));
        Ok((reader.next().ok_or(missing)??, reader.warnings().to_vec()))
    }
}

fn positions(text: &[u8]) -> impl Iterator<Item = Result<Result<Epd, EpdError>, TextError>> {
    let records = epd::records(text, None).map(|record| record.map(|record| record.epd));
    records.filter(|epd| !matches!(epd, Ok(Err(EpdError::Title(_)))))
}

fn position_row(epd: Result<Epd, EpdError>) -> Listed {
    match epd {
        Ok(epd) => {
            let event = epd.operand("id").map_or_else(|| epd.position.to_string(), excerpt);
            Listed { event, result: "*".to_owned(), ..Listed::default() }
        }
        Err(error) => Listed { fault: Some(error.to_string()), ..Listed::default() },
    }
}

fn game_row(
    game: Result<GameTree, PgnError>,
    openings: &Openings,
) -> Result<Listed, CollectionError> {
    match game {
        Ok(tree) => Ok(Listed::of(&tree, openings)),
        // The reader goes no further, and part of a file must not pass for all of it.
        Err(error) if matches!(error.fault, Fault::Io(_)) => Err(error.into()),
        Err(error) => Ok(Listed { fault: Some(error.to_string()), ..Listed::of_tags(&error.tags) }),
    }
}
