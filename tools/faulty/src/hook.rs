//! The places in a move generator where a fault can sit.

use halfmove_reference::{Board, Color, Move, Square};

/// What decides whether castling is allowed.
#[derive(Debug)]
pub struct CastlingTest {
    /// The squares that must be empty.
    pub empty: Vec<Square>,
    /// The squares that must not be attacked.
    pub safe: Vec<Square>,
    /// The board on which attacks are looked for: the real one without the rook.
    pub board: Board,
}

/// A way of not answering.
#[derive(Clone, Copy, Debug)]
pub enum Breakdown {
    /// Exit with a message.
    Crash,
    /// Never return.
    Hang,
    /// Print without end.
    Flood,
}

/// One change to the generator's behaviour.
#[derive(Clone, Copy, Debug)]
pub enum Hook {
    /// Changes the moves before the king's safety is tested.
    Generate(fn(&Board, &mut Vec<Move>)),
    /// Lets a move through without that test.
    Allow(fn(&Board, Move) -> bool),
    /// Leaves a legal move out.
    Omit(fn(&Board, Move) -> bool),
    /// Lists a legal move twice.
    Repeat(fn(&Board, Move) -> bool),
    /// Changes the conditions for a castling move.
    Castle(fn(&Board, Move, &mut CastlingTest)),
    /// Overlooks the attack from the first square on the second.
    Overlook(fn(&Board, Square, Square) -> bool),
    /// Sees an attack on the square by that side where there is none.
    Imagine(fn(&Board, Square, Color) -> bool),
    /// Given the board before a move, changes the board after it.
    Make(fn(&Board, Move, &mut Board)),
    /// Given the board after a move, changes the board that taking it back restores.
    Undo(fn(&Board, Move, &mut Board)),
    /// Given the board loaded before and the FEN, changes the board read from it.
    Read(fn(&Board, &str, &mut Board)),
    /// Keeps the old position instead of loading this one.
    Refuse(fn(&Board) -> bool),
    /// Changes or rejects a move of the `position` command.
    Parse(fn(&Board, Move) -> Option<Move>),
    /// Turns on a perft table, and blurs the board and the depth that make its key.
    Key(fn(&mut Board, &mut u32)),
    /// Keeps that table from one count to the next.
    KeepTable,
    /// Breaks down instead of listing the moves of such a position.
    Break(Breakdown, fn(&Board) -> bool),
}

impl Hook {
    /// Whether it changes which moves a position has, rather than how positions come about.
    pub fn is_in_generation(&self) -> bool {
        use Hook::{Allow, Castle, Generate, Imagine, Omit, Overlook, Repeat};
        matches!(
            self,
            Generate(_) | Allow(_) | Omit(_) | Repeat(_) | Castle(_) | Overlook(_) | Imagine(_)
        )
    }
}
