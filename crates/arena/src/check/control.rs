//! Commands that reach an engine while it searches.

use std::time::Duration;

use super::basics::quit;
use super::positions::{CHECKMATE, MATE_IN_ONE};
use super::session::{BRIEF, Session, Step, breach, skip};

/// Long enough for a search to be under way.
const MOMENT: Duration = Duration::from_millis(100);
/// Longer than the clock that a pondering engine is given.
const WHILE: Duration = Duration::from_millis(400);

/// Starts a search and sees it run. One that ends by itself is the matter of `go-infinite`.
fn think(engine: &mut Session) -> Step {
    engine.load(None, "")?;
    engine.send("go infinite")?;
    match engine.answer_within(MOMENT)? {
        Some(_) => skip("go infinite ended by itself"),
        None => Ok(()),
    }
}

pub fn stop(engine: &mut Session) -> Step {
    think(engine)?;
    engine.search("stop")?;
    engine.synchronise()
}

/// An engine that clears its flag as the search begins loses this `stop`.
pub fn stop_at_once(engine: &mut Session) -> Step {
    for _ in 0..5 {
        engine.load(None, "e2e4")?;
        engine.send("go infinite")?;
        engine.search("stop")?;
    }
    Ok(())
}

pub fn idle_stop(engine: &mut Session) -> Step {
    engine.load(None, "")?;
    engine.search(BRIEF)?;
    engine.send("stop")?;
    engine.synchronise()?;
    engine.set(engine.game.clone())?;
    engine.search(BRIEF).map(drop)
}

pub fn isready_in_search(engine: &mut Session) -> Step {
    think(engine)?;
    engine.synchronise()?;
    match engine.answer_within(MOMENT)? {
        Some(_) => breach("The engine ended an infinite search after isready."),
        None => Ok(()),
    }
}

pub fn go_infinite(engine: &mut Session) -> Step {
    for fen in [None, Some(MATE_IN_ONE)] {
        engine.load(fen, "")?;
        engine.send("go infinite")?;
        if engine.answer_within(WHILE)?.is_some() {
            return breach("The engine ended \"go infinite\" by itself; it must wait for stop.");
        }
        engine.send("stop")?;
        if engine.answer_within(engine.patience)?.is_none() {
            return skip("the engine does not stop");
        }
    }
    Ok(())
}

fn ponder_on(engine: &mut Session, fen: Option<&str>, moves: &str) -> Step {
    if !engine.set_if_declared("Ponder", true)? {
        return skip("the engine has no Ponder option");
    }
    engine.load(fen, moves)?;
    engine.send("go ponder wtime 300 btime 300")?;
    match engine.answer_within(WHILE)? {
        Some(_) => {
            breach("The engine moved while it pondered; it must wait for ponderhit or stop.")
        }
        None => Ok(()),
    }
}

pub fn ponder(engine: &mut Session) -> Step {
    for (fen, moves, end) in [
        (None, "c2c4 e7e5", "ponderhit"),
        (None, "d2d4 d7d5", "stop"),
        (Some(MATE_IN_ONE), "", "ponderhit"),
    ] {
        ponder_on(engine, fen, moves)?;
        engine.search(end)?;
    }
    engine.synchronise()
}

pub fn ponder_when_over(engine: &mut Session) -> Step {
    ponder_on(engine, Some(CHECKMATE), "")?;
    engine.send("stop")?;
    engine.answer_within(engine.patience)?.map_or_else(|| engine.silence("bestmove"), |_| Ok(()))
}

pub fn new_game_in_search(engine: &mut Session) -> Step {
    think(engine)?;
    engine.send("ucinewgame")?;
    engine.search("stop").map(drop)
}

pub fn quit_in_search(engine: &mut Session) -> Step {
    think(engine)?;
    quit(engine)
}
