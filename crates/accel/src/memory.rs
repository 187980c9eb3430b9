//! Large tables shared between threads.

use std::{fmt, io, ops::Deref, slice, sync::atomic::AtomicU64};

use memmap2::{MmapOptions, MmapRaw};

use crate::available_megabytes;

const HUGE_PAGE: usize = 2 << 20;

/// Zeroed atomic words that start on a page boundary.
///
/// The system supplies pages on first use, huge ones where it can, so a large table costs nothing
/// until it is filled.
pub struct SharedWords {
    map: MmapRaw,
    skipped_bytes: usize,
    len: usize,
}

/// Memory that the system would not give.
#[derive(Debug, thiserror::Error)]
#[error("cannot allocate {megabytes} MB: {cause}")]
pub struct AllocationError {
    megabytes: usize,
    cause: io::Error,
}

impl SharedWords {
    /// Reserves `len` words.
    pub fn zeroed(len: usize) -> Result<SharedWords, AllocationError> {
        let failed = |cause| AllocationError { megabytes: len.div_ceil(1 << 17), cause };
        let bytes = len.checked_mul(8).and_then(|bytes| bytes.checked_add(HUGE_PAGE));
        let bytes = bytes.ok_or_else(|| failed(io::ErrorKind::OutOfMemory.into()))?;
        // Linux grants more than it has, and then kills the process that uses it.
        if let Some(free) = available_megabytes().filter(|&free| len >> 17 > free) {
            return Err(failed(io::Error::other(format!("only {free} MB are free"))));
        }
        let map = MmapRaw::from(MmapOptions::new().len(bytes).map_anon().map_err(failed)?);
        #[cfg(target_os = "linux")]
        if len * 8 >= HUGE_PAGE {
            // Only a hint: small pages work too.
            let _ = map.advise(memmap2::Advice::HugePage);
        }
        let skipped_bytes = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        Ok(SharedWords { map, skipped_bytes, len })
    }
}

impl Deref for SharedWords {
    type Target = [AtomicU64];

    #[inline(always)]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is writable, zero-initialised and has room for `len` words after the
        // skipped bytes, which end on a page boundary. It lives as long as `self`, and is reached
        // through these atomics alone.
        unsafe { slice::from_raw_parts(self.map.as_ptr().add(self.skipped_bytes).cast(), self.len) }
    }
}

impl fmt::Debug for SharedWords {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SharedWords").field("len", &self.len).finish_non_exhaustive()
    }
}

/// Starts loading the cache line of `value`, on processors that take such a hint.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch has no effect but on speed.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;

    #[test]
    fn words_start_at_zero_on_a_cache_line() {
        let words = SharedWords::zeroed(1000).unwrap();
        assert_eq!((words.len(), words.as_ptr().addr() % 64), (1000, 0));
        assert!(words.iter().all(|word| word.swap(1, Relaxed) == 0));
    }

    #[test]
    fn impossible_sizes_are_errors() {
        for len in [usize::MAX, usize::MAX / 32] {
            assert!(
                SharedWords::zeroed(len).unwrap_err().to_string().starts_with("cannot allocate")
            );
        }
    }
}
