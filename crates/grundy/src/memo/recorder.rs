use std::{
    hash::Hash,
    sync::{Arc, Mutex, MutexGuard},
};

use hashbrown::HashMap;

use super::{
    backend::{Fact, HASHER, Memo, Usage},
    snapshot::Snapshot,
};

/// The dearest results of a search, gathered by a [`Recorder`]. Clones share them.
#[derive(Clone, Debug)]
pub struct Recording<K, V>(Arc<Mutex<Log<K, V>>>);

#[derive(Debug)]
struct Log<K, V> {
    entries: HashMap<K, (V, u64), ahash::RandomState>,
    min_cost: u64,
    max_entries: usize,
}

impl<K: Clone + Eq + Hash, V: Fact> Recording<K, V> {
    /// Keeps results that cost at least `min_cost` nodes, and raises that to stay within `max_entries`.
    pub fn new(min_cost: u64, max_entries: usize) -> Self {
        Self(Arc::new(Mutex::new(Log { entries: HashMap::with_hasher(HASHER), min_cost, max_entries })))
    }

    /// A copy of the results so far. It may be taken while the search runs.
    pub fn snapshot(&self, rules: &str) -> Snapshot<K, V> {
        Snapshot::new(rules, self.log().entries.iter().map(|(key, &(fact, cost))| (key.clone(), fact, cost)))
    }

    fn log(&self) -> MutexGuard<'_, Log<K, V>> {
        self.0.lock().expect("recording does not panic")
    }

    /// Records a result, and returns the least cost now worth recording.
    #[cold]
    fn add(&self, key: &K, fact: V, cost: u64) -> u64 {
        let log = &mut *self.log();
        let entry = log.entries.entry(key.clone()).or_default();
        *entry = (entry.0.merge(fact), entry.1.max(cost));
        while log.entries.len() > log.max_entries && log.min_cost < u64::MAX {
            log.min_cost = log.min_cost.saturating_mul(2).max(1);
            log.entries.retain(|_, &mut (_, cost)| cost >= log.min_cost);
        }
        log.min_cost
    }
}

/// Copies the dearest results stored in any memo to a [`Recording`], so that saving them needs no scan of
/// the memo and no pause in the search.
#[derive(Debug)]
pub struct Recorder<M, K, V> {
    memo: M,
    recording: Option<Recording<K, V>>,
    min_cost: u64,
}

impl<M, K, V> Recorder<M, K, V> {
    /// Wraps `memo`. With no recording it only passes calls on.
    pub fn new(memo: M, recording: Option<Recording<K, V>>) -> Self {
        Self { memo, recording, min_cost: 0 }
    }
}

impl<K: Clone + Eq + Hash + Send, V: Fact, M: Memo<K, V>> Memo<K, V> for Recorder<M, K, V> {
    #[inline(always)]
    fn get(&self, key: &K) -> Option<V> {
        self.memo.get(key)
    }

    #[inline]
    fn put(&mut self, key: &K, value: V, cost: u64) {
        self.memo.put(key, value, cost);
        if let Some(recording) = &self.recording
            && cost >= self.min_cost
        {
            self.min_cost = recording.add(key, value, cost);
        }
    }

    #[inline(always)]
    fn prefetch(&self, key: &K) {
        self.memo.prefetch(key);
    }

    #[inline]
    fn get_each(&self, keys: &[K], found: &mut [V])
    where
        V: Default,
    {
        self.memo.get_each(keys, found);
    }

    fn share(&mut self) -> Option<Self> {
        Some(Self { memo: self.memo.share()?, recording: self.recording.clone(), min_cost: self.min_cost })
    }

    fn usage(&self) -> Usage {
        self.memo.usage()
    }
}
