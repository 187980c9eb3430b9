//! What a generator is asked.

use halfmove_chess::{CastlingMode, Move, Piece, PieceKind, Position, Setup};

/// How castling rights and castling moves are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// Standard chess: `KQkq` and `e1g1`.
    Standard,
    /// Chess960 with rights as rook files: `HAha` and `e1h1`.
    Shredder,
    /// Chess960 with `KQkq` for the outermost rooks.
    XFen,
}

impl Notation {
    /// How moves are written.
    pub fn mode(self) -> CastlingMode {
        if self == Notation::Standard { CastlingMode::Standard } else { CastlingMode::Chess960 }
    }
}

/// "Load this position, play these moves, and count to this depth."
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Question {
    /// The position to load.
    pub start: Position,
    /// Legal moves to play from it.
    pub moves: Vec<Move>,
    /// How deep to count: at least one.
    pub depth: u32,
    /// How to write castling.
    pub notation: Notation,
}

impl Question {
    /// A question with no moves to play.
    pub fn new(start: Position, depth: u32, notation: Notation) -> Question {
        Question { start, moves: Vec::new(), depth, notation }
    }

    /// The FEN to load. It names the en passant square after every double step, since a generator
    /// that allows an illegal capture only does so when it is told of the square.
    pub fn fen(&self) -> String {
        let fen = self.start.fen().always_en_passant();
        if self.notation == Notation::Shredder { fen.shredder() } else { fen }.to_string()
    }

    /// The moves to play, in UCI notation.
    pub fn move_texts(&self) -> Vec<String> {
        self.moves.iter().map(|&mv| self.text(mv)).collect()
    }

    /// The position from which to count.
    pub fn position(&self) -> Position {
        self.position_after(self.moves.len())
    }

    pub(crate) fn position_after(&self, plies: usize) -> Position {
        self.moves[..plies].iter().fold(self.start, |position, &mv| position.play(mv))
    }

    pub(crate) fn text(&self, mv: Move) -> String {
        mv.to_uci(self.notation.mode()).to_string()
    }

    pub(crate) fn at_depth(&self, depth: u32) -> Question {
        Question { depth, ..self.clone() }
    }

    /// The question about what lies below one move.
    pub(crate) fn below(&self, mv: Move) -> Question {
        let mut child = self.at_depth(self.depth - 1);
        child.moves.push(mv);
        child
    }

    /// The same question, with the first moves already played in the FEN.
    pub(crate) fn folded(&self, plies: usize) -> Question {
        Question { start: self.position_after(plies), moves: self.moves[plies..].to_vec(), ..*self }
    }

    /// The same question, with the double step that the FEN names played as a move.
    pub(crate) fn by_double_step(&self) -> Option<Question> {
        let (passed, mover) = (self.start.passed_square()?, !self.start.turn());
        let forward = mover.pick(1, -1);
        let (from, to) = (passed.offset(0, -forward)?, passed.offset(0, forward)?);
        let mut before = Setup { turn: mover, en_passant: None, ..self.start.to_setup() };
        before.set(to, None);
        before.set(from, Some(Piece::new(mover, PieceKind::Pawn)));
        let start = before.validate().ok()?;
        let step = start.parse_uci(&format!("{from}{to}")).ok()?;
        Some(Question { start, moves: [&[step], &self.moves[..]].concat(), ..*self })
    }

    pub(crate) fn by_fen(&self) -> Question {
        self.folded(self.moves.len())
    }
}
