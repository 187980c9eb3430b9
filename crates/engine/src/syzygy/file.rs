//! Reading a table's bytes without trusting them.

use std::io;

/// Why a table cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the file is damaged: {0}")]
    Damaged(&'static str),
}

pub fn require(condition: bool, complaint: &'static str) -> Result<(), FileError> {
    if condition { Ok(()) } else { Err(FileError::Damaged(complaint)) }
}

pub fn bytes_at(file: &[u8], offset: u64, len: usize) -> Result<&[u8], FileError> {
    let bytes = usize::try_from(offset).ok().and_then(|start| file.get(start..)?.get(..len));
    bytes.ok_or(FileError::Damaged("it ends too soon"))
}

pub fn array_at<const N: usize>(file: &[u8], offset: u64) -> Result<[u8; N], FileError> {
    bytes_at(file, offset, N).map(|bytes| bytes.as_chunks().0[0])
}

/// A place in a file's header.
pub struct Cursor<'a> {
    pub file: &'a [u8],
    pub offset: u64,
}

impl Cursor<'_> {
    /// Steps over `len` bytes and returns where they begin.
    pub fn skip(&mut self, len: u64) -> u64 {
        let start = self.offset;
        self.offset = start.saturating_add(len);
        start
    }

    pub fn align(&mut self, boundary: u64) {
        self.skip(self.offset.wrapping_neg() % boundary);
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], FileError> {
        array_at(self.file, self.skip(N as u64))
    }

    pub fn byte(&mut self) -> Result<u8, FileError> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<u16, FileError> {
        self.array().map(u16::from_le_bytes)
    }

    /// Reads `count` items of `N` bytes each.
    pub fn items<const N: usize>(&mut self, count: u16) -> Result<Vec<[u8; N]>, FileError> {
        let len = usize::from(count) * N;
        Ok(bytes_at(self.file, self.skip(len as u64), len)?.as_chunks().0.to_vec())
    }
}
