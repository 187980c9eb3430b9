//! The counts that a suite is scored on.

use std::fs::File;

use anyhow::{Context, Result};
use halfmove_suite::{Builtin, Test};

pub const BUDGET: u128 = 2_000_000;

/// The six positions of chessprogramming.org's Perft Results, with their published counts.
const SIX: &str = "\
rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1,20,400,8902,197281,4865609
r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1,48,2039,97862,4085603
8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1,14,191,2812,43238,674624,11030083
r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1,6,264,9467,422333
rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8,44,1486,62379,2103487
r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10,46,2079,89890
";

#[derive(Clone)]
pub struct Count {
    pub fen: String,
    pub depth: u32,
    pub nodes: u128,
}

fn tests(source: &str) -> Result<Vec<Test>> {
    Ok(match Builtin::from_name(source) {
        Some(suite) => suite.tests(),
        None if source == "six" => halfmove_suite::read(SIX.as_bytes())?.tests,
        None => {
            let file = File::open(source).with_context(|| format!("cannot read {source}"))?;
            halfmove_suite::read(file).with_context(|| format!("cannot read {source}"))?.tests
        }
    })
}

/// The counts of suites whose names or paths have commas between, test by test.
fn by_test(sources: &str) -> Result<Vec<Vec<Count>>> {
    let mut all = Vec::new();
    for source in sources.split(',') {
        for test in tests(source)? {
            let count = |it: &halfmove_suite::Count| Count {
                fen: test.fen().to_owned(),
                depth: it.depth,
                nodes: it.nodes,
            };
            all.push(test.counts.iter().map(count).collect());
        }
    }
    Ok(all)
}

pub fn smallest_first(sources: &str) -> Result<Vec<Count>> {
    let mut counts = by_test(sources)?.concat();
    counts.sort_by_key(|count| count.nodes);
    Ok(counts)
}

/// The coverage suites are asked as `debug` asks them: in order, and each test at its deepest count.
/// Any other gives its smallest counts.
pub fn within_budget(sources: &str) -> Result<Vec<Count>> {
    let is_coverage =
        |name| matches!(Builtin::from_name(name), Some(Builtin::Coverage | Builtin::Coverage960));
    let mut counts = if sources.split(',').all(is_coverage) {
        by_test(sources)?.into_iter().filter_map(|mut counts| counts.pop()).collect()
    } else {
        smallest_first(sources)?
    };
    let mut total = 0u128;
    counts.retain(|count| {
        total = total.saturating_add(count.nodes);
        total <= BUDGET
    });
    Ok(counts)
}
