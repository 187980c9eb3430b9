//! Reading games one at a time.

use std::{fmt, io::Read};

use super::error::not_pgn;
use super::lexer::Lexer;
use super::line::Line;
use super::parser::{Parser, Report, Sink};
use super::tree_builder::TreeBuilder;
use super::{Fault, GameTree, MainLine, PgnError, Tags};
use crate::{CastlingMode, Position, fen, text::Utf8Reader};

/// Any binary file looks like a long run of faulty games with no tags.
const MAX_UNTAGGED_FAULTS: u32 = 100;

/// Reads games from UTF-8, UTF-16 or Latin-1, checking every move. It needs no `BufReader`.
///
/// As an iterator it yields [`GameTree`]s; [`Reader::next_main_line`] is two to three times as fast.
/// A faulty game is an error, and reading goes on with the next.
///
/// Memory depends on the largest game, never on how many there are. A game may have 16 MiB of
/// text, 1 MiB in one tag or comment, 1,000 tags, 500,000 plies and 10,000 levels of variation.
/// Reading ends with [`Fault::Io`] where no game ends within 32 MiB, or after 100 faulty games in
/// a row that have no tags.
///
/// ```
/// use halfmove_chess::pgn::Reader;
///
/// let mut reader = Reader::new("1. e4 e4 *\n1. d4 d5 2. c4 *".as_bytes());
/// let error = reader.next_main_line().unwrap().unwrap_err();
/// assert!(error.to_string().starts_with("game 1, line 1: move 1... e4 is not legal"));
/// assert_eq!(reader.next_main_line().unwrap()?.moves.len(), 3);
/// assert!(reader.next_main_line().is_none());
/// # Ok::<(), halfmove_chess::pgn::PgnError>(())
/// ```
pub struct Reader<R> {
    games: Games<Utf8Reader<R>>,
    main_line: MainLine,
}

/// Reads clean UTF-8.
pub(super) struct Games<R> {
    lexer: Lexer<R>,
    line: Line,
    pub mode: Option<CastlingMode>,
    skips_variations: bool,
    pub count: u64,
    untagged_faults: u32,
    has_failed: bool,
    pub last: Report,
}

impl<R: Read> Reader<R> {
    /// Wraps `source`, and reads nothing yet.
    pub fn new(source: R) -> Reader<R> {
        Reader { games: Games::new(Utf8Reader::new(source)), main_line: MainLine::default() }
    }

    /// Fixes how to read castling where no `Variant` tag says Chess960. With `None`, the default,
    /// a `Variant` tag decides, or else the `FEN` tag as in [`fen::read`].
    #[must_use]
    pub fn with_castling_mode(mut self, mode: Option<CastlingMode>) -> Reader<R> {
        self.games.mode = mode;
        self
    }

    /// Passes over variations unread, so that a faulty one spoils no game unless it is left open.
    #[must_use]
    pub fn skipping_variations(mut self) -> Reader<R> {
        self.games.skips_variations = true;
        self
    }

    /// The next game's tags and main line, in memory that is reused for the game after it.
    ///
    /// Variations are checked and then dropped, so a game is faulty here just if its tree is.
    pub fn next_main_line(&mut self) -> Option<Result<&MainLine, PgnError>> {
        let outcome = self.next_main_line_if(|_| true)?.map(drop);
        Some(outcome.map(|()| &self.main_line))
    }

    /// As [`Reader::next_main_line`], but a game whose tags are not wanted gives `Ok(None)`. Its
    /// start and moves are neither parsed nor checked, unless it has no tags at all.
    pub fn next_main_line_if(
        &mut self,
        mut is_wanted: impl FnMut(&Tags) -> bool,
    ) -> Option<Result<Option<&MainLine>, PgnError>> {
        let mut tags = std::mem::take(&mut self.main_line.tags);
        let outcome = self.games.read(&mut tags, &mut self.main_line, &mut is_wanted);
        self.main_line.tags = tags;
        Some(outcome?.map(|is_read| is_read.then_some(&self.main_line)))
    }

    /// The next game's tree, if its tags are wanted as for [`Reader::next_main_line_if`].
    pub fn next_tree_if(
        &mut self,
        mut is_wanted: impl FnMut(&Tags) -> bool,
    ) -> Option<Result<Option<GameTree>, PgnError>> {
        let (tags, mut builder) = (&mut self.main_line.tags, TreeBuilder::new());
        let outcome = self.games.read(tags, &mut builder, &mut is_wanted)?;
        Some(outcome.map(|is_read| {
            is_read.then(|| {
                builder.tree.tags = tags.clone();
                builder.tree
            })
        }))
    }

    /// The place in the input of the game just read, from one.
    pub fn game_number(&self) -> u64 {
        self.games.count
    }

    /// The line on which the game just read starts.
    pub fn game_line(&self) -> u64 {
        self.games.last.first_line
    }

    /// What was repaired or guessed in the `FEN` tag of the game just read, and whether the input
    /// was cut off in it.
    pub fn warnings(&self) -> &[fen::Warning] {
        &self.games.last.warnings
    }
}

impl<R: Read> Games<R> {
    pub fn new(source: R) -> Games<R> {
        let (lexer, line) = (Lexer::new(source), Line::new(Position::start(), 0));
        let (mode, skips_variations, count, untagged_faults, has_failed, last) = Default::default();
        Games { lexer, line, mode, skips_variations, count, untagged_faults, has_failed, last }
    }

    /// Returns whether the game was wanted.
    pub fn read(
        &mut self,
        tags: &mut Tags,
        sink: &mut impl Sink,
        is_wanted: &mut dyn FnMut(&Tags) -> bool,
    ) -> Option<Result<bool, PgnError>> {
        if self.has_failed {
            return None;
        }
        let mut parser = Parser::new(&mut self.lexer, &mut self.line, tags, sink);
        parser.skips_variations = self.skips_variations;
        let report = parser.game(self.mode, self.count == 0, is_wanted);
        let is_noise = tags.count() == 0 && report.as_ref().is_some_and(|it| it.fault.is_some());
        self.untagged_faults = if is_noise { self.untagged_faults + 1 } else { 0 };
        // A game that failing input cut short must not pass for a whole one.
        let failure = self.lexer.take_failure().or_else(|| {
            (self.untagged_faults > MAX_UNTAGGED_FAULTS).then(|| {
                not_pgn(format_args!(
                    "over {MAX_UNTAGGED_FAULTS} faulty games in a row, with no tags"
                ))
            })
        });
        if report.is_none() && failure.is_none() {
            return None;
        }
        self.has_failed = failure.is_some();
        self.count += 1;
        self.last = report.unwrap_or_default();
        let failure = failure.map(|error| (self.lexer.line, Fault::Io(error)));
        Some(match failure.or(self.last.fault.take()) {
            Some((line, fault)) => {
                Err(PgnError { game: self.count, line, fault, tags: tags.clone().into() })
            }
            None => Ok(!self.last.is_skipped),
        })
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<GameTree, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_tree_if(|_| true)?.transpose()
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("games_read", &self.games.count).finish_non_exhaustive()
    }
}
