use halfmove_chess::Position;

use super::model::expectation;
use super::sample::Sample;
use super::shards::Shards;
use super::*;

const SCHEDULE: Schedule =
    Schedule { epochs: 200, rate: 10_000, threat_rate: None, decay: 100, seed: 1 };

fn positions(count: usize) -> Vec<Position> {
    let (mut rng, mut position) = (Rng::with_seed(1), Position::start());
    let next = || {
        let mv = rng.choice(position.legal_moves().to_vec()).filter(|_| rng.u8(..) > 0);
        position = mv.map_or(Position::start(), |mv| position.play(mv));
        position
    };
    std::iter::repeat_with(next).take(count).collect()
}

fn plain(width: usize) -> Shape {
    Shape::plain(width).unwrap()
}

fn bucketed(width: usize) -> Shape {
    Shape::new(width, "0012/1112/2222".parse().unwrap()).unwrap()
}

fn threatened(width: usize) -> Shape {
    plain(width).with_threats(true)
}

fn scaled(width: usize) -> Shape {
    plain(width).with_scale(true)
}

fn random_weights(shape: Shape) -> Matrix {
    let mut rng = Rng::with_seed(2);
    let mut weights = model::untrained(shape, &mut rng);
    let balance = shape.balance_row(0) * shape.width();
    for (at, weight) in weights.numbers.iter_mut().enumerate() {
        match (balance..shape.threat_row() * shape.width()).contains(&at) {
            true => *weight *= rng.f32() / 4.0,
            false => *weight += 0.3 * (rng.f32() - 0.5),
        }
    }
    weights
}

/// Samples that a random network has judged.
fn samples(count: usize) -> Vec<Sample> {
    let teacher = model::quantise(&random_weights(plain(32)));
    let judged = |position| Sample::new(position, expectation(teacher.forward(position) as f32));
    positions(count).iter().map(judged).map(Option::unwrap).collect()
}

fn sharded(samples: &[Sample], count: usize) -> Shards {
    let (mut shards, mut rng) =
        (Shards::new(count, &std::env::temp_dir()).unwrap(), Rng::with_seed(6));
    samples.iter().for_each(|&sample| shards.push(sample, &mut rng).unwrap());
    shards.finish(&mut rng).unwrap();
    shards
}

#[test]
fn the_factorised_gradient_is_the_slope_of_the_loss() {
    const NUDGE: f32 = 1e-3;
    let samples: Vec<_> = samples(1200).into_iter().step_by(12).collect();
    for shape in [plain(64), bucketed(32), threatened(64), scaled(32)] {
        let mut parts = factoriser::split(&random_weights(shape));
        let mut gradient = Matrix::zeros(shape);
        gradient::loss(&factoriser::merge(&mut parts), &samples, Some(&mut gradient));
        let (slopes, mut rng) = (factoriser::slopes(&gradient), Rng::with_seed(3));
        // The own parts of each king bucket and each later layer, and then each kind of shared part.
        let mut edges: Vec<_> = (0..=shape.bias_row()).step_by(768).collect();
        edges.extend([shape.output_row(0), shape.balance_row(0)]);
        edges.extend([shape.threat_row(), shape.threat_output_row()]);
        edges.extend([shape.scale_row(), shape.scale_output_row()]);
        edges.extend([0, 96, 192, 194, 195].map(|shared| shape.rows() + shared));
        edges.push(factoriser::part_rows(shape));
        edges.dedup();
        for rows in edges.windows(2) {
            let (mut misfit, mut size) = (0.0, 0.0);
            for _ in 0..60 {
                let at = rng.usize(rows[0] * shape.width()..rows[1] * shape.width());
                let [above, below] = [NUDGE, -NUDGE].map(|nudge| {
                    let mut nudged = parts.clone();
                    nudged.numbers[at] += nudge;
                    gradient::loss(&factoriser::merge(&mut nudged), &samples, None)
                });
                let slope = (above - below) / f64::from(2.0 * NUDGE);
                misfit += (slope - f64::from(slopes.numbers[at])).abs();
                size += slope.abs();
            }
            assert!(misfit < 0.02 * size, "{shape:?}, rows {rows:?}: off by {misfit} in {size}");
        }
    }
}

#[test]
fn the_engine_computes_what_the_trainer_does() {
    for exact in [plain(64), bucketed(64), threatened(96), scaled(96)].map(random_weights) {
        let (network, mut rounded) = (model::quantise(&exact), exact.clone());
        model::adopt(&mut rounded, &network);
        // A scale layer's factor multiplies the errors, and it adds two of its own.
        let (slack, most) = if exact.shape.has_scale() { (4.0, 8.0) } else { (1.01, 5.0) };
        let mut rounding = 0.0;
        for position in positions(1000) {
            let (sample, output) =
                (Sample::new(&position, 0.0).unwrap(), network.forward(&position) as f32);
            assert!((gradient::value(&rounded, &sample) - output).abs() < slack, "{position}");
            rounding += (gradient::value(&exact, &sample) - output).abs() / 1000.0;
        }
        assert!(rounding < most, "quantising moves values by {rounding} on average");
    }
}

#[test]
fn widening_bucketing_adding_layers_and_sharing_parts_change_no_value() {
    for (from, to) in [
        (plain(32), plain(96)),
        (plain(32), bucketed(64)),
        (bucketed(32), bucketed(64)),
        (plain(32), threatened(32)),
        (threatened(32), bucketed(96).with_threats(true)),
        (threatened(32), scaled(64)),
        (scaled(32), scaled(96)),
    ] {
        let first = model::quantise(&random_weights(from));
        let mut weights = model::untrained(to, &mut Rng::with_seed(4));
        model::adopt(&mut weights, &first);
        let second = model::quantise(&Optimiser::new(&weights).weights());
        for position in positions(300) {
            assert_eq!(second.forward(&position), first.forward(&position));
        }
    }
}

#[test]
fn only_a_network_with_a_scale_layer_is_told_of_the_halfmove_clock() {
    let loss = |shape, clock| {
        let position = format!("4k3/8/8/8/8/8/4P3/4K3 w - - {clock} 90").parse().unwrap();
        let weights = model::untrained(shape, &mut Rng::with_seed(1));
        gradient::loss(&weights, &[Sample::new(&position, 0.5).unwrap()], None)
    };
    assert_eq!(loss(threatened(32), 0), loss(threatened(32), 100));
    let [fresh, stale, drawn] = [0, 50, 100].map(|clock| loss(scaled(32), clock));
    assert!(fresh > stale && stale > 0.0 && drawn == 0.0);
}

#[test]
fn a_king_bucket_with_no_data_learns_from_the_others() {
    let shape = bucketed(32);
    let mut optimiser = Optimiser::new(&random_weights(shape));
    let (before, mut gradient) = (optimiser.weights(), Matrix::zeros(shape));
    gradient.row_mut(9)[0] = 1.0;
    optimiser.step(&gradient, 0.01, 0.0, 0.0);
    let after = optimiser.weights();
    // Each part moves by the rate: the own one, the rank's, the file's and the feature's.
    let moved = |row| ((before.row(row)[0] - after.row(row)[0]) / 0.01).round();
    assert_eq!([9, 768 + 9, 768 + 10, 768 + 18].map(moved), [4.0, 3.0, 1.0, 0.0]);
}

#[test]
fn the_threat_and_scale_layers_learn_at_their_own_rate() {
    let shape = scaled(32);
    let mut optimiser = Optimiser::new(&random_weights(shape));
    let (before, mut gradient) = (optimiser.weights(), Matrix::zeros(shape));
    gradient.numbers.fill(1.0);
    optimiser.step(&gradient, 0.001, 0.01, 0.0);
    let after = optimiser.weights();
    let moved = |row| ((before.row(row)[0] - after.row(row)[0]) / 0.001).round();
    assert_eq!(
        [shape.bias_row(), shape.threat_row(), shape.rows() - 1].map(moved),
        [1.0, 10.0, 10.0]
    );
}

#[test]
fn streaming_visits_every_sample_once_and_takes_as_many_steps() {
    let samples = samples(9000);
    let sorted = |samples: &[Sample]| {
        let mut bytes: Vec<_> = samples.iter().map(|sample| sample.to_bytes()).collect();
        bytes.sort();
        bytes
    };
    let (shards, mut seen, mut longest) = (sharded(&samples, 7), vec![], 0);
    let visit = |run: &[Sample], _: &mut Rng| {
        assert!(run.is_empty() || seen.len().is_multiple_of(100));
        longest = longest.max(run.len());
        seen.extend_from_slice(run);
    };
    shards.for_each_run(100, &mut Rng::with_seed(1), visit).unwrap();
    assert!(sorted(&seen) == sorted(&samples) && seen != samples && longest < 1600);
    assert!(samples.iter().all(|&sample| Sample::from_bytes(&sample.to_bytes()) == Some(sample)));

    let mut optimiser = Optimiser::new(&random_weights(bucketed(32)));
    let weights = optimiser.weights();
    let [streamed, whole] =
        [&shards, &sharded(&samples, 1)].map(|shards| epoch::mean_loss(&weights, shards).unwrap());
    assert!((streamed - whole).abs() < 1e-12);
    epoch::train(&mut optimiser, &shards, SCHEDULE, 1).unwrap();
    assert_eq!((optimiser.steps, epoch::steps_in_epoch(&shards)), (3, 3));
}

#[test]
fn threads_add_up_to_one() {
    let (weights, samples) = (random_weights(plain(64)), samples(500));
    let batch: Vec<&[Sample]> = samples.chunks(50).collect();
    let [(loss, one), (shared_loss, three)] = [1, 3].map(|threads| {
        let mut gradients = vec![Matrix::zeros(plain(64)); threads];
        (epoch::differentiate(&weights, &batch, &mut gradients), gradients.swap_remove(0))
    });
    assert!((loss - shared_loss).abs() < 1e-9);
    assert!(one.numbers.iter().zip(three.numbers).all(|(a, b)| (a - b).abs() < 1e-4));
}

#[test]
fn training_learns_and_goes_on_exactly_from_a_checkpoint() {
    let (samples, folder) = (sharded(&samples(600), 3), tempfile::tempdir().unwrap());
    let path = folder.path().join("checkpoint");
    let fresh = || Optimiser::new(&model::untrained(bucketed(32), &mut Rng::with_seed(5)));
    let (mut straight, mut resumed) = (fresh(), fresh());
    let losses: Vec<f64> =
        (0..80).map(|_| epoch::train(&mut straight, &samples, SCHEDULE, 1).unwrap()).collect();
    assert!(losses[79] < losses[0] / 5.0, "{losses:?}");

    checkpoint::save(&path, "run", &straight).unwrap();
    checkpoint::restore(&path, "run", &mut resumed).unwrap();
    for optimiser in [&mut straight, &mut resumed] {
        epoch::train(optimiser, &samples, SCHEDULE, 2).unwrap();
    }
    assert!(straight == resumed);

    let error = |run| checkpoint::restore(&path, run, &mut fresh()).unwrap_err().to_string();
    assert!(error("other").contains("other games or settings"));
    let whole = fs::read(&path).unwrap();
    let longer = &whole[..whole.len() - 3];
    fs::write(&path, [longer, &crc32fast::hash(longer).to_le_bytes()].concat()).unwrap();
    assert!(error("run").contains("wrong length"));
    fs::write(&path, &whole[..5000]).unwrap();
    assert!(error("run").contains("damaged"));
}

#[test]
fn checkpoints_of_formats_1_to_4_still_open() {
    // The steps, and then so many rows each of parts, means and squares.
    for (version, shape, rows) in [
        (1, plain(32), 988),
        (2, bucketed(32), 988 + 3 * 768),
        (3, threatened(32), 988 + 2184),
        (4, scaled(32), 988 + 2184 + 2962),
    ] {
        let mut bytes = format!("halfmove checkpoint {version}\nrun\n\x07\0\0\0").into_bytes();
        bytes.extend(
            [0.5f32, 1.0, 2.0].iter().flat_map(|number| number.to_le_bytes().repeat(rows * 32)),
        );
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, bytes).unwrap();
        let mut optimiser = Optimiser::new(&Matrix::zeros(shape));
        checkpoint::restore(file.path(), "run", &mut optimiser).unwrap();
        let Optimiser { parts, means, squares, steps } = optimiser;
        assert_eq!(
            (steps, [parts, means, squares].map(|part| part.numbers[9])),
            (7, [0.5, 1.0, 2.0])
        );
    }
}
