//! Making and undoing a move. A change counts as shown only if a board that lacks it, or has it wrong,
//! gives another count at the depth that is left.

use halfmove_chess::PieceKind::{Knight, Pawn, Queen};
use halfmove_chess::{Piece, Position, Square};

use super::castling::Castle;
use super::leaves;
use super::node::{Step, heading};
use crate::generate::coverage::feature::{Notes, note};
use crate::generate::coverage::scene::Scene;

pub(super) struct Made<'a> {
    pub(super) scene: &'a Scene,
    /// The moves before this one.
    pub(super) path: &'a [Step],
    pub(super) step: Step,
    pub(super) after: Position,
    /// The plies below the move, and the leaves there.
    pub(super) left: u32,
    pub(super) below: u64,
}

impl Made<'_> {
    pub(super) fn observe(&self, notes: &mut Notes) {
        if self.step.mv.is_castling() {
            self.castling(notes);
        } else if !self.scene.is_chess960() {
            self.other(notes);
        }
        if !self.scene.is_chess960() && self.below > 0 {
            self.sequence(notes);
        }
    }

    /// Two moves in a row, of which the second is undone while the first still stands.
    fn sequence(&self, notes: &mut Notes) {
        let Some(last) = self.path.last() else { return };
        let (action, mv) = (self.step.action, self.step.mv);
        let effect = |step: &Step| match step.action {
            "castling" | "en-passant" | "double-step" => step.action,
            "promotion" if step.victim().is_some() => "capturing-promotion",
            "promotion" => step.action,
            _ if step.before.castling_rooks().contains(step.mv.to()) => "castling-rook-capture",
            _ if step.victim().is_some() => "capture",
            _ => "quiet-move",
        };
        note!(notes, "{}-follows-{}", effect(&self.step), effect(last));
        if let Some(wing) = mv.castling_side().filter(|_| last.mv.is_castling()) {
            // If it answers both wings, a right that is not restored after one is missed after the other.
            let castles = last.before.legal_moves().into_iter().filter(|it| it.is_castling());
            let wings =
                castles.filter(|&it| last.before.play_unchecked(it).is_legal(mv)).count() as u32;
            note!(notes, "castling-{}-answers-castling-on-{}-wings", wing, wings);
        } else if last.mv.is_castling() {
            let castle = Castle::new(last.mv.from(), last.mv.to());
            note!(notes, "capture-of-rook-castled-{}", castle.wing; if mv.to() == castle.rook_to);
        } else if mv.to() == last.mv.to() {
            note!(notes, "{}-takes-piece-after-{}", action, effect(last));
            if let Some(kind) = last.mv.promotion() {
                note!(notes, "capture-of-promoted-{}", kind);
            }
        }
    }

    /// Whether the count would differ with this on that square.
    fn shows(&self, square: Square, wrong: Option<Piece>) -> bool {
        let mut setup = self.after.to_setup();
        setup.set(square, wrong);
        setup.validate().is_ok_and(|wrong| leaves(&wrong, self.left) != self.below)
    }

    /// A bad undo at the root spoils the moves after it; further down it spoils their counts too.
    fn stage(&self) -> &'static str {
        match (self.left, self.path.is_empty()) {
            (1, true) => "made",
            (1, false) => "undone",
            _ => "played-on",
        }
    }

    fn other(&self, notes: &mut Notes) {
        let Step { before, mv, action } = self.step;
        let (us, from, to, stage) = (before.turn(), mv.from(), mv.to(), self.stage());
        let their_pawn = Some(Piece::new(!us, Pawn));
        note!(notes, "{}-{}", action, stage; if action != "king" && self.shows(to, None));
        if mv.is_en_passant() {
            let victim = Square::new(to.file(), from.rank());
            note!(notes, "en-passant-to-{}-{}-removes-pawn", to.file(), heading(us, from, to);
                if self.shows(victim, their_pawn));
        } else if let Some(victim) = self.step.victim() {
            note!(notes, "{}-takes-{}-{}", action, victim, stage;
                if action == "king" || self.shows(to, before.piece_at(to)));
        } else if before.passed_square() == Some(to) {
            let pawn = to.offset(0, us.pick(-1, 1)).expect("a pawn has passed");
            note!(notes, "{}-on-en-passant-square-spares-pawn", action; if self.shows(pawn, None));
        }
        if let Some(kind) = mv.promotion() {
            let other = Some(Piece::new(us, if kind == Queen { Knight } else { Queen }));
            let way = heading(us, from, to);
            note!(notes, "promotion-{}-to-{}-{}", way, kind, stage; if self.shows(to, other));
            note!(notes, "promotion-on-{}-made", to.file(); if self.shows(to, other));
        }
    }

    fn castling(&self, notes: &mut Notes) {
        let castle = Castle::new(self.step.mv.from(), self.step.mv.to());
        let shows_rook = || self.shows(castle.rook_to, None);
        note!(notes, "castling-{}-{}-{}", castle.wing, castle.shape(), self.stage(); if shows_rook());
        note!(notes, "castling-king-{}-rook-{}-made", castle.king.file(), castle.rook.file(); if shows_rook());
    }
}
