//! The game being played, which every tab shares.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, UNIX_EPOCH};

use axum::http::StatusCode;
use halfmove_chess::pgn::GameTree;
use halfmove_chess::{Color, Outcome};
use halfmove_engine::{Control, EngineError, Strength};
use halfmove_play::{Computer, LiveGame, Openings, PlayError, Record, Settings, Slot, Standing};
use serde_json::{Value, json};
use tokio::sync::watch;

use crate::jobs::spawn_search;
use crate::refusal::Refusal;
use crate::view;

/// An instant reply is easy to miss, so the engine takes this long unless its clock is low.
const LEAST_THOUGHT: Duration = Duration::from_millis(400);
const LOW_CLOCK: Duration = Duration::from_secs(20);
const LONGEST_WAIT: Duration = Duration::from_secs(25);

/// Counts the game's changes, so that nothing is done to a position that has since moved on.
pub type Revision = u64;

#[derive(Debug)]
pub struct SharedGame {
    pub record: Record,
    pub openings: Arc<Openings>,
    state: Mutex<State>,
    revision: watch::Sender<Revision>,
    computer: Mutex<Computer>,
}

#[derive(Debug)]
struct State {
    live: LiveGame,
    slot: Slot,
    standing: Standing,
    /// Stops the search for the engine's move, while there is one.
    thinking: Option<Control>,
    /// What is wrong with the record or the engine.
    warning: Option<String>,
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The draw that a person may claim. On the engine's turn it cannot rest on a move to come.
pub fn persons_claim(live: &LiveGame) -> Option<Outcome> {
    if live.awaits_computer() { live.game().claimable_draw() } else { live.claimable_draw() }
}

impl SharedGame {
    pub fn new(record: Record, openings: Arc<Openings>) -> Result<SharedGame, EngineError> {
        let history = record.history();
        let standing = history.standing();
        let warning = history.faults.first().map(ToString::to_string);
        let (live, slot) = match history.into_unfinished() {
            Some(entry) => (entry.game, entry.slot),
            None => (
                LiveGame::new(Settings::against(standing.suggestion, Color::White)),
                record.new_slot(),
            ),
        };
        // Starting from the time keeps revisions rising for a page that outlives a restart.
        let revision = UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as Revision;
        Ok(SharedGame {
            record,
            openings,
            state: Mutex::new(State { live, slot, standing, thinking: None, warning }),
            revision: watch::Sender::new(revision),
            computer: Mutex::new(Computer::new(fastrand::u64(..))?),
        })
    }

    /// The game as the page draws it.
    pub fn view(self: &Arc<SharedGame>) -> Value {
        let (mut state, now) = (lock(&self.state), Instant::now());
        if state.live.ending().is_none() && state.live.check_flag(now).is_some() {
            self.commit(&mut state, now);
        }
        self.prompt_computer(&mut state);
        state.view(*self.revision.borrow(), now, &self.openings)
    }

    /// Waits until the game has left `seen`, a flag is due to fall, or the wait has been long.
    pub async fn wait(&self, seen: Revision) {
        let flag = {
            let live = &lock(&self.state).live;
            live.remaining(live.position().turn(), Instant::now())
                .filter(|_| live.is_clock_running())
        };
        let patience = flag.unwrap_or(LONGEST_WAIT).min(LONGEST_WAIT);
        let mut revisions = self.revision.subscribe();
        let _ = tokio::time::timeout(patience, revisions.wait_for(|&now| now != seen)).await;
    }

    /// A copy of the game, if it is still at `seen`.
    pub fn snapshot(&self, seen: Revision) -> Result<LiveGame, Refusal> {
        Ok(self.state_at(seen)?.live.clone())
    }

    /// Changes the game, if it is still at `seen`, and saves it.
    pub fn change<T>(
        &self,
        seen: Revision,
        change: impl FnOnce(&mut LiveGame, Instant) -> Result<T, PlayError>,
    ) -> Result<T, Refusal> {
        let (mut state, now) = (self.state_at(seen)?, Instant::now());
        let result = change(&mut state.live, now);
        // A flag may have fallen just now.
        if matches!(result, Ok(_) | Err(PlayError::Over(_))) {
            self.commit(&mut state, now);
        }
        Ok(result?)
    }

    /// Starts a new game. An unfinished one stays in the record.
    pub fn start(&self, settings: Settings) {
        self.replace(&mut lock(&self.state), LiveGame::new(settings), self.record.new_slot());
    }

    /// Goes on with the record's game in that file.
    pub fn resume(&self, file: &str) -> Result<(), Refusal> {
        let mut state = lock(&self.state);
        let entry = self.record.open_named(file)?;
        // If it is on the board already, its clock runs on.
        let is_on_board = entry.slot.path() == state.slot.path()
            && entry.game.game().moves() == state.live.game().moves();
        if !is_on_board {
            self.replace(&mut state, entry.game, entry.slot);
        }
        Ok(())
    }

    /// The game that leaves is saved first: its flag may have fallen with no page open.
    fn replace(&self, state: &mut State, live: LiveGame, slot: Slot) {
        let now = Instant::now();
        if state.live.is_clock_running() {
            state.live.check_flag(now);
            self.commit(state, now);
        }
        (state.live, state.slot) = (live, slot);
        self.commit(state, now);
    }

    /// Stops the engine and saves the clocks.
    pub fn close(&self) {
        self.commit(&mut lock(&self.state), Instant::now());
    }

    fn state_at(&self, seen: Revision) -> Result<MutexGuard<'_, State>, Refusal> {
        let state = lock(&self.state);
        let stale = || Refusal::new(StatusCode::CONFLICT, "the game has moved on: try again");
        (*self.revision.borrow() == seen).then_some(state).ok_or_else(stale)
    }

    fn commit(&self, state: &mut State, now: Instant) {
        if let Some(control) = state.thinking.take() {
            control.stop();
        }
        state.warning = state.slot.save(&state.live, now).err().map(|error| error.to_string());
        if state.live.ending().is_some() {
            state.standing = self.record.history().standing();
        }
        self.revision.send_modify(|revision| *revision += 1);
    }

    /// The search belongs to the game, not to a request: the engine's clock runs on if the page
    /// is closed. Any change to the game stops it.
    fn prompt_computer(self: &Arc<SharedGame>, state: &mut State) {
        if !state.live.awaits_computer() || state.thinking.is_some() {
            return;
        }
        let (shared, live, seen) = (Arc::clone(self), state.live.clone(), *self.revision.borrow());
        let control = state.thinking.insert(Control::new()).clone();
        let spawned = spawn_search(move || {
            let asked = Instant::now();
            let Some(reply) = lock(&shared.computer).reply(&live, asked, &control) else { return };
            if live.remaining(live.position().turn(), asked).is_none_or(|left| left > LOW_CLOCK) {
                // In steps, so that a run of changes to the game leaves no crowd of sleepers.
                while asked.elapsed() < LEAST_THOUGHT && !control.is_stopped() {
                    std::thread::sleep(LEAST_THOUGHT / 40);
                }
            }
            // A refusal means that the game moved on or ended meanwhile.
            let _ = shared.change(seen, |live, now| live.play_reply(reply, now));
        });
        if let Err(error) = spawned {
            (state.thinking, state.warning) =
                (None, Some(format!("cannot start the engine: {error}")));
        }
    }
}

impl State {
    fn view(&self, revision: Revision, now: Instant, openings: &Openings) -> Value {
        let State { live, standing, .. } = self;
        let players = Color::ALL.map(|side| {
            let strength = live.player(side).strength();
            json!({
                "human": strength.is_none(),
                "strength": strength.map(|strength| strength.to_string()),
                "milliseconds": live.remaining(side, now).map(|left| left.as_millis() as u64),
            })
        });
        let levels = Strength::levels().map(|level| {
            let tally = standing.tallies.get(&level).copied().unwrap_or_default();
            json!({
                "elo": level.elo(),
                "suggested": level == standing.suggestion,
                "results": [tally.wins, tally.draws, tally.losses],
            })
        });
        json!({
            "revision": revision,
            "tree": main_line_view(live, now, openings),
            "players": players,
            "clockRuns": live.is_clock_running(),
            "ending": live.ending().map(|ending| ending.to_string()),
            "claim": persons_claim(live).map(|outcome| outcome.to_string()),
            "rated": live.is_rated() && !live.is_aborted(),
            "aborted": live.is_aborted(),
            "begun": live.has_human_move(),
            "canUndo": live.clone().undo(now).is_ok(),
            "file": self.slot.path().and_then(|path| path.file_name()).map(|it| it.to_string_lossy()),
            "levels": levels.collect::<Vec<_>>(),
            "rating": standing.rating.map(view::rating),
            "warning": self.warning,
        })
    }
}

/// The board shows only the moves that were played, lest a variation's end be taken for the
/// game's. The PGN has all the notes.
fn main_line_view(live: &LiveGame, now: Instant, openings: &Openings) -> Value {
    let (whole, mut played) = (live.to_pgn(now), GameTree::from(live.game()));
    played.set_castling_mode(live.mode());
    played.tags = whole.tags.clone();
    let mut view = view::tree(&played, openings);
    view["pgn"] = whole.to_string().into();
    view
}
