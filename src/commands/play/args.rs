//! From the flags of `play` to a game.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use halfmove_chess::{CastlingMode, Color, Game, Position, fen};
use halfmove_play::{
    Entry, History, LiveGame, Record, RecordError, SavedError, Settings, Slot, Strength,
    TimeControl, read_one_game,
};

use crate::args::{EncodingArgs, LookArgs, OpeningsArgs, PositionArgs};
use crate::{console, own_games};

const POSITION_FLAGS: [&str; 4] = ["fen", "moves", "chess960", "standard"];

/// Play a game in the terminal
///
/// Type moves such as e4, Nf3 or g1f3; `help` lists the other commands. Every move is saved, and
/// finished games give you a rating. `--chess960` alone draws a start position at random.
#[derive(clap::Args)]
pub struct Args {
    /// From 1, for beginners, to 10, full strength [default: to suit your record]
    #[arg(long, value_name = "N", value_parser = level, group = "opponent")]
    level: Option<Strength>,

    /// The opponent's rating instead of a level, on an engine scale
    #[arg(long, value_name = "N", value_parser = elo, group = "opponent")]
    elo: Option<Strength>,

    /// Two people play at this board
    #[arg(long, group = "opponent", conflicts_with = "color")]
    two_players: bool,

    /// Your side [default: the side to move]
    #[arg(long, alias = "colour", ignore_case = true)]
    color: Option<Side>,

    /// Minutes for the game and seconds added per move, such as 5+3
    #[arg(long, value_name = "MIN+SEC")]
    clock: Option<TimeControl>,

    /// Go on with your latest unfinished game, the game in a PGN file, or a number of `halfmove games`
    #[arg(long, value_name = "FILE", conflicts_with_all = POSITION_FLAGS)]
    resume: Option<Option<PathBuf>>,

    /// Show your score at each level and your rating instead of playing
    #[arg(long, exclusive = true)]
    pub record: bool,

    /// Keep this game out of your record
    #[arg(long)]
    pub no_record: bool,

    #[command(flatten)]
    pub(super) look: LookArgs,

    /// Repeat the random choices of an earlier game
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    pub(super) encoding: EncodingArgs,

    #[command(flatten)]
    pub(super) openings: OpeningsArgs,

    #[command(flatten)]
    position: PositionArgs,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Side {
    White,
    Black,
    Random,
}

fn level(text: &str) -> Result<Strength> {
    text.parse().ok().and_then(Strength::from_level).context("expected a level from 1 to 10")
}

fn elo(text: &str) -> Result<Strength> {
    let (least, most) = (Strength::WEAKEST.elo(), Strength::FULL.elo());
    let strength = text.parse().ok().and_then(Strength::from_elo);
    strength.with_context(|| format!("expected a rating from {least} to {most}"))
}

impl Args {
    pub(super) fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(..))
    }

    /// The game to play, and its place in the record.
    pub(super) fn game(
        &self,
        record: Option<&Record>,
        history: History,
        seed: u64,
    ) -> Result<(LiveGame, Option<Slot>)> {
        let suggestion = history.standing().suggestion;
        if let Some(number) = self.resume.iter().flatten().find_map(|it| own_games::number(it)) {
            return self.resumed(own_games::numbered(history, number)?);
        }
        let unfinished = history.into_unfinished();
        let (opening, mode) = match &self.resume {
            None => {
                if unfinished.is_some() {
                    console::note("You have an unfinished game: `halfmove play --resume`.");
                }
                self.opening(seed)?
            }
            Some(None) => return self.resumed(unfinished.context("you have no unfinished game")?),
            Some(Some(path)) => match record.ok_or(RecordError::NoFolder)?.open(path) {
                Err(RecordError::Saved(_, SavedError::Foreign)) => foreign_opening(path)?,
                entry => return self.resumed(entry?),
            },
        };
        let human = match self.color {
            None => opening.position().turn(),
            Some(Side::White) => Color::White,
            Some(Side::Black) => Color::Black,
            Some(Side::Random) => Color::ALL[(seed % 2) as usize],
        };
        let strength = self.level.or(self.elo).unwrap_or(suggestion);
        let mut settings =
            if self.two_players { Settings::default() } else { Settings::against(strength, human) };
        (settings.opening, settings.mode, settings.time_control) = (opening, mode, self.clock);
        Ok((LiveGame::new(settings), record.map(Record::new_slot)))
    }

    fn opening(&self, seed: u64) -> Result<(Game, CastlingMode)> {
        let mut position = self.position.clone();
        if position.castling.mode() == Some(CastlingMode::Chess960) && position.fen.is_none() {
            position.fen =
                Position::chess960((seed / 2 % 960) as u32).map(|start| start.to_string());
        }
        position.resolve()
    }

    fn resumed(&self, entry: Entry) -> Result<(LiveGame, Option<Slot>)> {
        let Entry { mut game, slot, .. } = entry;
        let sets_players = self.level.or(self.elo).is_some() || self.color.is_some();
        ensure!(
            !(sets_players || self.two_players || self.clock.is_some()),
            "a saved game keeps its players and clock: leave those flags out"
        );
        if let Some(ending) = game.ending() {
            bail!("that game is over: {ending}");
        }
        game.start_clock(Instant::now());
        Ok((game, Some(slot)))
    }
}

/// The moves of another program's game, to play on from.
fn foreign_opening(path: &Path) -> Result<(Game, CastlingMode)> {
    let (tree, warnings) = read_one_game(path)?;
    for warning in fen::Warning::messages(&warnings) {
        console::warn(format_args!("{}: {warning}", path.display()));
    }
    Ok((tree.to_game().with_context(|| path.display().to_string())?, tree.castling_mode()))
}
