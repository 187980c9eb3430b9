//! Reviewing one game with a progress bar, for each command that does.

use anyhow::{Context, Result, ensure};
use halfmove_chess::Game;
use halfmove_chess::pgn::GameTree;
use halfmove_chess::text::excerpt;
use halfmove_engine::{Analyst, AnalystError, Control, Limits};
use halfmove_play::Review;

use crate::args::SearchArgs;
use crate::console;

pub struct Reviewer {
    pub engine: Box<dyn Analyst>,
    pub limits: Limits,
    pub control: Control,
}

impl Reviewer {
    pub fn new(search: &SearchArgs) -> Result<Reviewer> {
        let limits = search.limits().unwrap_or(Limits::nodes(Review::DEFAULT_NODES));
        Ok(Reviewer { engine: search.engine()?, limits, control: Control::new() })
    }

    /// `None` if it was interrupted.
    pub fn run(&mut self, tree: &GameTree, game: &Game) -> Result<Option<Review>, AnalystError> {
        let bar = console::progress_bar(game.moves().len() as u64)
            .with_message(console::printable(&title(tree)).into_owned());
        let progress = |done| bar.set_position(done as u64);
        let review =
            Review::run_with(game, &mut *self.engine, &self.limits, &self.control, progress);
        bar.finish_and_clear();
        self.engine.take_remarks().iter().for_each(console::warn);
        review
    }
}

pub fn playable(tree: GameTree, number: u64) -> Result<(GameTree, Game)> {
    let game = tree.to_game().with_context(|| format!("game {number}"))?;
    ensure!(!game.moves().is_empty(), "game {number} has no moves");
    Ok((tree, game))
}

/// The players and result, with nothing that a terminal would obey.
pub fn title(tree: &GameTree) -> String {
    let [white, black] = ["White", "Black"].map(|side| {
        let name = tree.tags.get(side).filter(|&name| name != "?").unwrap_or(side);
        excerpt(name).replace(char::is_control, " ")
    });
    format!("{white} - {black}, {}", tree.tags.result_text())
}
