//! What the operating system allows.

use std::{path::Path, sync::OnceLock};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::cgroup;

/// The process when its limit was first asked for.
struct Start {
    room: usize,
    footprint: Footprint,
}

#[derive(Clone, Copy, Default)]
struct Footprint {
    resident: u64,
    addresses: u64,
}

fn start() -> &'static Start {
    static START: OnceLock<Start> = OnceLock::new();
    START.get_or_init(|| {
        let footprint = footprint().unwrap_or_default();
        // A runtime may have reserved addresses that a limit on data does not count.
        let addresses = resource_limit().map(|limit| limit - footprint.addresses.min(limit / 2));
        let least = [machine_room(), cgroup::room(Path::new("/")), addresses].into_iter().flatten().min();
        Start { room: least.unwrap_or(1 << 30).try_into().unwrap_or(usize::MAX), footprint }
    })
}

/// The bytes that this process may use: the least of the machine's available memory, the limit of each control
/// group that it is in, and its own resource limits. Measured once.
pub fn available() -> usize {
    start().room
}

/// How much of what is [`available`] the process has really used. It takes a few system calls.
pub(crate) fn growth() -> usize {
    let (then, now) = (start().footprint, footprint().unwrap_or_default());
    let addresses = resource_limit().map_or(0, |_| now.addresses.saturating_sub(then.addresses));
    now.resident.saturating_sub(then.resident).max(addresses).try_into().unwrap_or(usize::MAX)
}

/// Whether memory counts as used as soon as it is mapped: under a resource limit, and on Windows, which commits it.
pub(crate) fn counts_reservations() -> bool {
    cfg!(windows) || resource_limit().is_some()
}

/// The system's allocator may reserve 128 MiB of addresses for a thread, and a process that runs out aborts.
pub(crate) fn most_threads() -> usize {
    resource_limit().map_or(usize::MAX, |bytes| (bytes >> 29).max(2).try_into().unwrap_or(usize::MAX))
}

fn machine_room() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    // On macOS, "available" includes the pages that other programs are using.
    let unused = system.total_memory().saturating_sub(system.used_memory());
    Some(system.available_memory().min(unused)).filter(|&bytes| bytes > 0)
}

fn footprint() -> Option<Footprint> {
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
    system.process(pid).map(|own| Footprint { resident: own.memory(), addresses: own.virtual_memory() })
}

/// Measured once, because a search asks at every poll.
#[cfg(unix)]
fn resource_limit() -> Option<u64> {
    static LIMIT: OnceLock<Option<u64>> = OnceLock::new();
    *LIMIT.get_or_init(|| {
        let limits = [rlimit::Resource::AS, rlimit::Resource::DATA].map(|limit| limit.get_soft().ok());
        limits.into_iter().flatten().filter(|&bytes| bytes != rlimit::INFINITY).min()
    })
}

#[cfg(not(unix))]
fn resource_limit() -> Option<u64> {
    None
}
