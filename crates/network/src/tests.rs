use std::collections::HashSet;

use halfmove_chess::{Color, Square};

use super::*;

fn bucketed() -> Shape {
    Shape::new(32, vectors::king_buckets()).unwrap()
}

fn file(version: u8, layout: &[u8], weights: &[i16]) -> Vec<u8> {
    let mut body = layout.to_vec();
    body.extend(weights.iter().flat_map(|weight| weight.to_le_bytes()));
    [b"halfmove net".as_slice(), &[version, 0, 32, 0], &crc32fast::hash(&body).to_le_bytes(), &body]
        .concat()
}

fn value(file: &[u8], fen: &str) -> i32 {
    Nnue::from_bytes(file).unwrap().forward(&fen.parse().unwrap())
}

#[test]
fn format_1_still_opens() {
    // One neuron, fully lit by its bias, has a weight in the first output bucket; so has a spare rook.
    let mut weights = [0; 785 * 32 + 48];
    (weights[768 * 32], weights[769 * 32], weights[785 * 32 + 3]) = (255, 7, 500);
    assert_eq!(value(&file(1, &[], &weights), "4k3/8/8/8/8/8/8/4K2R w K - 0 1"), 3 * 7 + 500);
}

#[test]
fn format_2_still_opens() {
    // Only a king on b2 or g2 is in the second bucket. There an own rook on a1 lights a neuron.
    let (mut layout, mut weights) = ([0; 32], vec![0; 1553 * 32 + 48]);
    (layout[5], weights[(768 + 3 * 64) * 32], weights[1537 * 32]) = (1, 255, 7);
    let file = file(2, &layout, &weights);
    assert_eq!(value(&file, "4k3/8/8/8/8/8/1K6/R7 w - - 0 1"), 3 * 7);
    assert_eq!(value(&file, "7r/6k1/8/8/8/8/8/4K3 b - - 0 1"), 3 * 7);
    assert_eq!(value(&file, "4k3/8/8/8/8/8/2K5/R7 w - - 0 1"), 0);
}

#[test]
fn format_3_still_opens() {
    // The mover's first threat feature, a pawn that only a queen or king attacks and nothing defends, lights a neuron.
    let mut weights = vec![0; 785 * 32 + 48 + (2176 + 8) * 32];
    (weights[785 * 32 + 48 + 5], weights[785 * 32 + 48 + 2176 * 32 + 5]) = (170, 90);
    let file = file(3, &[0; 32], &weights);
    assert_eq!(value(&file, "k7/8/8/8/8/8/7p/7K w - - 0 1"), 3 * 90 * 4 / 9);
    assert_eq!(value(&file, "k7/8/8/8/8/8/7p/7K b - - 0 1"), 0);
}

#[test]
fn format_4_still_opens() {
    // A spare rook is worth 500. The first output bucket's own feature half lights a scale neuron.
    const SCALE_LAYER: usize = 785 * 32 + 48 + (2176 + 8) * 32;
    let with_outputs = |factor, shift| {
        let mut weights = vec![0; SCALE_LAYER + (2946 + 16) * 32];
        (weights[785 * 32 + 3], weights[SCALE_LAYER + 2176 * 32 + 5]) = (500, 136);
        weights[SCALE_LAYER + 2946 * 32 + 5] = factor;
        weights[SCALE_LAYER + 2947 * 32 + 5] = shift;
        value(&file(4, &[0; 32], &weights), "4k3/8/8/8/8/8/8/4K2R w K - 0 1")
    };
    // The neuron gives (136 / 255)², or 64 / 225, and a factor's weight counts 3 / 190.
    assert_eq!(with_outputs(0, 0), 500);
    assert_eq!(with_outputs(0, 75), 500 + 64);
    assert_eq!(with_outputs(-75, 0), 500 * (190 - 64) / 190);
}

#[test]
fn no_factor_turns_a_lead_round_or_more_than_doubles_it() {
    assert_eq!([-1 << 40, 0, 1 << 40].map(|factor| scaled(-800, [factor, 0])), [-99, -800, -1600]);
}

#[test]
fn a_network_survives_its_file_and_each_damage_is_named() {
    let plain = Shape::plain(96).unwrap();
    for (shape, version) in [
        (plain, 1),
        (bucketed(), 2),
        (plain.with_threats(true), 3),
        (bucketed().with_threats(true), 3),
        (bucketed().with_scale(true), 4),
    ] {
        let network = vectors::network(shape);
        let bytes = network.to_bytes();
        assert_eq!((bytes[12], Nnue::from_bytes(&bytes)), (version, Ok(network)));
        let error = |bytes: &[u8]| Nnue::from_bytes(bytes).unwrap_err().to_string();
        let changed = |at: usize, bits: u8| {
            let mut bytes = bytes.clone();
            bytes[at] ^= bits;
            error(&bytes)
        };
        assert!(changed(0, 1).contains("no halfmove") && error(b"").contains("no halfmove"));
        assert!(changed(12, version ^ 5).contains("format version 5"));
        assert!(changed(14, 1).contains("multiple of 32"));
        // A change to a layout of one bucket would call for a longer file.
        let first = if shape == plain.with_threats(true) { 52 } else { 20 };
        assert!([16, first, bytes.len() - 1].iter().all(|&at| changed(at, 1).contains("checksum")));
        assert!(error(&bytes[..30]).contains("cut short"));
        assert!(error(&bytes[..1000]).contains("cut short"));
        assert!(error(&bytes.repeat(2)).contains("too long"));
    }
    for layout in [[0; 32], [1; 32], std::array::from_fn(|at| at as u8)] {
        assert_eq!(Nnue::from_bytes(&file(2, &layout, &[])), Err(Fault::KingBuckets));
    }
}

#[test]
fn the_largest_network_is_not_too_long_to_read() {
    let shape = Shape::new(MAX_WIDTH, "0123/4567/89ab/cdef".parse().unwrap()).unwrap();
    assert_eq!(shape.king_buckets().count(), MAX_KING_BUCKETS);
    assert!(HEADER_LEN + 32 + 2 * shape.with_scale(true).weight_count() < LONGEST_FILE);
}

#[test]
fn weights_that_could_overflow_are_refused() {
    let shape = bucketed().with_scale(true);
    let (bias, output) = (shape.bias_row() * 32, shape.output_row(0) * 32);
    let (threats, last) = (bucketed().weight_count(), shape.weight_count() - 1);
    let scale = bucketed().with_threats(true).weight_count();
    for (at, weight, limit) in [
        (0, i16::MIN, 504),
        (bias, 505, 504),
        (output, -129, 128),
        (threats, 193, 192),
        (scale - 1, 129, 128),
        (scale, -146, 145),
        (last, 129, 128),
    ] {
        let mut weights = vec![0; shape.weight_count()];
        weights[at] = weight;
        assert_eq!(Nnue::from_weights(shape, &weights), Err(Fault::Weight { weight, limit }));
    }
}

#[test]
fn a_layout_is_read_from_text() {
    let read = |text: &str| text.parse::<KingBuckets>().map(|buckets| format!("{buckets:?}"));
    assert_eq!(read("0012/3333").unwrap(), "0012/3333/3333/3333/3333/3333/3333/3333");
    assert_eq!("0000".parse(), Ok(KingBuckets::ONE));
    for text in ["", "4", "0011/", "00112", "0022", "001g", "00é", &["0000"; 9].join("/")] {
        assert!(read(text).is_err(), "{text}");
    }
}

#[test]
fn the_vectors_reach_every_perspective_and_output_bucket() {
    let (buckets, positions) = (vectors::king_buckets(), vectors::positions());
    let index = |color, king| Perspective::new(&buckets, color, king).index();
    let every: HashSet<_> =
        Square::all().flat_map(|king| Color::ALL.map(|color| index(color, king))).collect();
    assert_eq!(every, (0..Perspective::count(&buckets)).collect());
    let reached: HashSet<_> = (positions.iter())
        .flat_map(|position| Color::ALL.map(|color| index(color, position.king(color))))
        .collect();
    assert_eq!(reached, every);
    let outputs = positions.map(|position| output_bucket(position.occupied().count()));
    assert_eq!(HashSet::from(outputs), (0..OUTPUT_BUCKETS).collect());
}
