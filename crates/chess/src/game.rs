//! A position with its history.

use crate::{Move, MoveError, Outcome, Position};

/// A game from some start position: its moves, with undo, repetition and every ending.
///
/// ```
/// use halfmove_chess::{Color, Game, Outcome};
///
/// let mut game = Game::default();
/// for text in ["f2f3", "e7e5", "g2g4", "d8h4"] {
///     game.play(game.position().parse_uci(text)?)?;
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner: Color::Black }));
/// game.undo();
/// assert_eq!(game.outcome(), None);
/// # Ok::<(), halfmove_chess::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The start, then the position after each move.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Game {
        Game { positions: vec![start], moves: Vec::new() }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The start, then the position after each move.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a legal move. A draw does not prevent it, since real games run on past unnoticed ones.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        self.positions.push(self.position().try_play(mv)?);
        self.moves.push(mv);
        Ok(())
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        self.positions.pop();
        Some(mv)
    }

    /// How often the current position has occurred, counting this time.
    pub fn occurrences(&self) -> usize {
        let current = self.position();
        let since_irreversible = (current.halfmove_clock() as usize).saturating_add(1);
        let recent = self.positions.iter().rev().take(since_irreversible).step_by(2);
        recent.filter(|earlier| earlier.repeats(current)).count()
    }

    /// The ending that applies now with no claim from a player.
    pub fn outcome(&self) -> Option<Outcome> {
        let fivefold = || (self.occurrences() >= 5).then_some(Outcome::FivefoldRepetition);
        self.position().outcome().or_else(fivefold)
    }

    /// The draw that a player may claim in the current position. For a claim that rests on the
    /// move about to be made, play that move first.
    ///
    /// ```
    /// use halfmove_chess::{Game, Outcome};
    ///
    /// let mut game = Game::default();
    /// for text in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2) {
    ///     game.play(game.position().parse_move(text)?)?;
    /// }
    /// assert_eq!(game.outcome(), None);
    /// assert_eq!(game.claimable_draw(), Some(Outcome::ThreefoldRepetition));
    /// # Ok::<(), halfmove_chess::MoveError>(())
    /// ```
    pub fn claimable_draw(&self) -> Option<Outcome> {
        if self.occurrences() >= 3 {
            Some(Outcome::ThreefoldRepetition)
        } else {
            self.position().is_fifty_moves().then_some(Outcome::FiftyMoves)
        }
    }

    /// The ending if every draw is claimed at once, as it is between engines.
    pub fn outcome_with_claims(&self) -> Option<Outcome> {
        self.outcome().or_else(|| self.claimable_draw())
    }
}

impl Default for Game {
    fn default() -> Game {
        Game::new(Position::start())
    }
}
