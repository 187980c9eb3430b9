//! Moves in rarer forms, and the cause when one is faulty.

use std::{io::Read, mem};

use super::{MAX_NESTING, Parser, Sink, within};
use crate::pgn::lexer::{Token, as_text};
use crate::pgn::{Fault, Glyph, line::Line, word};
use crate::typography::plain;
use crate::{Color, Move, MoveError, Position, San, san::loose};

/// Whether `bxc3` can be trusted to be a pawn's move.
#[derive(Default)]
pub(super) struct Spelling {
    has_small_piece_letter: bool,
    /// The first capture that a bishop could have made as well as the b-pawn, and its line.
    doubtful: Option<Box<(San, Position, u64)>>,
}

impl<R: Read, S: Sink> Parser<'_, R, S> {
    #[inline(never)]
    pub(super) fn b_pawn_capture(&mut self, san: San) -> Result<(), Fault> {
        let position = self.line.position();
        let Some(mv) = san.find_or_coordinates(position) else { return self.loose_move() };
        if self.spelling.doubtful.is_none() && san.find_as_bishop(position).is_some() {
            self.spelling.doubtful = Some(Box::new((san, *position, self.lexer.line)));
            self.check_spelling();
        }
        self.advance(Some(mv))
    }

    #[cold]
    pub(super) fn loose_move(&mut self) -> Result<(), Fault> {
        let (position, text) =
            (self.line.position(), plain(&as_text(self.lexer.text())).into_owned());
        if let [san, _] = loose::readings(&text)[..]
            && text.starts_with('b')
            && san.find_or_coordinates(position).is_some()
        {
            return self.b_pawn_capture(san);
        }
        let mv = loose::parse(&as_text(self.lexer.text()), position)
            .map_err(|error| self.bad_move(error))?;
        let is_pawn = position.by_kind(crate::PieceKind::Pawn).contains(mv.from());
        let is_coordinates = text.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
        if text.starts_with(['n', 'b', 'r', 'q', 'k']) && !is_pawn && !is_coordinates {
            self.spelling.has_small_piece_letter = true;
            self.check_spelling();
        }
        self.advance(Some(mv))
    }

    /// In a game that has `nf3`, whether before it or after, `bxc3` may be the bishop's move.
    fn check_spelling(&mut self) {
        if self.spelling.has_small_piece_letter
            && let Some(&(san, position, line)) = self.spelling.doubtful.as_deref()
            && self.report.fault.is_none()
            && let Some(error) = san.doubt(&san.to_string(), &position)
        {
            self.fail(line, Fault::Move { number: position.move_number(), error });
        }
    }

    pub(super) fn pass(&mut self) -> Result<(), Fault> {
        let position = self.line.position();
        if position.is_check() {
            return Err(self.bad_move(MoveError::illegal(&as_text(self.lexer.text()), position)));
        }
        self.advance(None)
    }

    /// Whether digits with no dot number a move. Else they stand for one, or were meant to.
    pub(super) fn is_move_number(&self, number: u32) -> bool {
        let is_due = number == self.line.position().fullmove_number()
            || number.wrapping_sub(self.line.number) <= 1;
        is_due || number < 100 && !(self.line.awaits_move() && self.lexer.stands_apart())
    }

    #[cold]
    pub(super) fn numeric_move(&mut self) -> Result<(), Fault> {
        let (position, text) = (self.line.position(), as_text(self.lexer.text()));
        let found = match word::iccf(self.lexer.text()) {
            Some(mv) => mv.find(position).ok_or_else(|| MoveError::illegal(&text, position)),
            None => Err(MoveError::invalid(&text, "a move like Nf3, or 7163 in ICCF numbers")),
        };
        self.advance(Some(found.map_err(|error| self.bad_move(error))?))
    }

    /// A lone `N` marks a novelty, unless it may be the knight of `2. N f3` or `2. Nf3 N c6`.
    #[cold]
    pub(super) fn novelty(&mut self) -> Result<(), Fault> {
        if self.line.awaits_move() {
            return Err(self.not_a_move());
        }
        if !self.lexer.follows_sign() {
            while self.lexer.next() == Token::Filler {}
            let next = as_text(self.lexer.text()).into_owned();
            self.lexer.put_back();
            if let Ok(_) | Err(MoveError::Ambiguous { .. }) =
                self.line.position().parse_move(&format!("N{next}"))
            {
                return Err(self.bad_move(loose::not_a_move(&format!("N {next}"))));
            }
        }
        self.glyph(Glyph::NOVELTY)
    }

    #[cold]
    pub(super) fn not_a_move(&self) -> Fault {
        match self.lexer.text() {
            [b'}', ..] => Fault::StrayBrace,
            text => self.bad_move(loose::not_a_move(&as_text(text))),
        }
    }

    #[cold]
    fn bad_move(&self, error: MoveError) -> Fault {
        Fault::Move { number: self.line.position().move_number(), error }
    }

    /// A variation replaces the last move. One that is numbered to go on from it, as in
    /// `3. Nxe5 (3... fxe5)`, is given that move again.
    pub(super) fn open_variation(&mut self) -> Result<(), Fault> {
        let Some((start, last_move)) = self.line.before_last_move() else {
            self.lexer.put_back();
            return Err(Fault::MisplacedVariation);
        };
        let (after, last_number) = (*self.line.position(), self.line.number);
        self.outer_lines.push(mem::replace(self.line, Line::new(start, self.lexer.line)));
        self.line.number = last_number;
        self.sink.open_variation();
        within(self.outer_lines.len(), MAX_NESTING, "nested variations")?;

        let mut dots = 0;
        let first = loop {
            match self.lexer.next() {
                Token::Comment => self.comment()?,
                Token::Glyph(glyph) if glyph != Glyph::NOVELTY => self.glyph(glyph)?,
                Token::Digits(number @ ..100) if !self.line.awaits_move() => self.number(number)?,
                token @ (Token::Number(_) | Token::Filler) => {
                    dots += plain(&as_text(self.lexer.text())).matches('.').count();
                    if let Token::Number(number) = token {
                        self.number(number)?;
                    }
                }
                token => break token,
            }
        };
        let goes_on = match after.turn() {
            Color::Black => dots > 1 && self.line.number == last_number,
            Color::White => dots <= 1 && self.line.number.wrapping_sub(last_number) == 1,
        };
        let has_next_move = goes_on && self.find(first, &after).is_some();
        self.lexer.put_back();
        if has_next_move { self.advance(last_move) } else { Ok(()) }
    }

    fn find(&self, token: Token, position: &Position) -> Option<Move> {
        match token {
            Token::Move(_) | Token::BPawnCapture(_) | Token::LooseMove => {
                position.parse_move(&as_text(self.lexer.text())).ok()
            }
            Token::Digits(_) => word::iccf(self.lexer.text())?.find(position),
            _ => None,
        }
    }
}
