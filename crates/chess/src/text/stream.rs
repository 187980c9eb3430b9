//! What the first bytes of a file call for: unpacking, transcoding, or a refusal.

use std::io::{self, Chain, Cursor, Read, Take};
use std::{fmt, mem};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::Encoding;
#[cfg(feature = "compression")]
use super::unpack::Unpacker;

/// The length of the longest signature, apart from tar's.
const SIGNATURE_BYTES: usize = 8;
const TAR_HEADER_BYTES: usize = 512;

/// Bytes that were looked at, and then the rest.
type Peeked<R> = Chain<Cursor<Vec<u8>>, Take<R>>;

#[derive(Clone, Copy, Debug)]
pub(super) enum Packing {
    Gzip,
    Zstd,
    Bzip2,
    Zip,
}

impl Packing {
    fn of(head: &[u8]) -> Option<Packing> {
        match head {
            [0x1f, 0x8b, ..] => Some(Packing::Gzip),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Some(Packing::Zstd)
            }
            [b'B', b'Z', b'h', b'1'..=b'9', b'1' | 0x17, ..] => Some(Packing::Bzip2),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Packing::Zip),
            _ => None,
        }
    }
}

impl fmt::Display for Packing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

fn refuse_binary(head: &[u8]) -> io::Result<()> {
    if let Some(packing) = Packing::of(head) {
        return Err(invalid(format!("the file is compressed with {packing}: unpack it first")));
    }
    let what = match head {
        [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => "compressed with xz: unpack it first",
        [b'7', b'z', 0xbc, 0xaf, ..] => "a 7-Zip archive: unpack it first",
        [b'R', b'a', b'r', b'!', 0x1a, 7, ..] => "a RAR archive: unpack it first",
        [0x7f, b'E', b'L', b'F', ..] => "a program, not text",
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => "UTF-32: save it as UTF-8",
        _ => return Ok(()),
    };
    Err(invalid(format!("the file is {what}")))
}

pub(super) fn invalid(message: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, message)
}

/// A file as UTF-8 if its encoding is known, and otherwise as the bytes that it holds.
pub(super) enum Stream<R> {
    Unopened { source: R, head: Vec<u8>, label: Option<Encoding> },
    Bytes(Contents<R>),
    Transcoded(Box<DecodeReaderBytes<Contents<R>, Vec<u8>>>),
    Refused,
}

pub(super) enum Contents<R> {
    Plain(Peeked<R>),
    #[cfg(feature = "compression")]
    Packed(Box<Peeked<Unpacker<Peeked<R>>>>),
}

impl<R: Read> Stream<R> {
    fn open(&mut self) -> io::Result<()> {
        let Stream::Unopened { source, head, .. } = self else { return Ok(()) };
        let mut goes_on = true;
        while goes_on && !shows_signature(head) {
            let mut bytes = [0; TAR_HEADER_BYTES];
            let count = source.read(&mut bytes)?;
            head.extend(&bytes[..count]);
            goes_on = count > 0;
        }
        if let Stream::Unopened { source, head, label } = mem::replace(self, Stream::Refused) {
            // A terminal that has ended once would wait for a second Ctrl-D.
            let rest = source.take(if goes_on { u64::MAX } else { 0 });
            let (head, contents) = Contents::open(head, rest)?;
            refuse_binary(&head)?;
            *self = match encoding_of(&head, label) {
                None => Stream::Bytes(contents),
                encoding => {
                    let mut builder = DecodeReaderBytesBuilder::new();
                    Stream::Transcoded(Box::new(builder.encoding(encoding).build(contents)))
                }
            };
        }
        Ok(())
    }
}

/// No signature holds a line end, so a program that sends `e4` and waits is not kept waiting.
fn shows_signature(head: &[u8]) -> bool {
    let is_line = matches!(head, [b'\n', ..] | [_, .., b'\n' | b'\r']) && !head.contains(&0);
    is_line || head.len() >= SIGNATURE_BYTES
}

fn encoding_of(head: &[u8], label: Option<Encoding>) -> Option<&'static encoding_rs::Encoding> {
    match (encoding_rs::Encoding::for_bom(head), label, head) {
        // Other files may have been joined to one with UTF-8's mark.
        (Some((marked, _)), ..) => Some(marked).filter(|&marked| marked != UTF_8),
        (None, Some(label), _) => Some(label.0),
        // chardetng does not look for UTF-16 that lacks its mark.
        (.., [1..128, 0, 1..128, 0, 1..128, 0, ..]) => Some(UTF_16LE),
        (.., [0, 1..128, 0, 1..128, 0, 1..128, ..]) => Some(UTF_16BE),
        _ => None,
    }
}

impl<R: Read> Contents<R> {
    /// The first bytes of what the file holds, and all of it.
    fn open(head: Vec<u8>, rest: Take<R>) -> io::Result<(Vec<u8>, Contents<R>)> {
        let whole = Cursor::new(head.clone()).chain(rest);
        #[cfg(feature = "compression")]
        if let Some(packing) = Packing::of(&head) {
            let (mut rest, mut head) = (Unpacker::new(packing, whole).take(u64::MAX), Vec::new());
            rest.by_ref().take(TAR_HEADER_BYTES as u64).read_to_end(&mut head)?;
            if head.get(257..262) == Some(b"ustar") {
                return Err(invalid("the file is a tar archive: unpack it first".to_owned()));
            }
            return Ok((head.clone(), Contents::Packed(Box::new(Cursor::new(head).chain(rest)))));
        }
        Ok((head, Contents::Plain(whole)))
    }
}

impl<R: Read> Read for Contents<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Contents::Plain(bytes) => bytes.read(buffer),
            #[cfg(feature = "compression")]
            Contents::Packed(bytes) => bytes.read(buffer),
        }
    }
}

impl<R: Read> Read for Stream<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.open()?;
        match self {
            Stream::Bytes(bytes) => bytes.read(buffer),
            Stream::Transcoded(text) => text.read(buffer),
            _ => Err(invalid("the start of the file could not be read".to_owned())),
        }
    }
}
