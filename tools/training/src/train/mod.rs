//! The `train` command: a network that predicts the scores and results of self-play.

pub mod checkpoint;
mod epoch;
mod factoriser;
pub(crate) mod gradient;
pub(crate) mod model;
pub(crate) mod optimiser;
pub(crate) mod sample;
mod shards;
pub(crate) mod target;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use halfmove_engine::Network;
use halfmove_network::{KingBuckets, MARK, Shape};

use crate::open_network;
use crate::output::ensure_new_or_marked;
use epoch::Schedule;
pub use model::Matrix;
pub use optimiser::Optimiser;
use target::Hindsight;

/// Train a network on games. After a kill, the same command goes on from the last whole epoch
#[derive(clap::Args)]
pub struct Args {
    /// Files written by selfplay
    #[arg(required = true)]
    files: Vec<PathBuf>,

    /// The network file to write
    #[arg(long, value_name = "FILE")]
    output: PathBuf,

    /// Begin with this network's neurons: a file, or "built-in" [default: random ones]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    /// Neurons for each side: a multiple of 32 [default: as in --from, or in the built-in network]
    #[arg(long, value_name = "N")]
    width: Option<usize>,

    /// The king's bucket on files a to d, rank by rank, as in 0011/0011/2222; the last rank repeats
    /// [default: as in --from, or one bucket]
    #[arg(long, value_name = "LAYOUT")]
    king_buckets: Option<KingBuckets>,

    /// Whether to have a threat layer [default: as in --from, or not]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    threats: Option<bool>,

    /// Whether to have a scale layer, which brings a threat layer [default: as in --from, or not]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    scale: Option<bool>,

    /// Positions that may need more than this are streamed from scratch files beside the output
    #[arg(long, value_name = "MB", default_value_t = 4096, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,

    #[command(flatten)]
    hindsight: Hindsight,

    #[command(flatten)]
    schedule: Schedule,

    /// Threads to train on [default: one for each core, up to 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=32))]
    threads: Option<u8>,

    /// Only check the flags and the first network
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Args) -> Result<()> {
    ensure_new_or_marked(&args.output, MARK, "network")?;
    let mut rng = Rng::with_seed(args.schedule.seed);
    let mut optimiser = Optimiser::new(&first_weights(args, &mut rng)?);
    if args.check {
        return Ok(());
    }
    let scratch = args.output.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let (samples, held_out) =
        shards::load(&args.files, args.hindsight, args.memory, scratch, &mut rng)?;
    let (shape, count) = (optimiser.parts.shape, samples.samples());
    eprintln!("{count} quiet positions, and {} held out", held_out.samples());
    let held_out_loss = |weights: &Matrix| epoch::mean_loss(weights, &held_out);
    let first_loss = held_out_loss(&optimiser.weights())?;
    eprintln!("held-out loss {first_loss:.6} before training");

    let (path, width) = (args.output.with_added_extension("checkpoint"), shape.width());
    // A checkpoint knows its run by these very words.
    let Schedule { epochs, rate, decay, seed, .. } = args.schedule;
    let mut run = format!(
        "width {width}, {count} positions, loss {first_loss:.9}, \
        Schedule {{ epochs: {epochs}, rate: {rate}, decay: {decay}, seed: {seed} }}"
    );
    if shape.king_buckets().count() > 1 {
        run += &format!(", king buckets {:?}", shape.king_buckets());
    }
    if shape.has_threats() {
        run += &format!(", threat rate {}", args.schedule.threat_rate());
    }
    checkpoint::restore(&path, &run, &mut optimiser).with_context(|| {
        format!("cannot resume from {}; delete it to start afresh", path.display())
    })?;
    checkpoint::save(&path, &run, &optimiser)?;

    let cores = thread::available_parallelism().map_or(1, usize::from);
    let threads = args.threads.map_or(cores.min(8), usize::from);
    for finished in optimiser.steps / epoch::steps_in_epoch(&samples)..epochs {
        let start = Instant::now();
        let loss = epoch::train(&mut optimiser, &samples, args.schedule, threads)?;
        let speed = count as f64 / start.elapsed().as_secs_f64() / 1e6;
        let (number, held_out) = (finished + 1, held_out_loss(&optimiser.weights())?);
        checkpoint::save(&path, &run, &optimiser)?;
        eprintln!(
            "epoch {number}: loss {loss:.6}, held out {held_out:.6}, {speed:.1} million a second"
        );
    }

    let mut weights = optimiser.weights();
    let network = model::quantise(&weights);
    model::adopt(&mut weights, &network);
    eprintln!("held-out loss {:.6} in integers", held_out_loss(&weights)?);
    checkpoint::write_whole(&args.output, &network.to_bytes())?;
    Ok(fs::remove_file(path)?)
}

fn first_weights(args: &Args, rng: &mut Rng) -> Result<Matrix> {
    let from = args.from.as_deref().map(open_network).transpose()?;
    let width =
        args.width.unwrap_or_else(|| from.clone().unwrap_or_else(Network::built_in).width());
    let inherited =
        from.as_ref().map_or(KingBuckets::ONE, |network| *network.nnue().shape().king_buckets());
    let buckets = args.king_buckets.unwrap_or(inherited);
    let had = |layer: fn(&Shape) -> bool| from.as_ref().is_some_and(|it| layer(it.nnue().shape()));
    let has_threats = args.threats.unwrap_or(had(Shape::has_threats));
    let has_scale = args.scale.unwrap_or(has_threats && had(Shape::has_scale));
    ensure!(!has_scale || args.threats != Some(false), "--scale needs the threat layer");
    let shape = Shape::new(width, buckets)?.with_threats(has_threats).with_scale(has_scale);
    let mut weights = model::untrained(shape, rng);
    if let Some(network) = from {
        ensure!(network.width() <= width, "--from needs a --width of {} or more", network.width());
        ensure!(
            [KingBuckets::ONE, buckets].contains(&inherited),
            "--from has the king buckets {inherited:?}, and they cannot be changed"
        );
        model::adopt(&mut weights, network.nnue());
    }
    Ok(weights)
}

/// A network that counts material and nothing else.
pub fn plain_network() -> Network {
    let shape = Shape::plain(32).expect("it is a width");
    model::quantise(&model::untrained(shape, &mut Rng::with_seed(0))).into()
}
