//! Encodings by name, and a second opinion on text that names none.

use std::{fmt, str::FromStr};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::WINDOWS_1252;

use super::excerpt;

/// A character encoding, parsed from one of its WHATWG labels.
///
/// ```
/// use halfmove_chess::text::Encoding;
///
/// assert_eq!("cp1251".parse::<Encoding>()?.to_string(), "windows-1251");
/// # Ok::<(), halfmove_chess::text::UnknownEncoding>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

/// Text that is the label of no [`Encoding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no known encoding: expected a label such as utf-8, windows-1251 or iso-8859-2")]
pub struct UnknownEncoding(String);

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(label: &str) -> Result<Encoding, UnknownEncoding> {
        let find = |label: &str| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        // Python spells latin1 as latin-1.
        let found = find(label).or_else(|| find(&label.replace(['-', '_'], "")));
        found.map(Encoding).ok_or_else(|| UnknownEncoding(excerpt(label)))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.name().to_lowercase())
    }
}

/// The encoding that chardetng finds for `sample`, if it gives other letters than Windows-1252.
///
/// This is only advice. Followed, it would take `½-½`, no-break spaces and ChessBase's figurines for
/// Chinese or Japanese, and swallow the moves beside them.
pub(super) fn rival(sample: &[u8]) -> Option<Encoding> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    let text = |encoding: &'static encoding_rs::Encoding| encoding.decode(sample).0;
    // A few names cannot tell western from central Europe, so it is asked as if from each.
    let guesses = [b"de", b"cz"].map(|domain| detector.guess(Some(domain), Utf8Detection::Deny));
    guesses.into_iter().find(|&guess| text(guess) != text(WINDOWS_1252)).map(Encoding)
}
