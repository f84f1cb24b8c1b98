//! The limits of Linux control groups, as the kernel's `cgroup-v2.rst` and `cgroup-v1/memory.rst` give them.
//!
//! `sysinfo` finds none for a group without a memory controller of its own, and leaves out what a group's
//! siblings use of their parent's limit.

use std::{fs, path::Path};

/// The least room under the limit of any group that holds this process. `root` is that of the file system.
pub(super) fn room(root: &Path) -> Option<u64> {
    let memberships = fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
    let room_in_hierarchy = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mount, limit, used) = match controllers {
            "" => ("sys/fs/cgroup", "memory.max", "anon "),
            _ if controllers.split(',').any(|name| name == "memory") => {
                ("sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss ")
            }
            _ => return None,
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        groups.filter_map(|group| room_in_group(&root.join(mount).join(group), limit, used)).min()
    };
    memberships.lines().filter_map(room_in_hierarchy).min()
}

/// Only anonymous memory counts as used, because the kernel gives up the page cache when asked.
fn room_in_group(folder: &Path, limit: &str, used: &str) -> Option<u64> {
    const UNLIMITED: u64 = 1 << 62;
    let limit: u64 = fs::read_to_string(folder.join(limit)).ok()?.trim().parse().ok()?;
    let used = || {
        let stats = fs::read_to_string(folder.join("memory.stat")).ok()?;
        stats.lines().find_map(|line| line.strip_prefix(used)?.parse().ok())
    };
    (limit < UNLIMITED).then(|| limit.saturating_sub(used().unwrap_or(0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn room_with(memberships: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let files = files.iter().map(|&(name, text)| (format!("sys/fs/cgroup/{name}"), text));
        for (name, text) in files.chain([("proc/self/cgroup".into(), memberships)]) {
            fs::create_dir_all(root.path().join(&name).parent().unwrap()).unwrap();
            fs::write(root.path().join(name), text).unwrap();
        }
        room(root.path())
    }

    #[test]
    fn a_parents_limit_counts_less_what_all_of_its_children_use() {
        let parent = [("a/memory.max", "1000\n"), ("a/memory.stat", "anon_thp 1\nanon 300\nfile 500\n")];
        assert_eq!(room_with("0::/a/no-controller\n", &parent), Some(700));
        for (own, room) in [("max\n", 700), ("900\n", 700), ("600\n", 600)] {
            assert_eq!(room_with("0::/a/b\n", &[parent[0], parent[1], ("a/b/memory.max", own)]), Some(room));
        }
        assert_eq!(room_with("0::/other\n", &parent), None);
    }

    #[test]
    fn version_1_is_read_even_where_a_container_sees_its_own_group_as_the_root() {
        let files = [("memory/memory.limit_in_bytes", "1000\n"), ("memory/memory.stat", "total_rss 100\n")];
        assert_eq!(room_with("4:cpu,memory:/docker/id\n0::/\n", &files), Some(900));
        assert_eq!(room_with("4:memory:/\n", &[(files[0].0, "9223372036854771712\n")]), None);
    }
}
