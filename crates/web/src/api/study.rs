//! Opening a game or position for analysis, and trying moves in it.

use std::io::Read;

use axum::Json;
use axum::body::Bytes;
use axum::extract::Path;
use axum::http::{StatusCode, Uri};
use halfmove_chess::pgn::{GameTree, NodeId, Reader};
use halfmove_chess::text::{Encoding, Kind, Utf8Reader};
use halfmove_chess::{Game, Move, epd, fen};
use halfmove_play::read_move;
use serde::Deserialize;

use super::Answer;
use crate::refusal::Refusal;
use crate::view;

/// The most moves, with variations, that the page is given to draw.
const MAX_MOVES: usize = 3000;
/// Leaves room for the largest plain file to grow as it is decoded.
const MAX_TEXT_MIB: usize = 4;

/// A position in a game.
#[derive(Deserialize)]
pub struct Place {
    pgn: String,
    /// Which child to take at each move from the start; the main line is 0.
    #[serde(default)]
    path: Vec<usize>,
}

#[derive(Deserialize)]
pub struct Exploration {
    #[serde(flatten)]
    place: Place,
    /// A move to play there, typed or in UCI.
    #[serde(rename = "move")]
    text: Option<String>,
}

impl Place {
    pub fn tree(&self) -> Result<GameTree, Refusal> {
        let tree = Reader::new(self.pgn.as_bytes()).next().transpose()?;
        check_size(tree.unwrap_or_default())
    }

    fn nodes(&self, tree: &GameTree) -> Result<Vec<NodeId>, Refusal> {
        let mut node = NodeId::ROOT;
        let nodes = self.path.iter().map(|&child| {
            node = *tree[node].children().get(child)?;
            Some(node)
        });
        nodes.collect::<Option<_>>().ok_or_else(|| Refusal::bad_input("the game has no such move"))
    }

    /// The position, with the history that counts for repetition. A null move cuts that off.
    pub fn game(&self) -> Result<Game, Refusal> {
        let tree = self.tree()?;
        let mut game = Game::new(*tree.start());
        for node in self.nodes(&tree)? {
            match tree[node].mv() {
                Some(mv) => game.play(mv)?,
                None => game = Game::new(*tree[node].position()),
            }
        }
        Ok(game)
    }
}

fn check_size(tree: GameTree) -> Result<GameTree, Refusal> {
    if tree.nodes().len() > MAX_MOVES + 1 {
        return Err(Refusal::bad_input(format!("the page takes games of up to {MAX_MOVES} plies")));
    }
    Ok(tree)
}

/// Reads a position, or a game of that number from 1, out of a file's bytes.
pub async fn open(Path(number): Path<usize>, uri: Uri, file: Bytes) -> Answer {
    let label =
        uri.query().and_then(|query| query.split('&').find_map(|it| it.strip_prefix("encoding=")));
    let (file, doubt) = text_of(&file, label.map(str::parse).transpose()?)?;
    let kind = Kind::of(&String::from_utf8_lossy(&file));
    let index = number.checked_sub(1).ok_or_else(|| Refusal::bad_input("games count from 1"))?;
    let (found, count) = if kind == Some(Kind::Positions) {
        let mut records = epd::records(&file[..], None).collect::<Result<Vec<_>, _>>()?;
        records.retain(|record| !matches!(record.epd, Err(epd::EpdError::Title(_))));
        let count = records.len();
        let epd = records.into_iter().nth(index).map(|record| record.epd).transpose()?;
        (epd.map(|epd| (GameTree::new(epd.position), epd.warnings)), count)
    } else {
        let (mut reader, mut counter) = (Reader::new(&file[..]), Reader::new(&file[..]));
        let tree = reader.nth(index).transpose()?;
        let count = std::iter::from_fn(|| counter.next_main_line().map(drop)).count();
        (tree.map(|tree| (tree, reader.warnings().to_vec())), count)
    };
    let (tree, repairs) = found.ok_or_else(|| match count {
        0 => Refusal::bad_input("there is no FEN or PGN here"),
        _ => Refusal::bad_input(format!("there is no game {number}: the last is {count}")),
    })?;
    let mut view = view::tree(&check_size(tree)?);
    view["count"] = count.into();
    let doubt = doubt.map(|other| {
        format!("read the file as windows-1252: if letters are wrong, import it with the encoding {other}")
    });
    view["repairs"] = fen::Warning::messages(&repairs).into_iter().chain(doubt).collect();
    Ok(Json(view))
}

/// The file, unpacked and in UTF-8, and any encoding that may suit it better.
fn text_of(
    file: &[u8],
    encoding: Option<Encoding>,
) -> Result<(Vec<u8>, Option<Encoding>), Refusal> {
    let (mut reader, mut text) = (Utf8Reader::with_encoding(file, encoding), Vec::new());
    reader.by_ref().take((MAX_TEXT_MIB << 20) as u64 + 1).read_to_end(&mut text)?;
    if text.len() > MAX_TEXT_MIB << 20 {
        let cause =
            format!("the limit is {MAX_TEXT_MIB} MB once unpacked: import a file with fewer games");
        return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause));
    }
    Ok((text, reader.take_doubt()))
}

/// Plays a move from a place. If it is new it becomes a variation, or extends the line.
pub async fn explore(Json(Exploration { mut place, text }): Json<Exploration>) -> Answer {
    let mut tree = place.tree()?;
    let mut node = place.nodes(&tree)?.pop().unwrap_or(NodeId::ROOT);
    if let Some(text) = text {
        let mv = read_move(tree[node].position(), &text)?;
        // A finished game's main line stays as it was played: its last move starts a variation.
        let is_past_the_end = node == tree.end() && tree.tags.result_text() != "*";
        if is_past_the_end && let Some((parent, last)) = tree[node].parent().zip(tree[node].mv()) {
            let child = find_or_add(&mut tree, parent, last, 1)?;
            place.path.pop();
            place.path.push(child);
            node = tree[parent].children()[child];
        }
        place.path.push(find_or_add(&mut tree, node, mv, 0)?);
    }
    let mut view = view::tree(&check_size(tree)?);
    view["path"] = place.path.into();
    Ok(Json(view))
}

/// The index, from `first` on, of the child of `parent` that plays `mv`.
fn find_or_add(
    tree: &mut GameTree,
    parent: NodeId,
    mv: Move,
    first: usize,
) -> Result<usize, Refusal> {
    let children = tree[parent].children();
    let count = children.len();
    match (first..count).find(|&index| tree[children[index]].mv() == Some(mv)) {
        Some(index) => Ok(index),
        None => Ok(tree.add_move(parent, mv).map(|_| count)?),
    }
}
