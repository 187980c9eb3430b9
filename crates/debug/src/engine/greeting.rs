//! The first lines exchanged with a program that may or may not speak UCI.

use std::time::{Duration, Instant};

use halfmove_uci::{Error as ProcessError, Process, Program};

use super::MAX_LINES;
use super::dialect::Manners;
use crate::Error;

/// How long a program may take to show any sign of life.
const FIRST_WORD: Duration = Duration::from_secs(10);
/// How long a silence is taken for the end of what it has to say.
const NEXT_WORD: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Life {
    Talks,
    Silent,
    Exited,
}

#[derive(Debug)]
pub(super) struct Impression {
    pub life: Life,
    pub manners: Manners,
    /// How long its first line took.
    pub startup: Duration,
    pub transcript: String,
}

impl Impression {
    /// What meeting a script would show.
    pub fn of_script() -> Impression {
        let (manners, startup, transcript) = Default::default();
        Impression { life: Life::Exited, manners, startup, transcript }
    }
}

/// A prompt may stand before a reply.
pub(super) fn is_reply(line: &str, reply: &str) -> bool {
    line.trim_end().ends_with(reply)
}

/// Says `uci` and `isready`. A program that falls silent may be loading a network or may know
/// neither, so it is then sent `pokes`, of which any perft engine answers one.
pub(super) fn meet(program: &Program, pokes: &[String]) -> Result<Impression, Error> {
    let start = Instant::now();
    let mut process = Process::spawn(program)?;
    ["uci", "isready"].into_iter().try_for_each(|line| process.send(line))?;
    let (mut life, mut manners, mut startup) = (Life::Silent, Manners::default(), Duration::ZERO);
    let (mut deadline, mut has_poked) = (start + NEXT_WORD, false);
    for _ in 0..MAX_LINES {
        match process.read_line(deadline.min(start + 3 * FIRST_WORD)) {
            Ok(line) => {
                if std::mem::replace(&mut life, Life::Talks) == Life::Silent {
                    startup = start.elapsed();
                }
                let text = line.text;
                manners.says_uciok |= is_reply(&text, "uciok");
                manners.says_readyok |= is_reply(&text, "readyok");
                manners.has_chess960_option |= text.to_lowercase().contains("name uci_chess960");
                deadline = Instant::now() + NEXT_WORD;
            }
            Err(ProcessError::Timeout) if !has_poked => {
                pokes.iter().try_for_each(|line| process.send(line))?;
                (deadline, has_poked) = (Instant::now() + FIRST_WORD, true);
            }
            Err(error @ (ProcessError::Interrupted | ProcessError::LineTooLong)) => {
                return Err(error.into());
            }
            Err(ProcessError::Exited(_)) => {
                life = Life::Exited;
                break;
            }
            Err(_) => break,
        }
        if manners.says_readyok {
            break;
        }
    }
    Ok(Impression { life, manners, startup, transcript: process.transcript() })
}

/// Starts a program whose manners are known, and waits until it is ready if it will say so.
pub(super) fn start(
    program: &Program,
    manners: Manners,
    patience: Duration,
) -> Result<Process, ProcessError> {
    let deadline = Instant::now() + patience;
    let mut process = Process::spawn(program)?;
    let steps =
        [(manners.says_uciok, "uci", "uciok"), (manners.says_readyok, "isready", "readyok")];
    for (_, greeting, reply) in steps.into_iter().filter(|step| step.0) {
        process.send(greeting)?;
        while !is_reply(&process.read_line(deadline)?.text, reply) {}
    }
    Ok(process)
}
