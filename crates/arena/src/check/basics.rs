//! The greeting, a plain search, and the end.

use std::time::Instant;

use halfmove_uci::Reply;

use super::session::{BRIEF, Session, Step, Stop, breach, game};

/// Every check begins with the greeting, so there is nothing more to do.
pub fn handshake(_: &mut Session) -> Step {
    Ok(())
}

pub fn search(engine: &mut Session) -> Step {
    for moves in ["", "e2e4 e7e5", "d2d4"] {
        engine.load(None, moves)?;
        engine.search(BRIEF)?;
    }
    engine.synchronise()
}

pub fn identity(engine: &mut Session) -> Step {
    let replies: Vec<Reply> = engine.greeting.iter().filter_map(|line| line.parse().ok()).collect();
    let missing = if !replies.iter().any(|it| matches!(it, Reply::Name(name) if !name.is_empty())) {
        "id name"
    } else if !replies.iter().any(|it| matches!(it, Reply::Author(_))) {
        "id author"
    } else {
        return Ok(());
    };
    let lines = engine.greeting.clone().into_iter().filter(|line| !line.starts_with("option"));
    lines.take(8).chain(["uciok".to_owned()]).for_each(|line| engine.transcript.quote(&line));
    breach(format!("The engine said uciok without \"{missing}\"."))
}

pub fn no_new_game(engine: &mut Session) -> Step {
    engine.set(game(None, "c2c4"))?;
    engine.search(BRIEF).map(drop)
}

pub fn second_go(engine: &mut Session) -> Step {
    engine.load(None, "g1f3")?;
    engine.search(BRIEF)?;
    engine.search(BRIEF).map(drop)
}

pub fn unknown_input(engine: &mut Session) -> Step {
    for line in ["", "nonsense", "debug on", "setoption name NoSuchOption value 1"] {
        engine.send(line)?;
        engine.synchronise()?;
    }
    engine.load(None, "e2e4")?;
    engine.search(BRIEF).map(drop)
}

pub fn quit(engine: &mut Session) -> Step {
    engine.send("quit")?;
    if has_ended(engine)? { Ok(()) } else { engine.silence("sign of exiting") }
}

pub fn end_of_input(engine: &mut Session) -> Step {
    engine.synchronise()?;
    engine.process.close_input();
    if has_ended(engine)? {
        return Ok(());
    }
    let seconds = engine.patience.as_secs_f64();
    Err(Stop::Late(format!("The engine was still running {seconds} s after its input had ended.")))
}

/// How it ends does not matter.
fn has_ended(engine: &mut Session) -> Step<bool> {
    let deadline = Instant::now() + engine.patience;
    loop {
        match engine.hear(deadline) {
            Ok(Some(_)) => {}
            Ok(None) => return Ok(false),
            Err(Stop::Breach(_)) => return Ok(true),
            Err(other) => return Err(other),
        }
    }
}
