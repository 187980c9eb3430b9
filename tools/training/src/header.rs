//! The `header` command: all that the GPU's program must agree on with the Rust code, as C++.

use std::fmt::{Display, Write as _};
use std::io::{self, Write as _};

use anyhow::Result;
use halfmove_chess::Position;
use halfmove_engine::{Network, training};
use halfmove_network::{self as network, KingBuckets, Layer, Nnue, Shape, vectors};

use crate::train::sample::{self, Sample};
use crate::train::{Matrix, gradient, model, optimiser, target};
use crate::{play, record, starts};

/// The widths that the GPU's program can be built for.
const WIDTHS: [usize; 4] = [256, 512, 768, 1024];
const PERFT_DEPTH: u32 = 2;
/// A gradient is too long to list. Its error shows in its length, or in a sum with random signs.
const PROJECTIONS: u32 = 3;

pub fn run() -> Result<()> {
    Ok(io::stdout().write_all(text()?.as_bytes())?)
}

fn text() -> Result<String> {
    let mut text = String::from(
        "// Written by `halfmove-training header`, from crates/network and tools/training/src. Do not edit.\n\
         #pragma once\n\n",
    );
    macro_rules! constants {
        ($type:literal: $($module:ident::$name:ident),*) => {
            $(writeln!(text, "constexpr {} {} = {};", $type, stringify!($name), $module::$name)?;)*
        };
    }
    constants!("int": network::FEATURES, network::OUTPUT_BUCKETS, network::BALANCE_TERMS);
    constants!("int": network::MAX_WIDTH, network::MAX_KING_BUCKETS, network::ACTIVATION_ONE);
    constants!("int": network::OUTPUT_UNIT, network::PLAIN_VERSION, network::BUCKETED_VERSION);
    constants!("int": network::THREATS_VERSION, network::SCALE_VERSION);
    constants!("int": play::OPENING_SCORE_LIMIT, play::WIN_SCORE, play::WIN_PLIES, play::DRAW_SCORE);
    constants!("int": play::DRAW_PLIES, play::DRAW_EARLIEST_PLY, starts::ENDING_MEN);
    constants!("int": sample::LARGEST_SCORE, target::ENDING_RESULT_SHARE);
    constants!("float": network::SCALE, optimiser::MEAN_MEMORY, optimiser::SQUARE_MEMORY);
    let others: [(&str, &dyn Display); 13] = [
        ("int FIFTY_MOVE_FADE", &training::fifty_move_fade()),
        ("int THREAT_WEIGHTS", &Shape::plain(32)?.with_threats(true).packed_places().count()),
        (
            "int THREAT_AND_SCALE_WEIGHTS",
            &Shape::plain(32)?.with_scale(true).packed_places().count(),
        ),
        ("int MAX_HIDDEN_WEIGHT", &Layer::Hidden.limit()),
        ("int MAX_OUTPUT_WEIGHT", &Layer::Output.limit()),
        ("int NETWORK_HEADER", &network::HEADER_LEN),
        ("char NETWORK_MARK[]", &format!("{:?}", str::from_utf8(network::MARK)?)),
        ("int RECORD_HEADER", &record::HEADER_LEN),
        (
            "char RECORD_MARK[]",
            &format!("\"{}\\{}\"", str::from_utf8(record::MARK)?, record::VERSION),
        ),
        ("short PLAIN_MATERIAL[BALANCE_TERMS]", &list(model::PLAIN_MATERIAL)),
        ("int TEST_DEPTH", &PERFT_DEPTH),
        ("int TEST_PROJECTIONS", &PROJECTIONS),
        ("char TEST_KING_BUCKETS[]", &format!("\"{:?}\"", vectors::king_buckets())),
    ];
    for (name, value) in others {
        writeln!(text, "constexpr {name} = {value};")?;
    }

    text += "\nconstexpr struct TestPosition {\n    const char* fen;\n    int leaves;\n} TEST_POSITIONS[] = {\n";
    for (fen, position) in vectors::FENS.iter().zip(vectors::positions()) {
        writeln!(text, "    {{\"{fen}\", {}}},", leaves(&position, PERFT_DEPTH))?;
    }
    let (count, sums) = (vectors::FENS.len(), 1 + PROJECTIONS);
    let sections = vectors::king_buckets().count() + 3;
    writeln!(
        text,
        "}};\n\n\
         constexpr struct TestNetwork {{\n    int width, king_buckets;\n    \
         // The CRC-32 of its whole file.\n    unsigned checksum;\n    \
         // Before and after the rules for endings.\n    int outputs[{count}], values[{count}];\n    \
         // The mean loss, if position n has a target of n % 3 / 2.\n    double loss;\n    \
         // That loss's gradient in the integer weights: its length and projections, for each king\n    \
         // bucket, the biases, the output weights and the balance weights.\n    \
         double gradient[{sections}][{sums}];\n}} TEST_NETWORKS[] = {{"
    )?;
    for width in WIDTHS {
        for buckets in [KingBuckets::ONE, vectors::king_buckets()] {
            writeln!(text, "    {},", answers(vectors::network(Shape::new(width, buckets)?)))?;
        }
    }
    Ok(text + "};\n")
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("{{{}}}", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}

fn leaves(position: &Position, depth: u32) -> usize {
    match depth {
        0 => 1,
        _ => position.legal_moves().iter().map(|&mv| leaves(&position.play(mv), depth - 1)).sum(),
    }
}

fn answers(nnue: Nnue) -> String {
    let (shape, positions) = (*nnue.shape(), vectors::positions());
    let (loss, gradient) = loss_and_gradient(&nnue, &positions);
    let (checksum, outputs) =
        (crc32fast::hash(&nnue.to_bytes()), positions.map(|at| nnue.forward(&at)));
    let network = Network::from(nnue);
    let values = positions.map(|position| training::evaluate(&network, &position));
    let sections = gradient.iter().map(|sums| list(sums.iter().map(|sum| format!("{sum:.3e}"))));
    format!(
        "{{{}, {}, {checksum},\n     {},\n     {},\n     {loss:.3e},\n     {}}}",
        shape.width(),
        shape.king_buckets().count(),
        list(outputs),
        list(values),
        list(sections).replace("}, {", "},\n      {"),
    )
}

fn loss_and_gradient(nnue: &Nnue, positions: &[Position]) -> (f64, Vec<Vec<f64>>) {
    let (shape, count) = (*nnue.shape(), positions.len() as f64);
    let sample = |(at, position)| Sample::new(position, (at % 3) as f32 / 2.0);
    let samples: Vec<_> = positions.iter().enumerate().filter_map(sample).collect();
    let (mut weights, mut slopes) = (Matrix::zeros(shape), Matrix::zeros(shape));
    model::adopt(&mut weights, nnue);
    let loss = gradient::loss(&weights, &samples, Some(&mut slopes));

    let buckets = shape.king_buckets().count();
    let mut sections = vec![vec![0.0; 1 + PROJECTIONS as usize]; buckets + 3];
    for (number, (row, column)) in (0..).zip(shape.places()) {
        let layer = shape.layer(row);
        let slope = f64::from(slopes.row(row)[column] / layer.unit()) / count;
        let sums = &mut sections[row / network::FEATURES + layer as usize];
        sums[0] += slope * slope;
        for (bit, sum) in sums[1..].iter_mut().enumerate() {
            *sum += if vectors::scatter(number) >> (8 + bit) & 1 == 0 { slope } else { -slope };
        }
    }
    sections.iter_mut().for_each(|sums| sums[0] = sums[0].sqrt());
    (loss / count, sections)
}

#[cfg(test)]
mod tests {
    /// The last digit of a gradient may depend on the system's `exp`.
    #[test]
    fn the_committed_header_is_up_to_date() {
        let (text, committed) = (super::text().unwrap(), include_str!("../gpu/generated.cuh"));
        let words = |text| str::split(text, [' ', ',', '{', '}', '\n']);
        let is_close = |new: &str, old: &str| match (new.parse::<f64>(), old.parse::<f64>()) {
            (Ok(a), Ok(b)) if new.contains('e') => (a - b).abs() <= 2e-3 * a.abs(),
            _ => new == old,
        };
        assert!(
            words(&text).count() == words(committed).count()
                && words(&text).zip(words(committed)).all(|(new, old)| is_close(new, old)),
            "run: cargo run -p halfmove-training header > tools/training/gpu/generated.cuh"
        );
    }
}
