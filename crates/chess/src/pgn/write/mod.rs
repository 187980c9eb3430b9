//! Writing a game tree as PGN.

mod movetext;

use std::fmt;

use super::{GameTree, Node, NodeId, Tags, start};
use crate::{CastlingMode, Position};
pub(super) use movetext::{Movetext, is_plain};

/// The tags that every game has, in the standard's order, and their values when unknown.
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// What is left to write, kept on a stack in place of recursion.
enum Task {
    /// The moves after this node.
    Continue(NodeId),
    Variation {
        parent: NodeId,
        first: NodeId,
    },
    Close,
}

/// Writes PGN that ends in a blank line, so that games can follow one another.
///
/// No tag or comment can break out of its place: a tag's quotes are escaped and its line breaks
/// become spaces, and a comment's `}`, for which PGN has no escape, becomes `)`.
impl fmt::Display for GameTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = header(&self.tags, self.start(), self.castling_mode(), 0);
        notes(&self[NodeId::ROOT], &mut text);
        let mut tasks = vec![Task::Continue(NodeId::ROOT)];
        while let Some(task) = tasks.pop() {
            match task {
                Task::Continue(parent) => {
                    let [next, variations @ ..] = self[parent].children() else { continue };
                    annotated_move(self[parent].position(), &self[*next], &mut text);
                    tasks.push(Task::Continue(*next));
                    let last_first = variations.iter().rev();
                    tasks.extend(last_first.map(|&first| Task::Variation { parent, first }));
                }
                Task::Variation { parent, first } => {
                    text.open_variation();
                    annotated_move(self[parent].position(), &self[first], &mut text);
                    tasks.extend([Task::Close, Task::Continue(first)]);
                }
                Task::Close => text.close_variation(),
            }
        }
        f.write_str(&text.finish(self.result().as_str()))
    }
}

fn annotated_move(before: &Position, node: &Node, text: &mut Movetext) {
    node.comments_before.iter().for_each(|comment| text.comment(comment));
    text.start_move(before, node.mv());
    text.end_move(node.position());
    notes(node, text);
}

fn notes(node: &Node, text: &mut Movetext) {
    node.glyphs.iter().for_each(|&glyph| text.glyph(glyph));
    node.comments.iter().for_each(|comment| text.comment(comment));
}

/// Writes the tags, and leaves room for about `more` bytes after them.
pub(super) fn header(tags: &Tags, first: &Position, mode: CastlingMode, more: usize) -> Movetext {
    let mut text = Vec::with_capacity(1024 + more);
    let mut roster = ROSTER.map(|(_, unknown)| unknown.as_bytes());
    let place = |name: &[u8]| ROSTER.iter().position(|(known, _)| known.as_bytes() == name);
    for (name, value) in tags.bytes() {
        place(name).into_iter().for_each(|place| roster[place] = value);
    }
    if let Some(result) = tags.known_result() {
        roster[ROSTER.len() - 1] = result.as_str().as_bytes();
    }
    for ((name, _), value) in ROSTER.into_iter().zip(roster) {
        tag(name.as_bytes(), value, &mut text);
    }
    let (is_chess960, variant) = (mode == CastlingMode::Chess960, tags.get("Variant"));
    let needs_variant = is_chess960 && !variant.is_some_and(start::names_chess960);
    for (name, value) in tags.bytes() {
        let is_derived = matches!(name, b"FEN" | b"SetUp") || (needs_variant && name == b"Variant");
        if !is_derived && place(name).is_none() {
            tag(name, value, &mut text);
        }
    }
    if needs_variant {
        tag(b"Variant", b"Chess960", &mut text);
    }
    if is_chess960 || variant.is_some_and(start::names_odds) || *first != Position::start() {
        tag(b"SetUp", b"1", &mut text);
        tag(b"FEN", first.fen().to_string().as_bytes(), &mut text);
    }
    Movetext::after(text)
}

fn tag(name: &[u8], value: &[u8], text: &mut Vec<u8>) {
    text.push(b'[');
    text.extend_from_slice(name);
    text.extend_from_slice(b" \"");
    if value.iter().all(|byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\')) {
        text.extend_from_slice(value);
    } else {
        let value = str::from_utf8(value).unwrap_or_default();
        text.extend(
            value.replace('\\', "\\\\").replace('"', "\\\"").replace(is_control, " ").bytes(),
        );
    }
    text.extend_from_slice(b"\"]\n");
}

/// Unicode's line and paragraph separators end a line for some readers.
fn is_control(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{2028}' | '\u{2029}')
}
