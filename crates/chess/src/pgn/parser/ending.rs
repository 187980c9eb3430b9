//! Where a game ends, and with what result.

use std::io::Read;

use super::{Parser, Sink};
use crate::pgn::lexer::{Token, as_text};
use crate::pgn::prose::{self, Content};
use crate::pgn::{Fault, GameResult, score::Score};
use crate::typography::plain;
use crate::{MoveError, excerpt, fen::Warning, san::loose};

impl<R: Read, S: Sink> Parser<'_, R, S> {
    /// Reconciles the result with its tag.
    pub(super) fn conclude(&mut self, marker: Score) -> Result<(), Fault> {
        const UNKNOWN: Score = Score::Usual(GameResult::Unknown);
        match (self.tags.score().unwrap_or(UNKNOWN), marker) {
            (tag, _) if marker == UNKNOWN || tag.agrees_with(marker) => {}
            (UNKNOWN, Score::Usual(result)) => self.tags.set("Result", result),
            (UNKNOWN, _) => self.tags.set("Result", as_text(self.lexer.text())),
            (tag, marker) => {
                let fault = self.conflict(tag, marker);
                self.lexer.put_back();
                return Err(fault);
            }
        }
        self.last_comments()
    }

    /// Takes the comments that follow the result on its line.
    pub(super) fn last_comments(&mut self) -> Result<(), Fault> {
        while self.lexer.comment_follows() {
            if self.lexer.next() != Token::Comment {
                self.lexer.put_back();
                break;
            }
            self.comment()?;
        }
        Ok(())
    }

    #[cold]
    fn conflict(&self, tag: Score, marker: Score) -> Fault {
        match (tag, marker) {
            (Score::Usual(tag), Score::Usual(marker)) => Fault::ResultConflict { tag, marker },
            _ => Fault::UnusualResultConflict {
                tag: excerpt(&self.tags.result_text().replace(char::is_control, " ")),
                marker: as_text(self.lexer.text()).replace(char::is_control, " "),
            },
        }
    }

    /// Whether the game ends here as its `Result` tag says, in text that could be a move or a
    /// glyph, such as a forfeit's `0-0` or `+/-`.
    #[cold]
    pub(super) fn repeats_result_tag(&mut self) -> bool {
        let (Some(tag), text) = (self.tags.get("Result"), as_text(self.lexer.text())) else {
            return false;
        };
        let is_same = tag.trim() == text && !text.is_empty() && !text.starts_with('[')
            || text.starts_with(|first: char| !first.is_alphabetic() && first != '{')
                && Score::from_tag(&text).is_some_and(|score| {
                    // A glyph or a null move stands for a result only in the tag's own spelling.
                    Score::read(&text).is_some() && self.tags.score() == Some(score)
                });
        is_same && self.outer_lines.is_empty() && self.is_last_of_movetext()
    }

    /// Before the end, `+--` and `--+` are Scid's glyphs for a crushing advantage.
    pub(super) fn is_advantage_glyph(&mut self, score: Score) -> bool {
        matches!((score, self.lexer.text()), (Score::Forfeit(Some(_)), [_, b'-', _]))
            && !(self.outer_lines.is_empty()
                && (self.tags.score() == Some(score) || self.is_last_of_movetext()))
    }

    /// Whether only comments and headings lie between the current token and the next game.
    pub(super) fn is_last_of_movetext(&mut self) -> bool {
        let from = self.lexer.text().len();
        let Some(line) = self.lexer.peek(from) else { return true };
        let mut rest = line.text.trim_start();
        while let Some((_, after)) = rest.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
            rest = after.trim_start();
        }
        rest.starts_with('[')
            || (rest.is_empty() || rest.starts_with(';'))
                && self.game_ends_before(from + line.text.len())
    }

    fn game_ends_before(&mut self, from: usize) -> bool {
        let next = self.lexer.after_headings(from, Content::Prose);
        matches!(next, None | Some((Content::Tag | Content::FirstMoves, _)))
    }

    /// Whether a heading starts here, after a game that has no result.
    #[cold]
    pub(super) fn heading_ends_game(&mut self, token: Token) -> bool {
        if self.line.plies == 0 || !self.outer_lines.is_empty() {
            return false;
        }
        let Some(line) = self.lexer.peek(0) else { return false };
        let text = plain(&line.text);
        let has_words = text.split_whitespace().any(prose::is_word);
        let is_rule = token == Token::Unknown && !text.contains(char::is_alphanumeric);
        let is_heading = text.starts_with("```")
            || text.starts_with("</")
            || self.lexer.breaks_before > 1
                && (has_words || is_rule)
                && !text.contains(['{', ';', '%']);
        is_heading && self.game_ends_before(0)
    }

    /// With neither tags nor a result between two games, only a new `1.` tells them apart.
    pub(super) fn restarts_numbering(&mut self) -> bool {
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

    /// The input has ended before the game's result.
    #[cold]
    pub(super) fn note_cut(&mut self) {
        if self.tags.result_text() != "*"
            && !(self.has_passed_result && self.report.fault.is_some())
        {
            self.report.warnings.push(Warning::GameCutOff);
        }
    }

    /// After a fault, finds the end of the game.
    pub(super) fn skip_movetext(&mut self) {
        let mut nesting = self.outer_lines.len();
        loop {
            match self.lexer.next() {
                Token::Open => nesting += 1,
                Token::Close => nesting = nesting.saturating_sub(1),
                Token::Result(_) if nesting == 0 => break,
                Token::Score(_) if nesting == 0 && self.is_last_of_movetext() => break,
                Token::Tag if self.tag_starts_game() => return self.lexer.put_back(),
                Token::Number(1) | Token::Digits(1)
                    if !self.has_tags && self.lexer.breaks_before > 1 =>
                {
                    return self.lexer.put_back();
                }
                Token::Unknown => self.find_deeper_cause(),
                Token::End => return self.note_cut(),
                Token::Result(_) => self.has_passed_result = true,
                _ => {}
            }
        }
        while self.lexer.comment_follows() && self.lexer.next() == Token::Comment {}
    }

    /// Later text can explain a faulty move: it was part of a comment, or `R` was a French king.
    fn find_deeper_cause(&mut self) {
        let Some((line, fault)) = &mut self.report.fault else { return };
        let Fault::Move { error, .. } = fault else { return };
        let text = as_text(self.lexer.text());
        if text.starts_with('}') {
            (*line, *fault) = (self.lexer.line, Fault::StrayBrace);
        } else if let MoveError::Illegal { text: mv, .. } | MoveError::Ambiguous { text: mv, .. } =
            error
            && mv.starts_with('R')
            && loose::has_foreign_letter(&text)
        {
            *error = MoveError::invalid(mv, loose::ENGLISH_LETTERS);
        }
    }
}
