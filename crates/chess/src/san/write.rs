//! From a legal move to its shortest text.

use std::fmt::{self, Write};

use arrayvec::ArrayString;

use super::{Body, San, Step, Threat};
use crate::{Bitboard, CastlingSide, Color, Move, Piece, PieceKind, Position};

impl Position {
    /// A legal move in SAN. An illegal one is written with its origin in full and no check sign.
    ///
    /// ```
    /// let position: halfmove_chess::Position = "5k2/8/8/8/8/8/8/4K2R w K - 0 1".parse()?;
    /// assert_eq!(position.san(position.parse_uci("e1g1")?).to_string(), "O-O+");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn san(&self, mv: Move) -> San {
        let after = self.is_legal(mv).then(|| self.play_unchecked(mv));
        let threat = after
            .filter(Position::is_check)
            .map(|after| if after.has_legal_moves() { Threat::Check } else { Threat::Checkmate });
        let body = match mv.castling_side() {
            Some(side) => Body::Castle(side),
            None if after.is_some() => Body::Step(self.shortest_step(mv)),
            None => Body::Step(self.full_step(mv)),
        };
        San { body, threat }
    }

    /// The SAN of a move that is known to be legal, with no sign of check.
    #[inline]
    pub(crate) fn write_san_body(&self, mv: Move, out: &mut Vec<u8>) {
        let body =
            mv.castling_side().map_or_else(|| Body::Step(self.shortest_step(mv)), Body::Castle);
        body.write(|symbol| out.push(symbol as u8));
    }

    /// Moves played from here as a numbered line. It ends before the first illegal move.
    ///
    /// ```
    /// use halfmove_chess::Game;
    ///
    /// let mut game = Game::default();
    /// for text in ["e4", "c5", "Nf3"] {
    ///     game.play(game.position().parse_san(text)?)?;
    /// }
    /// assert_eq!(game.start().san_line(game.moves()), "1. e4 c5 2. Nf3");
    /// assert_eq!(game.positions()[1].san_line(&game.moves()[1..]), "1... c5 2. Nf3");
    /// # Ok::<(), halfmove_chess::MoveError>(())
    /// ```
    pub fn san_line(&self, moves: &[Move]) -> String {
        let (mut position, mut words) = (*self, Vec::new());
        for &mv in moves {
            let Ok(next) = position.try_play(mv) else { break };
            if position.turn() == Color::White || words.is_empty() {
                words.push(position.move_number());
            }
            words.push(position.san(mv).to_string());
            position = next;
        }
        words.join(" ")
    }

    /// What stands before the move to be played: `12.` for White, `12...` for Black.
    pub(crate) fn move_number(&self) -> String {
        format!("{}{}", self.fullmove_number(), self.turn().pick(".", "..."))
    }

    fn full_step(&self, mv: Move) -> Step {
        Step {
            kind: self.piece_at(mv.from()).map_or(PieceKind::Pawn, Piece::kind),
            file: Some(mv.from().file()),
            rank: Some(mv.from().rank()),
            capture: self.captured_by(mv).is_some(),
            to: mv.to(),
            promotion: mv.promotion(),
        }
    }

    fn shortest_step(&self, mv: Move) -> Step {
        let (from, full) = (mv.from(), self.full_step(mv));
        let bare = Step { file: None, rank: None, ..full };
        if full.kind == PieceKind::Pawn {
            return Step { file: full.file.filter(|_| full.capture), ..bare };
        }
        let rivals = bare.piece_origins(self) ^ from;
        if rivals.is_empty() {
            bare
        } else if (rivals & Bitboard::file(from.file())).is_empty() {
            Step { rank: None, ..full }
        } else if (rivals & Bitboard::rank(from.rank())).is_empty() {
            Step { file: None, ..full }
        } else {
            full
        }
    }
}

impl Body {
    #[inline(always)]
    fn write(self, mut push: impl FnMut(char)) {
        let step = match self {
            Body::Castle(CastlingSide::Kingside) => return "O-O".chars().for_each(push),
            Body::Castle(CastlingSide::Queenside) => return "O-O-O".chars().for_each(push),
            Body::Step(step) => step,
        };
        let capital = |kind: PieceKind| kind.letter().to_ascii_uppercase();
        if step.kind != PieceKind::Pawn {
            push(capital(step.kind));
        }
        step.file.into_iter().for_each(|file| push(file.to_char()));
        step.rank.into_iter().for_each(|rank| push(rank.to_char()));
        if step.capture {
            push('x');
        }
        push(step.to.file().to_char());
        push(step.to.rank().to_char());
        if let Some(kind) = step.promotion {
            push('=');
            push(capital(kind));
        }
    }
}

impl fmt::Display for San {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = ArrayString::<{ "Qa1xb8=Q+".len() }>::new();
        self.body.write(|symbol| text.push(symbol));
        match self.threat {
            Some(Threat::Check) => text.write_char('+')?,
            Some(Threat::Checkmate) => text.write_char('#')?,
            None => {}
        }
        f.pad(&text)
    }
}

impl fmt::Debug for San {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "San({self})")
    }
}
