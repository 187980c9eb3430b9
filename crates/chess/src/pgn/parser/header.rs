//! Up to a game's first move: headings, tags and the start position.

use std::io::Read;

use super::{MAX_TAGS, Parser, Sink, within};
use crate::pgn::lexer::{Token, as_text};
use crate::pgn::prose::{self, Content};
use crate::pgn::{Fault, GameResult, start, tags};
use crate::{CastlingMode, Position, excerpt, typography::is_quote};

const MAX_TAG_LINES: usize = 20;

/// What the tags so far have shown.
#[derive(Default)]
struct Header {
    fen_line: u64,
    setup_line: u64,
    variant_line: u64,
    /// `Some` if there is a `Result` tag, with its result if that is in the standard spelling.
    result: Option<Option<GameResult>>,
    has_stray_text: bool,
}

impl<R: Read, S: Sink> Parser<'_, R, S> {
    /// Reads the tags and sets up the start position; `None` if no game is left.
    pub(super) fn tag_section(
        &mut self,
        mode: Option<CastlingMode>,
        is_wanted: &mut dyn FnMut(&tags::Tags) -> bool,
    ) -> Option<()> {
        let mut header = Header::default();
        loop {
            let token = self.lexer.next();
            if !self.has_tags {
                self.report.first_line = self.lexer.line;
            }
            match token {
                Token::Tag => {
                    let is_ours = match tags::split(self.lexer.text()) {
                        Some((name, value)) => header.add(
                            self.tags,
                            name,
                            &value,
                            self.lexer.breaks_before,
                            self.lexer.line,
                        ),
                        None => self.odd_tag(&mut header),
                    };
                    if !is_ours {
                        break;
                    }
                    self.has_tags |= self.tags.count() > 0;
                    within(self.tags.count(), MAX_TAGS, "tags")
                        .and_then(|()| self.check_size())
                        .unwrap_or_else(|fault| self.fail_on_size(fault));
                }
                Token::Number(_) if self.has_tags && self.report.fault.is_none() => break,
                Token::Comment => {
                    self.comment().unwrap_or_else(|fault| self.fail(self.lexer.line, fault));
                }
                Token::End if !self.has_tags && self.report.fault.is_none() => {
                    let (line, text) = self.first_heading.take().filter(|_| self.is_first)?;
                    self.report.first_line = line;
                    self.fail(line, Fault::NoGame(text));
                    break;
                }
                Token::End | Token::UnclosedComment | Token::Oversized => break,
                _ if !self.has_tags && self.skip_heading(token) => {}
                _ if self.has_tags && self.skip_stray_text(token) => header.has_stray_text = true,
                Token::Filler => {}
                Token::Result(_) if !self.has_tags => {}
                _ => break,
            }
        }
        self.lexer.put_back();
        self.tagged_result = header.result.flatten();
        self.has_odd_result = header.result == Some(None) && !self.respell_result();
        // Without tags, only the moves tell a game from noise, so they are read all the same.
        self.report.is_skipped = self.report.fault.is_none() && !is_wanted(self.tags);
        if self.report.is_skipped || header.fen_line + header.setup_line + header.variant_line == 0
        {
            self.begin(&Position::start(), mode.unwrap_or_default());
        } else {
            self.set_up(&header, mode);
        }
        Some(())
    }

    #[inline(always)]
    fn begin(&mut self, start: &Position, mode: CastlingMode) {
        self.sink.begin(start, mode);
        self.line.restart(start);
    }

    /// Gives a result such as `1 - 0` its standard spelling, if it has one.
    #[cold]
    fn respell_result(&mut self) -> bool {
        self.tags.known_result().inspect(|result| self.tags.set("Result", result)).is_some()
    }

    #[inline(never)]
    fn set_up(&mut self, header: &Header, mode: Option<CastlingMode>) {
        let &Header { fen_line, setup_line, variant_line, .. } = header;
        match start::read(self.tags, mode) {
            Ok(_) if setup_line > 0 && fen_line == 0 => self.fail(setup_line, Fault::MissingFen),
            Ok(reading) => {
                self.begin(&reading.position, reading.mode);
                self.report.warnings = reading.warnings;
            }
            Err(fault @ (Fault::Variant(_) | Fault::OddsWithoutFen)) => {
                self.fail(variant_line, fault)
            }
            Err(fault) => self.fail(fen_line, fault),
        }
    }

    /// Drops the tag that passed a limit, so that memory stays bounded.
    #[cold]
    fn fail_on_size(&mut self, fault: Fault) {
        self.tags.pop();
        self.fail(self.lexer.line, fault);
    }

    /// Takes markup, a tag in a rare form, or a faulty one. Returns false if it starts the next game.
    #[cold]
    fn odd_tag(&mut self, header: &mut Header) -> bool {
        if let Some(length) = self.markup_length() {
            self.lexer.resize(length);
        } else if let Some((name, value, length)) = self.loose_tag() {
            self.lexer.resize(length);
            return header.add(
                self.tags,
                name.as_bytes(),
                value.as_bytes(),
                self.lexer.breaks_before,
                self.lexer.line,
            );
        } else if self.has_tags || !self.is_bracketed_heading() {
            self.has_tags = true;
            self.fail(self.lexer.line, Fault::Tag(excerpt(&as_text(self.lexer.text()))));
        }
        true
    }

    fn markup_length(&self) -> Option<usize> {
        let text = self.lexer.is_within_reach().then(|| as_text(self.lexer.text()))?;
        prose::markup_length(&text, !self.has_tags)
    }

    /// `[Round one]` is no broken tag if the game's first tag is still to come.
    fn is_bracketed_heading(&mut self) -> bool {
        let text = as_text(self.lexer.text());
        let (is_prose, length) =
            (!text.contains(is_quote) && !prose::has_fen(&text), self.lexer.text().len());
        is_prose
            && matches!(self.lexer.after_headings(length, Content::Mention), Some((Content::Tag, at))
                if self.lexer.peek(at).is_some_and(|line| line.text.trim_start().starts_with("[Event ")))
    }

    /// The name, value and length of a tag that has curly quotes or is wrapped over lines.
    fn loose_tag(&mut self) -> Option<(String, String, usize)> {
        let mut text = self.lexer.peek(0).filter(|_| self.lexer.is_within_reach())?.text;
        for _ in 0..MAX_TAG_LINES {
            if let Some(tag) = tags::split_loosely(&text) {
                return Some(tag);
            }
            // A lost `]` must not swallow the next tag, or the moves after a blank line.
            let line = self.lexer.peek(text.len() + 1)?.text;
            line.trim_start().chars().next().filter(|&first| first != '[')?;
            text = text + "\n" + &line;
        }
        None
    }

    /// Whether the current token, which opens with `[`, is no part of the moves before it.
    pub(super) fn tag_starts_game(&mut self) -> bool {
        self.lexer.breaks_before > 1
            || tags::split(self.lexer.text()).is_some()
            || prose::markup_length(&as_text(self.lexer.text()), false).is_some()
            || self.loose_tag().is_some()
    }

    /// Passes over the line if it is a title or heading, or a start position that is no tag.
    #[cold]
    fn skip_heading(&mut self, token: Token) -> bool {
        let Some(line) = self.lexer.peek(0).filter(|line| !line.text.starts_with('%')) else {
            return false;
        };
        let length = match line.content() {
            (Content::Prose | Content::Mention, length) => length,
            // Only tags after it show that it is not a game.
            (Content::Quotation, _) => match self.lexer.after_headings(0, Content::Quotation) {
                Some((Content::Tag, length)) => length,
                _ => return false,
            },
            // What follows needs it, so that is the faulty game.
            (Content::Fragment, length) if line.is_whole => {
                let text = line.text[..length].trim();
                let fault = match text.contains("\"]") {
                    true => Fault::Tag(excerpt(text)),
                    false if prose::has_fen(text) => Fault::StrayFen,
                    false => return false,
                };
                self.fail(self.lexer.line, fault);
                self.has_tags = true;
                length
            }
            _ => return false,
        };
        if self.first_heading.is_none() && !matches!(token, Token::Result(_)) {
            self.first_heading = Some((self.lexer.line, excerpt(line.text.trim())));
        }
        self.lexer.resize(length.max(1));
        true
    }

    /// Text among the tags spoils the game. It must not end it, or the later tags and the moves
    /// would make a sound game that lacks the earlier ones.
    #[cold]
    fn skip_stray_text(&mut self, token: Token) -> bool {
        let is_suspect = match token {
            Token::Unknown | Token::Digits(_) => !self.repeats_result_tag(),
            Token::Result(_) | Token::Score(_) | Token::Filler => false,
            _ => self.report.fault.is_some(),
        };
        let Some(line) = is_suspect.then(|| self.lexer.peek(0)).flatten() else { return false };
        let (content, length) = line.content();
        let text = &line.text[..length];
        let is_stray = (content <= Content::Fragment
            || text.trim_end().ends_with("\"]") && !text.contains('['))
            && line.is_whole
            && (length < line.text.len()
                || matches!(
                    self.lexer.after_headings(length + 1, Content::Fragment),
                    Some((Content::Tag, _))
                ));
        if is_stray {
            self.fail(self.lexer.line, Fault::Tag(excerpt(text.trim())));
            self.lexer.resize(length.max(1));
        }
        is_stray
    }
}

impl Header {
    /// Returns false for a tag that starts the next game.
    #[inline(always)]
    fn add(
        &mut self,
        tags: &mut tags::Tags,
        name: &[u8],
        value: &[u8],
        breaks: u64,
        line: u64,
    ) -> bool {
        // Names are case-sensitive, but passing over a `Fen` would misread the game.
        let name = if name.eq_ignore_ascii_case(b"FEN") { b"FEN" } else { name };
        // Blank lines may stand among one game's tags, and a game may have no moves.
        let may_start_game = name == b"Event" || breaks > 1 || self.has_stray_text;
        match name {
            _ if may_start_game && tags.has(name) => return false,
            b"FEN" => self.fen_line = line,
            b"SetUp" if value == b"1" => self.setup_line = line,
            b"Variant" => self.variant_line = line,
            b"Result" => self.result = Some(GameResult::from_standard(value)),
            _ => {}
        }
        tags.push(name, value);
        true
    }
}
