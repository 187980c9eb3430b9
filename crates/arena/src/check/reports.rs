//! What an engine says of its search.

use halfmove_uci::{Info, OptionSpec, Score};

use super::positions::MATE_IN_ONE;
use super::session::{Answer, BRIEF, Session, Step, advice, breach, skip};
use crate::WarningKind;
use crate::audit::{claimed_mate, false_mate, is_of_best_line, pv_fault};

const DEEPER: &str = "go wtime 4000 btime 4000 depth 8";
const MATE_IN_TWO: &str = "7k/8/8/8/8/8/R7/1R2K3 w - - 0 1";
const MATED_IN_ONE: &str = "7k/R7/8/8/8/8/8/1R2K3 b - - 0 1";
/// Lines with castling, en passant, promotion, mate, a perpetual check and the fifty-move rule.
const LINES: [(Option<&str>, &str); 6] = [
    (None, "e2e4 e7e5 g1f3 b8c6 f1b5 g8f6"),
    (None, "e2e4 e7e6 e4e5 d7d5"),
    (Some("8/1P4k1/8/8/8/8/1K4p1/8 w - - 0 1"), ""),
    (Some(MATE_IN_TWO), ""),
    (Some("6k1/6p1/8/7Q/8/1r6/q5PP/7K w - - 0 1"), "h5e8 g8h7 e8h5 h7g8 h5e8 g8h7"),
    (Some("6k1/r7/8/3p4/3P4/8/1R6/6K1 w - - 97 90"), ""),
];

/// Many engines put the depth before the clock, and being slow is no fault of their reports.
fn search_deeper(engine: &mut Session) -> Step<Answer> {
    engine.send(DEEPER)?;
    let mut answer = engine.answer_within(engine.patience / 2)?;
    if answer.is_none() {
        engine.send("stop")?;
        answer = engine.answer_within(engine.patience)?;
    }
    answer.map_or_else(|| skip("depth 8 takes too long, and is not stopped"), |it| engine.legal(it))
}

/// Searches each of the lines, and lets `judge` look at it.
fn each_line(engine: &mut Session, judge: impl Fn(&mut Session, Answer) -> Step) -> Step {
    LINES.into_iter().try_for_each(|(fen, moves)| {
        engine.load(fen, moves)?;
        let answer = search_deeper(engine)?;
        judge(engine, answer)
    })
}

/// The first thing that `fault` has to say of a report, which is then quoted.
fn find(
    engine: &mut Session,
    mut fault: impl FnMut(&str, &Info) -> Option<String>,
) -> Option<String> {
    let mut infos = engine.infos.iter();
    let (text, line) = infos.find_map(|(line, info)| Some((fault(line, info)?, line.clone())))?;
    engine.transcript.quote(&line);
    Some(text)
}

fn malformed(line: &str) -> Option<String> {
    const NUMBERED: [&str; 10] = [
        "depth", "seldepth", "time", "nodes", "nps", "multipv", "hashfull", "tbhits", "cp", "mate",
    ];
    let words: Vec<_> = line.split_whitespace().take_while(|&word| word != "string").collect();
    words.iter().enumerate().find_map(|(at, &word)| {
        let next = words.get(at + 1).copied().unwrap_or_default();
        let expected = match word {
            "score" if !["cp", "mate", "lowerbound", "upperbound"].contains(&next) => "cp or mate",
            _ if NUMBERED.contains(&word) && next.parse::<i128>().is_err() => "a whole number",
            _ => return None,
        };
        Some(format!("In an info line \"{word}\" is followed by {next:?}, not by {expected}."))
    })
}

pub fn info_format(engine: &mut Session) -> Step {
    each_line(engine, |engine, _| find(engine, |line, _| malformed(line)).map_or(Ok(()), breach))
}

pub fn score(engine: &mut Session) -> Step {
    for (moves, go) in [("", BRIEF), ("e2e4", "go wtime 100 btime 100 winc 100 binc 100")] {
        engine.load(None, moves)?;
        engine.search(go)?;
        if engine.verdict().is_none() {
            return advice("The engine moved without reporting a score.");
        }
    }
    Ok(())
}

pub fn score_side(engine: &mut Session) -> Step {
    engine.load(Some("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR b KQkq - 0 1"), "")?;
    engine.search(BRIEF)?;
    match engine.verdict().cloned() {
        Some((line, Info { score: Some(Score::Centipawns(score @ ..-200)), .. })) => {
            engine.transcript.quote(&line);
            breach(format!(
                "A queen up as Black, the engine scored {score}; scores are for the side to move."
            ))
        }
        Some(_) => Ok(()),
        None => skip("the engine reports no score"),
    }
}

fn pv_faults(engine: &mut Session, kind: WarningKind) -> Step {
    each_line(engine, |engine, _| {
        let mut game = engine.game.clone();
        let fault = find(engine, |_, info| {
            Some(pv_fault(&mut game, &info.pv).filter(|it| it.0 == kind)?.1)
        });
        fault.map_or(Ok(()), |text| breach(format!("The engine {text}.")))
    })
}

pub fn legal_pv(engine: &mut Session) -> Step {
    pv_faults(engine, WarningKind::IllegalPv)
}

pub fn pv_length(engine: &mut Session) -> Step {
    pv_faults(engine, WarningKind::OverlongPv)
}

pub fn pv_start(engine: &mut Session) -> Step {
    each_line(engine, |engine, answer| {
        let is_main = |info: &Info| !info.pv.is_empty() && is_of_best_line(info);
        match (engine.infos.iter().rfind(|(_, info)| is_main(info)).cloned(), answer.best) {
            (Some((line, info)), Some(best)) if info.pv[0] != best => {
                engine.transcript.quote(&line);
                advice(format!(
                    "The engine played {best}, but its last PV begins with {}.",
                    info.pv[0]
                ))
            }
            _ => Ok(()),
        }
    })
}

pub fn ponder_move(engine: &mut Session) -> Step {
    each_line(engine, |engine, answer| {
        let position = engine.game.position();
        let next = answer.best.and_then(|mv| mv.resolve(position).ok()).map(|mv| position.play(mv));
        match answer.ponder.zip(next).filter(|(reply, next)| reply.resolve(next).is_err()) {
            Some((reply, _)) => {
                breach(format!("The engine would ponder on {reply}, which is not legal."))
            }
            None => Ok(()),
        }
    })
}

pub fn mate_score(engine: &mut Session) -> Step {
    for (fen, truth) in [(MATE_IN_ONE, 1), (MATED_IN_ONE, -1), (MATE_IN_TWO, 2)] {
        engine.load(Some(fen), "")?;
        search_deeper(engine)?;
        // An only move may be played with no search.
        let Some((line, info)) = engine.verdict().cloned() else { continue };
        let position = *engine.game.position();
        let end = info.pv.iter().try_fold(position, |at, mv| Some(at.play(mv.resolve(&at).ok()?)));
        let plies = end.filter(|end| end.is_checkmate()).map(|_| info.pv.len() as u32);
        let fault = match (claimed_mate(&info), false_mate(&position, &info)) {
            (_, Some(text)) => breach(format!("The engine {text}.")),
            (Some(claim), _) if claim.signum() != i32::signum(truth) => {
                breach(format!("The engine scored mate {claim}, where it is mate {truth}."))
            }
            (Some(claim), _) if claim != truth && plies == Some(claim.unsigned_abs()) => {
                breach(format!(
                    "The engine scored mate {claim} for a PV of as many plies; it must count moves."
                ))
            }
            _ if plies.is_some()
                && truth == 1
                && matches!(info.score, Some(Score::Centipawns(_))) =>
            {
                advice("The engine's PV mates, but its score is in centipawns and not \"mate 1\".")
            }
            _ => continue,
        };
        engine.transcript.quote(&line);
        return fault;
    }
    Ok(())
}

pub fn multipv(engine: &mut Session) -> Step {
    if OptionSpec::find(&engine.options, "MultiPV").and_then(|it| it.value(Some("2"))).is_err() {
        return skip("the engine has no MultiPV option that can be 2");
    }
    engine.set_if_declared("MultiPV", 2)?;
    engine.load(None, "")?;
    engine.search(BRIEF)?;
    if engine.infos.iter().any(|(_, info)| info.multipv == Some(2)) {
        return Ok(());
    }
    breach("With MultiPV at 2, the engine reported no line as \"multipv 2\".")
}
