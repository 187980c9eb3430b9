//! Writing a game tree as PGN.

use std::fmt::{self, Write};

use super::{GameTree, Node, NodeId, start};
use crate::{CastlingMode, Color, Position};

const LINE_WIDTH: usize = 79;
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

/// Writes PGN that ends in a blank line, so that games can follow one another.
///
/// No tag or comment can break out of its place: a tag's quotes are escaped and its line breaks
/// become spaces, and a comment's `}`, for which PGN has no escape, becomes `)`.
impl fmt::Display for GameTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_tags(self, f)?;
        f.write_char('\n')?;
        let mut text = Movetext { out: f, column: 0, word: String::new(), needs_number: true };
        text.notes(&self[NodeId::ROOT])?;
        text.moves(self)?;
        text.word(self.result())?;
        text.flush()?;
        f.write_str("\n\n")
    }
}

fn write_tags(tree: &GameTree, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    for (name, unknown) in ROSTER {
        let value = match tree.tags.known_result() {
            Some(result) if name == "Result" => result.as_str(),
            _ => tree.tags.get(name).unwrap_or(unknown),
        };
        write_tag(name, value, f)?;
    }
    let is_chess960 = tree.castling_mode() == CastlingMode::Chess960;
    let needs_variant = is_chess960 && !tree.tags.get("Variant").is_some_and(start::names_chess960);
    for (name, value) in tree.tags.iter() {
        let is_derived = matches!(name, "FEN" | "SetUp") || (needs_variant && name == "Variant");
        if !is_derived && ROSTER.iter().all(|(written, _)| *written != name) {
            write_tag(name, value, f)?;
        }
    }
    if needs_variant {
        write_tag("Variant", "Chess960", f)?;
    }
    let is_at_odds = tree.tags.get("Variant").is_some_and(start::names_odds);
    if is_chess960 || is_at_odds || *tree.start() != Position::start() {
        write_tag("SetUp", "1", f)?;
        write_tag("FEN", &tree.start().fen().to_string(), f)?;
    }
    Ok(())
}

fn write_tag(name: &str, value: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let escaped = value.replace('\\', "\\\\").replace('"', "\\\"").replace(is_control, " ");
    writeln!(f, "[{name} \"{escaped}\"]")
}

/// Unicode's line and paragraph separators end a line for some readers.
fn is_control(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{2028}' | '\u{2029}')
}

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

struct Movetext<'a, 'f> {
    out: &'a mut fmt::Formatter<'f>,
    column: usize,
    /// The last word, held back until its parentheses are known.
    word: String,
    needs_number: bool,
}

impl Movetext<'_, '_> {
    fn moves(&mut self, tree: &GameTree) -> fmt::Result {
        let mut tasks = vec![Task::Continue(NodeId::ROOT)];
        while let Some(task) = tasks.pop() {
            match task {
                Task::Continue(parent) => {
                    let [next, variations @ ..] = tree[parent].children() else { continue };
                    self.annotated_move(tree[parent].position(), &tree[*next])?;
                    tasks.push(Task::Continue(*next));
                    let last_first = variations.iter().rev();
                    tasks.extend(last_first.map(|&first| Task::Variation { parent, first }));
                }
                Task::Variation { parent, first } => {
                    self.word('(')?;
                    self.needs_number = true;
                    self.annotated_move(tree[parent].position(), &tree[first])?;
                    tasks.extend([Task::Close, Task::Continue(first)]);
                }
                Task::Close if self.word.len() >= LINE_WIDTH / 2 && self.word.ends_with(')') => {
                    self.word(')')?;
                }
                Task::Close => {
                    self.word.push(')');
                    self.needs_number = true;
                }
            }
        }
        Ok(())
    }

    fn annotated_move(&mut self, before: &Position, node: &Node) -> fmt::Result {
        self.comments(&node.comments_before)?;
        self.word("")?;
        if std::mem::take(&mut self.needs_number) || before.turn() == Color::White {
            write!(self.word, "{} ", before.move_number())?;
        }
        match node.mv() {
            Some(mv) => write!(self.word, "{}", before.san(mv))?,
            None => self.word.push_str("--"),
        }
        self.notes(node)
    }

    fn notes(&mut self, node: &Node) -> fmt::Result {
        node.glyphs.iter().try_for_each(|glyph| self.word(glyph))?;
        self.comments(&node.comments)
    }

    /// A comment keeps its own line breaks and gains none, so it reads back as it was.
    fn comments(&mut self, comments: &[String]) -> fmt::Result {
        for comment in comments {
            self.word('{')?;
            for (index, line) in comment.trim().lines().enumerate() {
                // The indent keeps a line from passing for a tag or a `%` escape.
                self.word.push_str(if index > 0 { "\n " } else { "" });
                self.word.push_str(&line.trim().replace('}', ")").replace(is_control, " "));
            }
            self.word.push('}');
            self.needs_number = true;
        }
        Ok(())
    }

    /// Starts a word, which joins a `(` before it.
    fn word(&mut self, start: impl fmt::Display) -> fmt::Result {
        if self.word != "(" {
            self.flush()?;
        }
        write!(self.word, "{start}")
    }

    fn flush(&mut self) -> fmt::Result {
        if self.column > 0 && !self.word.is_empty() {
            let fits = self.column + 1 + self.word.len() <= LINE_WIDTH;
            self.out.write_char(if fits { ' ' } else { '\n' })?;
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.out.write_str(&self.word)?;
        self.column += self.word.len();
        self.word.clear();
        Ok(())
    }
}
