//! Reading a user's file, or pasted text.

use std::sync::{Arc, Mutex};

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::{StatusCode, Uri};
use halfmove_chess::fen;
use halfmove_play::{Collection, CollectionError, Openings};
use serde_json::{Value, json};

use super::{Answer, App, off_thread, study};
use crate::refusal::Refusal;
use crate::shared_game::lock;

/// The last file of several games that was imported. There is one, since it may be large.
#[derive(Clone, Default)]
pub struct OpenFile(Arc<Mutex<Option<Arc<Imported>>>>);

pub struct Imported {
    /// Tells it from a file that another tab imports later.
    id: u32,
    pub games: Collection,
}

impl OpenFile {
    pub fn get(&self, id: u32) -> Result<Arc<Imported>, Refusal> {
        let closed = || Refusal::bad_input("that file is no longer open: import it again");
        lock(&self.0).clone().filter(|file| file.id == id).ok_or_else(closed)
    }
}

/// Reads a position, or a game of that number from 1, out of a file's bytes. With `list` in the
/// query, a file of several is kept to be listed, and the answer names it instead.
pub async fn open(
    State(app): State<App>,
    Path(number): Path<usize>,
    uri: Uri,
    file: Bytes,
) -> Answer {
    let options = || uri.query().unwrap_or_default().split('&');
    let encoding = options().find_map(|it| it.strip_prefix("encoding="));
    let encoding = encoding.map(str::parse).transpose()?;
    let wants_list = options().any(|it| it == "list");
    let index = number.checked_sub(1).ok_or_else(|| Refusal::bad_input("games count from 1"))?;
    off_thread(move || {
        let games =
            Collection::read(&file[..], encoding, &app.openings).map_err(|error| match error {
                CollectionError::TooLarge => Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, error),
                _ => error.into(),
            })?;
        let count = games.rows().len();
        if !wants_list || count == 1 {
            return game(&games, index, &app.openings);
        }
        let (id, repairs) = (fastrand::u32(..), Vec::from_iter(doubt(&games)));
        *lock(&app.file.0) = Some(Arc::new(Imported { id, games }));
        Ok(json!({ "file": id, "count": count, "repairs": repairs }))
    })
    .await
    .map(Json)
}

pub fn game(games: &Collection, index: usize, openings: &Openings) -> Result<Value, Refusal> {
    let (tree, repairs) = games.game(index)?;
    let mut view = study::present(&tree, openings)?;
    view["count"] = games.rows().len().into();
    view["repairs"] = fen::Warning::messages(&repairs).into_iter().chain(doubt(games)).collect();
    Ok(view)
}

fn doubt(games: &Collection) -> Option<String> {
    games.doubt().map(|other| {
        format!("read the file as windows-1252: if letters are wrong, import it with the encoding {other}")
    })
}
