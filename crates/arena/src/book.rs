//! Openings, from a file or at random.

mod walk;

use std::io::{self, Cursor, Read};

use halfmove_chess::text::{Kind, TextError, Utf8Reader};
use halfmove_chess::{CastlingMode, Game, Move, Outcome, Position, epd, fen, pgn, polyglot};

/// How much of a file is looked at to tell its format.
const SNIFFED_BYTES: u64 = 1 << 16;
/// Ends endless input, of which a shuffle would read all.
const MAX_OPENINGS: u64 = 10_000_000;
const MAX_PLIES: usize = 1000;

/// Where a pair of games begins: a position and the moves from it. The default is the start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Opening {
    start: Position,
    moves: Box<[Move]>,
}

impl Opening {
    /// The opening that leaves the engines at the end of `game`, or the ending if that is over.
    pub fn new(game: &Game) -> Result<Opening, Outcome> {
        let opening = Opening { start: *game.start(), moves: game.moves().into() };
        game.outcome_with_claims().map_or(Ok(opening), Err)
    }

    /// The 960 start positions of Chess960, in an order fixed by `seed`.
    pub fn chess960(seed: u64) -> Vec<Opening> {
        let starts = (0..).map_while(Position::chess960);
        let mut all: Vec<_> = starts.map(|start| Opening { start, ..Opening::default() }).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut all);
        all
    }

    pub(crate) fn game(&self) -> Game {
        let mut game = Game::new(self.start);
        self.moves.iter().for_each(|&mv| game.play(mv).expect("the moves came from a game"));
        game
    }

    pub(crate) fn is_chess960(&self) -> bool {
        self.start.castling_mode() == CastlingMode::Chess960
    }
}

/// Which openings to take from a file of EPD, FEN or PGN, or from a Polyglot book.
///
/// ```
/// let mut book = halfmove_arena::Book::new(100);
/// book.max_plies = Some(2);
/// let openings = book.read("1. e4 e5 2. Nf3 *\n\n1. d4 d5 *".as_bytes(), |_, _| {})?;
/// assert_eq!(openings.len(), 2);
/// # Ok::<(), halfmove_arena::BookError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Book {
    /// The most to take. Memory grows with this, not with the file.
    pub wanted: usize,
    /// A seed with which to draw from the whole file; with none, the first are taken in order.
    /// A Polyglot book has no order, and is drawn from with the seed zero.
    pub shuffle: Option<u64>,
    /// How many of each opening's moves to take.
    pub max_plies: Option<usize>,
    /// How castling rights are read, as for [`fen::read`].
    pub mode: Option<CastlingMode>,
}

/// Why a book cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// The input failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input is not lines of text.
    #[error(transparent)]
    Text(#[from] TextError),
    /// A PGN game is faulty.
    #[error(transparent)]
    Pgn(#[from] pgn::PgnError),
    /// An opening is faulty or already over.
    #[error("{place}: {cause}")]
    #[non_exhaustive]
    Opening {
        /// As in `line 3` or `game 2`.
        place: String,
        /// What is wrong with it.
        cause: String,
    },
    /// It is neither text nor a Polyglot book.
    #[error("it is not text: expected EPD, FEN lines, PGN or a Polyglot book")]
    Binary,
    /// A shuffle met more openings than it draws from.
    #[error("it holds over {MAX_OPENINGS} openings, which is the limit")]
    TooMany,
    /// There is nothing in it.
    #[error("it holds no openings: expected EPD or FEN lines, or PGN games")]
    Empty,
    /// A Polyglot book is damaged or too large.
    #[error(transparent)]
    Polyglot(#[from] polyglot::BookError),
    /// A Polyglot book cannot be entered.
    #[error("it has no move for the start position, where openings from a Polyglot book begin")]
    NoFirstMove,
}

impl Book {
    /// The first `wanted` openings, whole.
    pub fn new(wanted: usize) -> Book {
        Book { wanted, shuffle: None, max_plies: None, mode: None }
    }

    /// Reads the openings, telling the format from the content. Each kind of repair to a FEN goes
    /// to `on_warning` once, with the first line that needed it.
    pub fn read(
        &self,
        mut source: impl Read,
        mut on_warning: impl FnMut(usize, &fen::Warning),
    ) -> Result<Vec<Opening>, BookError> {
        let mut head = Vec::new();
        source.by_ref().take(SNIFFED_BYTES).read_to_end(&mut head)?;
        let is_polyglot = polyglot::Book::is_start(&head);
        let source = Cursor::new(head).chain(source);
        if is_polyglot {
            return self.draw(&polyglot::Book::read(source)?);
        }
        let (mut source, mut head) = (Utf8Reader::new(source), Vec::new());
        source.by_ref().take(SNIFFED_BYTES).read_to_end(&mut head)?;
        let is_control = |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
        if head.iter().filter(is_control).count() > 1 + head.len() / 50 {
            return Err(BookError::Binary);
        }
        let is_pgn = Kind::of(&String::from_utf8_lossy(&head)) == Some(Kind::Games);
        let source = Cursor::new(head).chain(source);
        let mut warned = Vec::new();
        let mut warn = |line: usize, warnings: &[fen::Warning]| {
            for warning in warnings {
                if !warned.contains(warning) {
                    on_warning(line, warning);
                    warned.push(*warning);
                }
            }
        };
        if is_pgn {
            let mut reader = pgn::Reader::new(source).with_castling_mode(self.mode);
            return self.choose((1..).map_while(|number| {
                let line = reader.next()?.map(|tree| self.pgn_line(&tree));
                warn(reader.game_line() as usize, reader.warnings());
                Some(line.map_err(BookError::from).and_then(|line| opening("game", number, line)))
            }));
        }
        let records = epd::records(source, self.mode).filter(|record| {
            !matches!(record, Ok(epd::Record { epd: Err(epd::EpdError::Title(_)), .. }))
        });
        self.choose(records.map(|record| {
            let epd::Record { line, epd, .. } = record?;
            warn(line, epd.as_ref().map_or(&[], |epd| &epd.warnings));
            let game = epd.map_err(|error| error.to_string()).and_then(|epd| self.epd_line(&epd));
            opening("line", line, game)
        }))
    }

    /// Some books give each opening as UCI's `position` does: a FEN, then `moves`.
    fn epd_line(&self, epd: &epd::Epd) -> Result<Game, String> {
        let mut game = Game::new(epd.position);
        let moves = epd.operands("moves").unwrap_or_default();
        for text in moves.iter().take(self.max_plies.unwrap_or(usize::MAX)) {
            let played = game.position().parse_move(text).and_then(|mv| game.play(mv));
            played.map_err(|error| error.to_string())?;
        }
        Ok(game)
    }

    fn pgn_line(&self, tree: &pgn::GameTree) -> Result<Game, String> {
        let mut game = Game::new(*tree.start());
        for node in tree.main_line().take(self.max_plies.unwrap_or(usize::MAX)) {
            let mv = tree[node].mv().ok_or("engines cannot be sent a null move")?;
            game.play(mv).map_err(|error| error.to_string())?;
        }
        Ok(game)
    }

    fn choose(
        &self,
        mut openings: impl Iterator<Item = Result<Opening, BookError>>,
    ) -> Result<Vec<Opening>, BookError> {
        let mut chosen: Vec<_> = openings.by_ref().take(self.wanted).collect::<Result<_, _>>()?;
        if let Some(mut rng) = self.shuffle.map(fastrand::Rng::with_seed) {
            // Reservoir sampling, with 64-bit draws so that a seed means the same everywhere.
            for (index, opening) in (chosen.len() as u64..).zip(openings) {
                if index >= MAX_OPENINGS {
                    return Err(BookError::TooMany);
                }
                let opening = opening?;
                if let Some(slot) = chosen.get_mut(rng.u64(..=index) as usize) {
                    *slot = opening;
                }
            }
            rng.shuffle(&mut chosen);
        }
        if chosen.is_empty() { Err(BookError::Empty) } else { Ok(chosen) }
    }
}

fn opening(unit: &str, number: usize, game: Result<Game, String>) -> Result<Opening, BookError> {
    let opening = game.and_then(|game| match game.moves().len() {
        ..=MAX_PLIES => Opening::new(&game)
            .map_err(|outcome| format!("the opening has already ended in {outcome}")),
        plies => Err(format!("the opening has {plies} plies, and the limit is {MAX_PLIES}")),
    });
    opening.map_err(|cause| BookError::Opening { place: format!("{unit} {number}"), cause })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shuffle_of_endless_openings_ends() {
        let book = Book { shuffle: Some(1), ..Book::new(2) };
        let chosen = book.choose(std::iter::repeat_with(|| Ok(Opening::default())));
        assert!(matches!(chosen, Err(BookError::TooMany)));
    }
}
