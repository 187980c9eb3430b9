//! The commands. A search takes no time, and only its answer is held back.

use halfmove_chess::{CastlingMode, Game};
use halfmove_uci::{Command, ParseError};

use crate::search::crash;

pub struct Mock<'a> {
    pub name: &'a str,
    pub fault: &'a str,
    pub game: Game,
    pub mode: CastlingMode,
    pub lines: i64,
    /// The options X and Y.
    pub values: [i64; 2],
    pub has_new_game: bool,
    pub searches: u64,
    /// The answer of the search that is under way.
    held: Option<String>,
}

/// Speaks UCI on the standard streams until the process ends.
pub fn serve(name: &str, fault: &str) -> ! {
    let (game, has_new_game, searches, held) = Default::default();
    let (mode, lines, values) = (CastlingMode::Standard, 1, [50, 50]);
    let mut mock = Mock { name, fault, game, mode, lines, values, has_new_game, searches, held };
    for line in std::io::stdin().lines().map_while(Result::ok).filter(|_| fault != "mute") {
        match line.parse() {
            Ok(Command::Quit) => break,
            Ok(command) => mock.obey(command, &line),
            Err(ParseError::Unknown(_)) if fault == "dies-of-nonsense" => crash(),
            Err(ParseError::Unknown(word)) => println!("info string what is {word}?"),
            Err(_) => {}
        }
    }
    if fault == "immortal" {
        hang();
    }
    std::process::exit(0)
}

fn hang() -> ! {
    loop {
        std::thread::park();
    }
}

impl Mock<'_> {
    fn obey(&mut self, command: Command, line: &str) {
        let is_searching = self.held.is_some();
        match (command, self.fault) {
            (Command::Uci, _) => self.identify(),
            (Command::IsReady, "busy") if is_searching => {}
            (Command::IsReady, _) => println!("readyok"),
            (Command::NewGame, "deadlock") if is_searching => hang(),
            (Command::NewGame, _) => self.has_new_game = true,
            (Command::SetOption { name, value }, _) => self.set(&name, &value.unwrap_or_default()),
            (Command::Position(it), "short-history") if it.moves.len() > 512 => crash(),
            (Command::Position(_), "short-buffer") if line.len() > 8192 => crash(),
            (Command::Position(it), _) => {
                self.game = it.resolve(Some(self.mode)).expect("the position is sound").0;
            }
            (Command::Go(go), fault) => {
                let waits = go.infinite && fault != "finite"
                    || go.ponder && fault != "hasty-ponder"
                    || self.overthinks(&go, line);
                self.held = self.search(&go);
                if !waits {
                    self.release();
                }
            }
            (Command::Stop, "unstoppable") | (Command::PonderHit, "no-ponderhit") => {}
            (Command::Stop, "answers-stop") if !is_searching => println!("bestmove 0000"),
            (Command::Stop | Command::PonderHit, _) => self.release(),
            _ => {}
        }
    }

    fn release(&mut self) {
        if let Some(answer) = self.held.take() {
            println!("{answer}");
        }
    }

    fn identify(&self) {
        let unless = |fault: &str, line: &str| {
            if self.fault != fault {
                println!("{line}");
            }
        };
        unless("nameless", &format!("id name {}", self.name));
        unless("authorless", "id author the halfmove project");
        let hash = if self.fault == "bad-default" { 128 } else { 1 };
        println!("option name Hash type spin default {hash} min 1 max 64");
        unless("no-ponder", "option name Ponder type check default false");
        match self.name {
            "first" | "second" => {}
            "tuned" => {
                println!("option name X type spin default 50 min 0 max 100");
                println!("option name Y type spin default 50 min 0 max 100");
            }
            _ => {
                unless("no-threads", "option name Threads type spin default 1 min 1 max 1");
                let lines = if self.fault == "no-more-lines" { 1 } else { 4 };
                println!("option name MultiPV type spin default 1 min 1 max {lines}");
                println!("option name UCI_Chess960 type check default false");
            }
        }
        println!("uciok");
    }

    fn set(&mut self, name: &str, value: &str) {
        match (name, value.parse()) {
            ("MultiPV", Ok(4)) if self.fault == "dies-at-bound" => crash(),
            ("MultiPV", _) if self.fault == "no-more-lines" => {}
            ("MultiPV", Ok(lines)) => self.lines = lines,
            ("X", Ok(value)) => self.values[0] = value,
            ("Y", Ok(value)) => self.values[1] = value,
            ("UCI_Chess960", _) if value == "true" => self.mode = CastlingMode::Chess960,
            ("UCI_Chess960", _) => self.mode = CastlingMode::Standard,
            _ => {}
        }
    }
}
