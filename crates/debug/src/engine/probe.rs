//! Finding the command that makes a program count, and the layout of its answer.

use std::time::{Duration, Instant};

use halfmove_chess::Position;
use halfmove_uci::{Error as ProcessError, Process, Program};

use super::dialect::{Dialect, UCI_POSITION};
use super::greeting::{self, Impression, Life};
use super::layout::Layout;
use super::{Engine, Hints, MAX_BYTES, MAX_LINES, STARTUP_PATIENCE};
use crate::symptom::Truth;
use crate::{Error, Notation, Question};

const PERFT_COMMANDS: [&str; 10] = [
    "go perft {depth}",
    "divide {depth}",
    "perft {depth}",
    "splitperft {depth}",
    "go perft divide {depth}",
    "perft divide {depth}",
    "go divide {depth}",
    "go splitperft {depth}",
    "go perft depth {depth}",
    "perft depth {depth}",
];

/// The engine is presumably faulty, so there are several, and few rules apply in any of them.
const SAMPLES: [&str; 3] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "8/6k1/8/6p1/1P6/8/1K6/8 w - - 0 1",
    "7k/8/5n2/8/8/2N5/8/K7 w - - 0 1",
];
const SAMPLE_DEPTH: u32 = 3;
const LONGEST_SAMPLE: Duration = Duration::from_secs(8);

/// What a program printed when asked about a sample.
#[derive(Default)]
struct Heard {
    lines: Vec<String>,
    /// How many lines came before `readyok`.
    ready_after: Option<usize>,
    /// It took the command for an order to search.
    searched: bool,
}

struct Prober<'a> {
    program: &'a Program,
    first: Impression,
    position_command: &'a str,
    /// `go` starts a search whatever follows it, so no other such command is worth a try.
    go_searches: bool,
    /// Commands that drew no output, perhaps only because the machine is busy.
    unanswered: Vec<String>,
}

pub(super) fn find_command(program: &Program, hints: &Hints) -> Result<Engine, Error> {
    for (hint, placeholder) in
        [(&hints.perft_command, "{depth}"), (&hints.position_command, "{fen}")]
    {
        if let Some(template) = hint.clone().filter(|template| !template.contains(placeholder)) {
            return Err(Error::Template { template, placeholder });
        }
    }
    let commands = match &hints.perft_command {
        Some(command) => vec![command.clone()],
        None => PERFT_COMMANDS.map(str::to_owned).to_vec(),
    };
    let pokes = commands.iter().map(|command| command.replace("{depth}", "1"));
    let pokes: Vec<String> = ["position startpos".to_owned()].into_iter().chain(pokes).collect();
    let mut prober = Prober {
        program,
        first: if hints.script {
            Impression::of_script()
        } else {
            greeting::meet(program, &pokes)?
        },
        position_command: hints.position_command.as_deref().unwrap_or(UCI_POSITION),
        go_searches: false,
        unanswered: Vec::new(),
    };
    let Impression { life, manners, .. } = prober.first;
    let may_be_script = !manners.says_uciok && !manners.says_readyok;

    let mut found = None;
    if life == Life::Exited && may_be_script {
        found = prober.try_command(None, LONGEST_SAMPLE)?;
    }
    if found.is_none() && life != Life::Silent && !hints.script {
        found = prober.try_each(&commands, Duration::from_millis(150))?;
        if found.is_none() && life == Life::Talks {
            let unanswered = std::mem::take(&mut prober.unanswered);
            found = prober.try_each(&unanswered, Duration::from_secs(1))?;
        }
    }
    let cause = match life {
        Life::Silent => "the engine printed nothing; does it flush its output?".to_owned(),
        Life::Exited => "the engine exited at once, and gave no count when it was called as \
                         a perftree script, with DEPTH and FEN as arguments"
            .to_owned(),
        Life::Talks => {
            let tried: Vec<String> = commands.iter().map(|it| it.replace("{depth}", "N")).collect();
            format!(
                "the engine has no perft command that gives a right count: tried {}",
                tried.join(", ")
            )
        }
    };
    let transcript = if manners.says_readyok { String::new() } else { prober.first.transcript };
    found.map(|dialect| Engine::new(program, dialect)).ok_or(Error::NoPerft { cause, transcript })
}

impl Prober<'_> {
    /// The first command that lists moves, or else the first that gives a total.
    fn try_each(&mut self, commands: &[String], wait: Duration) -> Result<Option<Dialect>, Error> {
        let mut totals_only = None;
        for command in commands {
            let is_go = command.starts_with("go ");
            if is_go && self.go_searches {
                continue;
            }
            // `go` is the command that most often answers from another thread.
            match self.try_command(Some(command), if is_go { 4 * wait } else { wait })? {
                Some(dialect) if dialect.layout.lists_moves() => return Ok(Some(dialect)),
                other => totals_only = totals_only.or(other),
            }
        }
        Ok(totals_only)
    }

    fn try_command(
        &mut self,
        command: Option<&String>,
        wait: Duration,
    ) -> Result<Option<Dialect>, Error> {
        let mut dialect = Dialect {
            perft_command: command.cloned(),
            position_command: self.position_command.to_owned(),
            manners: self.first.manners,
            ..Dialect::default()
        };
        let mut guess = None;
        for fen in SAMPLES {
            let position: Position = fen.parse().expect("the samples are valid");
            let question = Question::new(position, SAMPLE_DEPTH, Notation::Standard);
            let truth = Truth::of(&question)?.divide.into_iter();
            let truth: Vec<_> = truth.map(|(mv, count)| (question.text(mv), count)).collect();
            let heard = self.listen(&dialect, &question, &truth, wait)?;
            let layout = Layout::learn(&heard.lines, SAMPLE_DEPTH, &truth);
            dialect.is_synchronous = heard.ready_after == Some(heard.lines.len());
            if layout.lists_moves() || layout.has_total() {
                return Ok(Some(Dialect { layout, ..dialect }));
            }
            self.go_searches |= heard.searched;
            if heard.lines.is_empty() && !heard.searched {
                self.unanswered.extend(command.cloned());
            }
            if heard.searched || !heard.lines.iter().any(|line| might_hold_count(line)) {
                break;
            }
            let layout = Layout::guess(&heard.lines, SAMPLE_DEPTH, &truth);
            guess = guess.or(layout.lists_moves().then(|| Dialect { layout, ..dialect.clone() }));
        }
        Ok(guess)
    }

    /// Asks a new process, and reads until it seems to have said all that it will.
    fn listen(
        &mut self,
        dialect: &Dialect,
        question: &Question,
        truth: &[(String, u128)],
        wait: Duration,
    ) -> Result<Heard, Error> {
        let mut heard = Heard::default();
        let mut process = match self.put(dialect, question) {
            Ok(process) => process,
            Err(error @ (ProcessError::Interrupted | ProcessError::Spawn { .. })) => {
                return Err(error.into());
            }
            Err(error @ ProcessError::LineBreak(_)) => return Err(error.into()),
            Err(_) => return Ok(heard),
        };
        let (is_script, says_ready) =
            (dialect.perft_command.is_none(), dialect.manners.says_readyok);
        let end = Instant::now() + LONGEST_SAMPLE + self.first.startup;
        let (mut layout, mut bytes) = (Layout::default(), 0);
        while heard.lines.len() < MAX_LINES && bytes < MAX_BYTES && !heard.searched {
            let quiet = match (layout.lists_moves(), layout.has_total()) {
                _ if is_script || says_ready && heard.ready_after.is_none() => LONGEST_SAMPLE * 2,
                (true, true) => Duration::from_millis(20),
                (false, false) if says_ready => wait,
                (false, false) => wait + 2 * self.first.startup.min(Duration::from_secs(2)),
                _ if heard.ready_after == Some(heard.lines.len()) => Duration::from_millis(100),
                _ => Duration::from_millis(700),
            };
            match process.read_line(end.min(Instant::now() + quiet)) {
                Ok(line) if greeting::is_reply(&line.text, "readyok") => {
                    heard.ready_after = Some(heard.lines.len());
                }
                Ok(line) => {
                    heard.searched = line.text.starts_with("bestmove") && !layout.has_total()
                        || line.text.starts_with("info") && line.text.contains(" score ");
                    bytes += line.text.len();
                    heard.lines.push(line.text);
                    // A flood would make this quadratic.
                    if heard.lines.len() < 200 && bytes < 20_000 {
                        layout = Layout::learn(&heard.lines, SAMPLE_DEPTH, truth);
                    }
                }
                Err(ProcessError::Interrupted) => return Err(Error::Interrupted),
                Err(error) => {
                    let is_stuck = matches!(error, ProcessError::Timeout) && Instant::now() >= end;
                    heard.searched = is_stuck && heard.lines.is_empty();
                    break;
                }
            }
        }
        if is_script && !process.transcript().is_empty() {
            self.first.transcript = process.transcript();
        }
        Ok(heard)
    }

    fn put(&self, dialect: &Dialect, question: &Question) -> Result<Process, ProcessError> {
        if dialect.perft_command.is_none() {
            let mut process = Process::spawn(&dialect.call(self.program, question))?;
            process.close_input();
            return Ok(process);
        }
        let mut process = greeting::start(self.program, dialect.manners, STARTUP_PATIENCE)?;
        dialect.lines(question, &mut false).iter().try_for_each(|line| process.send(line))?;
        if dialect.manners.says_readyok {
            process.send("isready")?;
        }
        Ok(process)
    }
}

/// An echo of the command holds one digit; a count of any sample holds two in a row.
fn might_hold_count(line: &str) -> bool {
    line.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit))
}
