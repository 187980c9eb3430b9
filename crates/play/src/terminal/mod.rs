//! The terminal front: lines in, text out. The caller reads the lines and owns the output.

mod board;
mod command;
mod exercise;
mod listing;

use std::fs::{self, File};
use std::io::{self, Write};
use std::time::Instant;

use halfmove_chess::Color;
use halfmove_engine::Control;

pub use board::Look;
use command::Command;
#[doc(hidden)]
pub use exercise::{Exercise, Progress};

use crate::{Computer, LiveGame, Openings, PlayError, Player, Reply, conventional};

/// Whether the player is still at the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Presence {
    /// The game goes on, or has just ended.
    Stays,
    /// The player asked to leave.
    Leaves,
}

/// A game as a dialogue in text.
#[derive(Debug)]
pub struct Terminal {
    live: LiveGame,
    computer: Computer,
    look: Look,
    openings: Openings,
    /// The side at the bottom of the board.
    near: Color,
    /// Between two people, the side whose offer of a draw stands.
    draw_offer: Option<Color>,
}

impl Terminal {
    /// Seats the player at a game.
    pub fn new(live: LiveGame, computer: Computer, look: Look) -> Terminal {
        let near = live.challenge().map_or(Color::White, |(human, _)| human);
        Terminal { live, computer, look, openings: Openings::default(), near, draw_offer: None }
    }

    /// Names openings from this list instead of the built-in one.
    pub fn set_openings(&mut self, openings: Openings) {
        self.openings = openings;
    }

    /// The game.
    pub fn live(&self) -> &LiveGame {
        &self.live
    }

    /// Names the players, and shows the board unless the engine is about to change it.
    pub fn greet(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.live.challenge() {
            Some((human, _)) => {
                write!(out, "You play {human} against {}.", self.live.name(!human))?
            }
            None => write!(out, "Two players.")?,
        }
        writeln!(out, " Type a move such as e4, Nf3 or g1f3, or `help`.")?;
        if self.live.awaits_computer() { Ok(()) } else { self.show(out) }
    }

    /// As in `12. White (4:59)> `.
    pub fn prompt(&self) -> String {
        let (number, side) = (self.live.position().fullmove_number(), self.live.position().turn());
        let left = self.live.remaining(side, Instant::now());
        let clock = left.map(|left| format!(" ({})", board::clock_face(left))).unwrap_or_default();
        format!("{number}. {}{clock}> ", side.pick("White", "Black"))
    }

    /// The legal moves and the commands.
    pub fn completions(&self) -> Vec<String> {
        listing::names(self.live.position()).chain(Command::names().map(str::to_owned)).collect()
    }

    /// Lets the engine take its turn, if it is to move.
    pub fn let_computer_move(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let before = *self.live.position();
        let Some(reply) = self.computer.reply(&self.live, Instant::now(), &Control::new()) else {
            return Ok(());
        };
        // It can fail only by a fallen flag, which the board then shows.
        if self.live.play_reply(reply, Instant::now()).is_ok()
            && let Reply::Move(mv) = reply
        {
            writeln!(out, "halfmove plays {}", before.san_line(&[mv]))?;
        }
        self.show(out)
    }

    /// Carries out one typed line: a move or a command.
    pub fn answer(&mut self, line: &str, out: &mut dyn Write) -> io::Result<Presence> {
        let (line, now) = (line.trim(), Instant::now());
        if self.live.check_flag(now).is_some() {
            self.show(out)?;
            return Ok(Presence::Stays);
        }
        let answer = match Command::read(line) {
            Some((Command::Quit, _)) => return Ok(Presence::Leaves),
            Some((command, argument)) => self.obey(command, argument, now),
            None if line.is_empty() => return Ok(Presence::Stays),
            None => self.play(line, now),
        };
        match answer {
            Ok(Answer::Board) if self.live.awaits_computer() => {}
            Ok(Answer::Board) | Err(PlayError::Over(_)) => self.show(out)?,
            Ok(Answer::Text(text)) => writeln!(out, "{}", text.trim_end())?,
            Err(refusal) => writeln!(out, "{refusal}")?,
        }
        Ok(Presence::Stays)
    }

    fn play(&mut self, text: &str, now: Instant) -> Result<Answer, PlayError> {
        let mover = self.live.position().turn();
        self.live.play_text(text, now)?;
        // Moving declines the opponent's offer, and lets one's own stand.
        self.draw_offer = self.draw_offer.filter(|&side| side == mover);
        Ok(Answer::Board)
    }

    fn obey(
        &mut self,
        command: Command,
        argument: &str,
        now: Instant,
    ) -> Result<Answer, PlayError> {
        let position = *self.live.position();
        match command {
            Command::Flip => self.near = !self.near,
            Command::Board | Command::Quit => {}
            Command::Resign => drop(self.live.resign(position.turn(), now)?),
            Command::Undo => {
                self.live.undo(now)?;
                self.draw_offer = None;
            }
            Command::Draw => return self.seek_draw(now),
            Command::Hint => return Ok(Answer::Text(self.hint())),
            Command::Moves => return Ok(Answer::Text(listing::legal_moves(&position, argument))),
            Command::Fen => return Ok(Answer::Text(position.to_string())),
            Command::Pgn => return Ok(Answer::Text(self.live.to_pgn(now).to_string())),
            Command::Save => return Ok(Answer::Text(self.save(argument, now))),
            Command::Help => return Ok(Answer::Text(Command::help())),
        }
        Ok(Answer::Board)
    }

    fn hint(&mut self) -> String {
        let Some(hint) = self.computer.hint(&self.live, &Control::new()) else {
            return "there is no move to suggest".to_owned();
        };
        let was_rated = self.live.is_rated();
        self.live.count_hint();
        let (san, score) = (self.live.position().san(hint.mv), conventional(hint.score));
        let cost = if was_rated { "\nThis game is no longer rated." } else { "" };
        format!("Hint: {san} ({score} for you){cost}")
    }

    fn seek_draw(&mut self, now: Instant) -> Result<Answer, PlayError> {
        let no_claim = match self.live.claim_draw(now) {
            Err(refusal @ PlayError::NoClaim { .. }) => refusal,
            claimed => return claimed.map(|_| Answer::Board),
        };
        let side = self.live.position().turn();
        let (is_agreed, otherwise) = if self.live.player(!side) == Player::Human {
            let was_offered = self.draw_offer.replace(side) == Some(!side);
            (was_offered, "Your offer stands: move, and your opponent can accept with `draw`.")
        } else {
            (self.computer.accepts_draw(&self.live, &Control::new()), "halfmove declines a draw.")
        };
        if is_agreed {
            self.live.agree_draw(now).map(|_| Answer::Board)
        } else {
            Ok(Answer::Text(format!("{no_claim}\n{otherwise}")))
        }
    }

    fn save(&self, name: &str, now: Instant) -> String {
        let name = name.trim_matches(['"', '\'']);
        if name.is_empty() {
            return "name a file, as in `save game.pgn`".to_owned();
        }
        let pgn = self.live.to_pgn(now).to_string();
        match write_new(name, &pgn) {
            Ok(()) => format!("Saved as {name}; `halfmove play --resume` takes that name."),
            Err(error) => format!("cannot write {name}: {error}"),
        }
    }

    fn show(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "\n{}\n", board::draw(&self.live, self.near, self.look, Instant::now()))?;
        if let Some(ending) = self.live.ending() {
            return writeln!(out, "{ending}. {}", ending.result());
        }
        // Named for as long as either of the last two moves reached a name.
        let mut latest = self.live.game().positions().iter().rev().take(2);
        if let Some(opening) = latest.find_map(|position| self.openings.at(position)) {
            writeln!(out, "Opening: {opening}")?;
        }
        if self.live.position().is_check() {
            writeln!(out, "Check.")?;
        }
        match (self.live.claimable_draw(), self.draw_offer) {
            (Some(claim), _) => writeln!(out, "Type `draw` to claim a draw by {claim}."),
            (None, Some(side)) if side != self.live.position().turn() => {
                writeln!(out, "Your opponent offers a draw: type `draw` to accept, or move.")
            }
            _ => Ok(()),
        }
    }
}

/// Leaves the whole text or, as on a full disk, no file.
fn write_new(name: &str, text: &str) -> io::Result<()> {
    let mut file = File::create_new(name)?;
    let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_all());
    drop(file);
    written.inspect_err(|_| drop(fs::remove_file(name)))
}

enum Answer {
    Board,
    Text(String),
}
