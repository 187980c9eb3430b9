//! Any text file as a stream of clean UTF-8.

use std::io::{self, BufRead, Read};
use std::{fmt, mem};

use encoding_rs::WINDOWS_1252;
use memchr::{memchr, memchr2};

use super::encoding::{self, Encoding};
use super::stream::Stream;

const BUFFER_BYTES: usize = 1 << 16;
/// How much text that is not UTF-8 is shown to the detector, which is slow.
const MAX_SAMPLE_BYTES: usize = 1 << 18;
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// Ctrl-Z, with which DOS programs end a file.
const END_MARK: u8 = 0x1a;

/// Reads a text file, compressed or not, and yields valid UTF-8.
///
/// It takes UTF-16 and UTF-8. Bytes that are neither are Windows-1252, unless
/// [`Utf8Reader::with_encoding`] says otherwise. With the `compression` feature it unpacks gzip,
/// zstd, bzip2 and a zip archive of one file as it goes; any other archive is an error that says so.
///
/// Every line end (CRLF, CR or LF) becomes `\n`, NUL and Ctrl-Z become a space, and byte-order marks
/// vanish, also where files were joined. The reader has a buffer of its own, and
/// [`BufRead::fill_buf`] ends on a whole character.
pub struct Utf8Reader<R> {
    stream: Stream<R>,
    raw: Box<[u8]>,
    raw_length: usize,
    clean: Vec<u8>,
    consumed: usize,
    /// Lines that were not UTF-8, and how many more bytes of them are wanted.
    sample: Vec<u8>,
    sample_room: usize,
    after_carriage_return: bool,
    at_end: bool,
}

impl<R: Read> Utf8Reader<R> {
    /// Wraps `source`, and reads nothing yet.
    pub fn new(source: R) -> Utf8Reader<R> {
        Utf8Reader::with_encoding(source, None)
    }

    /// Reads `source` in this encoding, unless it starts with a byte-order mark. To give any other
    /// reader an encoding, make this its source.
    ///
    /// ```
    /// use halfmove_chess::{pgn, text::Utf8Reader};
    ///
    /// let text = Utf8Reader::with_encoding(&b"[White \"\xd2\xe0\xeb\xfc\"] *"[..], Some("cp1251".parse()?));
    /// assert_eq!(pgn::Reader::new(text).next().unwrap()?.tags.get("White"), Some("Таль"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_encoding(source: R, encoding: Option<Encoding>) -> Utf8Reader<R> {
        Utf8Reader {
            stream: Stream::Unopened { source, head: Vec::new(), label: encoding },
            raw: vec![0; BUFFER_BYTES].into(),
            raw_length: 0,
            clean: Vec::new(),
            consumed: 0,
            sample: Vec::new(),
            sample_room: MAX_SAMPLE_BYTES,
            after_carriage_return: false,
            at_end: false,
        }
    }

    /// An encoding that may suit the text so far better than Windows-1252, in which it was read.
    /// There is at most one for a file.
    pub fn take_doubt(&mut self) -> Option<Encoding> {
        if self.sample.is_empty() {
            return None;
        }
        encoding::rival(&mem::take(&mut self.sample)).inspect(|_| self.sample_room = 0)
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        let count = match self.stream.read(&mut self.raw[self.raw_length..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            result => result?,
        };
        self.raw_length += count;
        self.at_end = count == 0;
        self.clean.clear();
        self.consumed = 0;
        let used = self.decode();
        self.raw.copy_within(used..self.raw_length, 0);
        self.raw_length -= used;
        self.tidy();
        Ok(())
    }

    /// Returns how many bytes it used, which is all but a character that is cut short.
    fn decode(&mut self) -> usize {
        let raw = &self.raw[..self.raw_length];
        let mut used = encoding_rs::Encoding::utf8_valid_up_to(raw);
        self.clean.extend_from_slice(&raw[..used]);
        let mut is_utf8 = true;
        for chunk in raw[used..].utf8_chunks() {
            let (valid, other) = (chunk.valid(), chunk.invalid());
            self.clean.extend_from_slice(valid.as_bytes());
            used += valid.len();
            let is_cut = str::from_utf8(&raw[used..]).is_err_and(|rest| rest.error_len().is_none());
            if other.is_empty() || is_cut && !self.at_end {
                break;
            }
            self.clean.extend(WINDOWS_1252.decode_without_bom_handling(other).0.bytes());
            (used, is_utf8) = (used + other.len(), false);
        }
        if !is_utf8 && self.sample_room > 0 {
            let lines = raw[..used].split_inclusive(|byte| b"\r\n".contains(byte));
            for line in lines.filter(|line| str::from_utf8(line).is_err()) {
                self.sample.extend(line);
                self.sample_room = self.sample_room.saturating_sub(line.len());
            }
        }
        used
    }

    fn tidy(&mut self) {
        if memchr(BYTE_ORDER_MARK.as_bytes()[0], &self.clean).is_some() {
            self.clean = String::from_utf8_lossy(&self.clean).replace(BYTE_ORDER_MARK, "").into();
        }
        if memchr2(0, END_MARK, &self.clean).is_some() {
            self.clean
                .iter_mut()
                .filter(|it| matches!(**it, 0 | END_MARK))
                .for_each(|it| *it = b' ');
        }
        // The text between line ends is moved a run at a time.
        let (clean, mut from, mut kept) = (&mut self.clean, 0, 0);
        while from < clean.len() {
            from += usize::from(mem::take(&mut self.after_carriage_return) && clean[from] == b'\n');
            let mut end = clean.len();
            if let Some(at) = memchr(b'\r', &clean[from..]).map(|at| from + at) {
                (clean[at], end, self.after_carriage_return) = (b'\n', at + 1, true);
            }
            if kept < from {
                clean.copy_within(from..end, kept);
            }
            (from, kept) = (end, kept + end - from);
        }
        clean.truncate(kept);
    }
}

impl<R: Read> BufRead for Utf8Reader<R> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.consumed == self.clean.len() && !self.at_end {
            self.refill()?;
        }
        Ok(&self.clean[self.consumed..])
    }

    #[inline]
    fn consume(&mut self, amount: usize) {
        self.consumed = (self.consumed + amount).min(self.clean.len());
    }
}

impl<R: Read> Read for Utf8Reader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

impl<R> fmt::Debug for Utf8Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Utf8Reader").field("at_end", &self.at_end).finish_non_exhaustive()
    }
}
