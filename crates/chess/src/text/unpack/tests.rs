//! The samples were made by gzip, bzip2, zstd, zip and tar.

use std::io::{self, Read};

use crate::text::Utf8Reader;
use crate::text::tests::{Trickle, decoded};

const SOUND: [(&str, &[u8]); 7] = [
    ("gzip", include_bytes!("../samples/two-members.gz")),
    ("bzip2", include_bytes!("../samples/two-streams.bz2")),
    ("zstd", include_bytes!("../samples/two-frames.zst")),
    ("zip", include_bytes!("../samples/deflated.zip")),
    ("zip", include_bytes!("../samples/stored-zip64.zip")),
    ("zip", include_bytes!("../samples/piped.zip")),
    ("zip", include_bytes!("../samples/folder.zip")),
];

fn text() -> String {
    "1. e4 e5 {café} *\n".repeat(40)
}

fn read(source: impl Read) -> Result<String, String> {
    io::read_to_string(Utf8Reader::new(source)).map_err(|error| error.to_string())
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    flate2::read::GzEncoder::new(bytes, Default::default()).read_to_end(&mut packed).unwrap();
    packed
}

#[test]
fn every_packing_gives_the_text() {
    for (name, bytes) in SOUND {
        assert_eq!(decoded(bytes), text(), "{name}");
    }
    assert_eq!(decoded(&gzip(b"\xff\xfea\0\r\0\n\0")), "a\n");
    assert_eq!(decoded(&gzip(b"")), "");
}

#[test]
fn a_cut_is_named_wherever_it_falls() {
    for (name, bytes) in SOUND {
        let mut whole_parts = 0;
        for length in 5..bytes.len() {
            match read(Trickle(&bytes[..length], 3)) {
                Ok(start) => whole_parts += usize::from(text().starts_with(&start)),
                Err(error) => {
                    assert_eq!(error, format!("the {name} file is cut short: get all of it"))
                }
            }
        }
        // What ends between two members or frames is a sound file.
        let joints = match name {
            "zip" => 0,
            "zstd" => 3,
            _ => 1,
        };
        assert_eq!(whole_parts, joints, "{name}");
    }
}

#[test]
fn a_changed_bit_never_changes_the_text() {
    for (name, bytes) in SOUND {
        let mut refused = 0;
        for at in 5..bytes.len() {
            let mut damaged = bytes.to_vec();
            damaged[at] ^= 1 << (at % 8);
            match read(&damaged[..]) {
                Ok(same) => assert_eq!(same, text(), "{name}, byte {at}"),
                Err(error) => {
                    refused += usize::from(error.starts_with(&format!("the {name} file")))
                }
            }
        }
        assert!(refused > 20, "{name}");
    }
}

#[test]
fn what_cannot_be_unpacked_is_named() {
    let zip = SOUND[3].1;
    let mut office = zip.to_vec();
    office[30..33].copy_from_slice(b"xl/");
    for (bytes, cause) in [
        (&include_bytes!("../samples/two-files.zip")[..], "holds a second file, \"b.pgn\""),
        (include_bytes!("../samples/password.zip"), "has a password"),
        (include_bytes!("../samples/tar.tgz"), "a tar archive"),
        (&[&b"PK\x05\x06"[..], &[0; 18]].concat(), "zip file is empty"),
        (&zip.repeat(2), "has another joined to it"),
        (&office, "office document"),
        (&gzip(zip), "compressed with zip"),
        (b"\x28\xb5\x2f\xfd\0\xa8\x01\0\0", "a window of over 128 MiB"),
        (&[SOUND[0].1, b"1. d4 d5 2. c4 *\n"].concat(), "gzip file is damaged"),
    ] {
        let error = read(bytes).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_failing_source_is_not_taken_for_damage() {
    struct Unplugged;
    impl Read for Unplugged {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    for (name, bytes) in SOUND {
        assert_eq!(read(bytes[..40].chain(Unplugged)).unwrap_err(), "unplugged", "{name}");
    }
}
