//! The changes that the analysis board makes to a game.

use halfmove_chess::Square;
use halfmove_chess::pgn::{GameTree, Glyph, Node, NodeId};
use halfmove_play::read_move;
use serde::Deserialize;

use crate::refusal::Refusal;

/// A change at one move.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase", tag = "kind")]
pub enum Edit {
    /// Takes out the move and all that follows it.
    Delete,
    /// Moves its variation up by one level.
    Promote,
    MainLine,
    /// Replaces its words and glyphs. A blank line starts another comment.
    Notes {
        before: String,
        after: String,
        nags: Vec<u8>,
    },
    /// Replaces its arrows and circles.
    Shapes {
        shapes: Vec<String>,
    },
}

impl Edit {
    /// Returns the node to show afterwards.
    pub fn apply(self, tree: &mut GameTree, id: NodeId) -> Result<NodeId, Refusal> {
        match self {
            Edit::Delete => {
                tree.remove(id);
                return Ok(tree[id].parent().unwrap_or(id));
            }
            Edit::Promote => {
                let mut upwards = std::iter::successors(Some(id), |&id| tree[id].parent());
                if let Some(first) = upwards.find(|&id| place_among_siblings(tree, id) > Some(0)) {
                    tree.promote(first);
                }
            }
            Edit::MainLine => tree.promote_to_main_line(id),
            Edit::Notes { before, after, nags } => {
                let node = &mut tree[id];
                rewrite(&mut node.comments_before, &before);
                rewrite(&mut node.comments, &after);
                node.glyphs = nags.into_iter().map(Glyph).collect();
            }
            Edit::Shapes { shapes } => set_shapes(&mut tree[id], &shapes)?,
        }
        Ok(id)
    }
}

/// Plays a move, typed or in UCI. If it is new it becomes a variation, or extends the line.
pub fn play(tree: &mut GameTree, mut id: NodeId, text: &str) -> Result<NodeId, Refusal> {
    let mv = read_move(tree[id].position(), text)?;
    let find_or_add = |tree: &mut GameTree, parent: NodeId, mv, first| {
        let mut children = tree[parent].children().iter().copied().skip(first);
        let known = children.find(|&child| tree[child].mv() == Some(mv));
        known.map_or_else(|| tree.add_move(parent, mv), Ok)
    };
    // A finished game's main line stays as it was played: its last move starts a variation.
    let is_past_the_end = id == tree.end() && tree.tags.result_text() != "*";
    if is_past_the_end && let Some((parent, last)) = tree[id].parent().zip(tree[id].mv()) {
        id = find_or_add(tree, parent, last, 1)?;
    }
    Ok(find_or_add(tree, id, mv, 0)?)
}

/// Which child to take at each move to reach a node.
pub fn path_to(tree: &GameTree, id: NodeId) -> Vec<usize> {
    let upwards = std::iter::successors(Some(id), |&id| tree[id].parent());
    let mut path: Vec<_> = upwards.filter_map(|id| place_among_siblings(tree, id)).collect();
    path.reverse();
    path
}

fn place_among_siblings(tree: &GameTree, id: NodeId) -> Option<usize> {
    tree[tree[id].parent()?].children().iter().position(|&child| child == id)
}

/// A comment's words on one line, and its commands, such as `[%clk 0:03:00]`.
fn split(comment: &str) -> (String, Vec<&str>) {
    let (mut words, mut commands, mut rest) = (Vec::new(), Vec::new(), comment);
    while let Some(start) = rest.find("[%")
        && let Some(length) = rest[start..].find(']')
    {
        words.extend(rest[..start].split_whitespace());
        commands.push(&rest[start..=start + length]);
        rest = &rest[start + length + 1..];
    }
    words.extend(rest.split_whitespace());
    (words.join(" "), commands)
}

/// The words of each comment that has any.
pub fn paragraphs(comments: &[String]) -> Vec<String> {
    comments.iter().map(|comment| split(comment).0).filter(|words| !words.is_empty()).collect()
}

/// The commands stay, and no typed text becomes one.
fn rewrite(comments: &mut Vec<String>, text: &str) {
    let commands = Vec::from_iter(comments.iter().flat_map(|comment| split(comment).1)).join(" ");
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    let typed = lines.split(|line| line.is_empty()).map(|it| it.join(" ").replace("[%", "[ %"));
    *comments = typed.chain([commands]).filter(|comment| !comment.is_empty()).collect();
}

/// A colour's letter and one square for a circle, or two for an arrow, as in `Ge2e4`.
fn is_shape(text: &str) -> bool {
    let is_square = |at: usize| text[at..at + 2].parse::<Square>().is_ok();
    text.is_ascii()
        && text.starts_with(['G', 'R', 'B', 'Y'])
        && matches!(text.len(), 3 | 5)
        && is_square(1)
        && is_square(text.len() - 2)
}

/// What the node's `[%cal]` and `[%csl]` commands draw.
pub fn shapes(node: &Node) -> Vec<&str> {
    let commands = node.comments.iter().flat_map(|comment| split(comment).1);
    let lists = commands.filter_map(|it| it.strip_prefix("[%cal").or(it.strip_prefix("[%csl")));
    lists.flat_map(|list| list.split([',', ' ', '\n', ']'])).filter(|it| is_shape(it)).collect()
}

fn set_shapes(node: &mut Node, shapes: &[String]) -> Result<(), Refusal> {
    if !shapes.iter().all(|shape| is_shape(shape)) {
        return Err(Refusal::bad_input("expected arrows such as Ge2e4, and circles such as Rd5"));
    }
    for (command, length) in [("csl", 3), ("cal", 5)] {
        node.remove_command(command);
        let list: Vec<_> = shapes.iter().filter(|it| it.len() == length).cloned().collect();
        if !list.is_empty() {
            node.set_command(command, &list.join(","));
        }
    }
    Ok(())
}
