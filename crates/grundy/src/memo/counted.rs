use std::{
    cell::Cell,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use super::backend::{Memo, Usage};

/// Counts the lookups and hits of any memo. A search without this wrapper pays nothing for counting.
#[derive(Debug)]
pub struct Counted<M> {
    memo: M,
    is_on: bool,
    /// Misses and hits through this handle.
    own: [Cell<u64>; 2],
    /// Misses and hits through handles that have been dropped.
    others: Arc<[AtomicU64; 2]>,
}

impl<M> Counted<M> {
    /// Starts counting.
    pub fn new(memo: M) -> Self {
        Self::when(true, memo)
    }

    /// Counts only if `is_on`, so that one type of engine serves both to measure and to solve.
    pub fn when(is_on: bool, memo: M) -> Self {
        Self { memo, is_on, own: Default::default(), others: Arc::default() }
    }

    /// The share of lookups that found an entry, from 0 to 1.
    pub fn hit_rate(&self) -> f64 {
        let [misses, hits] = [0, 1].map(|kind| self.own[kind].get() + self.others[kind].load(Relaxed));
        hits as f64 / (hits + misses).max(1) as f64
    }
}

impl<K, V: PartialEq, M: Memo<K, V>> Memo<K, V> for Counted<M> {
    #[inline(always)]
    fn get(&self, key: &K) -> Option<V> {
        let found = self.memo.get(key);
        if self.is_on {
            self.own[usize::from(found.is_some())].update(|count| count + 1);
        }
        found
    }

    #[inline]
    fn get_each(&self, keys: &[K], found: &mut [V])
    where
        V: Default,
    {
        self.memo.get_each(keys, found);
        if self.is_on {
            let misses = found.iter().filter(|&found| *found == V::default()).count();
            self.own[0].update(|count| count + misses as u64);
            self.own[1].update(|count| count + (found.len() - misses) as u64);
        }
    }

    #[inline(always)]
    fn put(&mut self, key: &K, value: V, cost: u64) {
        self.memo.put(key, value, cost);
    }

    #[inline(always)]
    fn prefetch(&self, key: &K) {
        self.memo.prefetch(key);
    }

    fn share(&mut self) -> Option<Self> {
        Some(Self {
            memo: self.memo.share()?,
            is_on: self.is_on,
            own: Default::default(),
            others: self.others.clone(),
        })
    }

    fn usage(&self) -> Usage {
        self.memo.usage()
    }

    fn peak_bytes(&self) -> u64 {
        self.memo.peak_bytes()
    }
}

impl<M> Drop for Counted<M> {
    fn drop(&mut self) {
        for (total, own) in self.others.iter().zip(&self.own) {
            total.fetch_add(own.get(), Relaxed);
        }
    }
}
