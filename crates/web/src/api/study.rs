//! The game on the analysis board: changing it, and saving it.

use axum::Json;
use axum::extract::State;
use halfmove_chess::Game;
use halfmove_chess::pgn::{GameTree, NodeId, Reader};
use halfmove_play::Openings;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, App};
use crate::edit::{self, Edit};
use crate::refusal::Refusal;
use crate::view;

/// The most moves, with variations, that the page is given to draw.
const MAX_MOVES: usize = 3000;
/// A request to save holds a game twice, and must fit in a body.
const MAX_PGN_MIB: usize = 1;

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
    edit: Option<Edit>,
}

#[derive(Deserialize)]
pub struct Saving {
    /// None for a new file.
    name: Option<String>,
    /// What the page last read from that file or saved in it.
    before: String,
    pgn: String,
}

#[derive(Deserialize)]
pub struct Named {
    name: String,
}

impl Place {
    fn tree(&self) -> Result<GameTree, Refusal> {
        read(&self.pgn)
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

pub fn read(pgn: &str) -> Result<GameTree, Refusal> {
    let tree = Reader::new(pgn.as_bytes()).next().transpose()?.unwrap_or_default();
    check_length(&tree).map(|()| tree)
}

fn check_length(tree: &GameTree) -> Result<(), Refusal> {
    if tree.nodes().len() > MAX_MOVES + 1 {
        return Err(Refusal::bad_input(format!("the page takes games of up to {MAX_MOVES} plies")));
    }
    Ok(())
}

/// The game for the page, as it reads once it is written: what is shown is what is saved.
pub fn present(tree: &GameTree, openings: &Openings) -> Result<Value, Refusal> {
    check_length(tree)?;
    let pgn = tree.to_string();
    if pgn.len() > MAX_PGN_MIB << 20 {
        return Err(Refusal::bad_input(format!("the page takes games of up to {MAX_PGN_MIB} MB")));
    }
    let mut view = view::tree(&read(&pgn)?, openings);
    view["tags"] = json!(tree.tags.iter().collect::<Vec<_>>());
    Ok(view)
}

/// The game after a move or an edit at a place, and the place to show then.
pub async fn explore(
    State(app): State<App>,
    Json(Exploration { place, text, edit }): Json<Exploration>,
) -> Answer {
    let mut tree = place.tree()?;
    let mut node = place.nodes(&tree)?.pop().unwrap_or(NodeId::ROOT);
    if let Some(text) = text {
        node = edit::play(&mut tree, node, &text)?;
    }
    if let Some(edit) = edit {
        node = edit.apply(&mut tree, node)?;
    }
    let mut view = present(&tree, &app.openings)?;
    view["path"] = edit::path_to(&tree, node).into();
    Ok(Json(view))
}

/// It never yields, so two tabs cannot both find the file unchanged.
pub async fn save(State(app): State<App>, Json(saving): Json<Saving>) -> Answer {
    let (before, tree) = (read(&saving.before)?, read(&saving.pgn)?);
    let name = app.record.analyses().save(saving.name.as_deref(), &before, &tree)?;
    Ok(Json(json!({ "name": name })))
}

pub async fn delete(State(app): State<App>, Json(Named { name }): Json<Named>) -> Answer {
    app.record.analyses().delete(&name)?;
    Ok(Json(json!({})))
}
