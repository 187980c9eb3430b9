//! `halfmove play`.

mod args;

use std::io::{IsTerminal, Write};
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Context, Result};
use halfmove_play::terminal::{Presence, Terminal};
use halfmove_play::{Computer, LiveGame, Record, Slot};

pub use args::Args;

use crate::keyboard::{Keyboard, Question, Typed};
use crate::own_games::read_history;
use crate::status::Status;
use crate::{console, output};

/// Held during a save, which a signal waits for.
static SAVING: Mutex<()> = Mutex::new(());

pub fn run(args: Args) -> Result<Status> {
    let record = Record::for_user();
    if args.record {
        return show_record(&record?);
    }
    let record = record.inspect_err(|error| console::warn(error)).ok();
    let history = record.as_ref().map(read_history).unwrap_or_default();
    let seed = args.seed();
    let (live, slot) = args.game(record.as_ref(), history, seed)?;
    slot.as_ref().and_then(Slot::path).map_or(Ok(()), output::ensure_not_printed_to)?;
    let mut saver = Saver { slot: slot.filter(|_| !args.no_record), is_failing: false };
    let mut terminal = Terminal::new(live, Computer::new(seed)?, args.look.look());
    terminal.set_openings(args.openings.list()?);

    // Each move is saved as it is made, so a signal need not wait for more. On a terminal it is left
    // to kill the process, for only then does the shell undo the line editor's raw mode.
    if !std::io::stdin().is_terminal() {
        ctrlc::set_handler(|| {
            let _saved = SAVING.lock();
            std::process::exit(Status::Interrupted as i32)
        })
        .context("cannot handle Ctrl-C")?;
    }
    let status = converse(&mut terminal, Keyboard::open(args.encoding)?, &mut saver)?;
    saver.save(terminal.live());

    let mut out = console::stdout();
    let path = saver.slot.as_ref().and_then(Slot::path).filter(|_| !saver.is_failing);
    match (path, terminal.live().ending(), record) {
        (Some(_), None, _) => writeln!(out, "Saved. Go on with `halfmove play --resume`.")?,
        (Some(path), Some(_), Some(record)) => {
            if terminal.live().challenge().is_some() {
                writeln!(out, "\n{}", record.history().standing())?;
            }
            writeln!(
                out,
                "\nSaved as {}\nSee the mistakes with `halfmove review`, and try them again with `halfmove learn`.",
                path.display()
            )?;
        }
        (None, ..) if terminal.live().is_aborted() => {
            writeln!(out, "Aborted before your first move: this game does not count.")?;
        }
        _ => {}
    }
    Ok(status)
}

/// Takes turns until the game ends or the player leaves.
fn converse(terminal: &mut Terminal, mut keyboard: Keyboard, saver: &mut Saver) -> Result<Status> {
    let mut out = console::stdout();
    terminal.greet(&mut out)?;
    while terminal.live().ending().is_none() {
        // The answer waits for the save, so that no move is shown and then lost.
        let mut answer = Vec::new();
        if terminal.live().awaits_computer() {
            terminal.let_computer_move(&mut answer)?;
        } else {
            match keyboard.read(question(terminal))? {
                Typed::Line(line) if terminal.answer(&line, &mut answer)? == Presence::Stays => {}
                Typed::Line(_) => break,
                leaving @ (Typed::End | Typed::Interrupt) => {
                    // An empty line checks the flag, so that leaving does not undo a loss on time.
                    terminal.answer("", &mut out)?;
                    return Ok(if matches!(leaving, Typed::End) {
                        Status::Success
                    } else {
                        Status::Interrupted
                    });
                }
            }
        }
        saver.save(terminal.live());
        out.write_all(&answer)?;
    }
    Ok(Status::Success)
}

fn question(terminal: &Terminal) -> Question {
    let live = terminal.live();
    let left = live.remaining(live.position().turn(), Instant::now());
    Question {
        prompt: terminal.prompt(),
        words: terminal.completions(),
        progress: live.game().moves().len(),
        time_left: left.filter(|_| live.is_clock_running()),
    }
}

/// A folder that cannot be written is worth one warning, and is no reason to stop the game.
struct Saver {
    slot: Option<Slot>,
    is_failing: bool,
}

impl Saver {
    fn save(&mut self, live: &LiveGame) {
        let _saving = SAVING.lock();
        let failure = self.slot.as_mut().and_then(|slot| slot.save(live, Instant::now()).err());
        if let (Some(error), false) = (&failure, self.is_failing) {
            console::warn(format_args!("{error}; keep this game with `save FILE`"));
        }
        self.is_failing = failure.is_some();
    }
}

fn show_record(record: &Record) -> Result<Status> {
    let (history, mut out) = (read_history(record), console::stdout());
    writeln!(out, "{}\nGames are kept in {}", history.standing(), record.folder().display())?;
    for entry in history.entries.iter().filter(|entry| entry.game.ending().is_none()) {
        if let Some(path) = entry.slot.path() {
            let number = entry.game.position().fullmove_number();
            writeln!(out, "Unfinished, at move {number}: {}", path.display())?;
        }
    }
    Ok(Status::Success)
}
