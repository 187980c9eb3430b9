//! The engines: what they share, and what each has alone.

use std::num::{NonZeroU32, NonZeroU64};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use halfmove_arena::{Limits, Player, TimeControl};
use halfmove_uci::Program;

use crate::args::{TalkArgs, option};

const DEFAULT_CLOCK: TimeControl =
    TimeControl::new(Duration::from_secs(5), Duration::from_millis(50));

#[derive(clap::Args)]
#[command(next_help_heading = "Engines")]
pub struct PlayerArgs {
    /// An engine's command; give two, with results for the first, or more for a tournament
    #[arg(long, value_name = "CMD", required = true)]
    engine: Vec<String>,

    #[command(flatten)]
    limits: LimitArgs,

    /// A UCI option for every engine, such as Hash=64
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<String>,

    /// A setting for the first engine alone: name, tc, movetime, nodes, depth, init or option.NAME
    #[arg(long, value_name = "KEY=VALUE")]
    first: Vec<String>,

    /// The same for the second engine
    #[arg(long, value_name = "KEY=VALUE")]
    second: Vec<String>,

    /// The same for the Nth engine, such as 3:nodes=500
    #[arg(long, value_name = "N:KEY=VALUE")]
    nth: Vec<String>,

    #[command(flatten)]
    talk: TalkArgs,
}

#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
pub struct LimitArgs {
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
    pub fn resolve(&self) -> Result<Vec<Player>> {
        let count = self.engine.len();
        ensure!(count >= 2, "a match needs --engine twice, or more often for a tournament");
        let mut settings: Vec<(usize, &str, String)> = Vec::new();
        for (place, flag, own) in [(1, "--first", &self.first), (2, "--second", &self.second)] {
            settings
                .extend(own.iter().map(|text| (place, text.as_str(), format!("{flag} {text}"))));
        }
        for text in &self.nth {
            let parts =
                text.split_once(':').and_then(|(place, rest)| Some((place.parse().ok()?, rest)));
            let Some((place, setting)) = parts.filter(|(place, _)| (1..=count).contains(place))
            else {
                bail!("--nth {text}: expected a number from 1 to {count}, a colon and KEY=VALUE");
            };
            settings.push((place, setting, format!("--nth {text}")));
        }
        let player = |(place, program): (usize, Program)| {
            let mut player = Player::new(program, Limits::default());
            player.options = self.option.iter().map(|text| option(text)).collect();
            let mut own = LimitArgs::default();
            for (_, setting, words) in settings.iter().filter(|setting| setting.0 == place) {
                apply(setting, &mut player, &mut own).with_context(|| words.clone())?;
            }
            refuse_chess960_option(&player)?;
            // An engine's own limits replace the shared ones, so that nodes can play against a clock.
            player.limits = if own == LimitArgs::default() { self.limits } else { own }.resolve();
            Ok(player)
        };
        (1..).zip(self.talk.programs(&self.engine)?).map(player).collect()
    }
}

/// Behind the referee's back, it would make the engine misread castling and forfeit.
pub fn refuse_chess960_option(player: &Player) -> Result<()> {
    ensure!(
        !player.options.iter().any(|(name, _)| name.eq_ignore_ascii_case("UCI_Chess960")),
        "the match sets UCI_Chess960 itself: leave the option out, and give --chess960"
    );
    Ok(())
}

fn apply(setting: &str, player: &mut Player, limits: &mut LimitArgs) -> Result<()> {
    if let Some(text) = setting.strip_prefix("option.") {
        player.options.push(option(text));
        return Ok(());
    }
    let positive = "expected a whole number above 0";
    match setting.split_once('=') {
        Some(("name", name)) => player.name = Some(name.to_owned()),
        Some(("init", line)) => player.program = player.program.clone().init(line),
        Some(("tc", text)) => limits.tc = Some(text.parse()?),
        Some(("movetime", text)) => limits.movetime = Some(text.parse().ok().context(positive)?),
        Some(("nodes", text)) => limits.nodes = Some(text.parse().ok().context(positive)?),
        Some(("depth", text)) => limits.depth = Some(text.parse().ok().context(positive)?),
        _ => bail!("expected name=, tc=, movetime=, nodes=, depth=, init= or option.NAME="),
    }
    Ok(())
}

impl LimitArgs {
    pub fn resolve(self) -> Limits {
        let mut limits = Limits::default();
        limits.clock = if self == LimitArgs::default() { Some(DEFAULT_CLOCK) } else { self.tc };
        limits.movetime = self.movetime.map(|millis| Duration::from_millis(millis.get().into()));
        limits.nodes = self.nodes.map(NonZeroU64::get);
        limits.depth = self.depth.map(NonZeroU32::get);
        limits
    }
}
