//! A hash table for any key, which threads read with no lock.
//!
//! A slot's key is written once, so a reader needs nothing but to see it whole. To grow or to forget, one thread
//! copies the table and the others move on to the copy. Whatever is stored in the old one meanwhile is forgotten.

use std::{
    cell::{Ref, RefCell},
    hash::Hash,
    marker::PhantomData,
    sync::{
        Arc, Mutex, MutexGuard, OnceLock, PoisonError,
        atomic::{AtomicBool, AtomicU8, AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
};

use super::{
    backend::{HASHER, Memo, Usage},
    packed::{Packed, from_word, from_word_or_default, to_word},
};
use crate::memory::{self, Allowance, owned_bytes};

const FIRST_SLOTS: usize = 64;
const MAX_PROBES: usize = 256;
/// A handle passes on its counts after a new entry for each so many slots.
const SLOTS_PER_REPORT: usize = 1024;

/// A memo that threads share, for positions that are not [`Packed`].
///
/// When growing would pass its budget it drops half of its entries instead. Memory that a key owns counts too.
pub struct SharedMemo<K, V> {
    shared: Arc<Mutex<Shared<K>>>,
    /// The latest table that this handle has seen.
    table: RefCell<Arc<Table<K>>>,
    /// Entries, and the bytes that their keys own, that the table's counts do not have yet.
    added: [usize; 2],
    value: PhantomData<fn() -> V>,
}

struct Shared<K> {
    table: Arc<Table<K>>,
    allowance: Allowance,
    evictions: u64,
    peak_bytes: usize,
    /// Whether the process has come near its limit in spite of the allowance.
    is_capped: bool,
}

struct Table<K> {
    /// A few bits of each key's hash, or zero for a free slot. Most probes end here.
    tags: Box<[AtomicU8]>,
    slots: Box<[(OnceLock<K>, AtomicU64)]>,
    is_replaced: AtomicBool,
    counts: Box<Counts>,
}

#[derive(Default)]
#[repr(align(128))]
struct Counts {
    entries: AtomicUsize,
    key_bytes: AtomicUsize,
    /// What the keys may own before the budget is looked at again.
    granted_key_bytes: AtomicUsize,
}

impl<K: Clone + Eq + Hash> Table<K> {
    const SLOT_BYTES: usize = 1 + size_of::<(OnceLock<K>, AtomicU64)>();

    fn new(slots: usize) -> Self {
        Self {
            tags: (0..slots).map(|_| 0.into()).collect(),
            slots: (0..slots).map(|_| Default::default()).collect(),
            is_replaced: (slots == 0).into(),
            counts: Box::default(),
        }
    }

    /// A key's tag, and the places where it may be.
    #[inline(always)]
    fn probes(&self, key: &K) -> (u8, impl Iterator<Item = usize> + use<K>) {
        let (hash, mask) = (HASHER.hash_one(key), self.tags.len() - 1);
        (
            ((hash >> 56) as u8).max(1),
            (0..MAX_PROBES).map(move |step| (hash as usize).wrapping_add(step) & mask),
        )
    }

    /// The value under `key`, or zero.
    #[inline(always)]
    fn find(&self, key: &K) -> u64 {
        let (tag, places) = self.probes(key);
        for place in places {
            match self.tags[place].load(Relaxed) {
                0 => break,
                held if held == tag && self.slots[place].0.get() == Some(key) => {
                    return self.slots[place].1.load(Relaxed);
                }
                _ => {}
            }
        }
        0
    }

    /// Returns whether the key is new. Two threads that race may each add it, and then the first copy is used.
    fn store(&self, key: &K, word: u64) -> bool {
        let (tag, places) = self.probes(key);
        for place in places {
            let (held, (slot, value)) = (self.tags[place].load(Relaxed), &self.slots[place]);
            let is_new = held == 0 && self.tags[place].compare_exchange(0, tag, Relaxed, Relaxed).is_ok();
            if if is_new { slot.set(key.clone()).is_ok() } else { held == tag && slot.get() == Some(key) } {
                value.store(word, Relaxed);
                return is_new;
            }
        }
        false
    }

    fn entries(&self) -> impl Iterator<Item = (&K, u64)> {
        self.slots.iter().filter_map(|(key, value)| Some((key.get()?, value.load(Relaxed))))
    }

    fn is_crowded(&self) -> bool {
        self.counts.entries.load(Relaxed) > self.tags.len() / 4 * 3
    }
}

impl<K: Clone + Eq + Hash> Shared<K> {
    /// Doubles a crowded table, and grants the keys more memory, or else forgets.
    fn review(&mut self) {
        let (old, counts) = (self.table.clone(), &self.table.counts);
        let (slots, key_bytes) =
            (old.tags.len() << u8::from(old.is_crowded()), counts.key_bytes.load(Relaxed));
        let granted = key_bytes + key_bytes / 16;
        // The estimate misses what a key does not hash.
        let is_large = key_bytes > 0 && counts.entries.load(Relaxed) > 4096;
        self.is_capped = self.is_capped || (is_large && memory::unaccounted() > memory::available() / 3);
        // A table and its copy are alive together.
        let fits = !self.is_capped && self.allowance.resize(2 * (slots * Table::<K>::SLOT_BYTES + granted));
        if fits && !old.is_crowded() {
            return counts.granted_key_bytes.store(granted, Relaxed);
        }
        old.is_replaced.store(true, Relaxed);
        let (new, mut entries, mut key_bytes) = (Table::new(if fits { slots } else { old.tags.len() }), 0, 0);
        for (key, word) in old.entries().skip(usize::from(!fits)).step_by(if fits { 1 } else { 2 }) {
            (entries, key_bytes) =
                (entries + usize::from(new.store(key, word)), key_bytes + owned_bytes(key));
        }
        let both = (old.tags.len() + new.tags.len()) * Table::<K>::SLOT_BYTES
            + counts.key_bytes.load(Relaxed)
            + key_bytes;
        self.peak_bytes = self.peak_bytes.max(both);
        self.evictions += if fits { 0 } else { counts.entries.load(Relaxed).saturating_sub(entries) as u64 };
        let granted = if fits { granted } else { counts.granted_key_bytes.load(Relaxed) };
        let counts = Counts {
            entries: entries.into(),
            key_bytes: key_bytes.into(),
            granted_key_bytes: granted.into(),
        };
        self.table = Arc::new(Table { counts: Box::new(counts), ..new });
    }
}

impl<K: Clone + Eq + Hash, V> SharedMemo<K, V> {
    /// An empty table that stays within `budget` bytes, whose default is [`memory::budget`].
    pub fn new(budget: Option<usize>) -> Self {
        let table = Arc::new(Table::new(FIRST_SLOTS));
        let shared = Shared {
            table: table.clone(),
            allowance: Allowance::new(budget),
            evictions: 0,
            peak_bytes: 0,
            is_capped: false,
        };
        Self { shared: Arc::new(Mutex::new(shared)), table: table.into(), added: [0; 2], value: PhantomData }
    }

    fn shared(&self) -> MutexGuard<'_, Shared<K>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline(always)]
    fn table(&self) -> Ref<'_, Arc<Table<K>>> {
        if self.table.borrow().is_replaced.load(Relaxed) {
            self.catch_up();
        }
        self.table.borrow()
    }

    /// It waits while the copy is made.
    #[cold]
    fn catch_up(&self) {
        let latest = self.shared().table.clone();
        self.table.replace(latest);
    }

    #[inline(never)]
    fn report(&mut self) {
        let ([entries, key_bytes], table) = (std::mem::take(&mut self.added), self.table().clone());
        table.counts.entries.fetch_add(entries, Relaxed);
        let key_bytes = table.counts.key_bytes.fetch_add(key_bytes, Relaxed) + key_bytes;
        if table.is_crowded() || key_bytes > table.counts.granted_key_bytes.load(Relaxed) {
            let mut shared = self.shared();
            if Arc::ptr_eq(&shared.table, &table) {
                shared.review();
            }
        }
    }
}

impl<K: Clone + Eq + Hash + Send + Sync, V: Packed> Memo<K, V> for SharedMemo<K, V> {
    #[inline]
    fn get(&self, key: &K) -> Option<V> {
        from_word(self.table().find(key))
    }

    #[inline]
    fn put(&mut self, key: &K, value: V, _cost: u64) {
        if self.table().store(key, to_word(&value)) {
            self.added = [self.added[0] + 1, self.added[1] + owned_bytes(key)];
            if self.added[0] > self.table.get_mut().tags.len() / SLOTS_PER_REPORT {
                self.report();
            }
        }
    }

    fn get_each(&self, keys: &[K], found: &mut [V])
    where
        V: Default,
    {
        let table = self.table();
        keys.iter().zip(found).for_each(|(key, found)| *found = from_word_or_default(table.find(key)));
    }

    /// This handle may now lie idle for long, so it lets go of its table.
    fn share(&mut self) -> Option<Self> {
        self.report();
        let table = self.table.replace(Arc::new(Table::new(0)));
        Some(Self { shared: self.shared.clone(), table: table.into(), added: [0; 2], value: PhantomData })
    }

    fn peak_bytes(&self) -> u64 {
        let at_last_copy = self.shared().peak_bytes as u64;
        self.usage().bytes.max(at_last_copy)
    }

    fn usage(&self) -> Usage {
        let Shared { table, evictions, .. } = &*self.shared();
        let (slots, counts) = (table.tags.len(), &table.counts);
        Usage {
            entries: (counts.entries.load(Relaxed) + self.added[0]) as u64,
            capacity: (slots / 4 * 3) as u64,
            bytes: (slots * Table::<K>::SLOT_BYTES + counts.key_bytes.load(Relaxed) + self.added[1]) as u64,
            evictions: *evictions,
        }
    }
}

impl<K, V> Drop for SharedMemo<K, V> {
    fn drop(&mut self) {
        let counts = &self.table.get_mut().counts;
        counts.entries.fetch_add(self.added[0], Relaxed);
        counts.key_bytes.fetch_add(self.added[1], Relaxed);
    }
}
