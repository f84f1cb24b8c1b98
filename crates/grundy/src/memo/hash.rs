use std::hash::Hash;

use hashbrown::HashMap;

use super::{
    backend::{HASHER, Memo, Usage},
    snapshot::Snapshot,
};
use crate::memory::{self, Allowance, owned_bytes};

/// The memory that keys own is reviewed after this many new keys, or when it has grown by a sixteenth.
const KEYS_PER_REVIEW: usize = 4096;

/// A `hashbrown` map with `ahash`. It takes any key, and serves one thread.
///
/// When growing would pass its budget it drops half of its entries instead. Memory that a key owns, such
/// as a `Vec`'s, counts too.
#[derive(Clone, Debug)]
pub struct HashMemo<K, V> {
    map: HashMap<K, V, ahash::RandomState>,
    allowance: Allowance,
    /// An estimate of what the keys own, and what it may grow to before the next review.
    key_bytes: usize,
    granted_key_bytes: usize,
    /// The most keys, once the process has come near its limit in spite of the estimate.
    max_keys: Option<usize>,
    evictions: u64,
    peak_bytes: usize,
}

impl<K, V> Default for HashMemo<K, V> {
    fn default() -> Self {
        Self::new(None)
    }
}

impl<K, V> HashMemo<K, V> {
    /// An empty map that stays within `budget` bytes, whose default is [`memory::budget`].
    pub fn new(budget: Option<usize>) -> Self {
        Self {
            map: HashMap::with_hasher(HASHER),
            allowance: Allowance::new(budget),
            key_bytes: 0,
            granted_key_bytes: 0,
            max_keys: None,
            evictions: 0,
            peak_bytes: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.map.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        self.map.iter()
    }
}

impl<K: Clone + Eq + Hash, V: Copy> HashMemo<K, V> {
    /// A copy of the entries, which are for these rules, to save or to merge into another memo.
    pub fn snapshot(&self, rules: &str) -> Snapshot<K, V> {
        Snapshot::new(rules, self.iter().map(|(key, &value)| (key.clone(), value, 1)))
    }

    #[cold]
    fn make_room(&mut self) {
        // The old table and one of twice its size are alive together.
        if self.allowance.resize(3 * self.map.allocation_size() + self.granted_key_bytes) {
            let before = self.map.allocation_size();
            self.map.reserve(if self.map.is_empty() { 48 } else { 1 });
            self.peak_bytes = self.peak_bytes.max(before + self.map.allocation_size() + self.key_bytes);
        } else {
            self.drop_half();
        }
    }

    #[cold]
    fn review_keys(&mut self) {
        // The estimate misses what a key does not hash, and the spare room in trees and tables.
        if self.max_keys.is_none()
            && self.map.len().is_multiple_of(KEYS_PER_REVIEW)
            && memory::growth() > memory::available() / 4 * 3
        {
            self.max_keys = Some(self.map.len());
        }
        let wanted = self.key_bytes + self.key_bytes / 16;
        // Dropping half of the entries takes room for the other half.
        let fits = self.allowance.resize(self.map.allocation_size() / 2 * 3 + wanted);
        if fits && self.max_keys.is_none_or(|most| self.map.len() < most) {
            self.granted_key_bytes = wanted;
        } else if self.map.len() > 1 {
            self.drop_half();
        }
    }

    fn drop_half(&mut self) {
        // Refilling a cleared table, unlike erasing from it, leaves no tombstones to force it to grow.
        let before = self.map.len();
        let mut kept = Vec::with_capacity(before / 2);
        self.peak_bytes = self
            .peak_bytes
            .max(self.map.allocation_size() + self.key_bytes + before / 2 * size_of::<(K, V)>());
        kept.extend(self.map.drain().skip(1).step_by(2));
        self.map.extend(kept);
        self.key_bytes = self.map.keys().map(owned_bytes).sum();
        self.evictions += (before - self.map.len()) as u64;
    }
}

impl<K: Clone + Eq + Hash + Send, V: Copy + Send> Memo<K, V> for HashMemo<K, V> {
    #[inline]
    fn get(&self, key: &K) -> Option<V> {
        self.map.get(key).copied()
    }

    #[inline]
    fn put(&mut self, key: &K, value: V, _cost: u64) {
        if self.map.len() == self.map.capacity() {
            self.make_room();
        }
        if self.map.insert(key.clone(), value).is_none() && std::mem::needs_drop::<K>() {
            self.key_bytes += owned_bytes(key);
            if self.key_bytes > self.granted_key_bytes || self.map.len().is_multiple_of(KEYS_PER_REVIEW) {
                self.review_keys();
            }
        }
    }

    fn peak_bytes(&self) -> u64 {
        self.usage().bytes.max(self.peak_bytes as u64)
    }

    fn usage(&self) -> Usage {
        Usage {
            entries: self.map.len() as u64,
            capacity: self.map.capacity() as u64,
            bytes: (self.map.allocation_size() + self.key_bytes) as u64,
            evictions: self.evictions,
        }
    }
}
