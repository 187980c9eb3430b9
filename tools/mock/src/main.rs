//! `mock-engine NAME [FAULT]`.

fn main() {
    let mut args = std::env::args().skip(1);
    halfmove_mock::serve(&args.next().unwrap_or_default(), &args.next().unwrap_or_default());
}
