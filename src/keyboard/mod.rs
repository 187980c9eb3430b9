//! Lines from a terminal, with editing and completion, or from a pipe.

mod pipe;

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Editor};

use crate::args::EncodingArgs;
use crate::console;
use pipe::Pipe;

/// What the next line answers.
pub struct Question {
    pub prompt: String,
    /// What Tab can complete.
    pub words: Vec<String>,
    /// A number that changes as the dialogue gets on, such as a game's plies.
    pub progress: usize,
    /// How long until a flag falls.
    pub time_left: Option<Duration>,
}

pub enum Typed {
    Line(String),
    End,
    Interrupt,
}

pub struct Keyboard {
    source: Source,
    /// Lines that came together, as in a paste, and are still to be answered.
    pending: VecDeque<String>,
}

enum Source {
    Terminal(Box<Editor<Words, DefaultHistory>>),
    Pipe(Pipe),
}

impl Keyboard {
    pub fn open(encoding: EncodingArgs) -> Result<Keyboard> {
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List);
        let source = if io::stdin().is_terminal() && io::stdout().is_terminal() {
            let editor = Editor::with_config(config.build()).context("cannot use the terminal")?;
            Source::Terminal(Box::new(editor))
        } else {
            Source::Pipe(Pipe::open(encoding)?)
        };
        Ok(Keyboard { source, pending: VecDeque::new() })
    }

    pub fn read(&mut self, question: Question) -> Result<Typed> {
        let is_echoed = matches!(self.source, Source::Terminal(_)) && self.pending.is_empty();
        if !is_echoed {
            write!(io::stdout(), "{}", question.prompt)?;
            io::stdout().flush()?;
        }
        if self.pending.is_empty() {
            let typed = match &mut self.source {
                Source::Terminal(editor) => read_edited(editor, question)?,
                Source::Pipe(pipe) => match pipe.read(question.progress)? {
                    Some(line) => Typed::Line(line),
                    None => writeln!(io::stdout()).map(|()| Typed::End)?,
                },
            };
            let Typed::Line(text) = typed else { return Ok(typed) };
            let lines = text.trim_start_matches('\u{feff}').trim().split(['\r', '\n']);
            self.pending.extend(lines.map(|line| line.replace(char::is_control, " ")));
        }
        let line = self.pending.pop_front().unwrap_or_default();
        if !is_echoed {
            // So that a transcript reads like the screen.
            writeln!(console::stdout(), "{line}")?;
        }
        Ok(Typed::Line(line))
    }
}

fn read_edited(editor: &mut Editor<Words, DefaultHistory>, question: Question) -> Result<Typed> {
    editor.set_helper(Some(Words(question.words)));
    let _alarm = question.time_left.and_then(flag_alarm);
    match editor.readline(&question.prompt) {
        Ok(text) => Ok(Typed::Line(text)),
        Err(ReadlineError::Eof) => Ok(Typed::End),
        Err(ReadlineError::Interrupted) => Ok(Typed::Interrupt),
        Err(error) => Err(error).context("cannot read the terminal"),
    }
}

/// Says so if the flag falls before the result is dropped. The editor cannot be made to return.
fn flag_alarm(left: Duration) -> Option<mpsc::Sender<()>> {
    let (alarm, dropped) = mpsc::channel();
    let watch = move || {
        if dropped.recv_timeout(left) == Err(RecvTimeoutError::Timeout) {
            // A terminal that is gone shows in the editor's result.
            let _ = write!(io::stderr(), "\x07\r\nYour time is up. Press Enter.");
        }
    };
    // Without the alarm, the fallen flag still shows at the next line.
    std::thread::Builder::new().spawn(watch).ok().map(|_| alarm)
}

struct Words(Vec<String>);

impl rustyline::completion::Completer for Words {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..cursor].trim_start().to_lowercase();
        let fits = self.0.iter().filter(|word| word.to_lowercase().starts_with(&typed));
        Ok((0, fits.cloned().collect()))
    }
}

impl rustyline::hint::Hinter for Words {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Words {}
impl rustyline::validate::Validator for Words {}
impl rustyline::Helper for Words {}
