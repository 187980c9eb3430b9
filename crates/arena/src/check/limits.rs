//! Clocks and the other limits of a search.

use std::time::{Duration, Instant};

use halfmove_uci::Info;

use super::session::{Session, Step, Stop, advice, breach, skip};

/// The share of the patience by which a time limit may be passed.
const SLACK: u32 = 20;

/// The engine must move within `millis`.
fn timed(engine: &mut Session, moves: &str, go: &str, millis: u64) -> Step {
    let limit = Duration::from_millis(millis);
    engine.load(None, moves)?;
    engine.send(go)?;
    let Some(answer) = engine.answer_within(limit + engine.patience)? else {
        return engine.silence("bestmove");
    };
    let delay = engine.legal(answer)?.delay;
    let allowed = limit + engine.patience / SLACK;
    let text =
        format!("The engine took {} ms over \"{go}\", and had {millis} ms.", delay.as_millis());
    if delay <= allowed {
        Ok(())
    } else if delay.mul_f64(share_of_a_core()) <= allowed {
        // Engines look at the clock only every so many nodes.
        skip(format!("the machine is too busy to judge this: {text}"))
    } else {
        Err(Stop::Late(text))
    }
}

/// How much of the time a busy thread is left to run.
fn share_of_a_core() -> f64 {
    const SAMPLE: Duration = Duration::from_millis(200);
    const PAUSE: Duration = Duration::from_micros(200);
    let (start, mut run) = (Instant::now(), Duration::ZERO);
    let mut last = start;
    while last - start < SAMPLE {
        let before = std::mem::replace(&mut last, Instant::now());
        run += Some(last - before).filter(|&gap| gap < PAUSE).unwrap_or_default();
    }
    run.div_duration_f64(last - start)
}

pub fn movetime(engine: &mut Session) -> Step {
    timed(engine, "e2e4 c7c5", "go movetime 300", 300)
}

pub fn clock(engine: &mut Session) -> Step {
    timed(engine, "", "go wtime 100 btime 100", 100)?;
    timed(engine, "", "go btime 100 binc 100 wtime 100 winc 100", 200)?;
    timed(engine, "e2e4", "go wtime 600000 btime 300", 300)?;
    timed(engine, "e2e4 e7e5", "go wtime 400 btime 400 movestogo 1", 400)
}

pub fn own_clock_alone(engine: &mut Session) -> Step {
    timed(engine, "", "go wtime 100", 100)?;
    timed(engine, "e2e4", "go btime 100", 100)
}

pub fn large_increment(engine: &mut Session) -> Step {
    timed(engine, "", "go wtime 300 btime 300 winc 3000 binc 3000", 300)
}

pub fn zero_clock(engine: &mut Session) -> Step {
    engine.load(None, "")?;
    engine.search("go wtime 0 btime 0").map(drop)
}

pub fn negative_clock(engine: &mut Session) -> Step {
    timed(engine, "", "go wtime 500 btime -42000 winc 0 binc 0", 500)?;
    engine.load(None, "")?;
    engine.search("go wtime -50 btime 500").map(drop)
}

/// Searches under a limit that the reports show. Returns whether the search ended, and the most
/// that was reported.
fn counted(engine: &mut Session, go: &str, count: fn(&Info) -> Option<u64>) -> Step<(bool, u64)> {
    engine.load(None, "d2d4 g8f6")?;
    engine.send(go)?;
    let answer = engine.answer_within(engine.patience)?;
    let has_ended = answer.map(|answer| engine.legal(answer)).transpose()?.is_some();
    let most =
        engine.infos.iter().filter_map(|(line, info)| Some((count(info)?, line.clone()))).max();
    let (most, line) = most.unwrap_or_default();
    if most > 0 {
        engine.transcript.quote(&line);
    }
    Ok((has_ended, most))
}

pub fn depth(engine: &mut Session) -> Step {
    // A depth with no score may only say that an iteration has begun.
    match counted(engine, "go depth 3", |info| info.score.and(info.depth).map(u64::from))? {
        (_, depth @ 5..) => {
            breach(format!("The engine went on to depth {depth} after \"go depth 3\"."))
        }
        (true, _) => Ok(()),
        (false, _) => engine.silence("bestmove"),
    }
}

/// Engines look at their limits only every few thousand nodes.
pub fn nodes(engine: &mut Session) -> Step {
    match counted(engine, "go nodes 2000", |info| info.nodes)? {
        (true, ..=20_000) => Ok(()),
        (true, nodes) => {
            advice(format!("The engine searched {nodes} nodes for \"go nodes 2000\"."))
        }
        (false, ..=20_000) => skip("the search went on, but reported too few nodes to judge it"),
        (false, nodes) => breach(format!(
            "The engine was still searching at {nodes} nodes after \"go nodes 2000\"."
        )),
    }
}

pub fn searchmoves(engine: &mut Session) -> Step {
    engine.load(None, "")?;
    let best = engine.search("go wtime 8000 btime 8000 depth 4 searchmoves a2a3 h2h3")?.best;
    match best.map(|mv| mv.to_string()).filter(|mv| mv != "a2a3" && mv != "h2h3") {
        Some(mv) => breach(format!("The engine played {mv}, which is not among the searchmoves.")),
        None => Ok(()),
    }
}

pub fn repeatability(engine: &mut Session) -> Step {
    let mut search = || {
        engine.load(None, "e2e4 e7e6")?;
        engine.send("go depth 5")?;
        let Some(answer) = engine.answer_within(engine.patience)? else {
            return skip("depth 5 takes too long");
        };
        let counted =
            engine.infos.iter().rev().find_map(|(line, it)| Some((it.nodes?, line.clone())));
        let (nodes, line) = counted.unzip();
        line.iter().for_each(|line| engine.transcript.quote(line));
        let best = answer.best.map_or("no move".to_owned(), |mv| mv.to_string());
        Ok(nodes.map_or(best.clone(), |nodes| format!("{best} after {nodes} nodes")))
    };
    let (first, second) = (search()?, search()?);
    if first == second {
        return Ok(());
    }
    advice(format!("The same search gave {first}, and after ucinewgame {second}."))
}
