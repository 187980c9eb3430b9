//! `halfmove suite convert`.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use halfmove_perft::Perft;
use halfmove_suite::{FillError, Format, Test};

use super::{Source, To, show_progress};
use crate::args::{CastlingArgs, ComputeArgs, EncodingArgs};
use crate::console::{self, amount};

/// Print a suite in another format
#[derive(clap::Args)]
pub struct Args {
    /// A file in any format, "-" for standard input, or a built-in suite
    suite: PathBuf,

    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: To,

    /// Leave out deeper counts
    #[arg(long, value_name = "N")]
    max_depth: Option<u32>,

    #[command(flatten)]
    encoding: EncodingArgs,

    #[command(flatten)]
    castling: CastlingArgs,

    #[command(flatten)]
    compute: ComputeArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let mut source = Source::load(&args.suite, args.castling.mode(), args.encoding)?;
    if let Some(max_depth) = args.max_depth {
        cut_off(&mut source.tests, max_depth)?;
    }
    let format = Format::from(args.to);
    if format.needs_every_depth() {
        let options = args.compute.perft_options()?;
        match halfmove_suite::fill_gaps(&mut source.tests, &Perft::new(options)?, show_progress()) {
            Ok(0) => {}
            Ok(made) => console::note(format_args!(
                "Counted {} that {} skips, since this format has no gaps.",
                amount(made, "depth"),
                source.name
            )),
            Err(error @ FillError::TooLarge { .. }) => {
                bail!("{error}; pass --max-depth, or --to json, which allows gaps")
            }
            Err(error) => return Err(error.into()),
        }
    }
    source.warn_of_repairs();
    note_losses(&source.tests, format);
    Ok(halfmove_suite::write(&source.tests, format, console::data())?)
}

fn cut_off(tests: &mut Vec<Test>, max_depth: u32) -> Result<()> {
    let before = tests.len();
    tests.retain_mut(|test| {
        test.counts.retain(|count| count.depth <= max_depth);
        !test.counts.is_empty()
    });
    ensure!(!tests.is_empty(), "every count is deeper than --max-depth {max_depth}");
    if tests.len() < before {
        console::warn(format_args!(
            "left out {} with only deeper counts",
            amount(before - tests.len(), "position")
        ));
    }
    Ok(())
}

fn note_losses(tests: &[Test], format: Format) {
    let has_counters = |test: &Test| !test.fen().ends_with(" 0 1");
    if format == Format::Epd && tests.iter().any(|test| test.name.is_some()) {
        console::note("Strict EPD has no names; --to epd-named keeps them.");
    }
    if format == Format::GamesCore && tests.iter().any(has_counters) {
        console::note("games-core has no move counters; no count depends on them.");
    }
    if format.needs_every_depth()
        && tests.iter().flat_map(|test| &test.counts).any(|count| count.depth == 0)
    {
        console::note("This format starts at depth 1, so counts at depth 0 are left out.");
    }
}
