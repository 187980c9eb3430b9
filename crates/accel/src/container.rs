//! The cgroups below the top one, where systemd, Slurm and some containers put their limits.
//!
//! `sysinfo` reads these from its version 0.39 on, which needs Rust 1.95. This file can go then.

use std::fs::read_to_string;
use std::path::Path;

/// The memory limit and the memory in use, in bytes, of each such group that the process is in.
pub fn inner_groups() -> Vec<(u64, u64)> {
    let memberships = read_to_string("/proc/self/cgroup").unwrap_or_default();
    groups_under(Path::new("/sys/fs/cgroup"), &memberships)
}

fn groups_under(mount: &Path, memberships: &str) -> Vec<(u64, u64)> {
    let mut groups = Vec::new();
    for line in memberships.lines() {
        let [_, controllers, path] = line.splitn(3, ':').collect::<Vec<_>>()[..] else { continue };
        let (limit_file, used_key) = match controllers {
            "" => ("memory.max", "anon "),
            "memory" => ("memory.limit_in_bytes", "total_rss "),
            _ => continue,
        };
        let read = |group: &Path| {
            let folder = mount.join(controllers).join(group);
            let limit = read_to_string(folder.join(limit_file)).ok()?.trim().parse().ok()?;
            let statistics = read_to_string(folder.join("memory.stat")).unwrap_or_default();
            let used =
                statistics.lines().find_map(|line| line.strip_prefix(used_key)?.parse().ok());
            Some((limit, used.unwrap_or(0)))
        };
        let lineage = Path::new(path.trim_start_matches('/')).ancestors();
        groups.extend(lineage.filter(|group| *group != "").filter_map(read));
    }
    groups
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn limits_are_found_at_every_level_of_both_versions() {
        let mount = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("slice/memory.max", "1000\n"),
            ("slice/memory.stat", "anon_thp 1\nanon 300\nfile 600\n"),
            ("slice/job/memory.max", "max\n"),
            ("memory/slurm/memory.limit_in_bytes", "500\n"),
            ("memory/slurm/memory.stat", "rss 1\ntotal_rss_huge 2\ntotal_rss 40\n"),
        ] {
            let path = mount.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let groups = |memberships| groups_under(mount.path(), memberships);
        assert_eq!(groups("0::/slice/job\n"), [(1000, 300)]);
        assert_eq!(groups("5:cpu:/slice\n4:memory:/slurm/step:0\n0::/\n"), [(500, 40)]);
        assert_eq!(groups("0::/elsewhere\nnonsense"), []);
    }
}
