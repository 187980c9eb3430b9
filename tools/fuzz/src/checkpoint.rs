//! The trainer's checkpoints. An input is read as it is, with its checksum, and filled up as well.

use std::fs;

use halfmove_network::Shape;
use halfmove_training::train::{Matrix, Optimiser, checkpoint};

use crate::Target;
use crate::support::{accepted, repeated};

pub const TARGET: Target = Target {
    name: "checkpoint",
    check,
    seeds: &[b"halfmove checkpoint 1\nrun\n\x07\0\0\0\0\0\x80\x3f\0\0\x80\x3e"],
};

const RUN: &str = "run";
const HEADER_LEN: usize = 26;
const NUMBERS: usize = 2;

fn check(input: &[u8]) -> Option<()> {
    let with_checksum = |body: &[u8]| [body, &crc32fast::hash(body).to_le_bytes()].concat();
    check_file(input);
    check_file(&with_checksum(input));
    let (header, pattern) = input.split_at_checked(HEADER_LEN)?;
    check_file(&with_checksum(&[header, &repeated(pattern, 4 * (1 + 3 * NUMBERS))].concat()))
}

fn check_file(bytes: &[u8]) -> Option<()> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    fs::write(&path, bytes).unwrap();
    let shape = Shape::plain(32).unwrap();
    let [parts, means, squares] = [(); 3].map(|()| Matrix { shape, numbers: vec![0.0; NUMBERS] });
    let mut optimiser = Optimiser { parts, means, squares, steps: 0 };
    accepted(checkpoint::restore(&path, RUN, &mut optimiser))?;
    checkpoint::save(&path, RUN, &optimiser).unwrap();
    assert_eq!(fs::read(&path).unwrap(), bytes);
    Some(())
}
