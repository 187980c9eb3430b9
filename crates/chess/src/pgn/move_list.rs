//! Movetext on its own, as in a command's argument.

use super::lexer::{Lexer, Token, as_text};
use super::parser::{Parser, Sink};
use super::{Fault, MainLine, Tags, line::Line};
use crate::{Game, MoveError, san::loose};

impl Game {
    /// Plays the main line of moves written as in PGN, with or without numbers, glyphs, comments,
    /// variations and a result. After an error, the moves before it stay played.
    ///
    /// ```
    /// let mut game = halfmove_chess::Game::default();
    /// game.play_line("1. e4 e7e5 2.nf3!? {the usual} Nc6 $10 *")?;
    /// assert_eq!(game.moves().len(), 4);
    /// # Ok::<(), halfmove_chess::MoveError>(())
    /// ```
    pub fn play_line(&mut self, text: &str) -> Result<(), MoveError> {
        // People part moves with `;`, which must not hide the rest. On one line, nor can `%`.
        let text = format!(" {}", text.replace([';', '\n'], " "));
        let (mut lexer, mut line) = (Lexer::new(text.as_bytes()), Line::new(*self.position(), 0));
        let (mut tags, mut played) = (Tags::default(), MainLine::default());
        played.begin(self.position(), self.position().castling_mode());
        let fault = Parser::new(&mut lexer, &mut line, &mut tags, &mut played).moves_alone();
        for mv in played.moves {
            self.play(mv.ok_or_else(|| MoveError::illegal("a null move", self.position()))?)?;
        }
        let expected = match fault {
            None if lexer.next() == Token::End => return Ok(()),
            Some(Fault::Move { error, .. }) => return Err(error),
            None if lexer.text().starts_with(b"[") => "moves with no tags",
            None => "nothing after the result",
            Some(Fault::UnclosedComment) => "a } to close the comment",
            Some(Fault::TooLarge { .. }) => "no more than the limits of a PGN game",
            Some(Fault::UnclosedVariation | Fault::MisplacedVariation) => {
                return Err(MoveError::invalid("(", "a move before a variation, and a ) after it"));
            }
            Some(_) => return Err(loose::not_a_move(&as_text(lexer.text()))),
        };
        Err(MoveError::invalid(&as_text(lexer.text()), expected))
    }
}
