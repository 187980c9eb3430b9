//! The search's numbers as options, in a build with the `tune` feature.

use halfmove_uci::{OptionKind, OptionSpec};

use crate::tunables::{ALL, Tunable};

/// OpenBench's advice: a last step of a twentieth of the range, and this learning rate.
const STEPS_IN_RANGE: f64 = 20.0;
const RATE: f64 = 0.002;

pub fn declarations() -> impl Iterator<Item = OptionSpec> {
    ALL.iter().map(|it| {
        let [default, min, max] = [it.default, it.min, it.max].map(i64::from);
        OptionSpec::new(it.name, OptionKind::Spin { default, min, max })
    })
}

pub fn find(name: &str) -> Option<&'static Tunable> {
    ALL.iter().find(|it| it.name == name)
}

/// OpenBench's SPSA input, which `halfmove tune --params` reads too.
pub fn spsa_input() -> String {
    let line = |Tunable { name, default, min, max, .. }: &Tunable| {
        let step = (f64::from(max - min) / STEPS_IN_RANGE).max(0.5);
        format!("{name}, int, {default}, {min}, {max}, {step}, {RATE}")
    };
    ALL.iter().map(line).collect::<Vec<_>>().join("\n")
}
