use std::io::{self, BufRead, Read};
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::*;

/// Hands over a few bytes at a time, so that every character and line end gets cut somewhere.
pub(super) struct Trickle<'a>(pub &'a [u8], pub usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1 as u64).read(buffer)
    }
}

pub(super) fn decoded(bytes: &[u8]) -> String {
    let whole = io::read_to_string(Utf8Reader::new(bytes)).unwrap();
    for step in 1..6 {
        assert_eq!(io::read_to_string(Utf8Reader::new(Trickle(bytes, step))).unwrap(), whole);
    }
    whole
}

#[test]
fn unicode_encodings_and_line_ends_give_one_text() {
    let clean = "name café ♞ 🨀\n\nperft 1 20\n";
    for (mark, line_end) in
        ["", "\u{feff}"].into_iter().flat_map(|mark| ["\n", "\r\n", "\r"].map(|end| (mark, end)))
    {
        let saved = format!("{mark}{}", clean.replace('\n', line_end));
        assert_eq!(decoded(saved.as_bytes()), clean);
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(decoded(&saved.encode_utf16().flat_map(order).collect::<Vec<_>>()), clean);
        }
    }
}

#[test]
fn utf16_with_no_mark_may_start_with_a_blank_line() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let saved: Vec<u8> = "\n1. e4 ½".encode_utf16().flat_map(order).collect();
        assert_eq!(io::read_to_string(Utf8Reader::new(&saved[..])).unwrap(), "\n1. e4 ½");
    }
}

#[test]
fn joined_files_may_mix_utf8_and_latin1() {
    assert_eq!(
        decoded(b"\x93caf\xe9\x94 \x9f\xa0\n\xef\xbb\xbfcaf\xc3\xa9 \xe9"),
        "“café” Ÿ\u{a0}\ncafé é"
    );
}

#[test]
fn any_bytes_decode_alike_however_they_arrive() {
    let mut random = fastrand::Rng::with_seed(1);
    let alphabet = b"a\r\n\0\xc3\xa9\xe2\xef\xbb\xbf\xf0\x9f\xd8\xdc";
    for mark in [&b"ab"[..], b"\xff\xfea", b"\xfe\xff"].repeat(50) {
        let mut bytes = mark.to_vec();
        bytes.extend((0..random.usize(..40)).map(|_| random.choice(alphabet).unwrap()));
        assert!(!decoded(&bytes).contains(['\r', '\0', '\u{feff}']));
    }
}

#[test]
fn lines_are_numbered_and_trimmed() {
    let read = lines(&b"\ta b\0\r\n\n\xa0c\x1a"[..]).map(Result::unwrap);
    let read: Vec<_> = read.map(|line| format!("{}:{}", line.number, line.text)).collect();
    assert_eq!(read, ["1:a b", "2:", "3:c"]);
    assert_eq!(lines(io::empty()).count(), 0);
}

#[test]
fn an_endless_line_ends_the_reading() {
    let mut read = lines(b"first line\n".chain(io::repeat(0))).skip(1);
    assert!(matches!(read.next(), Some(Err(TextError::LineTooLong { line: 2, .. }))));
    assert!(read.next().is_none());
}

#[test]
fn what_is_not_text_is_named() {
    for (bytes, cause) in [
        (&b"\xfd7zXZ\0\0\x04"[..], "xz"),
        (b"\x7fELF\x02", "a program"),
        (b"\xff\xfe\0\0", "UTF-32"),
    ] {
        let error = lines(bytes).next().unwrap().unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

/// The text, and every doubt about it.
fn with_doubts(bytes: &[u8], label: Option<&str>) -> (String, Vec<String>) {
    let mut reader = Utf8Reader::with_encoding(bytes, label.map(|label| label.parse().unwrap()));
    let (mut text, mut doubts) = (String::new(), Vec::new());
    while reader.read_line(&mut text).unwrap() > 0 {
        doubts.extend(reader.take_doubt().map(|encoding| encoding.to_string()));
    }
    (text, doubts)
}

#[test]
fn a_code_page_is_read_by_its_label_and_otherwise_doubted_once() {
    let russian = ["Семёнов, Пётр", "Таль", "Карпов"].map(|name| (name, "windows-1251"));
    let central =
        ["Dvořák", "Gdańsk", "Plzeň", "Erdős", "Soćko"].map(|name| (name, "windows-1250"));
    for (name, label) in russian.into_iter().chain(central) {
        for (before, times) in [(0, 1), (50_000, 10_000)] {
            let text = "1. e4 *\n".repeat(before) + &format!("[White \"{name}\"]\n").repeat(times);
            let bytes = label.parse::<Encoding>().unwrap().0.encode(&text).0;
            assert_eq!(with_doubts(&bytes, None).1, [label], "{name}");
            assert!(with_doubts(&bytes, Some(label)) == (text, Vec::new()), "{name}");
        }
    }
    assert_eq!(with_doubts(b"[White \"R\xe9ti, M\xfcller\"]", None).1, [""; 0]);
    assert_eq!(with_doubts("\u{feff}Таль".as_bytes(), Some("cp1250")).0, "Таль");
    assert_eq!(with_doubts(b"caf\xe9", Some("latin-1")).0, "café");
    assert!("klingon".parse::<Encoding>().is_err() && "replacement".parse::<Encoding>().is_err());
}

#[test]
fn windows_1252_is_never_guessed_away() {
    for line in ["½-½", "e4\u{a0}e5", "{¤f3 ¥b5 ¦e1 £d2 ¢g1}", "Ståhlberg"] {
        let text = "1. e4 *\n".repeat(50_000) + &format!("{line}\n").repeat(2000);
        assert!(with_doubts(&encoding_rs::WINDOWS_1252.encode(&text).0, None).0 == text, "{line}");
    }
}

#[test]
fn a_short_first_line_is_given_at_once() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("this would wait for ever")
        }
    }
    for line in ["\n", "?\n", "e4\r", "e4\r\n"] {
        let first = lines(line.as_bytes().chain(Silent)).next().unwrap().unwrap();
        assert_eq!(first.text, line.trim());
    }
}

#[test]
fn games_are_told_from_positions() {
    let kind = |text: &str| {
        let text = text.replace('@', "k7/8/K7/8/8/8/8/7R w - -");
        let (kind, whole) = Kind::peek(text.as_bytes()).unwrap();
        assert_eq!((Kind::of(&text), io::read_to_string(whole).unwrap()), (kind, text));
        kind
    };
    for text in [
        "1.e4",
        "e4 e5 Nf3",
        "1. Sf3 d5",
        "{From @} 1. e4",
        "Season 1999/2000\n\n[Event “x”]",
        "[pgn][FEN \"@\"] 30. Rh8#[/pgn]",
        "@\n\n[FEN \"@\"]\n30. Rh8#",
        "; @\n% @\n1. d4",
    ] {
        assert_eq!(kind(text), Some(Kind::Games), "{text}");
    }
    for text in [
        "@",
        "[My suite]\n@",
        "1. Endings\n@",
        "e4 openings\n@",
        "# 1. e4\n@ c0 \"[Event \"x\"]\"",
        "@\n1. Rh8#",
        "8/8 w",
        "name,@,3",
        "{\"fen\": \"@\"}",
    ] {
        assert_eq!(kind(text), Some(Kind::Positions), "{text}");
    }
    for text in ["", "Hello", "https://example.org/a/b/c/d"] {
        assert_eq!(kind(text), None, "{text}");
    }
}

#[test]
fn a_reader_may_cross_threads() {
    fn check<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    check::<Utf8Reader<&[u8]>>();
}
