//! The library through its public interface.

mod coverage;
mod data_set;
mod forms;
mod read;
mod verify;
mod write;

use halfmove_perft::{Options, Perft};
use halfmove_suite::Test;

fn perft() -> Perft {
    Perft::new(Options::default()).unwrap()
}

fn parse(text: &str) -> Vec<Test> {
    halfmove_suite::read(text.as_bytes()).unwrap().tests
}

fn written(tests: &[Test], format: halfmove_suite::Format) -> String {
    let mut text = Vec::new();
    halfmove_suite::write(tests, format, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}
