//! One pass over the samples, in batches that the threads share.

use std::thread;

use anyhow::Result;
use fastrand::Rng;

use super::factoriser::add;
use super::gradient;
use super::model::Matrix;
use super::optimiser::Optimiser;
use super::sample::Sample;
use super::shards::Shards;

/// The samples come shuffled. Each epoch deals them into batches anew, a chunk at a time.
const CHUNK: usize = 128;
const BATCH: usize = 4096;
const WARM_UP_STEPS: f32 = 100.0;

#[derive(clap::Args, Clone, Copy)]
pub struct Schedule {
    /// Passes over the positions
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..=1000))]
    pub epochs: u32,

    /// The first learning rate, in millionths. It falls evenly to nothing
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub rate: u32,

    /// The same for the threat and scale layers, which are small and learn sooner [default: as --rate]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub threat_rate: Option<u32>,

    /// The weight decay, in thousandths
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u32).range(..=5000))]
    pub decay: u32,

    /// Fixes the first weights and the order of the positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

impl Schedule {
    pub fn threat_rate(&self) -> u32 {
        self.threat_rate.unwrap_or(self.rate)
    }
}

pub fn steps_in_epoch(shards: &Shards) -> u32 {
    shards.samples().div_ceil(BATCH) as u32
}

/// Trains for an epoch, and returns its mean loss.
pub fn train(
    optimiser: &mut Optimiser,
    shards: &Shards,
    schedule: Schedule,
    threads: usize,
) -> Result<f64> {
    let mut rng = Rng::with_seed(schedule.seed ^ u64::from(optimiser.steps) << 32);
    let all_steps = schedule.epochs as f32 * steps_in_epoch(shards) as f32;
    let [rate, threat_rate] = [schedule.rate, schedule.threat_rate()].map(|rate| rate as f32 / 1e6);
    let decay = schedule.decay as f32 / 1e3;
    let mut gradients = vec![Matrix::zeros(optimiser.parts.shape); threads];
    let mut loss = 0.0;
    shards.for_each_run(BATCH, &mut rng, |samples, rng| {
        let mut chunks: Vec<&[Sample]> = samples.chunks(CHUNK).collect();
        rng.shuffle(&mut chunks);
        for batch in chunks.chunks(BATCH / CHUNK) {
            loss += differentiate(&optimiser.weights(), batch, &mut gradients);
            let step = optimiser.steps as f32;
            let share = (1.0 - step / all_steps) * ((step + 1.0) / WARM_UP_STEPS).min(1.0);
            optimiser.step(&gradients[0], share * rate, share * threat_rate, decay);
        }
    })?;
    Ok(loss / shards.samples() as f64)
}

pub fn mean_loss(weights: &Matrix, shards: &Shards) -> Result<f64> {
    let (mut loss, mut rng) = (0.0, Rng::with_seed(0));
    shards
        .for_each_run(1, &mut rng, |samples, _| loss += gradient::loss(weights, samples, None))?;
    Ok(loss / shards.samples() as f64)
}

/// Returns the batch's loss, and leaves its gradient in the first of `gradients`: one for each thread.
pub fn differentiate(weights: &Matrix, batch: &[&[Sample]], gradients: &mut [Matrix]) -> f64 {
    let threads = gradients.len();
    let work = |number: usize, gradient: &mut Matrix| -> f64 {
        gradient.numbers.fill(0.0);
        let share = batch.iter().skip(number).step_by(threads);
        share.map(|chunk| gradient::loss(weights, chunk, Some(gradient))).sum()
    };
    let (total, others) = gradients.split_first_mut().expect("there is a thread");
    let loss = thread::scope(|scope| {
        let spawn = |(number, gradient)| scope.spawn(move || work(number, gradient));
        let helpers: Vec<_> = (1..).zip(others.iter_mut()).map(spawn).collect();
        let own = work(0, total);
        own + helpers.into_iter().map(|helper| helper.join().expect("no panic")).sum::<f64>()
    });
    others.iter().for_each(|other| add(&mut total.numbers, &other.numbers));
    loss
}
