use halfmove_chess::Position;
use halfmove_engine::training;

use super::model::{BALANCE_ROWS, BIAS_ROW, OUTPUT_ROWS, ROWS, expectation};
use super::sample::Sample;
use super::*;

const SCHEDULE: Schedule = Schedule { epochs: 200, rate: 10_000, decay: 100, seed: 1 };

fn positions(count: usize) -> Vec<Position> {
    let (mut rng, mut position) = (Rng::with_seed(1), Position::start());
    let next = || {
        let mv = rng.choice(position.legal_moves().to_vec()).filter(|_| rng.u8(..) > 0);
        position = mv.map_or(Position::start(), |mv| position.play(mv));
        position
    };
    std::iter::repeat_with(next).take(count).collect()
}

fn random_weights(width: usize) -> Matrix {
    let mut rng = Rng::with_seed(2);
    let mut weights = model::untrained(width, &mut rng);
    let balance = BALANCE_ROWS * width;
    weights.numbers[..balance].iter_mut().for_each(|weight| *weight += 0.3 * (rng.f32() - 0.5));
    weights.numbers[balance..].iter_mut().for_each(|weight| *weight *= rng.f32() / 4.0);
    weights
}

/// Samples that a random network has judged.
fn samples(count: usize) -> Vec<Sample> {
    let teacher = model::quantise(&random_weights(32));
    let judged =
        |position| Sample::new(position, expectation(training::output(&teacher, position) as f32));
    positions(count).iter().map(judged).map(Option::unwrap).collect()
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    const NUDGE: f32 = 2e-3;
    let (mut weights, samples) = (random_weights(64), samples(150));
    let mut gradient = Matrix::zeros(ROWS, 64);
    gradient::loss(&weights, &samples, Some(&mut gradient));
    let mut rng = Rng::with_seed(3);
    for rows in [0..BIAS_ROW, BIAS_ROW..OUTPUT_ROWS, OUTPUT_ROWS..BALANCE_ROWS, BALANCE_ROWS..ROWS]
    {
        let (mut misfit, mut size) = (0.0, 0.0);
        for _ in 0..150 {
            let at = 64 * rng.usize(rows.clone()) + rng.usize(..64);
            let weight = weights.numbers[at];
            let [above, below, _] = [NUDGE, -NUDGE, 0.0].map(|nudge| {
                weights.numbers[at] = weight + nudge;
                gradient::loss(&weights, &samples, None)
            });
            let slope = (above - below) / f64::from(2.0 * NUDGE);
            misfit += (slope - f64::from(gradient.numbers[at])).abs();
            size += slope.abs();
        }
        assert!(misfit < 0.02 * size, "rows {rows:?}: off by {misfit} in {size}");
    }
}

#[test]
fn the_engine_computes_what_the_trainer_does() {
    let exact = random_weights(64);
    let (network, mut rounded) = (model::quantise(&exact), exact.clone());
    model::adopt(&mut rounded, &network);
    let mut rounding = 0.0;
    for position in positions(1000) {
        let (sample, output) =
            (Sample::new(&position, 0.0).unwrap(), training::output(&network, &position));
        assert!((gradient::value(&rounded, &sample) - output as f32).abs() < 1.01, "{position}");
        rounding += (gradient::value(&exact, &sample) - output as f32).abs() / 1000.0;
    }
    assert!(rounding < 5.0, "quantising moves values by {rounding} on average");
}

#[test]
fn widening_and_sharing_parts_change_no_value() {
    let narrow = model::quantise(&random_weights(32));
    let mut weights = model::untrained(96, &mut Rng::with_seed(4));
    model::adopt(&mut weights, &narrow);
    let wide = model::quantise(&Optimiser::new(&weights).weights());
    for position in positions(200) {
        assert_eq!(training::output(&wide, &position), training::output(&narrow, &position));
    }
}

#[test]
fn threads_add_up_to_one() {
    let (weights, samples) = (random_weights(64), samples(500));
    let batch: Vec<&[Sample]> = samples.chunks(50).collect();
    let [(loss, one), (shared_loss, three)] = [1, 3].map(|threads| {
        let mut gradients = vec![Matrix::zeros(ROWS, 64); threads];
        (epoch::differentiate(&weights, &batch, &mut gradients), gradients.swap_remove(0))
    });
    assert!((loss - shared_loss).abs() < 1e-9);
    assert!(one.numbers.iter().zip(three.numbers).all(|(a, b)| (a - b).abs() < 1e-4));
}

#[test]
fn training_learns_and_goes_on_exactly_from_a_checkpoint() {
    let (samples, folder) = (samples(600), tempfile::tempdir().unwrap());
    let path = folder.path().join("checkpoint");
    let fresh = || Optimiser::new(&model::untrained(32, &mut Rng::with_seed(5)));
    let (mut straight, mut resumed) = (fresh(), fresh());
    let losses: Vec<f64> =
        (0..80).map(|_| epoch::train(&mut straight, &samples, SCHEDULE, 1)).collect();
    assert!(losses[79] < losses[0] / 5.0, "{losses:?}");

    checkpoint::save(&path, "run", &straight).unwrap();
    checkpoint::restore(&path, "run", &mut resumed).unwrap();
    for optimiser in [&mut straight, &mut resumed] {
        epoch::train(optimiser, &samples, SCHEDULE, 2);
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
fn a_checkpoint_of_format_1_still_opens() {
    // The steps, and then 988 rows each of weights, means and squares.
    let mut bytes = b"halfmove checkpoint 1\nrun\n\x07\0\0\0".to_vec();
    bytes
        .extend([0.5f32, 1.0, 2.0].iter().flat_map(|number| number.to_le_bytes().repeat(988 * 32)));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let mut optimiser = Optimiser::new(&model::untrained(32, &mut Rng::with_seed(5)));
    checkpoint::restore(file.path(), "run", &mut optimiser).unwrap();
    let Optimiser { parts, means, squares, steps } = optimiser;
    assert_eq!((steps, [parts, means, squares].map(|part| part.numbers[9])), (7, [0.5, 1.0, 2.0]));
}
