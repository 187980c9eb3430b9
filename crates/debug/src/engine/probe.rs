//! Finding a way to learn a program's moves: its perft if it has one, or else its search.

use std::time::Duration;

use halfmove_uci::Program;

use super::clock::{CALIBRATION_TIME, Clock};
use super::dialect::{SETBOARD, UCI_POSITION, shown};
use super::greeting::{self, Impression, Life};
use super::manners::{Manners, Protocol};
use super::sweep::{Find, Sweep};
use super::{Engine, Hints, calibration};
use crate::Error;

/// Those that start with `go` stand together, since one of them may start a search.
const PERFT_COMMANDS: [&str; 24] = [
    "go perft {depth}",
    "go perft divide {depth}",
    "go divide {depth}",
    "go splitperft {depth}",
    "go perft depth {depth}",
    "divide {depth}",
    "perft {depth}",
    "splitperft {depth}",
    "perft divide {depth}",
    "perft {depth} div",
    "perftdiv {depth}",
    "perftdivide {depth}",
    "dperft {depth}",
    "sperft {depth}",
    "split {depth}",
    "perft depth {depth}",
    "divide {depth} {fen}",
    "perft {depth} {fen}",
    "perft {fen} {depth}",
    "sd {depth}\ndivide",
    "sd {depth}\nperft",
    "divide",
    "perft",
    "go perft",
];
/// The first is perftree's convention.
const SCRIPT_ARGUMENTS: [&str; 5] = [
    "{depth} {fen}",
    "{fen} {depth}",
    "divide {depth} {fen}",
    "perft {depth} {fen}",
    "perft {fen} {depth}",
];
const POKES: [&str; 4] = ["position startpos", "perft 2", "divide 2", "go perft 2"];
pub(super) fn connect(program: &Program, hints: &Hints) -> Result<Engine, Error> {
    if let Some(template) = hints.position_command.clone().filter(|it| !it.contains("{fen}")) {
        return Err(Error::Template { template, placeholder: "{fen}" });
    }
    let clock = Clock::new(hints.extra_time);
    let Impression { life, mut manners, mut transcript } = if hints.script {
        Impression { life: Life::Exited, manners: Manners::default(), transcript: String::new() }
    } else {
        let init = hints.init.iter().map(String::as_str);
        greeting::meet(program, &init.chain(POKES).collect::<Vec<_>>(), clock.ceiling())?
    };
    if life == Life::Talks {
        clock.note_startup(manners.startup);
    }
    manners.setup.extend_from_slice(&hints.init);
    let mut prober = Prober {
        program,
        hints,
        clock,
        replies: Vec::new(),
        useless_perft: None,
        last_search: String::new(),
    };

    if life == Life::Exited {
        let script = Manners { protocol: Protocol::Script, ..Manners::default() };
        let mut sweep = Sweep::new(program, script, "", &prober.clock);
        let finds = sweep
            .run(&SCRIPT_ARGUMENTS[..if hints.script { 1 } else { SCRIPT_ARGUMENTS.len() }])?;
        let last_words = sweep.last_words;
        if let Some(engine) = prober.first_that_works(finds)? {
            return Ok(engine);
        }
        transcript = if hints.script || transcript.is_empty() { last_words } else { transcript };
    }
    if matches!(life, Life::Talks | Life::Exited) && !hints.script {
        if let Some(engine) = prober.find_perft(&manners, life)? {
            return Ok(engine);
        }
        prober.clock.begin_calibration();
        let mut last_words = String::new();
        if !hints.needs_perft
            && hints.perft_command.is_none()
            && let Some(engine) =
                calibration::find_method(program, &manners, hints, &prober.clock, &mut last_words)?
        {
            return Ok(Engine { useless_perft: prober.useless_perft, ..engine });
        }
        prober.last_search = last_words;
    }
    Err(prober.failure(life, transcript))
}

struct Prober<'a> {
    program: &'a Program,
    hints: &'a Hints,
    clock: Clock,
    replies: Vec<(String, String)>,
    /// What is wrong with a perft command that it does have.
    useless_perft: Option<String>,
    last_search: String,
}

impl Prober<'_> {
    fn find_perft(&mut self, manners: &Manners, life: Life) -> Result<Option<Engine>, Error> {
        let commands = match &self.hints.perft_command {
            Some(command) => vec![command.as_str()],
            None => PERFT_COMMANDS.to_vec(),
        };
        let position_command = match (self.hints.position_command.as_deref(), manners.protocol) {
            (Some(command), _) => command,
            (None, Protocol::Xboard) => SETBOARD,
            // It might exit on any guess, and will have the start position.
            (None, _) if life == Life::Exited => "",
            (None, _) => UCI_POSITION,
        };
        let mut sweep = Sweep::new(self.program, manners.clone(), position_command, &self.clock);
        let finds = sweep.run(&commands)?;
        self.replies = sweep.replies;
        self.useless_perft = sweep.always_wrong.map(|command| {
            format!(
                "{} is wrong in even the simplest positions, or counts more than leaves",
                shown(&command)
            )
        });
        if let Some(engine) = self.first_that_works(finds)? {
            return Ok(Some(engine));
        }

        // Perft may be a command of its console only, or its count may wait in a buffer for the exit.
        let console = Manners {
            setup: self.hints.init.clone(),
            startup: manners.startup,
            ..Manners::default()
        };
        let greeted =
            (manners.protocol != Protocol::Console).then(|| (manners.clone(), position_command));
        // A wrong guess at a console's position command may spoil its board.
        let console = (console, self.hints.position_command.as_deref().unwrap_or_default());
        // A word in place of the depth can start a count that never ends, and holds up the rest.
        let is_plain = |it: &&str| {
            let name = it.strip_suffix(" {depth}");
            name.is_some_and(|name| {
                name == "perft" || !name.contains(' ') && !name.starts_with("perft")
            })
        };
        let commands: Vec<&str> =
            commands.iter().copied().filter(|it| commands.len() == 1 || is_plain(it)).collect();
        for (manners, position_command) in [console].into_iter().chain(greeted) {
            let batch = Manners { is_batch: true, ..manners.clone() };
            let mut sweep = Sweep::new(self.program, batch, position_command, &self.clock);
            if self.clock.is_up() || !sweep.counts_in_bulk(&commands)? {
                continue;
            }
            for is_batch in [false, true].into_iter().filter(|&it| it || !manners.is_batch) {
                self.clock.renew(CALIBRATION_TIME + 4 * manners.startup);
                let manners = Manners { is_batch, ..manners.clone() };
                let finds = Sweep::new(self.program, manners, position_command, &self.clock)
                    .run(&commands)?;
                if let Some(engine) = self.first_that_works(finds)? {
                    return Ok(Some(engine));
                }
            }
        }
        Ok(None)
    }

    /// Of the commands that work, the first that gets every sample right, or else the most.
    fn first_that_works(&mut self, finds: Vec<Find>) -> Result<Option<Engine>, Error> {
        let mut best: Option<(usize, Engine)> = None;
        for (index, find) in finds.into_iter().take(5).enumerate() {
            if index > 0 && self.clock.is_up() {
                break;
            }
            let mut engine = Engine::new(self.program, find.dialect);
            if engine.find_position_command(self.hints, find.is_of_start)? {
                let mistakes = engine.survey_perft()?;
                if best.as_ref().is_none_or(|(fewest, _)| mistakes < *fewest) {
                    best = Some((mistakes, engine));
                }
                if mistakes == 0 {
                    break;
                }
                self.clock.renew(Duration::from_secs(1));
            } else if find.is_of_start {
                self.clock.renew(Duration::ZERO);
                let command = shown(engine.dialect.perft_command());
                self.useless_perft.get_or_insert(format!("{command} counts only the start position, unless --position-command can name another"));
            }
        }
        let Some((_, mut engine)) = best else { return Ok(None) };
        engine.survey(self.hints)?;
        Ok(Some(engine))
    }

    fn failure(self, life: Life, mut transcript: String) -> Error {
        let cause = match (life, &self.useless_perft) {
            (_, Some(cause)) => cause.clone(),
            (Life::Silent, _) => "the engine printed nothing; does it flush its output?".to_owned(),
            (Life::Floods, _) => "the engine prints without end, whatever it is sent".to_owned(),
            (Life::Exited, _) => {
                "the engine exited at once, and gave no count when it was called as \
                                  a perftree script, with DEPTH and FEN as arguments"
                    .to_owned()
            }
            (Life::Talks, _) if self.hints.needs_perft || self.hints.perft_command.is_some() => {
                "the engine has no perft command that gives a right count".to_owned()
            }
            (Life::Talks, _) => {
                "the engine has no perft command that gives a right count, and its \
                                 moves could not be learnt from a search"
                    .to_owned()
            }
        };
        let mut silent = Vec::new();
        for (command, reply) in self.replies.iter().filter(|_| life == Life::Talks) {
            let command =
                command.replace("{depth}", "3").replace("{fen}", "FEN").replace('\n', "; ");
            let reply: String = reply.chars().filter(|c| !c.is_control()).take(100).collect();
            if reply.is_empty() {
                silent.push(command);
            } else {
                transcript += &format!("\n> {command}\n< {reply}");
            }
        }
        if !silent.is_empty() {
            transcript += &format!("\nNothing came back for: {}", silent.join(", "));
        }
        if !self.last_search.is_empty() {
            transcript += &format!("\nThe last search:\n{}", self.last_search);
        }
        Error::NoPerft { cause, transcript }
    }
}
