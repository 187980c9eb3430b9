//! Learning from mistakes. The page keeps the place, and names a lesson by its game and ply.

use axum::Json;
use axum::extract::State;
use halfmove_chess::pgn::GameTree;
use halfmove_chess::{Color, Move};
use halfmove_engine::{Control, Engine, Limits, Options};
use halfmove_play::{Lesson, Review, ReviewedMove, read_move};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, App, games, off_thread, study};
use crate::refusal::Refusal;
use crate::view;

/// The latest mistakes, which are more than one sitting takes.
const MAX_LESSONS: usize = 500;

#[derive(Deserialize)]
pub struct Course {
    /// None for all of one's own games.
    pgn: Option<String>,
    /// Whose mistakes in `pgn`.
    #[serde(default)]
    white: bool,
}

#[derive(Deserialize)]
pub struct Request {
    /// A game of the record, or else `pgn`.
    key: Option<String>,
    #[serde(default)]
    pgn: String,
    ply: usize,
    /// A move to try.
    #[serde(rename = "move")]
    text: Option<String>,
    /// Asks for the best line.
    #[serde(default)]
    solve: bool,
}

pub async fn list(State(app): State<App>, Json(course): Json<Course>) -> Answer {
    let places = |tree: &GameTree, side, key: Option<String>| {
        let review = Review::read(tree);
        let plies = review.iter().flat_map(|it| it.lessons(side)).map(|it| it.game().moves().len());
        plies.take(MAX_LESSONS).map(|ply| json!({ "key": key, "ply": ply })).collect::<Vec<_>>()
    };
    off_thread(move || {
        if let Some(pgn) = course.pgn {
            let side = if course.white { Color::White } else { Color::Black };
            return Ok(Json(places(&study::read(&pgn)?, Some(side), None).into()));
        }
        let entries = app.record.history().entries;
        let finished = entries.iter().rev().filter(|entry| entry.game.ending().is_some());
        let all = finished.flat_map(|entry| {
            let side = entry.game.challenge().map(|(side, _)| side);
            places(&app.record.tree_of(entry), side, Some(games::key(entry)))
        });
        Ok(Json(all.take(MAX_LESSONS).collect()))
    })
    .await
}

/// The game up to the mistake, and after it any try with its refutation, or the solution.
pub async fn show(State(app): State<App>, Json(request): Json<Request>) -> Answer {
    let source = match &request.key {
        Some(key) => app.record.tree_of(&app.record.open_named(key)?),
        None => study::read(&request.pgn)?,
    };
    let lesson = Review::read(&source).and_then(|review| review.lesson(request.ply));
    let lesson = lesson.ok_or_else(|| Refusal::bad_input("that move is no longer a mistake"))?;
    let (mut tree, fault) = (GameTree::from(lesson.game()), lesson.fault().clone());
    tree.set_castling_mode(source.castling_mode());
    tree.tags = source.tags;
    let tried = request.text.map(|text| read_move(&fault.position, &text)).transpose()?;
    let (mut line, mut attempt) = (Vec::new(), Value::Null);
    if tried.is_some() || request.solve {
        let job = app.jobs.start(move |control, send| send(search(&lesson, tried, control)));
        let (moves, judged) = job.await?.result().await??;
        line = moves;
        if let Some(judged) = judged {
            attempt = judged_move(&judged, &tree);
            if judged.misses_a_gain() {
                attempt["explanation"] = "there is more to be won".into();
            }
        }
    }
    tree.add_line(tree.end(), &line)?;
    let (fault, tree) = (judged_move(&fault, &tree), view::tree(&tree, &app.openings));
    Ok(Json(json!({ "tree": tree, "fault": fault, "attempt": attempt })))
}

/// A try with its refutation and what the engine thinks of it, or with no try the best line.
fn search(
    lesson: &Lesson,
    tried: Option<Move>,
    control: &Control,
) -> Result<(Vec<Move>, Option<ReviewedMove>), Refusal> {
    let mut engine = Engine::new(Options::default())?;
    let limits = Limits::nodes(Review::DEFAULT_NODES);
    let found = match tried {
        Some(mv) => (lesson.attempt(mv, &mut engine, &limits, control)?)
            .map(|judged| ([&[mv], &judged.refutation[..]].concat(), Some(judged))),
        None => lesson.solution(&mut engine, &limits, control)?.map(|line| (line, None)),
    };
    found.ok_or_else(Refusal::cut_short)
}

fn judged_move(judged: &ReviewedMove, tree: &GameTree) -> Value {
    json!({
        "number": view::move_number(&judged.position),
        "san": judged.position.san(judged.played).to_string(),
        "uci": judged.played.to_uci(tree.castling_mode()).to_string(),
        "judgement": judged.judgement.map(|judgement| judgement.to_string()),
        "explanation": judged.explanation(),
    })
}
