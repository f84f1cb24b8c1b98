use std::{
    hint::select_unpredictable,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
};

use super::{
    backend::{Memo, Usage},
    bucket::{Bucket, Eviction, MAX_KEY_WORDS, MAX_WORTH, Stored, hash, scaled},
    packed::{Packed, from_word, from_word_or_default, to_word},
    pages::{HUGE_PAGE, Pages},
    recent::{RECENT_BYTES, Recent},
    snapshot::Snapshot,
    table::Table,
};
use crate::{
    error::Error,
    memory::{self, Allowance},
};

/// Lookups whose cache misses overlap.
const BATCH: usize = 64;
const MAX_RECENT_TABLES: usize = 256;
/// The table doubles once it has evicted one entry for this many slots, which happens at about 60% full.
/// Evictions, unlike the load, also reveal a few hot keys that keep pushing each other out.
const SLOTS_PER_EVICTION: u64 = 24;

/// A hash table with a hard budget, that threads share. Keys are stored whole.
///
/// It starts small and doubles in place up to its budget. From then on a new entry replaces the one in its
/// bucket that was cheapest to compute, unless another [`Eviction`] is chosen.
/// Values that cost nothing wait in a small table of each thread's own.
pub struct BoundedMemo<K, V> {
    shared: Arc<Shared<K, V>>,
    recent: Recent,
    eviction: Eviction,
    /// Counted here and passed on in batches, so that threads seldom write the same cache line.
    added: u64,
    evicted: u64,
}

struct Shared<K, V> {
    table: Table<K, V, Pages<AtomicU64>>,
    counts: Counts,
    allowance: Allowance,
    /// Whether the allowance holds the table at its largest, rather than at its present size.
    is_prepaid: bool,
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
    #[cold]
    #[inline(never)]
    pub fn new(budget: Option<usize>) -> Result<Self, Error> {
        let bucket_bytes = 8 * Bucket::<K, V>::WORDS;
        let (requested, budget) = (budget, memory::budget(budget));
        let max_recent_tables = (budget / 16 / RECENT_BYTES).min(MAX_RECENT_TABLES);
        let (mut buckets, mut doublings) =
            (((budget - max_recent_tables * RECENT_BYTES) / bucket_bytes).max(1), 0);
        while buckets * bucket_bytes > HUGE_PAGE / 2 {
            (buckets, doublings) = (buckets / 2, doublings + 1);
        }
        let words = Pages::new((buckets << doublings) * Bucket::<K, V>::WORDS, 0)?;
        let (allowance, is_prepaid) = (Allowance::new(requested), memory::counts_reservations());
        allowance.hold(if is_prepaid { budget } else { buckets * bucket_bytes });
        let counts = Counts { max_recent_tables, ..Counts::default() };
        Ok(Self::on(Arc::new(Shared { table: Table::new(words, buckets), counts, allowance, is_prepaid })))
    }

    /// Chooses what a full table forgets, through this handle and those that are shared from it.
    pub fn with_eviction(mut self, eviction: Eviction) -> Self {
        self.eviction = eviction;
        self
    }

    fn on(shared: Arc<Shared<K, V>>) -> Self {
        Self { shared, recent: Recent::default(), eviction: Eviction::default(), added: 0, evicted: 0 }
    }

    /// Gives this handle a table of recent values, if the budget has room for one more.
    fn make_recent(&mut self) -> bool {
        let Counts { recent_tables, max_recent_tables, .. } = &self.shared.counts;
        let has_room = recent_tables
            .fetch_update(Relaxed, Relaxed, |count| (count < *max_recent_tables).then_some(count + 1))
            .is_ok();
        if has_room {
            self.recent = Recent::new();
        }
        has_room
    }

    /// A copy of the entries, which are for these rules, to save or to merge into another memo.
    pub fn snapshot(&self, rules: &str) -> Snapshot<K, V> {
        let mut entries = Vec::new();
        for index in 0..self.shared.table.buckets() {
            let locked = Bucket::<K, V>::lock(&self.shared.table.words, index);
            for slot in 0..Bucket::<K, V>::SLOTS {
                let key = &mut [0; MAX_KEY_WORDS][..K::WORDS];
                locked.bucket.read_key(slot, key);
                let cost = 1 << locked.worth(slot) >> 1;
                entries
                    .extend(from_word(locked.bucket.value(slot)).map(|value| (K::unpack(key), value, cost)));
            }
        }
        Snapshot::new(rules, entries)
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
        let Shared { table, counts, allowance, is_prepaid } = &*self.shared;
        if table.is_growing() {
            return drop(counts.at_last_growth.lock());
        }
        let Ok(mut at_last_growth) = counts.at_last_growth.try_lock() else { return };
        let (buckets, evictions) = (table.buckets(), counts.evictions.load(Relaxed));
        let words = buckets * Bucket::<K, V>::WORDS;
        let is_crowded =
            (evictions - *at_last_growth) * SLOTS_PER_EVICTION > (buckets * Bucket::<K, V>::SLOTS) as u64;
        if is_crowded && 2 * words <= table.words.len() {
            *at_last_growth = evictions;
            if *is_prepaid || allowance.take(8 * words) {
                table.double();
            }
        }
    }
}

impl<K, V> BoundedMemo<K, V> {
    fn report(&mut self) {
        self.shared.counts.entries.fetch_add(std::mem::take(&mut self.added), Relaxed);
        self.shared.counts.evictions.fetch_add(std::mem::take(&mut self.evicted), Relaxed);
    }
}

impl<K: Packed, V: Packed> Memo<K, V> for BoundedMemo<K, V> {
    #[inline(always)]
    fn get(&self, key: &K) -> Option<V> {
        let key = &packed(key)[..K::WORDS];
        from_word(self.find(key, self.shared.table.bucket(key)))
    }

    #[inline(always)]
    fn put(&mut self, key: &K, value: V, cost: u64) {
        if self.added + self.evicted >= 256 || self.shared.table.is_growing() {
            self.settle();
        }
        let key = &packed(key)[..K::WORDS];
        let is_shared = || self.shared.table.bucket(key).find(key) != 0;
        // The shared table is asked first, so a key that is there has to be updated there.
        if cost == 0 && !is_shared() && (self.recent.has_room() || self.make_recent()) {
            return self.recent.store(key, hash(key), to_word(&value));
        }
        let worth = u64::from(cost.max(1).ilog2() + 1).min(MAX_WORTH);
        let stored = self.shared.table.store(key, to_word(&value), worth, self.eviction);
        self.added += u64::from(stored == Some(Stored::Added));
        self.evicted += u64::from(stored == Some(Stored::Evicted));
    }

    #[inline(always)]
    fn prefetch(&self, key: &K) {
        Bucket::<K, V>::prefetch(&self.shared.table.words, self.shared.table.index(&packed(key)[..K::WORDS]));
    }

    #[inline(never)]
    fn get_each(&self, keys: &[K], found: &mut [V])
    where
        V: Default,
    {
        let (words, buckets, mut indices) =
            (&self.shared.table.words[..], self.shared.table.buckets(), [0; BATCH]);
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
        Some(Self::on(self.shared.clone()).with_eviction(self.eviction))
    }

    fn usage(&self) -> Usage {
        let buckets = self.shared.table.buckets();
        Usage {
            entries: self.shared.counts.entries.load(Relaxed) + self.added,
            capacity: (buckets * Bucket::<K, V>::SLOTS) as u64,
            bytes: (buckets * Bucket::<K, V>::WORDS * 8
                + self.shared.counts.recent_tables.load(Relaxed) * RECENT_BYTES) as u64,
            evictions: self.shared.counts.evictions.load(Relaxed) + self.evicted,
        }
    }
}

impl<K, V> Drop for BoundedMemo<K, V> {
    fn drop(&mut self) {
        self.report();
        self.shared.counts.recent_tables.fetch_sub(self.recent.has_room().into(), Relaxed);
    }
}
