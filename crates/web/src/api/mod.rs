//! The requests that the page makes. They are private to it, and change with it.

mod game;
mod games;
mod import;
mod lessons;
mod search;
mod study;

use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Json, Router};
use halfmove_play::{Openings, Record};
use serde_json::Value;

use crate::jobs::Jobs;
use crate::refusal::Refusal;
use crate::shared_game::SharedGame;
use import::OpenFile;

/// The requests whose body is a whole file.
pub const IMPORT_PATH: &str = "/api/open/";

type Answer = Result<Json<Value>, Refusal>;

#[derive(Clone)]
struct App {
    game: Arc<SharedGame>,
    record: Record,
    openings: Arc<Openings>,
    jobs: Jobs,
    file: OpenFile,
}

pub fn routes(game: Arc<SharedGame>) -> Router {
    let (record, openings) = (game.record.clone(), Arc::clone(&game.openings));
    Router::new()
        .route("/api/game", get(game::show))
        .route("/api/game/new", post(game::start))
        .route("/api/game/act", post(game::act))
        .route("/api/game/resume", post(game::resume))
        .route("/api/games/list", post(games::list))
        .route("/api/games/open", post(games::open))
        .route("/api/games/unreviewed", get(games::unreviewed))
        .route("/api/games/ratings", get(games::ratings))
        .route(&format!("{IMPORT_PATH}{{number}}"), post(import::open))
        .route("/api/explore", post(study::explore))
        .route("/api/analyses/save", post(study::save))
        .route("/api/analyses/delete", post(study::delete))
        .route("/api/lessons", post(lessons::list))
        .route("/api/lesson", post(lessons::show))
        .route("/api/analyse", post(search::analyse))
        .route("/api/review", post(search::review))
        // The guard has limited every body already.
        .layer(DefaultBodyLimit::disable())
        .with_state(App { game, record, openings, jobs: Jobs::new(), file: OpenFile::default() })
}

/// Reads many games without holding up the clocks and the other requests.
async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await?
}
