//! From tokens to one game: where it ends, and whether its moves are legal.

use std::{io::Read, mem};

use super::buffer::MAX_TOKEN_BYTES;
use super::lexer::{Lexer, Token, as_text};
use super::line::Line;
use super::{Fault, GameResult, Glyph, Tags, start, tags};
use crate::{CastlingMode, Move, MoveError, Position, San, excerpt, fen};

const MAX_GAME_BYTES: usize = 16 << 20;
const MAX_TAGS: usize = 1_000;
const MAX_PLIES: usize = 500_000;
const MAX_NESTING: usize = 10_000;

/// What is told of a game as it is read. After a fault it hears no more moves.
pub(super) trait Sink {
    /// The tags are over. Comments may come before this.
    fn begin(&mut self, start: &Position, mode: CastlingMode);
    fn play(&mut self, mv: Option<Move>, after: &Position, is_main_line: bool);
    fn comment(&mut self, _bytes: &[u8]) {}
    fn glyph(&mut self, _glyph: Glyph) {}
    fn open_variation(&mut self) {}
    fn close_variation(&mut self) {}
    fn finish(&mut self, _end: &Position) {}
}

/// What was learnt about a game, besides what went to the sink.
#[derive(Debug, Default)]
pub(super) struct Report {
    pub first_line: u64,
    pub warnings: Vec<fen::Warning>,
    /// The first fault, and its line.
    pub fault: Option<(u64, Fault)>,
}

pub(super) struct Parser<'a, R, S> {
    lexer: &'a mut Lexer<R>,
    tags: &'a mut Tags,
    sink: &'a mut S,
    report: Report,
    has_tags: bool,
    plies: usize,
    line: &'a mut Line,
    /// The lines that the open variations interrupted.
    outer_lines: Vec<Line>,
}

impl<'a, R: Read, S: Sink> Parser<'a, R, S> {
    pub fn new(
        lexer: &'a mut Lexer<R>,
        line: &'a mut Line,
        tags: &'a mut Tags,
        sink: &'a mut S,
    ) -> Self {
        tags.clear();
        lexer.begin_game();
        let (report, outer_lines, has_tags, plies) = Default::default();
        Parser { lexer, tags, sink, report, has_tags, plies, line, outer_lines }
    }

    /// Reads up to the end of the next game, if there is one.
    pub fn game(mut self, mode: Option<CastlingMode>) -> Option<Report> {
        self.tag_section(mode)?;
        if self.report.fault.is_none()
            && let Err(fault) = self.movetext()
        {
            self.fail(self.lexer.line, fault);
        }
        match self.report.fault {
            None => self.sink.finish(self.line.position()),
            Some(_) => self.skip_movetext(),
        }
        Some(self.report)
    }

    fn fail(&mut self, line: u64, fault: Fault) {
        self.report.fault.get_or_insert((line, fault));
    }

    /// Reads the tags and sets up the start position; `None` if no game is left.
    fn tag_section(&mut self, mode: Option<CastlingMode>) -> Option<()> {
        let (mut fen_line, mut setup_line, mut variant_line) = (0, 0, 0);
        loop {
            let token = self.lexer.next();
            if !self.has_tags {
                self.report.first_line = self.lexer.line;
            }
            let outcome = match token {
                Token::Tag => {
                    self.has_tags = true;
                    let text = as_text(self.lexer.text());
                    let Some((name, value)) = tags::split(&text) else {
                        self.fail(self.lexer.line, Fault::Tag(excerpt(&text)));
                        continue;
                    };
                    // Names are case-sensitive, but passing over a `Fen` would misread the game.
                    let name = if name.eq_ignore_ascii_case("FEN") { "FEN" } else { name };
                    // Blank lines may stand among one game's tags, and a game may have no moves.
                    let may_start_game = name == "Event" || self.lexer.breaks_before > 1;
                    match name {
                        _ if may_start_game && self.tags.get(name).is_some() => break,
                        "FEN" => fen_line = self.lexer.line,
                        "SetUp" if value == "1" => setup_line = self.lexer.line,
                        "Variant" => variant_line = self.lexer.line,
                        _ => {}
                    }
                    within(self.tags.count() + 1, MAX_TAGS, "tags")
                        .and_then(|()| self.check_size())
                        .map(|()| self.tags.push(name, &value))
                }
                Token::Comment => self.comment(),
                Token::Filler => Ok(()),
                Token::Result(_) if !self.has_tags => Ok(()),
                Token::End if !self.has_tags && self.report.fault.is_none() => return None,
                _ => break,
            };
            outcome.unwrap_or_else(|fault| self.fail(self.lexer.line, fault));
        }
        self.lexer.put_back();
        match start::read(self.tags, mode) {
            Ok(_) if setup_line > 0 && fen_line == 0 => self.fail(setup_line, Fault::MissingFen),
            Ok(reading) => {
                self.sink.begin(&reading.position, reading.mode);
                self.line.restart(&reading.position);
                self.report.warnings = reading.warnings;
            }
            Err(fault @ Fault::Variant(_)) => self.fail(variant_line, fault),
            Err(fault) => self.fail(fen_line, fault),
        }
        Some(())
    }

    fn movetext(&mut self) -> Result<(), Fault> {
        let has_odd_result =
            self.tags.known_result().is_none() && self.tags.get("Result").is_some();
        let mut numbered_ply = None;
        loop {
            match self.lexer.next() {
                _ if has_odd_result && self.repeats_result_tag() => {
                    return self.conclude(GameResult::Unknown);
                }
                Token::Move(san) => self.play(san)?,
                Token::NullMove => self.pass()?,
                Token::Number(1) if self.restarts_numbering() => break,
                Token::Number(number @ 2..) if !self.has_tags && self.plies == 0 => {
                    return Err(Fault::StrayMoves(number));
                }
                Token::Number(_) => numbered_ply = Some(self.plies),
                Token::Filler => {}
                Token::Comment => self.comment()?,
                // In `2. N f3` it is no novelty, and f3 is no pawn's move.
                Token::Glyph(_)
                    if numbered_ply == Some(self.plies) && self.lexer.text() == b"N" =>
                {
                    return Err(self.bad_move());
                }
                Token::Glyph(glyph) => self.check_size().map(|()| self.sink.glyph(glyph))?,
                Token::Open => self.open_variation()?,
                Token::Close => {
                    *self.line = self.outer_lines.pop().ok_or(Fault::StrayParenthesis)?;
                    self.sink.close_variation();
                }
                // A variation that quotes another game may end in that game's result.
                Token::Result(_) if !self.outer_lines.is_empty() => {}
                Token::Result(marker) => return self.conclude(marker),
                Token::Tag if !self.tag_starts_game() => {
                    return Err(Fault::Tag(excerpt(&as_text(self.lexer.text()))));
                }
                Token::Tag | Token::End => break,
                Token::Unknown => return Err(self.bad_move()),
                Token::UnclosedComment => return Err(Fault::UnclosedComment),
                Token::Oversized => {
                    return within(usize::MAX, MAX_TOKEN_BYTES, "bytes in a tag or comment");
                }
            }
        }
        self.lexer.put_back();
        if !self.outer_lines.is_empty() {
            self.fail(self.line.opened_on, Fault::UnclosedVariation);
        }
        Ok(())
    }

    /// After a fault, finds the end of the game.
    fn skip_movetext(&mut self) {
        let mut nesting = self.outer_lines.len();
        loop {
            match self.lexer.next() {
                Token::Open => nesting += 1,
                Token::Close => nesting = nesting.saturating_sub(1),
                Token::Result(_) if nesting == 0 => break,
                Token::Tag if self.tag_starts_game() => return self.lexer.put_back(),
                Token::Number(1) if !self.has_tags && self.lexer.breaks_before > 1 => {
                    return self.lexer.put_back();
                }
                Token::End => return,
                _ => {}
            }
        }
        while self.lexer.comment_follows() && self.lexer.next() == Token::Comment {}
    }

    fn tag_starts_game(&self) -> bool {
        self.lexer.breaks_before > 1 || tags::split(&as_text(self.lexer.text())).is_some()
    }

    /// With neither tags nor a result between two games, only a new `1.` tells them apart.
    fn restarts_numbering(&mut self) -> bool {
        if self.lexer.breaks_before == 0 || !self.outer_lines.is_empty() {
            return false;
        }
        // After one ply it may be Black's number: `1...`, `1. ...` or `1. …`.
        self.line.plies > 1
            || self.line.plies == 1
                && !self.has_tags
                && self.lexer.breaks_before > 1
                && self.lexer.text() == b"1."
                && self.lexer.next_visible_byte().is_some_and(|byte| byte.is_ascii_alphabetic())
    }

    /// Whether the game ends here with its `Result` tag's text, such as a forfeit's `0-0` or `+/-`.
    #[cold]
    fn repeats_result_tag(&mut self) -> bool {
        let text = self.lexer.text();
        !text.is_empty()
            && self.outer_lines.is_empty()
            && self.tags.get("Result").is_some_and(|tag| tag.trim().as_bytes() == text)
            && text[0] != b'['
            && matches!(self.lexer.next_visible_byte(), None | Some(b'['))
    }

    #[inline(always)]
    fn play(&mut self, san: San) -> Result<(), Fault> {
        let mv = san.find_or_coordinates(self.line.position()).ok_or_else(|| self.bad_move())?;
        self.advance(Some(mv))
    }

    fn pass(&mut self) -> Result<(), Fault> {
        let position = self.line.position();
        if position.is_check() {
            let error = MoveError::illegal(&as_text(self.lexer.text()), position);
            return Err(Fault::Move { number: position.move_number(), error });
        }
        self.advance(None)
    }

    #[inline(always)]
    fn advance(&mut self, mv: Option<Move>) -> Result<(), Fault> {
        self.line.play(mv);
        self.sink.play(mv, self.line.position(), self.outer_lines.is_empty());
        self.plies += 1;
        within(self.plies, MAX_PLIES, "plies")
    }

    #[cold]
    fn bad_move(&self) -> Fault {
        let (position, text) = (self.line.position(), as_text(self.lexer.text()));
        let error = position.parse_move(&text).err();
        let error = error.unwrap_or_else(|| MoveError::illegal(&text, position));
        Fault::Move { number: position.move_number(), error }
    }

    #[inline(always)]
    fn comment(&mut self) -> Result<(), Fault> {
        self.check_size().map(|()| self.sink.comment(self.lexer.comment()))
    }

    #[inline(always)]
    fn check_size(&self) -> Result<(), Fault> {
        let bytes = usize::try_from(self.lexer.game_bytes()).unwrap_or(usize::MAX);
        within(bytes, MAX_GAME_BYTES, "bytes")
    }

    fn open_variation(&mut self) -> Result<(), Fault> {
        let Some(start) = self.line.before_last_move() else {
            self.lexer.put_back();
            return Err(Fault::MisplacedVariation);
        };
        self.outer_lines.push(mem::replace(self.line, Line::new(start, self.lexer.line)));
        self.sink.open_variation();
        within(self.outer_lines.len(), MAX_NESTING, "nested variations")
    }

    /// Reconciles the result with its tag, and takes the comments that follow it on its line.
    fn conclude(&mut self, marker: GameResult) -> Result<(), Fault> {
        match self.tags.result() {
            tag if tag == marker || marker == GameResult::Unknown => {}
            GameResult::Unknown => self.tags.set("Result", marker),
            tag => {
                self.lexer.put_back();
                return Err(Fault::ResultConflict { tag, marker });
            }
        }
        while self.lexer.comment_follows() {
            if self.lexer.next() != Token::Comment {
                self.lexer.put_back();
                break;
            }
            self.comment()?;
        }
        Ok(())
    }
}

#[inline(always)]
fn within(amount: usize, limit: usize, unit: &'static str) -> Result<(), Fault> {
    if amount <= limit { Ok(()) } else { Err(Fault::TooLarge { limit, unit }) }
}
