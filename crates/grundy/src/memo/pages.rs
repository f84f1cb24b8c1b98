//! Zeroed memory that costs nothing until it is touched, seen as atomics.
#![expect(unsafe_code, reason = "views raw memory as atomics, and prefetches")]

use std::{
    ops::Deref,
    ptr::NonNull,
    sync::atomic::{AtomicU8, AtomicU32, AtomicU64},
};

use memmap2::{MmapOptions, MmapRaw};

use crate::{error::Error, memory};

pub(super) const PAGE: usize = 4096;
pub(super) const HUGE_PAGE: usize = 2 << 20;

/// Types for which every bit pattern is valid and all access is atomic.
pub(super) trait Atomic: Default + Send + Sync {}
impl Atomic for AtomicU8 {}
impl Atomic for AtomicU32 {}
impl Atomic for AtomicU64 {}

pub(super) struct Pages<A> {
    cells: NonNull<[A]>,
    _owner: Owner<A>,
}

#[expect(dead_code, reason = "held only to be dropped")]
enum Owner<A> {
    Heap(Vec<A>),
    Map(MmapRaw),
}

// SAFETY: the pointer leads only to atomics that `_owner` keeps alive.
unsafe impl<A: Atomic> Send for Pages<A> {}
// SAFETY: as above.
unsafe impl<A: Atomic> Sync for Pages<A> {}

impl<A: Atomic> Pages<A> {
    /// `count` zeroed cells, on huge pages from `huge_from` bytes on. A huge page saves address
    /// translations, but is resident as soon as one byte of it is touched.
    pub(super) fn new(count: usize, huge_from: usize) -> Result<Self, Error> {
        let bytes = count * size_of::<A>();
        if bytes <= 64 << 10 {
            // Clearing this much is cheaper than the system calls that map it.
            let cells: Vec<A> = (0..count).map(|_| A::default()).collect();
            return Ok(Self { cells: NonNull::from(&cells[..]), _owner: Owner::Heap(cells) });
        }
        let refused =
            |_| Error::Memory { what: "the memo", needed: bytes.into(), allowed: memory::available().into() };
        let map = MmapRaw::from(
            MmapOptions::new().len(bytes + HUGE_PAGE).no_reserve_swap().map_anon().map_err(refused)?,
        );
        let skipped = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        #[cfg(target_os = "linux")]
        if bytes > huge_from {
            // Only advice: a kernel without huge pages declines it.
            let _ = map.advise_range(memmap2::Advice::HugePage, skipped + huge_from, bytes - huge_from);
        }
        #[cfg(not(target_os = "linux"))]
        let _ = huge_from;
        let first =
            NonNull::new(map.as_mut_ptr().wrapping_add(skipped).cast()).expect("a mapping is not null");
        Ok(Self { cells: NonNull::slice_from_raw_parts(first, count), _owner: Owner::Map(map) })
    }
}

impl<A> Deref for Pages<A> {
    type Target = [A];

    #[inline]
    fn deref(&self) -> &[A] {
        // SAFETY: the cells are aligned, lie within memory that `_owner` holds at a fixed address, and began
        // as zeroes, which are valid atomics. No mutable reference to them is ever made.
        unsafe { self.cells.as_ref() }
    }
}

/// Starts loading the cache line of `cells[index]`, which need not exist.
#[inline]
pub(super) fn prefetch<A>(cells: &[A], index: usize) {
    let _address = cells.as_ptr().wrapping_add(index);
    // SAFETY: SSE is part of x86-64, and a prefetch never faults, whatever the address.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch(_address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    // SAFETY: PRFM is part of AArch64, never faults and changes no state.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) _address, options(nostack, readonly, preserves_flags));
    }
}
