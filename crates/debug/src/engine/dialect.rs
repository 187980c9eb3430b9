//! How one engine is asked.

use std::fmt;
use std::time::Duration;

use halfmove_chess::{CastlingMode, CastlingSide, Color, File, Position, Square};
use halfmove_uci::Program;

use super::counting::Perft;
use super::listing::Listing;
use super::manners::{Manners, Protocol};
use crate::{Abilities, Method, Notation, Question};

pub(super) const UCI_POSITION: &str = "position fen {fen}";
pub(super) const SETBOARD: &str = "setboard {fen}";
/// The older way of xboard, which names each piece and cannot name a right.
pub(super) const EDIT: &str = "edit";

/// What the engine's moves are learnt from.
#[derive(Clone, Debug)]
pub(super) enum Source {
    Perft(Perft),
    Listing(Listing),
}

#[derive(Clone, Debug)]
pub(super) struct Dialect {
    pub manners: Manners,
    pub source: Source,
    /// Lines with `{fen}` in them, or [`EDIT`]; empty if the perft command takes the FEN.
    pub position_command: String,
    /// The line that plays a move, with `{move}` in it; with none, `moves` follow the FEN.
    pub move_command: Option<&'static str>,
    /// Which of the samples it answers about.
    pub sound_sample: usize,
    /// How long it must be left alone after an answer, or it drops the next question.
    pub pause: Duration,
    /// It needs a new game before each position.
    pub renews: bool,
    /// It answers only one question rightly, so each takes a process.
    pub is_single_use: bool,
    /// It writes `e1h1` in standard chess too.
    pub king_takes_rook: bool,
    pub abilities: Abilities,
}

impl Dialect {
    pub fn new(manners: &Manners, source: Source, position_command: &str) -> Dialect {
        Dialect {
            manners: manners.clone(),
            source,
            position_command: position_command.to_owned(),
            move_command: (manners.protocol == Protocol::Xboard).then(|| {
                if manners.has_feature("usermove=1") { "usermove {move}" } else { "{move}" }
            }),
            sound_sample: 0,
            pause: Duration::ZERO,
            renews: position_command == EDIT,
            is_single_use: manners.runs_to_its_end(),
            king_takes_rook: false,
            abilities: Abilities::default(),
        }
    }

    pub fn method(&self) -> Method {
        match &self.source {
            Source::Perft(_) => Method::Perft,
            Source::Listing(listing) => listing.method,
        }
    }

    fn perft(&self) -> Option<&Perft> {
        if let Source::Perft(perft) = &self.source { Some(perft) } else { None }
    }

    pub fn perft_mut(&mut self) -> Option<&mut Perft> {
        if let Source::Perft(perft) = &mut self.source { Some(perft) } else { None }
    }

    pub fn perft_command(&self) -> &str {
        self.perft().map_or("", |perft| &perft.command)
    }

    pub fn lists_moves(&self) -> bool {
        self.perft().is_none_or(|perft| perft.layout.lists_moves())
    }

    pub fn fixed_depth(&self) -> Option<u32> {
        self.perft().map_or(Some(1), |perft| perft.fixed_depth)
    }

    /// The dialect with another position command, and something added to its perft command.
    pub fn loading_with(&self, position_command: &str, suffix: &str) -> Dialect {
        let mut dialect = Dialect { position_command: position_command.to_owned(), ..self.clone() };
        if let Some(perft) = dialect.perft_mut() {
            perft.command += suffix;
        }
        dialect
    }

    /// The lines that set up the question's position. `in_chess960` is the state of the option.
    pub fn loading(&self, question: &Question, in_chess960: &mut bool) -> Vec<String> {
        let mut lines = Vec::new();
        let chess960 = question.notation != Notation::Standard;
        let has_option = self.manners.option("uci_chess960").is_some();
        if has_option && std::mem::replace(in_chess960, chess960) != chess960 {
            lines.push(format!("setoption name UCI_Chess960 value {chess960}"));
        }
        if self.renews {
            lines.extend(self.manners.new_game.iter().map(ToString::to_string));
        }
        let moves = self.moves(question);
        if self.position_command == EDIT {
            lines.extend(self.edit(&question.start));
        } else if self.abilities.plays_from_start && question.start == Position::start() {
            lines.push("position startpos".to_owned());
        } else {
            let command = self.position_command.replace("{fen}", &question.fen());
            lines.extend(command.lines().map(str::to_owned));
        }
        match lines.last_mut() {
            _ if self.move_command.is_some() => {
                lines.extend(moves.iter().map(|text| self.user_move(text)));
            }
            Some(last) if !moves.is_empty() => *last += &format!(" moves {}", moves.join(" ")),
            _ => {}
        }
        lines
    }

    /// The lines that ask `question`.
    pub fn lines(&self, question: &Question, in_chess960: &mut bool) -> Vec<String> {
        let mut lines = self.loading(question, in_chess960);
        match &self.source {
            Source::Perft(perft) => {
                // Whatever takes the FEN takes the moves.
                let mut fen = question.fen();
                if self.position_command.is_empty()
                    && self.move_command.is_none()
                    && !question.moves.is_empty()
                {
                    fen += &format!(" moves {}", self.moves(question).join(" "));
                }
                let command = perft.command_for(question.depth).replace("{fen}", &fen);
                lines.extend(command.lines().map(str::to_owned));
            }
            Source::Listing(listing) => lines.extend(listing.recipe()),
        }
        lines
    }

    /// What a fresh process must be told before any question.
    pub fn opening(&self, needs_new_game: bool) -> Vec<String> {
        let manners = &self.manners;
        let needs_greeting = needs_new_game || !manners.setup.is_empty();
        let greeting = if needs_greeting { manners.greeting() } else { &[] };
        let new_game = if needs_new_game && !self.renews { manners.new_game } else { &[] };
        let setup = manners.setup.iter().map(String::as_str);
        greeting
            .iter()
            .copied()
            .chain(setup)
            .chain(new_game.iter().copied())
            .map(str::to_owned)
            .collect()
    }

    /// The program to start for `question`: a script takes it as its arguments.
    pub fn program_for(&self, script: &Program, question: &Question) -> Program {
        let (Protocol::Script, Source::Perft(perft)) = (self.manners.protocol, &self.source) else {
            return script.clone();
        };
        let command = perft.command_for(question.depth);
        let words = command.split(' ').map(|word| word.replace("{fen}", &question.fen()));
        let moves = Some(self.moves(question).join(" ")).filter(|moves| !moves.is_empty());
        words.chain(moves).fold(script.clone(), Program::arg)
    }

    /// The line that plays one move.
    pub fn user_move(&self, text: &str) -> String {
        self.move_command.unwrap_or("{move}").replace("{move}", text)
    }

    fn moves(&self, question: &Question) -> Vec<String> {
        let mode =
            if self.king_takes_rook { CastlingMode::Chess960 } else { question.notation.mode() };
        question.moves.iter().map(|mv| mv.to_uci(mode).to_string()).collect()
    }

    /// `edit` keeps the side to move, so any move hands it to Black.
    fn edit(&self, position: &Position) -> Vec<String> {
        let mut lines =
            Vec::from_iter((position.turn() == Color::Black).then(|| self.user_move("a2a3")));
        lines.extend([EDIT, "#"].map(str::to_owned));
        for (color, end) in [(Color::White, "c"), (Color::Black, ".")] {
            for square in position.by_color(color) {
                let letter = position.piece_at(square).map(|it| it.letter().to_ascii_uppercase());
                lines.extend(letter.map(|letter| format!("{letter}{square}")));
            }
            lines.push(end.to_owned());
        }
        lines
    }
}

/// A listed move in UCI notation, which differs only for `O-O` and `O-O-O`.
pub(super) fn in_coordinates(text: String, question: &Question) -> String {
    let (side, corner) = match text.as_str() {
        "O-O" => (CastlingSide::Kingside, File::H),
        "O-O-O" => (CastlingSide::Queenside, File::A),
        _ => return text,
    };
    let position = question.position();
    let king = position.king(position.turn());
    let on_rank = |file| Square::new(file, king.rank());
    let to = match question.notation {
        Notation::Standard => on_rank(side.king_file()),
        _ => position.castling_rook(position.turn(), side).unwrap_or(on_rank(corner)),
    };
    format!("{king}{to}")
}

/// A command as the manual writes it: "`sd N; divide`".
pub(super) fn shown(command: &str) -> String {
    format!("`{}`", command.replace("{depth}", "N").replace("{fen}", "FEN").replace('\n', "; "))
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Abilities { lists_moves, plays_moves, shredder_fen, x_fen, .. } = self.abilities;
        let mut traits: Vec<String> = Vec::new();
        let mut note = |holds: bool, words: &str| traits.extend(holds.then(|| words.to_owned()));
        note(self.manners.protocol == Protocol::Xboard, "xboard");
        match &self.source {
            Source::Listing(listing) => note(true, listing.description()),
            Source::Perft(perft) => {
                let is_script = self.manners.protocol == Protocol::Script;
                note(is_script, &format!("a script that takes {}", shown(&perft.command)));
                note(!is_script, &shown(&perft.command));
                note(true, if lists_moves { "a count for each move" } else { "totals only" });
                if let Some(depth) = perft.fixed_depth {
                    note(true, &format!("always to depth {depth}"));
                }
                note(self.manners.uses_stderr, "on standard error");
                note(self.manners.is_batch, "flushed only at its exit");
                note(self.is_single_use && !is_script, "a process for each question");
                note(self.renews, "a new game before each position");
            }
        }
        note(!plays_moves, "no moves after a FEN");
        note(
            true,
            match (shredder_fen, x_fen) {
                (true, true) => "Chess960",
                (true, false) => "Chess960 in Shredder-FEN only",
                (false, true) => "Chess960 in X-FEN only",
                (false, false) => "no Chess960",
            },
        );
        note(self.abilities.lacks_double_chess960, "no double Chess960");
        f.write_str(&traits.join(", "))
    }
}
