//! Scores perft suites on mechanical mutants of the reference generator; see docs/coverage.md.

mod counts;
mod exposed;
mod lab;
mod mutate;
mod rules;

use std::path::Path;

use anyhow::{Result, ensure};

use lab::{Lab, Program, Verdict};

const USAGE: &str = "usage: halfmove-mutants [--first-half] [--missed] SUITE[,SUITE...]...
A suite is a file, a built-in suite or `six`. Those joined by commas share one budget.";

struct Options {
    /// Keeps the second half of the mutants unseen, while features are being added.
    first_half: bool,
    lists_missed: bool,
}

fn main() -> Result<()> {
    let (flags, suites): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|arg| arg.starts_with('-'));
    let has = |flag: &str| flags.iter().any(|it| it == flag);
    let options = Options { first_half: has("--first-half"), lists_missed: has("--missed") };
    let known = usize::from(options.first_half) + usize::from(options.lists_missed);
    ensure!(!suites.is_empty() && flags.len() == known, USAGE);
    let sets = suites.iter().map(|it| counts::within_budget(it)).collect::<Result<Vec<_>>>()?;

    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let lab = Lab::new(&here.join("../reference/src"), here.join("../../target/mutants"))?;
    let program = lab.compile(None)?;
    let exposed = exposed::find(&lab, &program)?;
    println!("{} mutants, {} exposed by standard or chess960", lab.mutants.len(), exposed.len());
    for (name, counts) in suites.iter().zip(&sets) {
        let nodes: u128 = counts.iter().map(|count| count.nodes).sum();
        println!("{name}: {} counts, {nodes} nodes", counts.len());
        score(&lab, &program, &exposed, counts, &options)?;
    }
    Ok(())
}

fn score(
    lab: &Lab,
    program: &Program,
    exposed: &[usize],
    counts: &[counts::Count],
    options: &Options,
) -> Result<()> {
    let file = lab.file("suite", counts)?;
    ensure!(!program.fails(&file, &[])?, "the generator fails this suite with no mutant on");
    for (half, title) in (0..).zip(["first", "second"]).take(2 - usize::from(options.first_half)) {
        let name = |mutant: usize| &lab.mutants[mutant].name;
        let is_in_half = |mutant: &usize| crc32fast::hash(name(*mutant).as_bytes()) % 2 == half;
        let (mut caught, mut needed, mut missed) = (0, 0, Vec::new());
        for mutant in exposed.iter().copied().filter(is_in_half) {
            match program.ask(&file, 0, &[mutant])? {
                Verdict::Failed(index) => (caught, needed) = (caught + 1, needed.max(index + 1)),
                Verdict::Passed(_) => missed.push(name(mutant)),
            }
        }
        let nodes: u128 = counts[..needed].iter().map(|count| count.nodes).sum();
        println!(
            "  {title} half: {caught} of {}, the last by {nodes} nodes",
            caught + missed.len()
        );
        missed.iter().filter(|_| options.lists_missed).for_each(|name| println!("    {name}"));
    }
    Ok(())
}
