use std::{
    marker::PhantomData,
    sync::{
        Arc,
        atomic::{AtomicU32, AtomicU64, Ordering::Relaxed},
    },
};

use super::{
    backend::{Memo, Usage},
    packed::{Packed, from_word, to_word},
    pages::{HUGE_PAGE, Pages, prefetch},
};
use crate::{
    error::Error,
    game::DenseIndex,
    memory::{self, Bytes},
};

/// An array with a slot for every position. Zero means unknown, so untouched pages cost nothing.
pub struct DenseMemo<I, V> {
    shared: Arc<Shared<I>>,
    /// Entries added through this handle and not yet counted in `shared`.
    added: u64,
    value: PhantomData<fn() -> V>,
}

struct Shared<I> {
    index: I,
    /// One of these is empty, by the size of the value.
    narrow: Pages<AtomicU32>,
    wide: Pages<AtomicU64>,
    entries: AtomicU64,
    /// One bit for each page that holds an entry.
    touched: Pages<AtomicU64>,
    huge_from: usize,
}

const PAGE: usize = 4096;
/// A scattered index touches every huge page, so it gets them only when the whole array is affordable.
const MAX_SCATTERED_HUGE: usize = 256 << 20;

impl<I, V: Packed> DenseMemo<I, V> {
    pub(super) const SLOT_BYTES: usize = if V::BITS <= 32 { 4 } else { 8 };

    /// An array for the positions that `index` numbers. It fails if that passes `budget`, whose default
    /// is [`memory::budget`].
    pub fn new<K>(index: I, budget: Option<usize>) -> Result<Self, Error>
    where
        I: DenseIndex<K>,
    {
        let Some(slots) = index.slots() else {
            return Err(Error::Unsupported("a dense memo cannot number these positions".into()));
        };
        let needed = Bytes(slots as u128 * Self::SLOT_BYTES as u128);
        if budget.is_some() || needed > memory::NEGLIGIBLE.into() {
            let allowed = memory::budget(budget).into();
            if needed > allowed {
                return Err(Error::Memory { what: "a dense memo", needed, allowed });
            }
        }
        let bytes = slots * Self::SLOT_BYTES;
        let huge_from = match index.is_compact() {
            true => HUGE_PAGE,
            false if (HUGE_PAGE..=MAX_SCATTERED_HUGE).contains(&bytes) => 0,
            false => bytes,
        };
        let (narrow, wide) = if Self::SLOT_BYTES == 4 { (slots, 0) } else { (0, slots) };
        let shared = Shared {
            index,
            narrow: Pages::new(narrow, huge_from)?,
            wide: Pages::new(wide, huge_from)?,
            entries: AtomicU64::new(0),
            touched: Pages::new(bytes.div_ceil(64 * PAGE), usize::MAX)?,
            huge_from,
        };
        Ok(Self { shared: Arc::new(shared), added: 0, value: PhantomData })
    }

    pub(super) fn has_slot<K>(&self, key: &K) -> bool
    where
        I: DenseIndex<K>,
    {
        self.load(self.shared.index.index(key)).is_some()
    }

    #[inline]
    fn load(&self, slot: usize) -> Option<u64> {
        match Self::SLOT_BYTES {
            4 => Some(self.shared.narrow.get(slot)?.load(Relaxed).into()),
            _ => Some(self.shared.wide.get(slot)?.load(Relaxed)),
        }
    }

    fn resident_bytes(&self) -> u64 {
        let regions = self.shared.touched.chunks(HUGE_PAGE / PAGE / 64).enumerate();
        let resident = regions.map(|(region, bits)| {
            let pages: u32 = bits.iter().map(|bits| bits.load(Relaxed).count_ones()).sum();
            let is_huge = pages > 0 && region * HUGE_PAGE >= self.shared.huge_from;
            if is_huge { HUGE_PAGE } else { pages as usize * PAGE }
        });
        resident.sum::<usize>() as u64
    }
}

impl<K, I: DenseIndex<K> + Send + Sync, V: Packed> Memo<K, V> for DenseMemo<I, V> {
    #[inline]
    fn get(&self, key: &K) -> Option<V> {
        from_word(self.load(self.shared.index.index(key))?)
    }

    #[inline]
    fn put(&mut self, key: &K, value: V, _cost: u64) {
        let slot = self.shared.index.index(key);
        let Some(old) = self.load(slot) else { return };
        if old == 0 {
            self.added += 1;
            let page = slot * Self::SLOT_BYTES / PAGE;
            let (bits, bit) = (&self.shared.touched[page / 64], 1 << (page % 64));
            if bits.load(Relaxed) & bit == 0 {
                bits.fetch_or(bit, Relaxed);
            }
            if self.added == 1024 {
                self.shared.entries.fetch_add(std::mem::take(&mut self.added), Relaxed);
            }
        }
        match Self::SLOT_BYTES {
            4 => self.shared.narrow[slot].store(to_word(&value) as u32, Relaxed),
            _ => self.shared.wide[slot].store(to_word(&value), Relaxed),
        }
    }

    #[inline]
    fn prefetch(&self, key: &K) {
        // A compact array is mostly in the cache, and its index is often dear to compute twice.
        if !self.shared.index.is_compact() {
            match Self::SLOT_BYTES {
                4 => prefetch(&self.shared.narrow, self.shared.index.index(key)),
                _ => prefetch(&self.shared.wide, self.shared.index.index(key)),
            }
        }
    }

    fn share(&mut self) -> Option<Self> {
        Some(Self { shared: self.shared.clone(), added: 0, value: PhantomData })
    }

    fn usage(&self) -> Usage {
        let capacity = (self.shared.narrow.len() + self.shared.wide.len()) as u64;
        let entries = self.shared.entries.load(Relaxed) + self.added;
        Usage { entries, capacity, bytes: self.resident_bytes(), evictions: 0 }
    }
}

impl<I, V> Drop for DenseMemo<I, V> {
    fn drop(&mut self) {
        self.shared.entries.fetch_add(self.added, Relaxed);
    }
}
