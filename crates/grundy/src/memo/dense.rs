use std::{
    marker::PhantomData,
    sync::{
        Arc,
        atomic::{AtomicU8, AtomicU32, AtomicU64, Ordering::Relaxed},
    },
};

use super::{
    backend::{Memo, Usage},
    column::Column,
    packed::{Packed, from_word, from_word_or_default, to_word},
};
use crate::{
    error::{Error, Unsupported},
    game::DenseIndex,
    memory::{self, Allowance, Bytes},
};

/// An array with a slot for every position. Zero means unknown, so untouched pages cost nothing.
pub struct DenseMemo<I, V> {
    shared: Arc<Shared<I>>,
    /// Entries added through this handle and not yet counted in `shared`.
    added: u64,
    value: PhantomData<fn() -> V>,
}

/// A value of up to 32 bits stands in `small` if it fits, as nearly all nimbers do, and otherwise in `narrow`.
/// A longer one stands in `wide`. The columns that a type does not need are empty.
struct Shared<I> {
    index: I,
    is_compact: bool,
    small: Column<AtomicU8>,
    narrow: Column<AtomicU32>,
    wide: Column<AtomicU64>,
    entries: AtomicU64,
    allowance: Allowance,
    /// Whether the allowance holds the whole array, rather than each page once it is written.
    is_prepaid: bool,
}

const IN_NARROW: u8 = u8::MAX;
/// Lookups whose indices are computed together.
const BATCH: usize = 64;

impl<I, V: Packed> DenseMemo<I, V> {
    const IS_WIDE: bool = V::BITS > 32;
    /// The most that a slot can take.
    pub(super) const SLOT_BYTES: usize = if Self::IS_WIDE { 8 } else { 5 };

    /// An array for the positions that `index` numbers. It fails if that passes `budget`, whose default
    /// is [`memory::budget`].
    #[cold]
    #[inline(never)]
    pub fn new<K>(index: I, budget: Option<usize>) -> Result<Self, Error>
    where
        I: DenseIndex<K>,
    {
        let Some(slots) = index.slots() else {
            return Err(Error::Unsupported(Unsupported::NoDenseIndex));
        };
        let needed = Bytes(slots as u128 * Self::SLOT_BYTES as u128);
        if budget.is_some() || needed > memory::NEGLIGIBLE.into() {
            let allowed = memory::budget(budget).into();
            if needed > allowed {
                return Err(Error::Memory { what: "a dense memo", needed, allowed });
            }
        }
        let (is_compact, (short, long)) =
            (index.is_compact(), if Self::IS_WIDE { (0, slots) } else { (slots, 0) });
        let (small, narrow, wide) = (
            Column::new(short, is_compact)?,
            Column::new(short, is_compact)?,
            Column::new(long, is_compact)?,
        );
        // The budget was met above. The allowance only keeps all memos together within the process's.
        let allowance = Allowance::new(Some(usize::MAX));
        let is_prepaid = needed <= memory::NEGLIGIBLE.into() || memory::counts_reservations();
        allowance.hold(if is_prepaid { needed.0 as usize } else { 0 });
        let shared = Arc::new(Shared {
            index,
            is_compact,
            small,
            narrow,
            wide,
            entries: 0.into(),
            allowance,
            is_prepaid,
        });
        Ok(Self { shared, added: 0, value: PhantomData })
    }

    pub(super) fn has_slot<K>(&self, key: &K) -> bool
    where
        I: DenseIndex<K>,
    {
        self.load(self.shared.index.index(key)).is_some()
    }

    #[inline]
    fn store(&self, slot: usize, word: u64) -> Option<()> {
        let Shared { small, narrow, wide, allowance, is_prepaid, .. } = &*self.shared;
        let allowance = (!is_prepaid).then_some(allowance);
        if Self::IS_WIDE {
            wide.touch(slot, allowance)?.store(word, Relaxed);
            return Some(());
        }
        if word >= IN_NARROW.into() {
            narrow.touch(slot, allowance)?.store(word as u32, Relaxed);
        }
        small.touch(slot, allowance)?.store(word.min(IN_NARROW.into()) as u8, Relaxed);
        Some(())
    }

    #[inline(always)]
    fn prefetch_slot(&self, slot: usize) {
        if Self::IS_WIDE { self.shared.wide.prefetch(slot) } else { self.shared.small.prefetch(slot) }
    }

    /// Whichever of two racing stores a reader meets in either column, it is true of the position.
    #[inline(always)]
    fn load(&self, slot: usize) -> Option<u64> {
        if Self::IS_WIDE {
            return Some(self.shared.wide.get(slot)?.load(Relaxed));
        }
        match self.shared.small.get(slot)?.load(Relaxed) {
            IN_NARROW => Some(self.shared.narrow.get(slot)?.load(Relaxed).into()),
            word => Some(word.into()),
        }
    }
}

impl<K, I: DenseIndex<K> + Send + Sync, V: Packed> Memo<K, V> for DenseMemo<I, V> {
    #[inline(always)]
    fn get(&self, key: &K) -> Option<V> {
        from_word(self.load(self.shared.index.index(key))?)
    }

    #[inline]
    fn put(&mut self, key: &K, value: V, _cost: u64) {
        let (slot, word) = (self.shared.index.index(key), to_word(&value));
        let Some(old) = self.load(slot) else { return };
        self.added += u64::from(self.store(slot, word).is_some() && old == 0);
        if self.added == 1024 {
            self.shared.entries.fetch_add(std::mem::take(&mut self.added), Relaxed);
        }
    }

    #[inline(always)]
    fn prefetch(&self, key: &K) {
        // A compact array is mostly in the cache, and its index is often dear to compute twice.
        if !self.shared.is_compact {
            self.prefetch_slot(self.shared.index.index(key));
        }
    }

    #[inline]
    fn get_each(&self, keys: &[K], found: &mut [V])
    where
        V: Default,
    {
        let mut slots = [0; BATCH];
        for (keys, found) in keys.chunks(BATCH).zip(found.chunks_mut(BATCH)) {
            self.shared.index.index_each(keys, &mut slots);
            if !self.shared.is_compact {
                slots[..keys.len()].iter().for_each(|&slot| self.prefetch_slot(slot));
            }
            for (&slot, found) in slots.iter().zip(found) {
                *found = from_word_or_default(self.load(slot).unwrap_or(0));
            }
        }
    }

    fn share(&mut self) -> Option<Self> {
        Some(Self { shared: self.shared.clone(), added: 0, value: PhantomData })
    }

    fn usage(&self) -> Usage {
        let Shared { small, narrow, wide, entries, .. } = &*self.shared;
        Usage {
            entries: entries.load(Relaxed) + self.added,
            capacity: (small.len() + wide.len()) as u64,
            bytes: small.resident_bytes() + narrow.resident_bytes() + wide.resident_bytes(),
            evictions: 0,
        }
    }
}

impl<I, V> Drop for DenseMemo<I, V> {
    fn drop(&mut self) {
        self.shared.entries.fetch_add(self.added, Relaxed);
    }
}
