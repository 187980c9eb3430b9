//! Analysis and review, which report as they go.

use std::time::Duration;

use axum::Json;
use axum::extract::State;
use halfmove_chess::{CastlingMode, Position};
use halfmove_engine::{Control, Engine, Limits, Line, Options, Report};
use halfmove_play::{Review, conventional};
use serde::Deserialize;
use serde_json::{Value, json};

use super::App;
use super::study::{self, Place};
use crate::jobs::{Job, Jobs};
use crate::refusal::Refusal;
use crate::view;

const ANALYSIS_TIME: Duration = Duration::from_secs(30);
const ANALYSIS_LINES: usize = 3;
const LINE_PLIES: usize = 12;

pub async fn analyse(
    State(app): State<App>,
    Json(place): Json<Place>,
) -> Result<Job<Value>, Refusal> {
    let game = place.game()?;
    let mut limits = Limits::movetime(ANALYSIS_TIME);
    limits.multipv = ANALYSIS_LINES;
    with_engine(&app.jobs, move |engine, control, send| {
        let show = |report: &Report| {
            let lines = report.lines.iter().map(|it| line(game.position(), it));
            send(json!({ "depth": report.best().depth, "lines": lines.collect::<Vec<_>>() }));
        };
        show(&engine.search_with(&game, &limits, control, show));
    })
    .await
}

fn line(start: &Position, line: &Line) -> Value {
    let mut position = *start;
    let moves = line.moves.iter().take(LINE_PLIES).map(|&mv| {
        let (number, san) = (view::move_number(&position), position.san(mv).to_string());
        position = position.play(mv);
        json!({ "number": number, "san": san, "uci": mv.to_uci(CastlingMode::Standard).to_string() })
    });
    let score = view::score(view::for_white(conventional(line.score), start.turn()));
    json!({ "score": score, "moves": moves.collect::<Vec<_>>() })
}

/// A game of the record, or else PGN.
#[derive(Deserialize)]
pub struct Subject {
    key: Option<String>,
    #[serde(default)]
    pgn: String,
}

/// The last message has the annotated game, and says whether the record has `kept` it as the
/// review of a game of its own.
pub async fn review(
    State(app): State<App>,
    Json(subject): Json<Subject>,
) -> Result<Job<Value>, Refusal> {
    let mut tree = match subject.key {
        Some(key) => app.record.tree_of(&app.record.open_named(&key)?),
        None => study::read(&subject.pgn)?,
    };
    let App { record, openings, jobs, .. } = app;
    let game = tree.to_game()?;
    let total = game.moves().len();
    if total == 0 {
        return Err(Refusal::bad_input("there are no moves to review"));
    }
    with_engine(&jobs, move |engine, control, send| {
        let limits = Limits::nodes(Review::DEFAULT_NODES);
        let progress = |done| send(json!({ "done": done, "total": total }));
        let Some(review) = Review::run(&game, engine, &limits, control, progress) else { return };
        review.annotate(&mut tree);
        let kept = record.keep_review(&tree);
        send(match study::present(&tree, &openings) {
            Ok(tree) => json!({
                "summary": tree["summary"],
                "tree": tree,
                "kept": matches!(kept, Ok(true)),
                "warning": kept.err().map(|error| error.to_string()),
            }),
            Err(refusal) => json!({ "error": refusal.cause() }),
        });
    })
    .await
}

async fn with_engine(
    jobs: &Jobs,
    work: impl FnOnce(&mut Engine, &Control, &dyn Fn(Value)) + Send + 'static,
) -> Result<Job<Value>, Refusal> {
    jobs.start(|control, send| match Engine::new(Options::default()) {
        Ok(mut engine) => work(&mut engine, control, send),
        Err(error) => send(json!({ "error": error.to_string() })),
    })
    .await
}
