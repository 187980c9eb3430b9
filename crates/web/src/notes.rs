//! A move's comments as the page has them: words to edit, and arrows and circles to draw.

use halfmove_chess::Square;
use halfmove_chess::pgn::Node;

use crate::refusal::Refusal;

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
pub fn rewrite(comments: &mut Vec<String>, text: &str) {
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

pub fn set_shapes(node: &mut Node, shapes: &[String]) -> Result<(), Refusal> {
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
