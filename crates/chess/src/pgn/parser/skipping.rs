//! Passing over a game or a variation without resolving its moves.

use std::io::Read;

use super::{Parser, Sink};
use crate::pgn::Fault;
use crate::pgn::lexer::Token;

impl<R: Read, S: Sink> Parser<'_, R, S> {
    /// Finds the end of a game that is not wanted. If it is sound, that is where reading it would end.
    pub(super) fn skip_game(&mut self) {
        let mut nesting = 0_usize;
        self.line.plies = 0;
        loop {
            match self.lexer.next() {
                _ if self.has_odd_result && nesting == 0 && self.repeats_result_tag() => break,
                Token::Move(_) | Token::BPawnCapture(_) | Token::LooseMove | Token::NullMove => {
                    self.line.plies += usize::from(nesting == 0);
                }
                Token::Comment | Token::Number(2..) => {}
                Token::Open => nesting += 1,
                Token::Close => nesting = nesting.saturating_sub(1),
                Token::Tag if self.tag_starts_game() => return self.lexer.put_back(),
                Token::End => return self.note_cut(),
                _ if nesting > 0 => {}
                Token::Score(score) if self.is_advantage_glyph(score) => {}
                Token::Result(_) | Token::Score(_) => break,
                token @ (Token::Unknown | Token::Filler | Token::Digits(_) | Token::Glyph(_))
                    if self.lexer.breaks_before > 0 && self.heading_ends_game(token) =>
                {
                    return self.lexer.put_back();
                }
                Token::Number(1) | Token::Digits(1) if self.restarts_numbering() => {
                    return self.lexer.put_back();
                }
                Token::Digits(1000..) => self.line.plies += 1,
                _ => {}
            }
        }
        while self.lexer.comment_follows() && self.lexer.next() == Token::Comment {}
    }

    /// Passes over the variation that has just opened. Left open, it has swallowed the main line.
    pub(super) fn skip_variation(&mut self) -> Result<(), Fault> {
        let (opened_on, mut nesting) = (self.lexer.line, 1_usize);
        while nesting > 0 {
            match self.lexer.next() {
                Token::Open => nesting += 1,
                Token::Close => nesting -= 1,
                Token::UnclosedComment => return Err(Fault::UnclosedComment),
                token @ (Token::Tag | Token::End)
                    if token == Token::End || self.tag_starts_game() =>
                {
                    self.lexer.put_back();
                    self.fail(opened_on, Fault::UnclosedVariation);
                    return Err(Fault::UnclosedVariation);
                }
                _ => {}
            }
        }
        Ok(())
    }
}
