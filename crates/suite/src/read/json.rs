//! halfmove's export, and `{fen, depth, nodes}` objects: in a list, or one after another.

use std::collections::BTreeMap;

use halfmove_chess::text::excerpt;
use serde::{Deserialize, de::IgnoredAny};
use serde_json::value::RawValue;

use super::draft::{Draft, Parsed, add_count, refuse_moves, set_name};
use super::number;
use crate::Test;
use crate::write::JSON_VERSION;

/// Whether `text` is JSON from here on. A title may stand in brackets too.
pub(super) fn starts(text: &str) -> bool {
    let mut marks = text.chars().filter(|mark| !mark.is_whitespace());
    match marks.next() {
        Some('{') => true,
        Some('[') => matches!(marks.next(), None | Some('{' | '[' | ']' | '"')),
        _ => false,
    }
}

#[derive(Deserialize)]
struct Export<'a> {
    version: Option<&'a RawValue>,
    #[serde(borrow, alias = "positions")]
    tests: Option<&'a RawValue>,
}

// Numbers stay raw, since a count may be a string, or too large for a double.
#[derive(Deserialize)]
struct Entry<'a> {
    #[serde(alias = "FEN")]
    fen: String,
    #[serde(borrow, alias = "id")]
    name: Option<&'a RawValue>,
    depth: Option<&'a RawValue>,
    #[serde(alias = "count")]
    nodes: Option<&'a RawValue>,
    counts: Option<Vec<Count<'a>>>,
    moves: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Count<'a> {
    #[serde(borrow)]
    depth: &'a RawValue,
    nodes: &'a RawValue,
}

pub(super) fn read(text: &str, first_line: usize, draft: &mut Draft) {
    // The blank lines keep the parser's line numbers right. JSON itself allows few kinds of space.
    let is_space = |letter: char| letter.is_whitespace() && letter != '\n';
    let text = &("\n".repeat(first_line - 1) + &text.replace(is_space, " "));
    let (mut line, mut counted_to) = (1, 0);
    // Values are slices of `text`, and come in its order.
    let mut line_of = |value: &RawValue| {
        let offset = value.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[counted_to..offset].matches('\n').count();
        counted_to = offset;
        line
    };
    for document in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let document = match document {
            Ok(document) => document,
            Err(error) => return draft.fault(error.line(), format!("bad JSON: {error}")),
        };
        let line = line_of(document);
        if draft.gives_up(line) {
            return;
        }
        match entries(document) {
            Err(message) => draft.fault(line, message),
            Ok(entries) => {
                for entry in entries {
                    let line = line_of(entry);
                    if draft.gives_up(line) {
                        return;
                    }
                    let test = read_entry(draft, line, entry);
                    draft.add(line, test);
                }
            }
        }
    }
}

fn entries(document: &RawValue) -> Parsed<Vec<&RawValue>> {
    let list = if document.get().starts_with('[') {
        document
    } else {
        let Export { version, tests } = parse(document)?;
        version.map(unquoted).as_deref().map_or(Ok(()), check_version)?;
        let Some(tests) = tests else { return Ok(vec![document]) };
        tests
    };
    parse(list)
}

fn check_version(text: &str) -> Parsed<()> {
    match number::nodes(text) {
        Ok(version) if version <= JSON_VERSION.into() => Ok(()),
        Ok(version) => Err(format!(
            "this suite is in format {version}, which needs a newer halfmove: this one reads format {JSON_VERSION}"
        )),
        Err(_) => Err(format!("expected the version {JSON_VERSION}, found {:?}", excerpt(text))),
    }
}

fn read_entry(draft: &mut Draft, line: usize, value: &RawValue) -> Parsed<Test> {
    if !value.get().starts_with('{') {
        return Err(format!("expected {{fen, depth, nodes}}, found {:?}", excerpt(value.get())));
    }
    let entry: Entry = parse(value)?;
    refuse_moves(&entry.moves.map(unquoted).unwrap_or_default())?;
    for field in parse::<BTreeMap<String, IgnoredAny>>(value)?.keys() {
        if field == "perft" || number::labelled_depth(field).is_some() {
            draft.ignore(line, format!("ignored the field {:?}", excerpt(field)));
        }
    }
    let mut test = draft.start_test(line, &entry.fen)?;
    set_name(&mut test, &entry.name.map(unquoted).unwrap_or_default());
    let single = match (entry.depth, entry.nodes) {
        (Some(depth), Some(nodes)) => Some(Count { depth, nodes }),
        (None, None) => None,
        _ => return Err(format!("expected both \"depth\" and \"nodes\" for {:?}", test.fen())),
    };
    for Count { depth, nodes } in entry.counts.into_iter().flatten().chain(single) {
        add_count(&mut test, line, &unquoted(depth), &unquoted(nodes))?;
    }
    Ok(test)
}

fn parse<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Parsed<T> {
    serde_json::from_str(value.get()).map_err(|error| {
        // The error's own line number counts from the start of this value.
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        format!("{} in {:?}", excerpt(cause), excerpt(value.get()))
    })
}

fn unquoted(value: &RawValue) -> String {
    serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().to_owned())
}
