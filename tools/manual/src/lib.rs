//! Every `rust` block in `docs/`, as a doctest that is compiled but not run. A sample may use `?`,
//! and the crates among this one's development dependencies.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/samples.rs"));

/// Stands for the reader's own generator.
pub fn my_perft(_fen: &str, _depth: u32) -> u128 {
    unreachable!("the samples are not run")
}
