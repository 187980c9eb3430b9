//! The two engines: what they share, and what each has alone.

use std::num::{NonZeroU32, NonZeroU64};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use halfmove_arena::{Limits, Player, TimeControl};
use halfmove_uci::Program;

const DEFAULT_CLOCK: TimeControl =
    TimeControl::new(Duration::from_secs(5), Duration::from_millis(50));

#[derive(clap::Args)]
#[command(next_help_heading = "Engines")]
pub struct PlayerArgs {
    /// An engine's command; give two. Results are for the first
    #[arg(long, value_name = "CMD", required = true)]
    engine: Vec<String>,

    #[command(flatten)]
    limits: LimitArgs,

    /// A UCI option for both engines, such as Hash=64
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<String>,

    /// A setting for the first engine alone: name, tc, movetime, nodes, depth or option.NAME
    #[arg(long, value_name = "KEY=VALUE")]
    first: Vec<String>,

    /// The same for the second engine
    #[arg(long, value_name = "KEY=VALUE")]
    second: Vec<String>,
}

#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
struct LimitArgs {
    /// Each side's clock in seconds: [MOVES/]TIME[+INCREMENT] [default: 5+0.05]
    #[arg(long)]
    tc: Option<TimeControl>,

    /// Time for each move
    #[arg(long, value_name = "MS")]
    movetime: Option<NonZeroU32>,

    /// Nodes for each move
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,

    /// Plies for each move
    #[arg(long, value_name = "N")]
    depth: Option<NonZeroU32>,
}

impl PlayerArgs {
    pub fn resolve(&self) -> Result<[Player; 2]> {
        let [first, second] = &self.engine[..] else {
            bail!("a match needs --engine twice, but it was given {} times", self.engine.len());
        };
        Ok([
            self.player(first, "--first", &self.first)?,
            self.player(second, "--second", &self.second)?,
        ])
    }

    fn player(&self, command: &str, flag: &str, settings: &[String]) -> Result<Player> {
        let mut player = Player::new(Program::parse(command)?, Limits::default());
        player.options = self.option.iter().map(|text| option(text)).collect();
        let mut own = LimitArgs::default();
        for setting in settings {
            apply(setting, &mut player, &mut own).with_context(|| format!("{flag} {setting}"))?;
        }
        // Behind the referee's back, it would make the engine misread castling and forfeit.
        ensure!(
            !player.options.iter().any(|(name, _)| name.eq_ignore_ascii_case("UCI_Chess960")),
            "the match sets UCI_Chess960 itself: leave the option out, and give --chess960"
        );
        // An engine's own limits replace the shared ones, so that nodes can play against a clock.
        player.limits = if own == LimitArgs::default() { self.limits } else { own }.resolve();
        Ok(player)
    }
}

fn option(text: &str) -> (String, Option<String>) {
    let (name, value) = text.split_once('=').unzip();
    (name.unwrap_or(text).trim().to_owned(), value.map(|value| value.trim().to_owned()))
}

fn apply(setting: &str, player: &mut Player, limits: &mut LimitArgs) -> Result<()> {
    if let Some(text) = setting.strip_prefix("option.") {
        player.options.push(option(text));
        return Ok(());
    }
    let positive = "expected a whole number above 0";
    match setting.split_once('=') {
        Some(("name", name)) => player.name = Some(name.to_owned()),
        Some(("tc", text)) => limits.tc = Some(text.parse()?),
        Some(("movetime", text)) => limits.movetime = Some(text.parse().ok().context(positive)?),
        Some(("nodes", text)) => limits.nodes = Some(text.parse().ok().context(positive)?),
        Some(("depth", text)) => limits.depth = Some(text.parse().ok().context(positive)?),
        _ => bail!("expected name=, tc=, movetime=, nodes=, depth= or option.NAME="),
    }
    Ok(())
}

impl LimitArgs {
    fn resolve(self) -> Limits {
        let mut limits = Limits::default();
        limits.clock = if self == LimitArgs::default() { Some(DEFAULT_CLOCK) } else { self.tc };
        limits.movetime = self.movetime.map(|millis| Duration::from_millis(millis.get().into()));
        limits.nodes = self.nodes.map(NonZeroU64::get);
        limits.depth = self.depth.map(NonZeroU32::get);
        limits
    }
}
