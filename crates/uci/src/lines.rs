//! Cutting a stream into lines of limited length.

use std::io::{self, BufRead};

/// A line that is this many times over the limit is taken to have no end.
const ENDLESS_FACTOR: usize = 32;

/// Why there is no next line.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LineError {
    /// The stream failed, or its line has no end.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The line is over this many bytes. Reading can go on with the one after it.
    #[error("a line is over {0} bytes long")]
    TooLong(usize),
}

/// The lines of either side of the protocol, which end in LF, CR or both. Each is yielded as soon
/// as it ends, with any bytes that are not UTF-8 replaced.
///
/// ```
/// let lines = halfmove_uci::LineReader::new(b"uci\risready\r\n\nquit".as_slice(), 100);
/// assert_eq!(lines.collect::<Result<Vec<_>, _>>()?, ["uci", "isready", "", "quit"]);
/// # Ok::<(), halfmove_uci::LineError>(())
/// ```
#[derive(Debug)]
pub struct LineReader<R> {
    source: R,
    limit: usize,
    /// The bytes that may still come as part of the last line's ending.
    ending: &'static [u8],
    is_in_long_line: bool,
}

impl<R: BufRead> LineReader<R> {
    /// Reads lines of up to `limit` bytes.
    pub fn new(source: R, limit: usize) -> LineReader<R> {
        LineReader { source, limit, ending: b"", is_in_long_line: false }
    }

    fn read(&mut self) -> Result<Option<String>, LineError> {
        let endless = self.limit.saturating_mul(ENDLESS_FACTOR);
        if std::mem::take(&mut self.is_in_long_line) && self.scan(endless, |_| ())? == Stop::Limit {
            let cause = format!("the input is not UCI: a line has no end in {endless} bytes");
            return Err(io::Error::new(io::ErrorKind::InvalidData, cause).into());
        }
        let mut line = Vec::new();
        match self.scan(self.limit, |bytes| line.extend_from_slice(bytes))? {
            Stop::Limit => {
                self.is_in_long_line = true;
                Err(LineError::TooLong(self.limit))
            }
            Stop::InputEnd if line.is_empty() => Ok(None),
            _ => Ok(Some(String::from_utf8_lossy(&line).into_owned())),
        }
    }

    /// Passes the rest of the line to `keep`, piece by piece.
    fn scan(&mut self, mut room: usize, mut keep: impl FnMut(&[u8])) -> io::Result<Stop> {
        loop {
            let bytes = match self.source.fill_buf() {
                Ok([]) => return Ok(Stop::InputEnd),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            let ending = std::mem::take(&mut self.ending);
            if let Some(index) = ending.iter().position(|&byte| byte == bytes[0]) {
                self.ending = &ending[index + 1..];
                self.source.consume(1);
                continue;
            }
            let end = bytes.iter().position(|byte| b"\r\n".contains(byte));
            let length = end.unwrap_or(bytes.len());
            let Some(left) = room.checked_sub(length) else { return Ok(Stop::Limit) };
            keep(&bytes[..length]);
            if bytes.get(length) == Some(&b'\r') {
                // Writing CRLF in Windows' text mode doubles the CR.
                self.ending = b"\r\n";
            }
            self.source.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Stop::LineEnd);
            }
            room = left;
        }
    }
}

#[derive(PartialEq)]
enum Stop {
    LineEnd,
    InputEnd,
    Limit,
}

impl<R: BufRead> Iterator for LineReader<R> {
    type Item = Result<String, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    #[test]
    fn lines_are_the_same_however_the_bytes_arrive() {
        let text = b"a\r\r\nfour\r\n\r\ntoo long\rb\n\nc";
        for capacity in 1..text.len() {
            let lines = LineReader::new(BufReader::with_capacity(capacity, &text[..]), 4);
            let lines: Vec<_> = lines.map(|line| line.unwrap_or("!".to_owned())).collect();
            assert_eq!(lines, ["a", "four", "", "!", "b", "", "c"], "{capacity}");
        }
    }

    #[test]
    fn a_line_with_no_end_is_given_up() {
        let mut lines = LineReader::new(BufReader::new(io::repeat(0)), 1000);
        assert!(matches!(lines.next(), Some(Err(LineError::TooLong(1000)))));
        assert!(matches!(lines.next(), Some(Err(LineError::Io(_)))));
    }
}
