//! Growing a game tree as its text is read.

use std::mem;

use super::lexer::as_text;
use super::parser::Sink;
use super::{GameTree, Glyph, NodeId};
use crate::{CastlingMode, Move, Position};

pub(super) struct TreeBuilder {
    pub tree: GameTree,
    current: NodeId,
    /// Where to go on after each open variation.
    resume_at: Vec<NodeId>,
    /// At the start of a variation, notes wait here for its first move.
    waiting: Option<(Vec<String>, Vec<Glyph>)>,
}

impl TreeBuilder {
    pub fn new() -> TreeBuilder {
        let tree = GameTree::default();
        TreeBuilder { tree, current: NodeId::ROOT, resume_at: Vec::new(), waiting: None }
    }

    /// Plays a move that has been checked before.
    pub fn replay(&mut self, mv: Option<Move>) {
        let before = self.tree[self.current].position();
        let after = mv.map(|mv| before.play_unchecked(mv)).or_else(|| before.pass());
        self.play(mv, &after.unwrap_or(*before), true);
    }

    fn notes(&mut self) -> (&mut Vec<String>, &mut Vec<Glyph>) {
        let node = &mut self.tree[self.current];
        match &mut self.waiting {
            Some((comments, glyphs)) => (comments, glyphs),
            None => (&mut node.comments, &mut node.glyphs),
        }
    }
}

impl Sink for TreeBuilder {
    fn begin(&mut self, start: &Position, mode: CastlingMode) {
        let mut old = mem::replace(&mut self.tree, GameTree::new(*start));
        self.tree.set_castling_mode(mode);
        self.tree[NodeId::ROOT].comments = mem::take(&mut old[NodeId::ROOT].comments);
    }

    fn play(&mut self, mv: Option<Move>, after: &Position, _is_main_line: bool) {
        self.current = self.tree.attach(self.current, mv, *after);
        if let Some(notes) = self.waiting.take() {
            let node = &mut self.tree[self.current];
            (node.comments_before, node.glyphs) = notes;
        }
    }

    fn comment(&mut self, bytes: &[u8]) {
        let comment = match as_text(bytes).trim() {
            "" => return,
            line if !line.contains('\n') => line.to_owned(),
            lines => lines.lines().map(str::trim).collect::<Vec<_>>().join("\n"),
        };
        self.notes().0.push(comment);
    }

    fn glyph(&mut self, glyph: Glyph) {
        self.notes().1.push(glyph);
    }

    fn open_variation(&mut self) {
        self.resume_at.push(self.current);
        self.current = self.tree[self.current].parent().unwrap_or(NodeId::ROOT);
        self.waiting = Some(Default::default());
    }

    fn close_variation(&mut self) {
        self.current = self.resume_at.pop().unwrap_or(NodeId::ROOT);
        // A variation with no move is a remark on the move before it.
        if let Some((comments, glyphs)) = self.waiting.take() {
            self.notes().0.extend(comments);
            self.notes().1.extend(glyphs);
        }
    }
}
