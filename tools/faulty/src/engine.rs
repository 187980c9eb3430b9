//! The engine's state, and what it does with each command.

use std::io::Write;

use halfmove_faulty::{Gain, Generator, is_chess960};
use halfmove_reference::{Board, Color, Kind, Move, Special, Square};

use crate::dialect::{Dialect, Manner};
use crate::habit::Habit;

pub struct Engine {
    pub generator: Generator,
    pub dialect: &'static Dialect,
    pub habits: Vec<Habit>,
    pub has_chess960: bool,
    pub state: State,
}

#[derive(Default)]
pub struct State {
    in_chess960: bool,
    in_uci: bool,
    in_force_mode: bool,
    has_new_game: bool,
    is_unlocked: bool,
    multipv: usize,
    counted: u64,
    unflushed: String,
    history: Vec<Board>,
    /// The lines of an `edit` that has not ended.
    edit: Option<Vec<String>>,
}

impl Engine {
    pub fn has(&self, habit: Habit) -> bool {
        self.habits.contains(&habit)
    }

    /// What follows the perft command, if `line` is one that works now.
    pub fn perft_arguments(&self, line: &str) -> Option<String> {
        let is_off = self.has(Habit::NoPerft)
            || self.has(Habit::ConsolePerft) && self.state.in_uci
            || self.has(Habit::NeedsInit) && !self.state.is_unlocked;
        line.strip_prefix(self.dialect.command)
            .filter(|_| !is_off)
            .map(|rest| rest.trim().to_owned())
    }

    pub fn say(&mut self, text: &str) {
        self.state.unflushed += text;
        self.state.unflushed.push('\n');
        if !self.has(Habit::NeverFlushes) {
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        // The other end may have gone, which ends this process anyway.
        let _ = std::io::stdout().write_all(std::mem::take(&mut self.state.unflushed).as_bytes());
    }

    pub fn obey(&mut self, line: &str) {
        let (command, rest) = line.split_once(' ').unwrap_or((line, ""));
        let is_known = match self.dialect.manner {
            Manner::Xboard => self.obey_xboard(command, rest),
            _ => self.obey_uci(command, rest),
        };
        if !is_known {
            self.say(&format!("Unknown command: {line}"));
            if self.has(Habit::ExitsOnUnknown) {
                std::process::exit(1);
            }
        }
    }

    fn obey_uci(&mut self, command: &str, rest: &str) -> bool {
        let speaks_uci = self.dialect.manner != Manner::Bare;
        let is_console = self.has(Habit::ConsolePerft) && !self.state.in_uci;
        match command {
            "uci" if speaks_uci => {
                self.state.in_uci = true;
                self.say("id name Faulty");
                if self.has_chess960 {
                    self.say("option name UCI_Chess960 type check default false");
                }
                if self.has(Habit::MultiPv) {
                    self.say("option name MultiPV type spin default 1 min 1 max 256");
                }
                self.say("uciok");
            }
            "isready" if speaks_uci => self.say("readyok"),
            "ucinewgame" if speaks_uci => self.state.has_new_game = true,
            "unlock" => self.state.is_unlocked = true,
            "setoption" => match rest.strip_prefix("name MultiPV value ") {
                Some(lines) => self.state.multipv = lines.parse().unwrap_or(1),
                None => self.state.in_chess960 = rest.ends_with("true"),
            },
            "position" if self.has(Habit::NeedsNewGame) && !self.state.has_new_game => {
                self.say("info string send ucinewgame first");
            }
            "position" if !is_console => self.load(rest.trim_start_matches("fen ")),
            "load" if is_console && rest.starts_with("fen ") => self.load(&rest[4..]),
            "move" if is_console => drop(self.generator.play(rest)),
            "go" if self.has(Habit::Searches) => self.search(rest),
            _ => return false,
        }
        true
    }

    fn obey_xboard(&mut self, command: &str, rest: &str) -> bool {
        if let Some(mut lines) = self.state.edit.take() {
            if command == "." {
                self.load(&edited(&lines, self.generator.board().turn));
            } else {
                lines.push(command.to_owned());
                self.state.edit = Some(lines);
            }
            return true;
        }
        let has_setboard = !self.has(Habit::Edits);
        match command {
            "xboard" | "accepted" | "easy" | "post" | "sd" | "st" => {}
            "protover" => self.say(&format!(
                "feature ping={} setboard={} done=1",
                u8::from(!self.has(Habit::Resigns)),
                u8::from(has_setboard)
            )),
            "ping" => self.say(&format!("pong {rest}")),
            "new" => {
                self.load("startpos");
                self.state.in_force_mode = false;
            }
            "force" => self.state.in_force_mode = true,
            "edit" => self.state.edit = Some(Vec::new()),
            "setboard" if has_setboard => {
                self.load(rest);
                if !self.state.in_force_mode && self.generator.board().turn == Color::Black {
                    self.search("");
                }
            }
            "undo" => {
                self.state.history.pop().into_iter().for_each(|it| self.generator.restore(it))
            }
            "go" => self.search(""),
            _ if command.as_bytes().get(1).is_some_and(u8::is_ascii_digit) => {
                let before = self.generator.board();
                match self.generator.play(command) {
                    Ok(()) => self.state.history.push(before),
                    Err(_) => self.say(&format!("Illegal move: {command}")),
                }
            }
            _ => return false,
        }
        true
    }

    pub fn load(&mut self, text: &str) {
        let (fen, moves) = text.split_once(" moves").unwrap_or((text, ""));
        if !self.has_chess960 && Board::from_fen(fen).is_ok_and(|board| is_chess960(&board)) {
            return self.say("info string invalid castling rights");
        }
        let takes_moves = fen == "startpos" || !self.has(Habit::StartposMoves);
        let moves: Vec<&str> = moves.split_whitespace().filter(|_| takes_moves).collect();
        if let Err(message) = self.generator.load(fen, &moves) {
            self.say(&format!("info string {message}"));
        }
    }

    fn text(&self, mv: Move) -> String {
        if self.state.in_chess960 { mv.to_string() } else { mv.standard_text() }
    }

    pub fn count(&mut self, arguments: &str) {
        let (depth, fen) = arguments.split_once(' ').unwrap_or((arguments, "startpos"));
        if self.has(Habit::FenInPerft) {
            self.load(fen);
        }
        let told = if self.has(Habit::FixedDepth) { Ok(3) } else { depth.parse::<u32>() };
        let Ok(depth @ 1..) = told.map(|it| it + u32::from(self.has(Habit::CountsDeeper))) else {
            return self.say(&format!("Unknown depth: {depth}"));
        };
        let mut divide = Vec::new();
        for (mv, count) in self.generator.divide(depth) {
            let text = match mv.special {
                Special::Castling if self.has(Habit::SpellsOddly) => "castles".to_owned(),
                _ if self.has(Habit::SpellsOddly) => self.text(mv)[..4].to_owned(),
                _ => self.text(mv),
            };
            divide.push((text, count));
        }
        let earlier = if self.has(Habit::Accumulates) { self.state.counted } else { 0 };
        self.state.counted = earlier + divide.iter().map(|(_, count)| count).sum::<u64>();
        let report = self.dialect.report(depth, &divide, self.state.counted);
        if self.has(Habit::Stderr) {
            eprint!("{report}");
        } else if self.has(Habit::FlushesLate) {
            self.state.unflushed += &report;
        } else {
            self.say(report.strip_suffix('\n').unwrap_or(&report));
        }
        if self.has(Habit::ExitsAfterPerft) {
            std::process::exit(0);
        }
    }

    /// Looks one ply ahead, whatever it is told.
    fn search(&mut self, arguments: &str) {
        let board = self.generator.board();
        let men = Square::all().filter(|&square| board[square].belongs_to(board.turn)).count();
        if self.has(Habit::Resigns) && men == 1 && board.legal_moves().len() > 1 {
            return self.say("resign");
        } else if self.has(Habit::Dawdles) && board.castling_rooks != [None; 4] {
            return;
        }
        let mut moves = self.generator.scored_moves();
        if self.has(Habit::QueensOnly) {
            moves.retain(
                |(mv, _)| !matches!(mv.special, Special::Promotion(kind) if kind != Kind::Queen),
            );
        }
        if let Some((_, only)) =
            arguments.split_once("searchmoves ").filter(|_| self.has(Habit::SearchMoves))
        {
            moves.retain(|&(mv, _)| only.split(' ').any(|text| text == self.text(mv)));
        }
        moves.sort_by_key(|&(_, gain)| std::cmp::Reverse(gain));
        let score = |gain| if gain == Gain::Mate { "mate 1" } else { "cp 0" };
        if self.dialect.manner == Manner::Xboard {
            let Some(&(mv, gain)) = moves.first() else { return self.say("resign") };
            let (text, score) = (self.text(mv), if gain == Gain::Mate { 100_001 } else { 0 });
            self.say(&format!("1 {score} 0 1 {text}\nmove {text}"));
            return drop(self.generator.play(&text));
        }
        let mut tried: Vec<Move> = moves.iter().map(|it| it.0).collect();
        if self.has(Habit::PseudoLegal) {
            tried.extend(self.generator.board().pseudo_legal_moves());
        }
        let mut lines = Vec::new();
        for &mv in tried.iter().filter(|_| self.has(Habit::CurrMove)) {
            lines.push(format!("info currmove {}", self.text(mv)));
        }
        for (number, &(mv, gain)) in (1..=self.state.multipv.max(1)).zip(&moves) {
            lines.push(format!(
                "info depth 1 multipv {number} score {} pv {}",
                score(gain),
                self.text(mv)
            ));
        }
        lines.push(format!(
            "bestmove {}",
            moves.first().map_or("0000".to_owned(), |it| self.text(it.0))
        ));
        self.say(&lines.join("\n"));
    }
}

/// The FEN that the lines of an `edit` describe, with every right that the placement allows.
fn edited(lines: &[String], turn: Color) -> String {
    let (mut squares, mut is_white) = ([['1'; 8]; 8], true);
    for line in lines {
        match *line.as_bytes() {
            [b'c'] => is_white = !is_white,
            [letter, file @ b'a'..=b'h', rank @ b'1'..=b'8'] => {
                let letter = if is_white { letter } else { letter.to_ascii_lowercase() };
                squares[usize::from(b'8' - rank)][usize::from(file - b'a')] = char::from(letter);
            }
            _ => {}
        }
    }
    let homes = [('K', 7, 7), ('Q', 7, 0), ('k', 0, 7), ('q', 0, 0)].into_iter();
    let is_home = |&(_, row, file): &(char, usize, usize)| {
        [squares[row][4], squares[row][file]] == if row == 7 { ['K', 'R'] } else { ['k', 'r'] }
    };
    let rights: String = homes.filter(is_home).map(|home| home.0).collect();
    let mut placement = squares.map(String::from_iter).join("/");
    for run in (2..=8).rev() {
        placement = placement.replace(&"1".repeat(run), &run.to_string());
    }
    let turn = if turn == Color::White { 'w' } else { 'b' };
    format!("{placement} {turn} {} - 0 1", if rights.is_empty() { "-" } else { &rights })
}
