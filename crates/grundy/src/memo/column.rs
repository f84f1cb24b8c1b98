use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::pages::{Atomic, HUGE_PAGE, PAGE, Pages, prefetch};
use crate::{error::Error, memory::Allowance};

/// A scattered index touches every huge page, so it gets them only when the whole array is affordable.
const MAX_SCATTERED_HUGE: usize = 256 << 20;

/// An array that knows how much of it has been written, and so is resident.
pub(super) struct Column<A> {
    cells: Pages<A>,
    /// One bit for each page.
    touched: Pages<AtomicU64>,
    resident_bytes: AtomicU64,
    huge_from: usize,
}

impl<A: Atomic> Column<A> {
    pub(super) fn new(len: usize, is_compact: bool) -> Result<Self, Error> {
        let bytes = len * size_of::<A>();
        let huge_from = match is_compact {
            true => HUGE_PAGE,
            false if (HUGE_PAGE..=MAX_SCATTERED_HUGE).contains(&bytes) => 0,
            false => bytes,
        };
        let (cells, touched) =
            (Pages::new(len, huge_from)?, Pages::new(bytes.div_ceil(64 * PAGE), usize::MAX)?);
        Ok(Self { cells, touched, resident_bytes: 0.into(), huge_from })
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn resident_bytes(&self) -> u64 {
        self.resident_bytes.load(Relaxed)
    }

    #[inline(always)]
    pub(super) fn get(&self, place: usize) -> Option<&A> {
        self.cells.get(place)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, place: usize) {
        prefetch(&self.cells, place);
    }

    /// A cell that is about to be written, unless it is on a new page and other memos have left no room.
    #[inline]
    pub(super) fn touch(&self, place: usize, allowance: Option<&Allowance>) -> Option<&A> {
        let offset = place * size_of::<A>();
        let size = if offset >= self.huge_from { HUGE_PAGE } else { PAGE };
        let page = (offset & !(size - 1)) / PAGE;
        let (bits, bit) = (&self.touched[page / 64], 1 << (page % 64));
        if bits.load(Relaxed) & bit == 0 {
            if allowance.is_some_and(|allowance| !allowance.take(size)) {
                return None;
            }
            if bits.fetch_or(bit, Relaxed) & bit == 0 {
                self.resident_bytes.fetch_add(size as u64, Relaxed);
            }
        }
        Some(&self.cells[place])
    }
}
