//! From tokens to one game: where it ends, and whether its moves are legal.

mod ending;
mod header;
mod moves;
mod skipping;

use std::io::Read;

use super::buffer::MAX_TOKEN_BYTES;
use super::lexer::{Lexer, Token, as_text};
use super::{Fault, GameResult, Glyph, Tags, line::Line, score::Score};
use crate::{CastlingMode, Color, Move, Position, excerpt, fen};

const MAX_GAME_BYTES: usize = 16 << 20;
const MAX_TAGS: usize = 1_000;
const MAX_PLIES: usize = 500_000;
const MAX_NESTING: usize = 10_000;

/// What is told of a game as it is read. What it holds after a fault is not used.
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
    /// Whether its tags were not wanted, so that the sink holds nothing of use.
    pub is_skipped: bool,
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
    spelling: moves::Spelling,
    /// The `Result` tag, if it is in the standard spelling, and whether it is no usual result at all.
    tagged_result: Option<GameResult>,
    has_odd_result: bool,
    /// Whether no game came before this one, and the first line passed over in seeking it.
    is_first: bool,
    first_heading: Option<(u64, String)>,
    /// Whether a result was seen in a variation, which may have been left open.
    has_passed_result: bool,
    pub skips_variations: bool,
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
        let (spelling, is_first, first_heading, has_passed_result) = Default::default();
        Parser {
            lexer,
            tags,
            sink,
            report,
            has_tags,
            plies,
            line,
            outer_lines,
            spelling,
            tagged_result: None,
            has_odd_result: false,
            is_first,
            first_heading,
            has_passed_result,
            skips_variations: false,
        }
    }

    /// Reads up to the end of the next game, if there is one.
    pub fn game(
        mut self,
        mode: Option<CastlingMode>,
        is_first: bool,
        is_wanted: &mut dyn FnMut(&Tags) -> bool,
    ) -> Option<Report> {
        self.is_first = is_first;
        self.tag_section(mode, is_wanted)?;
        if self.report.is_skipped && self.has_tags {
            self.skip_game();
        } else if self.report.fault.is_some() {
            self.skip_movetext();
        } else if let Err(fault) = self.movetext() {
            self.fail(self.lexer.line, fault);
            self.skip_movetext();
        } else {
            self.sink.finish(self.line.position());
        }
        Some(self.report)
    }

    /// Reads moves from the line's position, and stops at the first fault.
    pub fn moves_alone(mut self) -> Option<Fault> {
        self.has_tags = true;
        let fault = self.movetext().err();
        self.report.fault.map(|(_, earlier)| earlier).or(fault)
    }

    fn fail(&mut self, line: u64, fault: Fault) {
        self.report.fault.get_or_insert((line, fault));
    }

    /// An error leaves the rest of the game unread. A fault that is only noted does not.
    fn movetext(&mut self) -> Result<(), Fault> {
        let has_odd_result = self.has_odd_result;
        loop {
            match self.lexer.next() {
                _ if has_odd_result && self.repeats_result_tag() => {
                    return self.conclude(Score::Usual(GameResult::Unknown));
                }
                Token::Move(san) => match san.find_or_coordinates(self.line.position()) {
                    Some(mv) => self.advance(Some(mv))?,
                    None => self.loose_move()?,
                },
                Token::Number(number) if self.has_tags && (number != 1 || self.plies == 0) => {
                    self.number(number)?
                }
                Token::Comment => self.comment()?,
                Token::BPawnCapture(san) => self.b_pawn_capture(san)?,
                Token::Result(marker) if self.outer_lines.is_empty() => {
                    return match self.tagged_result {
                        Some(tag) if tag == marker => self.last_comments(),
                        _ => self.conclude(Score::Usual(marker)),
                    };
                }
                token => match self.other_token(token)? {
                    Flow::GoOn => {}
                    Flow::Concluded => return Ok(()),
                    Flow::Ended => break,
                },
            }
        }
        self.lexer.put_back();
        if !self.outer_lines.is_empty() {
            self.fail(self.line.opened_on, Fault::UnclosedVariation);
        }
        Ok(())
    }

    /// Kept out of line, so that the loop over moves stays small.
    #[inline(never)]
    fn other_token(&mut self, token: Token) -> Result<Flow, Fault> {
        match token {
            Token::Unknown | Token::Filler | Token::Digits(_) | Token::Glyph(_)
                if self.lexer.breaks_before > 0 && self.heading_ends_game(token) =>
            {
                return Ok(Flow::Ended);
            }
            Token::Digits(number) if !self.is_move_number(number) => self.numeric_move()?,
            Token::Number(number) | Token::Digits(number) => match number {
                1 if self.restarts_numbering() => return Ok(Flow::Ended),
                2.. if !self.has_tags && self.plies == 0 => return Err(Fault::StrayMoves(number)),
                _ => self.number(number)?,
            },
            Token::Move(_) | Token::BPawnCapture(_) | Token::LooseMove => self.loose_move()?,
            Token::NullMove => self.pass()?,
            Token::Filler => {}
            Token::Comment => self.comment()?,
            Token::Glyph(_) if self.lexer.text() == b"N" => self.novelty()?,
            Token::Glyph(glyph) => self.glyph(glyph)?,
            Token::Open if self.skips_variations => self.skip_variation()?,
            Token::Open => self.open_variation()?,
            Token::Close => {
                *self.line = self.outer_lines.pop().ok_or(Fault::StrayParenthesis)?;
                self.sink.close_variation();
            }
            Token::Score(score @ Score::Forfeit(Some(winner)))
                if self.is_advantage_glyph(score) =>
            {
                self.glyph(Glyph(if winner == Color::White { 20 } else { 21 }))?;
            }
            Token::Score(score) if self.outer_lines.is_empty() => {
                return self.conclude(score).map(|()| Flow::Concluded);
            }
            // A variation that quotes another game may end in that game's result.
            Token::Result(_) | Token::Score(_) => self.has_passed_result = true,
            Token::Tag if self.tag_starts_game() => return Ok(Flow::Ended),
            Token::Tag => return Err(Fault::Tag(excerpt(&as_text(self.lexer.text())))),
            Token::End => {
                if self.outer_lines.is_empty() || !self.has_passed_result {
                    self.note_cut();
                }
                return Ok(Flow::Ended);
            }
            Token::Unknown => return Err(self.not_a_move()),
            Token::UnclosedComment => return Err(Fault::UnclosedComment),
            Token::Oversized => within(usize::MAX, MAX_TOKEN_BYTES, "bytes in a tag or comment")?,
        }
        Ok(Flow::GoOn)
    }

    #[inline(always)]
    fn number(&mut self, number: u32) -> Result<(), Fault> {
        if self.lexer.lone_brace.is_some() {
            self.check_for_lost_brace(number)?;
        }
        (self.line.number, self.line.numbered_at) = (number, self.line.plies);
        Ok(())
    }

    /// A comment that lost its `}` ends at the next comment's, and the numbers then jump.
    #[cold]
    fn check_for_lost_brace(&mut self, number: u32) -> Result<(), Fault> {
        let due = self.line.position().fullmove_number().max(self.line.number.saturating_add(1));
        match self.lexer.lone_brace.take() {
            Some(line) if number > due && self.line.number > 0 => {
                self.fail(line, Fault::UnclosedComment);
                Err(Fault::UnclosedComment)
            }
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn advance(&mut self, mv: Option<Move>) -> Result<(), Fault> {
        self.line.play(mv);
        self.sink.play(mv, self.line.position(), self.outer_lines.is_empty());
        self.plies += 1;
        within(self.plies, MAX_PLIES, "plies")
    }

    #[inline(always)]
    fn comment(&mut self) -> Result<(), Fault> {
        self.check_size().map(|()| self.sink.comment(self.lexer.comment()))
    }

    fn glyph(&mut self, glyph: Glyph) -> Result<(), Fault> {
        self.check_size().map(|()| self.sink.glyph(glyph))
    }

    #[inline(always)]
    fn check_size(&self) -> Result<(), Fault> {
        let bytes = usize::try_from(self.lexer.game_bytes()).unwrap_or(usize::MAX);
        within(bytes, MAX_GAME_BYTES, "bytes")
    }
}

/// What a token does to the game.
enum Flow {
    GoOn,
    /// It was the game's result.
    Concluded,
    /// It belongs to the next game.
    Ended,
}

#[inline(always)]
fn within(amount: usize, limit: usize, unit: &'static str) -> Result<(), Fault> {
    if amount <= limit { Ok(()) } else { Err(Fault::TooLarge { limit, unit }) }
}
