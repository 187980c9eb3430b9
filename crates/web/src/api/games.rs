//! Lists of games: the record, the saved analyses and an imported file.

use std::num::NonZeroUsize;

use axum::Json;
use axum::extract::State;
use halfmove_play::{Entry, Listed, Query, Review};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, App, import, off_thread, study};
use crate::refusal::Refusal;
use crate::view;

const PAGE_ROWS: usize = 50;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Source {
    Mine,
    Analyses,
    File(u32),
}

#[derive(Deserialize)]
pub struct Search {
    source: Source,
    #[serde(default)]
    query: String,
    /// How many of the matching rows to pass over.
    #[serde(default)]
    offset: usize,
}

#[derive(Deserialize)]
pub struct Choice {
    source: Source,
    /// As its row gives it.
    key: String,
}

/// A page of the rows that match, and how many do.
pub async fn list(State(app): State<App>, Json(search): Json<Search>) -> Answer {
    off_thread(move || match search.source {
        Source::Mine => Ok(mine(&app, &search)),
        Source::Analyses => analyses(&app, &search),
        Source::File(id) => {
            let file = app.file.get(id)?;
            Ok(search.page(file.games.rows(), |index| json!({ "key": (index + 1).to_string() })))
        }
    })
    .await
    .map(Json)
}

/// What the page calls a game of the record: its file's name.
pub fn key(entry: &Entry) -> String {
    let file = entry.slot.path().and_then(|path| path.file_name());
    file.unwrap_or_default().to_string_lossy().into_owned()
}

fn mine(app: &App, search: &Search) -> Value {
    let mut history = app.record.history();
    history.entries.reverse();
    let mut page = search.page(&app.record.list(&history, &app.openings), |index| {
        let entry = &history.entries[index];
        json!({
            "key": key(entry),
            "unfinished": entry.game.ending().is_none(),
            "unrated": entry.game.challenge().is_some() && !entry.game.is_rated(),
        })
    });
    page["faults"] = history.faults.iter().map(ToString::to_string).collect();
    page
}

fn analyses(app: &App, search: &Search) -> Result<Value, Refusal> {
    let (names, rows): (Vec<_>, Vec<_>) = (app.record.analyses().games()?)
        .map(|saved| {
            let fault = saved.tree.as_ref().err().map(ToString::to_string);
            let row =
                saved.tree.as_ref().map(|tree| Listed::of(tree, &app.openings)).unwrap_or_default();
            (saved.name, Listed { date: saved.changed, fault, ..row })
        })
        .unzip();
    Ok(search.page(&rows, |index| json!({ "key": names[index] })))
}

impl Search {
    /// `more` gives what only the source knows of the row at an index.
    fn page(&self, rows: &[Listed], more: impl Fn(usize) -> Value) -> Value {
        let query = Query::new(&self.query);
        let found: Vec<_> = (0..rows.len()).filter(|&at| rows[at].matches(&query)).collect();
        let shown = found.iter().skip(self.offset).take(PAGE_ROWS);
        let shown: Vec<_> = shown.map(|&at| view::row(&rows[at], more(at))).collect();
        json!({ "rows": shown, "found": found.len(), "count": rows.len() })
    }
}

/// The game of a row. `name` is the analysis that its changes go to, and `saved` whether there is
/// one yet.
pub async fn open(State(app): State<App>, Json(Choice { source, key }): Json<Choice>) -> Answer {
    off_thread(move || {
        let shelf = app.record.analyses();
        let (name, tree) = match source {
            Source::File(id) => {
                let index = key.parse::<NonZeroUsize>()?.get() - 1;
                return import::game(&app.file.get(id)?.games, index, &app.openings);
            }
            Source::Analyses => (key, None),
            Source::Mine => {
                let entry = app.record.open_named(&key)?;
                if entry.game.ending().is_none() {
                    return Err(Refusal::bad_input("that game is unfinished: resume it"));
                }
                let name = format!("game-{}", entry.name());
                let tree = (!shelf.has(&name)).then(|| app.record.tree_of(&entry));
                (name, tree)
            }
        };
        let is_saved = tree.is_none();
        let mut view = study::present(&tree.map_or_else(|| shelf.open(&name), Ok)?, &app.openings)?;
        (view["name"], view["saved"]) = (name.into(), is_saved.into());
        Ok(view)
    })
    .await
    .map(Json)
}

/// The finished games that have moves and no review, the latest first.
pub async fn unreviewed(State(app): State<App>) -> Answer {
    off_thread(move || {
        let mut entries = app.record.history().entries;
        entries.retain(Entry::is_reviewable);
        entries.retain(|it| Review::read(&app.record.tree_of(it)).is_none());
        Ok(Json(entries.iter().rev().map(key).collect()))
    })
    .await
}

pub async fn ratings(State(app): State<App>) -> Answer {
    off_thread(move || {
        let points = app.record.history().ratings().into_iter().map(|(date, rating)| {
            let mut point = view::rating(rating);
            point["date"] = date.into();
            point
        });
        Ok(Json(points.collect()))
    })
    .await
}
