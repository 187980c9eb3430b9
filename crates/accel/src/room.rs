//! How much memory the process can still have. Only Linux is asked, since it grants more than it
//! has; other systems refuse an allocation, or swap.

/// Address space left for ordinary allocations, since one that fails aborts the process.
const RESERVE_MB: usize = 256;
/// The address space of a thread: its stack, and the 64 MB that the allocator sets aside for it.
const THREAD_MB: usize = 72;

/// The least of the free memory, and what the container's limit and `ulimit -v` leave for a table.
pub fn available_megabytes() -> Option<usize> {
    [free_memory(), spare_address_space()].into_iter().flatten().min()
}

#[cfg(target_os = "linux")]
fn free_memory() -> Option<usize> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    if system.total_memory() == 0 {
        return None;
    }
    let groups = system.cgroup_limits().map(|top| (top.total_memory, top.rss));
    let spares = groups.into_iter().chain(crate::container::inner_groups()).map(spare_in_group);
    usize::try_from(spares.fold(system.available_memory(), u64::min) >> 20).ok()
}

/// `used` leaves out cached files, for they give way. The margin is for all but the table.
#[cfg(target_os = "linux")]
fn spare_in_group((limit, used): (u64, u64)) -> u64 {
    limit.saturating_sub(used + (limit / 16).min(16 << 20))
}

#[cfg(not(target_os = "linux"))]
fn free_memory() -> Option<usize> {
    None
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

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_group_spares_what_is_neither_in_use_nor_its_margin() {
        let spare = |limit: u64, used: u64| spare_in_group((limit << 20, used << 20)) >> 20;
        assert_eq!([spare(100, 40), spare(1000, 0), spare(100, 120)], [53, 984, 0]);
    }
}
