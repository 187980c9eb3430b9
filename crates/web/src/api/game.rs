//! Playing the game.

use std::time::Instant;

use axum::Json;
use axum::extract::State;
use halfmove_chess::{CastlingMode, Color, Game, Position, fen};
use halfmove_engine::{Control, Strength};
use halfmove_play::{Computer, LiveGame, PlayError, Settings};
use serde::Deserialize;
use serde_json::Value;

use super::{Answer, App};
use crate::refusal::Refusal;
use crate::shared_game::{Revision, persons_claim};

#[derive(Deserialize)]
pub struct NewGame {
    /// None for two people.
    level: Option<u8>,
    /// The person's side; none to draw lots.
    white: Option<bool>,
    clock: Option<String>,
    fen: Option<String>,
    #[serde(default)]
    chess960: bool,
    /// Resigns the game on the board first, which is at this revision.
    resign: Option<Revision>,
}

#[derive(Deserialize)]
pub struct Resumption {
    /// The game's file in the record.
    key: String,
}

#[derive(Deserialize)]
pub struct Request {
    revision: Revision,
    action: Action,
    /// The move, for [`Action::Move`].
    #[serde(default)]
    text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Action {
    /// Answers when the game has changed.
    Wait,
    Move,
    Undo,
    Resign,
    /// Claims a draw if one can be claimed, and otherwise offers one.
    Draw,
    Hint,
    /// Notes that the player has opened the analysis of a game in progress.
    Consult,
}

pub async fn show(State(app): State<App>) -> Json<Value> {
    Json(app.game.view())
}

pub async fn start(State(app): State<App>, Json(new): Json<NewGame>) -> Answer {
    let mut settings = match new.level {
        Some(level) => {
            let strength =
                Strength::from_level(level).ok_or_else(|| Refusal::bad_input("no such level"))?;
            let is_white = new.white.unwrap_or_else(fastrand::bool);
            Settings::against(strength, if is_white { Color::White } else { Color::Black })
        }
        None => Settings::default(),
    };
    settings.time_control = new.clock.map(|text| text.parse()).transpose()?;
    let mode = new.chess960.then_some(CastlingMode::Chess960);
    let mut repairs = Vec::new();
    if let Some(text) = new.fen {
        let reading = fen::read(&text, mode)?;
        (settings.opening, settings.mode) = (Game::new(reading.position), reading.mode);
        repairs = reading.warnings;
    } else if let Some(mode) = mode {
        let start = Position::chess960(fastrand::u32(..960)).expect("there are 960");
        (settings.opening, settings.mode) = (Game::new(start), mode);
    }
    if let Some(seen) = new.resign {
        app.game.change(seen, resign)?;
    }
    app.game.start(settings);
    let mut view = app.game.view();
    view["repairs"] = fen::Warning::messages(&repairs).into();
    Ok(Json(view))
}

pub async fn resume(State(app): State<App>, Json(game): Json<Resumption>) -> Answer {
    app.game.resume(&game.key)?;
    Ok(Json(app.game.view()))
}

pub async fn act(State(app): State<App>, Json(request): Json<Request>) -> Answer {
    let (game, seen) = (&app.game, request.revision);
    let mut hint = None;
    match request.action {
        Action::Wait => game.wait(seen).await,
        Action::Move => {
            ensure_persons_turn(&game.snapshot(seen)?)?;
            game.change(seen, |live, now| live.play_text(&request.text, now).map(drop))?;
        }
        Action::Undo => game.change(seen, |live, now| live.undo(now).map(drop))?,
        Action::Resign => game.change(seen, resign)?,
        Action::Draw => draw(&app, seen).await?,
        Action::Hint => {
            let live = game.snapshot(seen)?;
            ensure_persons_turn(&live)?;
            let (position, mode) = (*live.position(), live.mode());
            let found =
                consult(&app, move |computer, control| computer.hint(&live, control)).await?;
            hint =
                found.map(|it| [it.mv.to_uci(mode).to_string(), position.san(it.mv).to_string()]);
            game.change(seen, count_hint)?;
        }
        Action::Consult => game.change(seen, count_hint)?,
    }
    let mut view = game.view();
    view["hint"] = hint.map(Vec::from).into();
    Ok(Json(view))
}

fn resign(live: &mut LiveGame, now: Instant) -> Result<(), PlayError> {
    let side = live.challenge().map_or(live.position().turn(), |(person, _)| person);
    live.resign(side, now).map(drop)
}

fn count_hint(live: &mut LiveGame, _: Instant) -> Result<(), PlayError> {
    if live.ending().is_none() {
        live.count_hint();
    }
    Ok(())
}

fn ensure_persons_turn(live: &LiveGame) -> Result<(), Refusal> {
    if live.awaits_computer() { Err(Refusal::bad_input("it is halfmove's turn")) } else { Ok(()) }
}

async fn draw(app: &App, seen: Revision) -> Result<(), Refusal> {
    let live = app.game.snapshot(seen)?;
    if persons_claim(&live).is_some() {
        return app.game.change(seen, |live, now| live.claim_draw(now).map(drop));
    }
    let needs_consent = live.challenge().is_some() && live.ending().is_none();
    if needs_consent
        && !consult(app, move |computer, stop| computer.accepts_draw(&live, stop)).await?
    {
        return Err(Refusal::bad_input("halfmove declines the draw"));
    }
    app.game.change(seen, |live, now| live.agree_draw(now).map(drop))
}

async fn consult<T: Send + 'static>(
    app: &App,
    ask: impl FnOnce(&mut Computer, &Control) -> T + Send + 'static,
) -> Result<T, Refusal> {
    let job = app.jobs.start(|control, send| {
        send(Computer::new(0).map(|mut computer| ask(&mut computer, control)));
    });
    Ok(job.await?.result().await??)
}
