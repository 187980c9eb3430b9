//! The unpacking and decoding that all text files share. The input is a file.

use std::io::{self, Read};

use flate2::{Compression, read::GzEncoder};
use halfmove_chess::text::{Kind, Utf8Reader};

use crate::Target;
use crate::support::{Trickle, accepted};

/// A small archive may hold gigabytes.
const MAX_TEXT_BYTES: u64 = 1 << 18;

pub const TARGET: Target = Target {
    name: "text",
    check,
    seeds: &[
        b"\xef\xbb\xbfcaf\xc3\xa9\r\n[White \"\xd2\xe0\xeb\xfc\"]\0\r\x1a",
        b"\xff\xfe1\0.\0e\x004\0\r\0\n\0\x3e\xd8\0\xde",
        include_bytes!("../../../crates/chess/src/text/samples/two-members.gz"),
        include_bytes!("../../../crates/chess/src/text/samples/two-streams.bz2"),
        include_bytes!("../../../crates/chess/src/text/samples/two-frames.zst"),
        include_bytes!("../../../crates/chess/src/text/samples/stored-zip64.zip"),
        include_bytes!("../../../crates/chess/src/text/samples/piped.zip"),
        include_bytes!("../../../crates/chess/src/text/samples/folder.zip"),
    ],
};

fn check(input: &[u8]) -> Option<()> {
    let text = decoded(input);
    let trickled = decoded(Trickle(input));
    // Damage just past the limit may be met sooner or later.
    if [&text, &trickled].into_iter().flatten().all(|text| text.len() < MAX_TEXT_BYTES as usize) {
        assert_eq!(text, trickled);
    }
    let text = text.filter(|text| text.len() < MAX_TEXT_BYTES as usize)?;
    let text = String::from_utf8(text).unwrap();
    assert!(!text.contains(['\r', '\0', '\u{feff}']));

    let (_, whole) = Kind::peek(text.as_bytes()).unwrap();
    assert_eq!(io::read_to_string(whole).unwrap(), text);
    // With a line before it, no text passes for an archive.
    let lined = format!("\n{text}");
    let packed = decoded(GzEncoder::new(lined.as_bytes(), Compression::fast()));
    assert!(packed.map_or(text.contains("ustar"), |again| again == lined.as_bytes()));
    Some(())
}

fn decoded(source: impl Read) -> Option<Vec<u8>> {
    let (mut reader, mut text) = (Utf8Reader::new(source), Vec::new());
    accepted(reader.by_ref().take(MAX_TEXT_BYTES).read_to_end(&mut text))?;
    reader.take_doubt();
    Some(text)
}

/// Other targets compare readers that get their input in other pieces, which may meet the damage in
/// an archive at other places.
pub fn is_damaged_archive(input: &[u8]) -> bool {
    let error = io::copy(&mut Utf8Reader::new(input).take(MAX_TEXT_BYTES), &mut io::sink()).err();
    error.is_some_and(|error| error.to_string().contains("is damaged"))
}
