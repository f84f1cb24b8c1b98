//! How much memory the process may use.

use std::{fmt, sync::OnceLock};

use serde::{Deserialize, Serialize};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// A size that prints in binary units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Bytes(pub u128);

impl From<usize> for Bytes {
    fn from(bytes: usize) -> Self {
        Self(bytes as u128)
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [&str; 7] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
        let power = (self.0.max(1).ilog2() as usize / 10).min(UNITS.len() - 1);
        let amount = format!("{:.1}", self.0 as f64 / 1024f64.powi(power as i32));
        write!(f, "{} {}", amount.trim_end_matches(".0"), UNITS[power])
    }
}

/// How much a memo holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// Entries held.
    pub entries: u64,
    /// Entries that fit at its present size.
    pub capacity: u64,
    /// Memory in use.
    pub bytes: u64,
    /// Entries dropped to make room.
    pub evictions: u64,
}

/// Below this, nothing is worth the system calls that find the real limit.
pub(crate) const NEGLIGIBLE: usize = 8 << 20;

/// The bytes that this process may use: the least of the machine's available memory, its container's
/// limit and its own resource limits. Measured once.
pub fn available() -> usize {
    static AVAILABLE: OnceLock<usize> = OnceLock::new();
    *AVAILABLE.get_or_init(|| {
        let mut system = System::new().ok();
        let machine = system.as_mut().and_then(machine_limit);
        let container = system.as_mut().and_then(container_limit);
        let least = [machine, container, resource_limit()].into_iter().flatten().min();
        least.unwrap_or(1 << 30).try_into().unwrap_or(usize::MAX)
    })
}

/// What a memo may take: half of [`available`] by default, and never so much that the process is killed.
pub fn budget(requested: Option<usize>) -> usize {
    match requested {
        Some(bytes) if bytes <= NEGLIGIBLE => bytes,
        Some(bytes) => bytes.min(available() / 4 * 3),
        None => available() / 2,
    }
}

/// The system's allocator may reserve 128 MiB of addresses for a thread, and a process that runs out aborts.
/// Measured once, because a search asks at every poll.
pub(crate) fn most_threads() -> usize {
    static MOST: OnceLock<usize> = OnceLock::new();
    let for_limit = |bytes: u64| (bytes >> 29).max(2).try_into().unwrap_or(usize::MAX);
    *MOST.get_or_init(|| resource_limit().map_or(usize::MAX, for_limit))
}

fn machine_limit(system: &mut System) -> Option<u64> {
    system.refresh_memory();
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}

fn container_limit(system: &mut System) -> Option<u64> {
    let pid = sysinfo::get_current_pid().ok()?;
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
    // A group's "free" memory counts the page cache as used, though the kernel would give it up.
    system.process(pid)?.cgroup_limits().map(|group| group.total_memory.saturating_sub(group.rss))
}

#[cfg(unix)]
fn resource_limit() -> Option<u64> {
    [rlimit::Resource::AS, rlimit::Resource::DATA].iter().filter_map(|limit| limit.get_soft().ok()).min()
}

#[cfg(not(unix))]
fn resource_limit() -> Option<u64> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_print_in_binary_units() {
        let shown = [0, 1023, 1536, 8 << 30].map(|bytes| Bytes(bytes).to_string());
        assert_eq!(shown, ["0 B", "1023 B", "1.5 KiB", "8 GiB"]);
    }

    #[test]
    fn a_budget_never_passes_what_is_available() {
        assert_eq!(budget(Some(4096)), 4096);
        assert!(budget(Some(usize::MAX)) < available());
        assert!(budget(None) < budget(Some(usize::MAX)));
    }
}
