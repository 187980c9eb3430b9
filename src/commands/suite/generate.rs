//! `halfmove suite generate`.

use std::fs::{self, File};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use halfmove_perft::{MAX_DEPTH, Perft};
use halfmove_suite::{Builtin, Format, Recipe, Test};

use super::{To, show_progress};
use crate::args::ComputeArgs;
use crate::console::{self, amount};
use crate::output;

const MAX_POSITIONS: i64 = 100_000;
/// The files of `--dir`.
const FILES: [(&str, Format); 2] = [("epd", Format::Epd), ("txt", Format::GamesCore)];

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
        "{} is a fixed list of positions: --seed and --positions are for the other suites",
        args.kind.name()
    );
    recipe.seed = args.seed.unwrap_or(recipe.seed);
    recipe.positions = args.positions.map(|positions| positions as usize);
    recipe.depth = args.depth;
    let paths = args.dir.as_ref().map(|dir| {
        FILES.map(|(extension, _)| dir.join(args.kind.name()).with_extension(extension))
    });
    paths.as_ref().map_or(Ok(()), ensure_generated)?;
    if let Some(dir) = &args.dir {
        fs::create_dir_all(dir)
            .with_context(|| format!("cannot make the folder {}", dir.display()))?;
    }

    let options = args.compute.perft_options()?;
    let tests = halfmove_suite::generate(&recipe, &Perft::new(options)?, show_progress())?;

    let Some(paths) = paths else {
        return Ok(halfmove_suite::write(&tests, args.to.into(), console::data())?);
    };
    let files =
        paths.iter().zip(FILES).map(|(path, (_, format))| Ok((path, text_of(&tests, format)?)));
    output::replace(&files.collect::<Result<Vec<_>>>()?)?;
    for path in paths {
        let positions = amount(tests.len(), "position");
        console::note(format_args!("Wrote {positions} to {}", path.display()));
    }
    Ok(())
}

fn text_of(tests: &[Test], format: Format) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    halfmove_suite::write(tests, format, &mut text)?;
    Ok(text)
}

/// Many people have a `standard.epd` of their own. Only an earlier run leaves one suite in both
/// files, each just as halfmove writes it.
fn ensure_generated(paths: &[PathBuf; 2]) -> Result<()> {
    let has_content =
        |path: &&PathBuf| path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
    let Some(first) = paths.iter().find(has_content) else { return Ok(()) };
    let [epd, games_core] = [0, 1].map(|index| {
        let path = Some(&paths[index]).filter(has_content)?;
        let tests = halfmove_suite::read(File::open(path).ok()?).ok()?.tests;
        // Git may have changed the line ends.
        let mut text = fs::read(path).ok()?;
        text.retain(|&byte| byte != b'\r');
        let key = |test: &Test| (test.position().key(), test.counts.len());
        (text == text_of(&tests, FILES[index].1).ok()?)
            .then(|| Vec::from_iter(tests.iter().map(key)))
    });
    let is_txt_at_fault = epd.is_some() && games_core.is_none() && has_content(&&paths[1]);
    let odd = if is_txt_at_fault { &paths[1] } else { first };
    ensure!(
        epd.is_some() && epd == games_core,
        "--dir would overwrite {}, which is not as `suite generate` left it: move it, or name another folder",
        odd.display()
    );
    Ok(())
}
