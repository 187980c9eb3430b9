//! The one file of a zip archive, read from the front so that a pipe will do.
//!
//! The `zip` crate must seek to read what macOS, Java or a pipe wrote, where sizes follow the data.

use std::io::{self, BufRead, ErrorKind, Read, Take};

use flate2::{Crc, bufread::DeflateDecoder};

use super::{skip, unsupported, wrong_checksum};
use crate::excerpt;

const LOCAL_HEADER: [u8; 4] = *b"PK\x03\x04";
const DESCRIPTOR: [u8; 4] = *b"PK\x07\x08";
const DIRECTORY: [u8; 4] = *b"PK\x01\x02";
const END: [u8; 4] = *b"PK\x05\x06";
const END_BYTES: usize = 22;
const MAX_DIRECTORY_BYTES: u64 = 1 << 20;
/// For all the entries that are passed over, whose bytes no reader's limit would see.
const MAX_CLUTTER_BYTES: u64 = 16 << 20;

/// The first entries of Office and OpenDocument files.
const OFFICE_PARTS: [&str; 6] =
    ["[Content_Types].xml", "mimetype", "_rels/", "docProps/", "xl/", "word/"];

pub(super) struct Zip<R> {
    /// The limit ends an entry that is stored as it is.
    inflater: DeflateDecoder<Take<R>>,
    state: State,
    crc: Crc,
    clutter_bytes: u64,
}

enum State {
    Start,
    Inside(Entry),
    End,
}

#[derive(Clone, Copy)]
struct Entry {
    is_deflated: bool,
    /// `None` if it follows the data.
    crc: Option<u32>,
}

impl<R: BufRead> Zip<R> {
    pub(super) fn new(input: R) -> Zip<R> {
        let inflater = DeflateDecoder::new(input.take(0));
        Zip { inflater, state: State::Start, crc: Crc::new(), clutter_bytes: 0 }
    }

    pub(super) fn input(&mut self) -> &mut R {
        self.inflater.get_mut().get_mut()
    }

    fn bytes<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.input().read_exact(&mut bytes).map(|()| bytes)
    }

    /// The next file that the user put there, from the record that starts with `signature` on.
    fn next_file(&mut self, mut signature: [u8; 4]) -> io::Result<Option<(String, Entry)>> {
        while signature == LOCAL_HEADER {
            let (name, entry) = self.begin()?;
            let is_clutter = name.ends_with(['/', '\\'])
                || name.starts_with("__MACOSX/")
                || name.ends_with(".DS_Store");
            if !is_clutter {
                return Ok(Some((name, entry)));
            }
            while let count @ 1.. = self.read_data(entry, &mut [0; 4096])? {
                self.clutter_bytes += count as u64;
                if self.clutter_bytes > MAX_CLUTTER_BYTES {
                    return Err(unsupported("has large hidden files: unpack it first"));
                }
            }
            signature = self.end(entry)?;
        }
        if signature != DIRECTORY && signature != END {
            return Err(io::Error::other("expected a file or the list of files"));
        }
        let mut rest = signature.to_vec();
        self.input().take(MAX_DIRECTORY_BYTES).read_to_end(&mut rest)?;
        match rest.windows(END_BYTES).position(|record| record.starts_with(&END)) {
            None => Err(ErrorKind::UnexpectedEof.into()),
            Some(at) if rest[at..].windows(4).any(|word| word == LOCAL_HEADER) => {
                Err(unsupported("has another joined to it: read each by itself"))
            }
            Some(_) => Ok(None),
        }
    }

    fn begin(&mut self) -> io::Result<(String, Entry)> {
        let header: [u8; 26] = self.bytes()?;
        let field = |at: usize, length: usize| number(&header[at..at + length]);
        let mut tail = vec![0; (field(22, 2) + field(24, 2)) as usize];
        self.input().read_exact(&mut tail)?;
        let (name, extra) = tail.split_at(field(22, 2) as usize);
        let name = String::from_utf8_lossy(name).into_owned();
        let (flags, method) = (field(2, 2), field(4, 2));
        let (is_deflated, sizes_follow) = (method == 8, flags & 8 != 0);
        let size = zip64_size(extra).unwrap_or(field(14, 4));
        if OFFICE_PARTS.iter().any(|part| name.starts_with(part)) {
            return Err(unsupported("is an office document: save it as plain text"));
        } else if flags & 1 != 0 {
            return Err(unsupported("has a password: unpack it first"));
        } else if !is_deflated && method != 0 {
            return Err(unsupported(format!("uses method {method}, not Deflate: unpack it first")));
        } else if !is_deflated && sizes_follow && size == 0 && !name.ends_with('/') {
            return Err(unsupported("does not give the length of its file: unpack it first"));
        }
        self.inflater.reset_data();
        self.inflater.get_mut().set_limit(if is_deflated { u64::MAX } else { size });
        self.crc.reset();
        Ok((name, Entry { is_deflated, crc: (!sizes_follow).then_some(field(10, 4) as u32) }))
    }

    fn read_data(&mut self, entry: Entry, buffer: &mut [u8]) -> io::Result<usize> {
        let count = if entry.is_deflated {
            self.inflater.read(buffer)?
        } else {
            self.inflater.get_mut().read(buffer)?
        };
        self.crc.update(&buffer[..count]);
        Ok(count)
    }

    /// Checks the entry that has been read, and returns the signature of the next record.
    fn end(&mut self, entry: Entry) -> io::Result<[u8; 4]> {
        let mut word = self.bytes()?;
        let stored = match entry.crc {
            Some(crc) => crc,
            None => {
                let crc = if word == DESCRIPTOR { self.bytes()? } else { word };
                // The two sizes have four bytes each, or eight.
                skip(self.input(), 8)?;
                word = self.bytes()?;
                if word != LOCAL_HEADER && word != DIRECTORY {
                    skip(self.input(), 4)?;
                    word = self.bytes()?;
                }
                u32::from_le_bytes(crc)
            }
        };
        if stored == self.crc.sum() { Ok(word) } else { Err(wrong_checksum()) }
    }
}

impl<R: BufRead> Read for Zip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let State::Start = self.state {
            let signature = self.bytes()?;
            let (_, entry) = self.next_file(signature)?.ok_or_else(|| unsupported("is empty"))?;
            self.state = State::Inside(entry);
        }
        let State::Inside(entry) = self.state else { return Ok(0) };
        let count = self.read_data(entry, buffer)?;
        if count == 0 && !buffer.is_empty() {
            let signature = self.end(entry)?;
            if let Some((name, _)) = self.next_file(signature)? {
                let name = excerpt(&name);
                return Err(unsupported(format!("holds a second file, {name:?}: unpack it first")));
            }
            self.state = State::End;
        }
        Ok(count)
    }
}

fn number(little_endian: &[u8]) -> u64 {
    little_endian.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// The stored size, if an extra field of kind 1 gives it.
fn zip64_size(mut extra: &[u8]) -> Option<u64> {
    loop {
        let (kind, length) = (number(extra.get(..2)?), number(extra.get(2..4)?));
        let (field, rest) = extra[4..].split_at_checked(length as usize)?;
        if kind == 1 {
            return field.get(8..16).map(number);
        }
        extra = rest;
    }
}
