//! Reading commands: the urgent ones are obeyed here, and the rest are queued.

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::sync::{Arc, Weak};
use std::thread::Thread;

use halfmove_uci::{Command, Info, LineError, LineReader, ParseError, Reply};

use super::go::Request;
use super::output::Output;
use super::queue::Queue;
use super::session::Task;

/// Some twenty times the longest possible game.
const MAX_LINE: usize = 2 << 20;
/// This many lines in a row with no command are some other kind of input.
const MAX_STRAY_LINES: usize = 10_000;

enum Heard {
    Command,
    Stray,
    Quit,
}

pub struct Reader<'a, 'o> {
    queue: Queue,
    worker: Thread,
    output: &'a Output<'o>,
    /// The searches that were not stopped, oldest first. Only the last can be endless or pondering.
    /// The worker drops each just before it answers.
    searches: VecDeque<Weak<Request>>,
}

impl<'a, 'o> Reader<'a, 'o> {
    pub fn new(queue: Queue, worker: Thread, output: &'a Output<'o>) -> Self {
        Reader { queue, worker, output, searches: VecDeque::new() }
    }

    pub fn run(mut self, input: impl BufRead) -> io::Result<()> {
        let result = self.read_commands(input);
        if result.is_err() || self.output.has_failed() {
            self.stop_all(|_| true);
        }
        // Nobody is left to stop it.
        self.stop_endless();
        result
    }

    fn read_commands(&mut self, input: impl BufRead) -> io::Result<()> {
        let mut strays = 0;
        for line in LineReader::new(input, MAX_LINE) {
            let heard = match line {
                Ok(line) => self.obey(&line),
                Err(LineError::Io(error)) => return Err(error),
                Err(too_long) => {
                    // Only a position is ever this long.
                    self.queue.push(Task::BadPosition(too_long.to_string()), "");
                    Heard::Stray
                }
            };
            match heard {
                Heard::Command => strays = 0,
                Heard::Stray => strays += 1,
                Heard::Quit => {
                    // Scripts send `go perft N` and `quit` together.
                    self.stop_all(|request| !request.is_count());
                    break;
                }
            }
            if strays == MAX_STRAY_LINES {
                let cause =
                    format!("the input is not UCI: {strays} lines in a row hold no command");
                return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
            }
            if self.output.has_failed() {
                break;
            }
            if self.queue.is_full() {
                // Its `stop` could not be read while we wait.
                self.stop_endless();
                self.queue.wait_for_room();
            }
        }
        Ok(())
    }

    fn obey(&mut self, line: &str) -> Heard {
        let task = match line.parse() {
            Ok(Command::Quit) => return Heard::Quit,
            Ok(Command::Stop) => {
                self.stop_all(|_| true);
                None
            }
            Ok(Command::PonderHit) => {
                self.latest_search().inspect(|request| request.control.ponderhit());
                self.worker.unpark();
                None
            }
            Ok(Command::IsReady) => self.answer(Reply::ReadyOk),
            Ok(Command::Uci) => Some(Task::Identify),
            Ok(Command::SetOption { name, value }) => Some(Task::SetOption { name, value }),
            Ok(Command::NewGame) => Some(Task::NewGame),
            Ok(Command::Position(position)) => Some(Task::Position(position)),
            Ok(Command::Go(go)) => Some(self.begin(Request::new(go))),
            // `debug` and `register`.
            Ok(_) => None,
            Err(ParseError::Blank) => return Heard::Stray,
            Err(ParseError::Unknown(word)) if word == "d" => Some(Task::Draw),
            Err(ParseError::Unknown(word)) if word == "eval" => Some(Task::Evaluate),
            Err(ParseError::Unknown(word)) if word == "genfens" => {
                self.stop_endless();
                Some(Task::GenerateOpenings(line.to_owned()))
            }
            #[cfg(feature = "tune")]
            Err(ParseError::Unknown(word)) if word == "spsa" => {
                self.answer(super::tuning::spsa_input())
            }
            #[cfg(not(feature = "tune"))]
            Err(ParseError::Unknown(word)) if word == "spsa" => {
                self.answer(Info::string("spsa needs a build with --features tune"))
            }
            Err(error @ ParseError::Unknown(_)) => return self.skip_unknown(line, &error),
            Err(error @ ParseError::Malformed { message: "position", .. }) => {
                Some(Task::BadPosition(error.to_string()))
            }
            Err(error @ ParseError::Malformed { message: "go", .. }) => {
                self.stop_endless();
                Some(Task::BadGo(error.to_string()))
            }
            Err(error) => self.answer(Info::string(error)),
        };
        if let Some(task) = task {
            self.queue.push(task, line);
        }
        Heard::Command
    }

    /// The protocol asks that unknown words before a command be skipped.
    fn skip_unknown(&mut self, line: &str, error: &ParseError) -> Heard {
        let advice = "this is halfmove's UCI engine; type quit, then see halfmove --help";
        if let Some(task) = self.answer(Info::string(format_args!("{error}: {advice}"))) {
            self.queue.push(task, "");
        }
        after_unknown_words(line).map_or(Heard::Stray, |command| self.obey(command))
    }

    /// Answers in turn, so that `readyok` follows a slow `setoption`, but never behind a search
    /// that is to go on.
    fn answer(&self, message: impl ToString) -> Option<Task> {
        if self.latest_search().is_none() {
            return Some(Task::Say(message.to_string()));
        }
        self.output.send(message.to_string());
        None
    }

    fn begin(&mut self, request: Request) -> Task {
        // The new search would otherwise wait for ever.
        self.stop_endless();
        while self.searches.pop_front_if(|search| search.strong_count() == 0).is_some() {}
        let request = Arc::new(request);
        self.searches.push_back(Arc::downgrade(&request));
        Task::Go(request)
    }

    fn latest_search(&self) -> Option<Arc<Request>> {
        self.searches.back()?.upgrade()
    }

    fn stop_endless(&mut self) {
        if let Some(request) = self.latest_search().filter(|request| request.is_endless()) {
            request.control.stop();
            self.searches.pop_back();
            self.worker.unpark();
        }
    }

    fn stop_all(&mut self, is_meant: impl Fn(&Request) -> bool) {
        let requests = self.searches.drain(..).filter_map(|search| search.upgrade());
        requests.filter(|request| is_meant(request)).for_each(|request| request.control.stop());
        self.worker.unpark();
    }
}

fn after_unknown_words(line: &str) -> Option<&str> {
    const MAX_SKIPPED: usize = 16;
    let rests = std::iter::successors(Some(line), |rest| {
        Some(rest.trim_start().split_once(char::is_whitespace)?.1)
    });
    rests.skip(1).take(MAX_SKIPPED).find(|rest| {
        !matches!(rest.parse::<Command>(), Err(ParseError::Unknown(_) | ParseError::Blank))
    })
}
