//! How much memory the process can still have. Only Linux tells.

/// Address space left for ordinary allocations, since one that fails aborts the process.
const RESERVE_MB: usize = 256;
/// The address space of a thread: its stack, and the 64 MB that the allocator sets aside for it.
const THREAD_MB: usize = 72;

/// The least of the free memory, the container's limit and what `ulimit -v` leaves for a table.
pub fn available_megabytes() -> Option<usize> {
    let free = number_after("MemAvailable:", "/proc/meminfo").map(|kilobytes| kilobytes >> 10);
    let container = number_after("", "/sys/fs/cgroup/memory.max").map(|bytes| bytes >> 20);
    [free, container, spare_address_space()].into_iter().flatten().min()
}

/// `wanted`, or as many threads as `ulimit -v` leaves room for, the calling one among them.
pub fn affordable_threads(wanted: usize) -> usize {
    if wanted <= 1 {
        return wanted;
    }
    spare_address_space().map_or(wanted, |megabytes| wanted.min(1 + megabytes / THREAD_MB))
}

/// In MB; `None` if there is no limit.
fn spare_address_space() -> Option<usize> {
    let limit = number_after("Max address space", "/proc/self/limits")? >> 20;
    let used = number_after("VmSize:", "/proc/self/status")? >> 10;
    Some(limit.saturating_sub(used + RESERVE_MB.min(limit / 4)))
}

fn number_after(label: &str, path: &str) -> Option<usize> {
    let text = std::fs::read_to_string(path).ok()?;
    text.split_once(label)?.1.split_whitespace().next()?.parse().ok()
}
