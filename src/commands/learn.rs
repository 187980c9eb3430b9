//! `halfmove learn`.

use std::io::Write;
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use halfmove_chess::Color;
use halfmove_chess::pgn::GameTree;
use halfmove_play::terminal::{Exercise, Look, Progress};
use halfmove_play::{Record, Review};

use super::review::{GameFile, Reviewer, title};
use crate::args::{EncodingArgs, LookArgs, SearchArgs};
use crate::console;
use crate::keyboard::{Keyboard, Question, Typed};
use crate::own_games::OwnGame;
use crate::status::Status;

/// Try your mistakes again, until you find good moves
///
/// Goes through the mistakes and blunders of a game, which is reviewed first unless it already has
/// scores and marks. Any move counts that is about as good as the best; `help` lists the commands.
#[derive(clap::Args)]
pub struct Args {
    /// A PGN file, or a number of `halfmove games` [default: your latest finished game]
    file: Option<PathBuf>,

    /// Only this game of the file, counting from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), requires = "file")]
    game: Option<u64>,

    /// All of your finished games, the latest first
    #[arg(long, conflicts_with = "file")]
    all: bool,

    /// Only this side's mistakes [default: yours in a game against halfmove, otherwise both]
    #[arg(long, alias = "colour", ignore_case = true)]
    color: Option<Side>,

    /// Only this player's games and mistakes
    #[arg(long, value_name = "NAME", requires = "file", conflicts_with = "color")]
    player: Option<String>,

    #[command(flatten)]
    look: LookArgs,

    #[command(flatten)]
    encoding: EncodingArgs,

    #[command(flatten)]
    search: SearchArgs,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Side {
    White,
    Black,
}

pub fn run(args: Args) -> Result<Status> {
    let is_piped = args.file.as_deref().is_some_and(|path| path == "-");
    ensure!(!is_piped, "standard input is for your moves: name a PGN file");
    let mut tutor = Tutor {
        reviewer: Reviewer::new(&args.search)?,
        keyboard: Keyboard::open(EncodingArgs::default())?,
        look: args.look.look(),
        results: Vec::new(),
    };
    let flow = go_through(&args, &mut tutor)?;
    let count = |progress| tutor.results.iter().filter(|&&it| it == progress).count();
    let (at_once, later) = (count(Progress::SolvedAtOnce), count(Progress::Solved));
    let mut out = console::stdout();
    match (tutor.results.len(), flow) {
        (0, Continue(())) => writeln!(out, "There are no mistakes or blunders to try again.")?,
        (0, _) => {}
        (all, _) => {
            writeln!(out, "\nSolved {} of {all}, {at_once} at the first try.", at_once + later)?
        }
    }
    Ok(flow.break_value().unwrap_or(Status::Success))
}

fn go_through(args: &Args, tutor: &mut Tutor) -> Result<ControlFlow<Status>> {
    let own: Vec<OwnGame> = match args.all {
        true => OwnGame::all(&Record::for_user()?).collect(),
        false => OwnGame::named(args.file.as_deref())?.into_iter().collect(),
    };
    let color = args.color.map(|side| Color::ALL[side as usize]);
    for own in &own {
        let side = color.or(own.entry.game.challenge().map(|(human, _)| human));
        if let Break(status) = tutor.teach(&own.tree(), side, Some(own))? {
            return Ok(Break(status));
        }
    }
    if !own.is_empty() {
        return Ok(Continue(()));
    }
    let path = args.file.as_deref().context("you have no finished game: name a PGN file")?;
    let (mut file, mut has_player) = (GameFile::open(path, args.encoding, args.game)?, false);
    while let Some((tree, _)) = file.next_game(|| false) {
        let named = args.player.as_deref().map(|name| side_of(&tree, name));
        if named != Some(None) {
            has_player = true;
            if let Break(status) = tutor.teach(&tree, named.flatten().or(color), None)? {
                return Ok(Break(status));
            }
        }
    }
    file.finish()?;
    ensure!(has_player, "no player there is named {:?}", args.player.as_deref().unwrap_or(""));
    Ok(Continue(()))
}

fn side_of(tree: &GameTree, player: &str) -> Option<Color> {
    Color::ALL.into_iter().find(|side| {
        let name = tree.tags.get(side.pick("White", "Black"));
        name.is_some_and(|name| name.to_lowercase() == player.to_lowercase())
    })
}

struct Tutor {
    reviewer: Reviewer,
    keyboard: Keyboard,
    look: Look,
    results: Vec<Progress>,
}

impl Tutor {
    /// Breaks if the player leaves.
    fn teach(
        &mut self,
        tree: &GameTree,
        side: Option<Color>,
        own: Option<&OwnGame>,
    ) -> Result<ControlFlow<Status>> {
        let review = match Review::read(tree) {
            Some(kept) => kept,
            None => {
                let review = self.reviewer.run(tree, &tree.to_game()?)?;
                let Some(review) = review else { return Ok(Break(Status::Interrupted)) };
                own.iter().for_each(|own| own.keep(&review));
                review
            }
        };
        let date = tree.tags.get("Date").filter(|date| !date.starts_with('?'));
        let date = date.map(|date| format!(", {}", console::printable(date))).unwrap_or_default();
        let total = review.lessons(side).count();
        for (number, lesson) in (1..).zip(review.lessons(side)) {
            let mut out = console::stdout();
            if self.results.is_empty() {
                writeln!(out, "Type a move, `hint`, `solution`, `skip` or `help`.")?;
            }
            writeln!(out, "\nMistake {number} of {total} in {}{date}\n", title(tree))?;
            match self.ask(Exercise::new(lesson, self.look))? {
                Continue(progress) => self.results.push(progress),
                Break(status) => return Ok(Break(status)),
            }
        }
        Ok(Continue(()))
    }

    fn ask(&mut self, mut exercise: Exercise) -> Result<ControlFlow<Status, Progress>> {
        let mut out = console::stdout();
        writeln!(out, "{}", exercise.question())?;
        loop {
            let question = Question {
                prompt: exercise.prompt(),
                words: exercise.completions(),
                progress: self.results.len(),
                time_left: None,
            };
            let line = match self.keyboard.read(question)? {
                Typed::Line(line) => line,
                Typed::End => return Ok(Break(Status::Success)),
                Typed::Interrupt => return Ok(Break(Status::Interrupted)),
            };
            let Reviewer { engine, limits, .. } = &mut self.reviewer;
            let (progress, text) = exercise.answer(&line, &mut **engine, limits)?;
            if !text.is_empty() {
                writeln!(out, "{text}")?;
            }
            match progress {
                Progress::Open => {}
                Progress::Left => return Ok(Break(Status::Success)),
                done => return Ok(Continue(done)),
            }
        }
    }
}
