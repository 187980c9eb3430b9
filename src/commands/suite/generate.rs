//! `halfmove suite generate`.

use std::path::PathBuf;
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use halfmove_perft::{MAX_DEPTH, Perft};
use halfmove_suite::{Builtin, Format, Recipe};

use super::{To, show_progress};
use crate::args::ComputeArgs;
use crate::console::{self, amount};
use crate::status;

const MAX_POSITIONS: i64 = 100_000;

/// Make a suite from a seed; with no options, exactly the built-in one
#[derive(clap::Args)]
pub struct Args {
    /// The kind of suite
    #[arg(default_value = "standard", value_parser = builtin_parser())]
    kind: Builtin,

    /// Seed of the random games [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// How many positions [default: as in the built-in suite]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_POSITIONS))]
    positions: Option<u32>,

    /// Count each position to this depth [default: as in the built-in suite]
    #[arg(long, visible_alias = "max-depth", value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,

    /// The format to print
    #[arg(long, value_name = "FORMAT", default_value = "epd")]
    to: To,

    /// Print nothing, and write KIND.epd and KIND.txt (games-core) in this folder
    #[arg(long, conflicts_with = "to")]
    dir: Option<PathBuf>,

    #[command(flatten)]
    compute: ComputeArgs,
}

fn builtin_parser() -> impl TypedValueParser<Value = Builtin> {
    let names =
        Builtin::ALL.iter().map(|suite| PossibleValue::new(suite.name()).help(suite.description()));
    PossibleValuesParser::new(names)
        .map(|name| Builtin::from_name(&name).expect("the name was checked"))
}

pub fn run(args: &Args) -> Result<()> {
    let mut recipe = Recipe::new(args.kind);
    ensure!(
        recipe.is_random() || (args.seed.is_none() && args.positions.is_none()),
        "{} is a fixed list of positions: --seed and --positions are for standard and chess960",
        args.kind.name()
    );
    recipe.seed = args.seed.unwrap_or(recipe.seed);
    recipe.positions = args.positions.map(|positions| positions as usize);
    recipe.depth = args.depth;
    if let Some(dir) = &args.dir {
        fs::create_dir_all(dir)
            .with_context(|| format!("cannot make the folder {}", dir.display()))?;
    }

    let mut options = args.compute.perft_options();
    options.stop = status::interrupt_flag()?;
    let tests = halfmove_suite::generate(&recipe, &Perft::new(options)?, show_progress())?;

    let Some(dir) = &args.dir else {
        return Ok(halfmove_suite::write(&tests, args.to.into(), io::stdout().lock())?);
    };
    for (extension, format) in [("epd", Format::Epd), ("txt", Format::GamesCore)] {
        let path = dir.join(args.kind.name()).with_extension(extension);
        fs::File::create(&path)
            .and_then(|file| halfmove_suite::write(&tests, format, file))
            .with_context(|| format!("cannot write {}", path.display()))?;
        console::note(format_args!(
            "Wrote {} to {}",
            amount(tests.len(), "position"),
            path.display()
        ));
    }
    Ok(())
}
