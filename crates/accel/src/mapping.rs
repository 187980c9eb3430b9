//! Files that are read as memory.

use std::{fs::File, io, ops::Deref, path::Path};

use memmap2::Mmap;

/// The bytes of a file that nobody rewrites, such as a tablebase. It holds no descriptor, and the
/// system reads each page on first use.
#[derive(Debug)]
pub struct MappedFile(Mmap);

impl MappedFile {
    /// Maps the whole file, for reading at scattered places.
    pub fn open(path: &Path) -> io::Result<MappedFile> {
        let file = File::open(path)?;
        // SAFETY: a mapping is sound while no process changes the file in place, which no program
        // can enforce. Tablebases are written once, and the manual asks that they be left so.
        // Deleting or replacing the file leaves the mapping as it is.
        let map = unsafe { Mmap::map(&file) }?;
        #[cfg(unix)]
        // Only a hint: reading ahead would fetch pages that no probe wants.
        let _ = map.advise(memmap2::Advice::Random);
        Ok(MappedFile(map))
    }
}

impl Deref for MappedFile {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}
