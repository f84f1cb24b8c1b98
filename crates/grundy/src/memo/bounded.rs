use std::{
    hint::select_unpredictable,
    marker::PhantomData,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
};

use super::{
    backend::{Memo, Usage},
    bucket::{Bucket, MAX_WORTH, Stored, hash, scaled},
    packed::{Packed, from_word, from_word_or_default, to_word},
    pages::{HUGE_PAGE, PAGE, Pages},
    recent::{RECENT_BYTES, Recent},
    snapshot::Snapshot,
};
use crate::{error::Error, memory};

const MAX_KEY_WORDS: usize = 16;
/// Lookups whose cache misses overlap.
const BATCH: usize = 64;
const MAX_RECENT_TABLES: usize = 256;
/// The table doubles once it has evicted one entry for this many slots, which happens at about 60% full.
/// Evictions, unlike the load, also reveal a few hot keys that keep pushing each other out.
const SLOTS_PER_EVICTION: u64 = 24;

/// A hash table with a hard budget, that threads share. Keys are stored whole.
///
/// It starts small and doubles in place up to its budget. From then on a new entry replaces the one in its
/// bucket that was cheapest to compute. Values that cost nothing wait in a small table of each thread's own.
pub struct BoundedMemo<K, V> {
    table: Arc<Table>,
    recent: Recent,
    /// Counted here and passed on in batches, so that threads seldom write the same cache line.
    added: u64,
    evicted: u64,
    layout: PhantomData<fn() -> (K, V)>,
}

struct Table {
    words: Pages<AtomicU64>,
    buckets: AtomicUsize,
    is_growing: AtomicBool,
    counts: Counts,
}

#[derive(Default)]
#[repr(align(128))]
struct Counts {
    entries: AtomicU64,
    evictions: AtomicU64,
    /// How many handles have a table of recent values, and how many may.
    recent_tables: AtomicUsize,
    max_recent_tables: usize,
    /// The evictions when the table last doubled. Whoever holds the lock is doubling it.
    at_last_growth: Mutex<u64>,
}

#[inline]
fn packed<K: Packed>(key: &K) -> [u64; MAX_KEY_WORDS] {
    const { assert!(K::WORDS <= MAX_KEY_WORDS, "a key in a bounded memo takes at most 16 words") };
    let mut words = [0; MAX_KEY_WORDS];
    key.pack(&mut words[..K::WORDS]);
    words
}

impl<K: Packed, V: Packed> BoundedMemo<K, V> {
    /// An empty table that stays within `budget` bytes, whose default is [`memory::budget`]. It has at
    /// least one bucket.
    pub fn new(budget: Option<usize>) -> Result<Self, Error> {
        let bucket_bytes = 8 * Bucket::<K, V>::WORDS;
        let budget = memory::budget(budget);
        let max_recent_tables = (budget / 16 / RECENT_BYTES).min(MAX_RECENT_TABLES);
        let (mut buckets, mut doublings) =
            (((budget - max_recent_tables * RECENT_BYTES) / bucket_bytes).max(1), 0);
        while buckets * bucket_bytes > HUGE_PAGE / 2 {
            (buckets, doublings) = (buckets / 2, doublings + 1);
        }
        let table = Table {
            words: Pages::new((buckets << doublings) * Bucket::<K, V>::WORDS, 0)?,
            buckets: buckets.into(),
            is_growing: false.into(),
            counts: Counts { max_recent_tables, ..Counts::default() },
        };
        Ok(Self::on(Arc::new(table)))
    }

    fn on(table: Arc<Table>) -> Self {
        Self { table, recent: Recent::default(), added: 0, evicted: 0, layout: PhantomData }
    }

    /// Gives this handle a table of recent values, if the budget has room for one more.
    fn make_recent(&mut self) -> bool {
        let Counts { recent_tables, max_recent_tables, .. } = &self.table.counts;
        let has_room = recent_tables
            .fetch_update(Relaxed, Relaxed, |count| (count < *max_recent_tables).then_some(count + 1))
            .is_ok();
        if has_room {
            self.recent = Recent::new();
        }
        has_room
    }

    /// A copy of the entries, to save or to merge into another memo.
    pub fn snapshot(&self) -> Snapshot<K, V> {
        let mut entries = Vec::new();
        for index in 0..self.table.buckets.load(Relaxed) {
            let locked = Bucket::<K, V>::lock(&self.table.words, index);
            for slot in 0..Bucket::<K, V>::SLOTS {
                let key = &mut [0; MAX_KEY_WORDS][..K::WORDS];
                locked.bucket.read_key(slot, key);
                let cost = 1 << locked.worth(slot) >> 1;
                entries
                    .extend(from_word(locked.bucket.value(slot)).map(|value| (K::unpack(key), value, cost)));
            }
        }
        entries.into_iter().collect()
    }

    #[inline]
    fn index(&self, key: &[u64]) -> usize {
        scaled(hash(key), self.table.buckets.load(Relaxed))
    }

    #[inline(always)]
    fn find(&self, key: &[u64], bucket: Bucket<K, V>) -> u64 {
        let shared = bucket.find(key);
        if self.recent.has_room() {
            select_unpredictable(shared != 0, shared, self.recent.find(key, hash(key)))
        } else {
            shared
        }
    }

    /// Passes on this handle's counts, then doubles the table if it is crowded, or waits while another
    /// thread does.
    #[cold]
    fn settle(&mut self) {
        self.report();
        let table = &*self.table;
        if table.is_growing.load(Relaxed) {
            return drop(table.counts.at_last_growth.lock());
        }
        let Ok(mut at_last_growth) = table.counts.at_last_growth.try_lock() else { return };
        let (buckets, evictions) = (table.buckets.load(Relaxed), table.counts.evictions.load(Relaxed));
        let is_crowded =
            (evictions - *at_last_growth) * SLOTS_PER_EVICTION > (buckets * Bucket::<K, V>::SLOTS) as u64;
        if is_crowded && 2 * buckets * Bucket::<K, V>::WORDS <= table.words.len() {
            // Fresh pages take longer to get than to fill, and other threads can go on meanwhile.
            let fresh = &table.words[buckets * Bucket::<K, V>::WORDS..2 * buckets * Bucket::<K, V>::WORDS];
            fresh.iter().step_by(PAGE / 8).for_each(|word| word.store(0, Relaxed));
            table.is_growing.store(true, Relaxed);
            // From the top down, so that each bucket is emptied before it is filled. A thread that still
            // uses the old size can only miss an entry or misplace a true one.
            (0..buckets).rev().for_each(|index| self.divide(index, 2 * buckets));
            table.buckets.store(2 * buckets, Relaxed);
            table.is_growing.store(false, Relaxed);
            *at_last_growth = evictions;
        }
    }

    #[inline]
    fn divide(&self, index: usize, buckets: usize) {
        let words = &self.table.words[..];
        let mut source = Bucket::<K, V>::lock(words, index);
        let mut upper = Bucket::<K, V>::lock(words, 2 * index + 1);
        upper.clear();
        let mut lower = (index > 0).then(|| Bucket::<K, V>::lock(words, 2 * index));
        if let Some(lower) = &mut lower {
            lower.clear();
        }
        for slot in 0..Bucket::<K, V>::SLOTS {
            let key = &mut [0; MAX_KEY_WORDS][..K::WORDS];
            source.bucket.read_key(slot, key);
            let (value, worth) = (source.bucket.value(slot), source.worth(slot));
            // Each half keeps the entry in the same slot or leaves that slot empty, with no branch.
            let goes_up = (scaled(hash(key), buckets) as u64 & 1).wrapping_neg();
            upper.write(slot, key, value & goes_up, worth & goes_up);
            lower.as_mut().unwrap_or(&mut source).write(slot, key, value & !goes_up, worth & !goes_up);
        }
    }
}

impl<K, V> BoundedMemo<K, V> {
    fn report(&mut self) {
        self.table.counts.entries.fetch_add(std::mem::take(&mut self.added), Relaxed);
        self.table.counts.evictions.fetch_add(std::mem::take(&mut self.evicted), Relaxed);
    }
}

impl<K: Packed, V: Packed> Memo<K, V> for BoundedMemo<K, V> {
    #[inline(always)]
    fn get(&self, key: &K) -> Option<V> {
        let key = &packed(key)[..K::WORDS];
        from_word(self.find(key, Bucket::at(&self.table.words, self.index(key))))
    }

    #[inline]
    fn put(&mut self, key: &K, value: V, cost: u64) {
        if self.added + self.evicted >= 256 || self.table.is_growing.load(Relaxed) {
            self.settle();
        }
        let key = &packed(key)[..K::WORDS];
        let is_shared = || Bucket::<K, V>::at(&self.table.words, self.index(key)).find(key) != 0;
        // The shared table is asked first, so a key that is there has to be updated there.
        if cost == 0 && !is_shared() && (self.recent.has_room() || self.make_recent()) {
            return self.recent.store(key, hash(key), to_word(&value));
        }
        // Forgetting is cheaper than waiting for a writer that may have lost its core.
        let Some(mut bucket) = Bucket::<K, V>::at(&self.table.words, self.index(key)).try_lock() else {
            return;
        };
        let worth = u64::from(cost.max(1).ilog2() + 1).min(MAX_WORTH);
        let stored = bucket.store(key, to_word(&value), worth);
        self.added += u64::from(stored == Stored::Added);
        self.evicted += u64::from(stored == Stored::Evicted);
    }

    #[inline(always)]
    fn prefetch(&self, key: &K) {
        Bucket::<K, V>::prefetch(&self.table.words, self.index(&packed(key)[..K::WORDS]));
    }

    #[inline(never)]
    fn get_each(&self, keys: &[K], found: &mut [V])
    where
        V: Default,
    {
        let (words, buckets, mut indices) =
            (&self.table.words[..], self.table.buckets.load(Relaxed), [0; BATCH]);
        for (keys, found) in keys.chunks(BATCH).zip(found.chunks_mut(BATCH)) {
            for (key, index) in keys.iter().zip(&mut indices) {
                *index = scaled(hash(&packed(key)[..K::WORDS]), buckets);
                Bucket::<K, V>::prefetch(words, *index);
            }
            for ((key, &index), found) in keys.iter().zip(&indices).zip(found) {
                *found = from_word_or_default(self.find(&packed(key)[..K::WORDS], Bucket::at(words, index)));
            }
        }
    }

    fn share(&mut self) -> Option<Self> {
        Some(Self::on(self.table.clone()))
    }

    fn usage(&self) -> Usage {
        let buckets = self.table.buckets.load(Relaxed);
        Usage {
            entries: self.table.counts.entries.load(Relaxed) + self.added,
            capacity: (buckets * Bucket::<K, V>::SLOTS) as u64,
            bytes: (buckets * Bucket::<K, V>::WORDS * 8
                + self.table.counts.recent_tables.load(Relaxed) * RECENT_BYTES) as u64,
            evictions: self.table.counts.evictions.load(Relaxed) + self.evicted,
        }
    }
}

impl<K, V> Drop for BoundedMemo<K, V> {
    fn drop(&mut self) {
        self.report();
        self.table.counts.recent_tables.fetch_sub(self.recent.has_room().into(), Relaxed);
    }
}
