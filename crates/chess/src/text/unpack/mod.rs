//! Decompressing a stream, and saying why that fails.

#[cfg(test)]
mod tests;
mod zip;
mod zstd;

use std::io::{self, BufReader, ErrorKind, Read};
use std::panic::{RefUnwindSafe, UnwindSafe};

use bzip2::bufread::MultiBzDecoder;
use flate2::bufread::MultiGzDecoder;

use super::stream::{Packing, invalid};
use {zip::Zip, zstd::Zstd};

const BUFFER_BYTES: usize = 1 << 16;

type Input<R> = BufReader<Watched<R>>;

/// Keeps what befell the source, since each decoder reports it in words of its own.
struct Watched<R> {
    source: R,
    has_ended: bool,
    failure: Option<io::Error>,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.has_ended {
            match self.source.read(buffer) {
                Ok(0) => self.has_ended = true,
                Ok(count) => return Ok(count),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    self.failure = Some(error);
                    return Err(ErrorKind::Other.into());
                }
            }
        }
        Ok(0)
    }
}

pub(super) struct Unpacker<R> {
    packing: Packing,
    decoder: Decoder<R>,
    /// Some decoders would go on to report an orderly end.
    has_failed: bool,
}

// The `io::Error`s inside only wait to be returned, so a panic leaves nothing half done.
impl<R: UnwindSafe> UnwindSafe for Unpacker<R> {}
impl<R: RefUnwindSafe> RefUnwindSafe for Unpacker<R> {}

enum Decoder<R> {
    Gzip(Box<MultiGzDecoder<Input<R>>>),
    Zstd(Box<Zstd<Input<R>>>),
    Bzip2(MultiBzDecoder<Input<R>>),
    Zip(Zip<Input<R>>),
}

impl<R: Read> Unpacker<R> {
    pub(super) fn new(packing: Packing, source: R) -> Unpacker<R> {
        let watched = Watched { source, has_ended: false, failure: None };
        let input = BufReader::with_capacity(BUFFER_BYTES, watched);
        let decoder = match packing {
            Packing::Gzip => Decoder::Gzip(Box::new(MultiGzDecoder::new(input))),
            Packing::Zstd => Decoder::Zstd(Box::new(Zstd::new(input))),
            Packing::Bzip2 => Decoder::Bzip2(MultiBzDecoder::new(input)),
            Packing::Zip => Decoder::Zip(Zip::new(input)),
        };
        Unpacker { packing, decoder, has_failed: false }
    }
}

impl<R: Read> Read for Unpacker<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let packing = self.packing;
        if self.has_failed {
            return Err(invalid(format!("the rest of the {packing} file cannot be read")));
        }
        let (result, input) = match &mut self.decoder {
            Decoder::Gzip(decoder) => (decoder.read(buffer), decoder.get_mut()),
            Decoder::Zstd(decoder) => (decoder.read(buffer), &mut decoder.input),
            Decoder::Bzip2(decoder) => (decoder.read(buffer), decoder.get_mut()),
            Decoder::Zip(decoder) => (decoder.read(buffer), decoder.input()),
        };
        let Err(error) = result else { return result };
        self.has_failed = true;
        let Watched { has_ended, failure, .. } = input.get_mut();
        Err(failure.take().unwrap_or_else(|| {
            invalid(match error.kind() {
                ErrorKind::Unsupported => format!("the {packing} file {error}"),
                _ if *has_ended => format!("the {packing} file is cut short: get all of it"),
                _ => format!("the {packing} file is damaged: {error}"),
            })
        }))
    }
}

/// A sound file that is not read. The message follows "the zip file", and ends with the fix.
fn unsupported(message: impl Into<String>) -> io::Error {
    io::Error::new(ErrorKind::Unsupported, message.into())
}

fn wrong_checksum() -> io::Error {
    io::Error::other("its checksum is wrong")
}

fn skip(input: &mut impl Read, length: u64) -> io::Result<()> {
    let skipped = io::copy(&mut input.take(length), &mut io::sink())?;
    if skipped == length { Ok(()) } else { Err(ErrorKind::UnexpectedEof.into()) }
}
