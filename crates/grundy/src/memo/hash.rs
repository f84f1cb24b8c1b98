use std::hash::Hash;

use hashbrown::HashMap;

use super::{
    backend::{HASHER, Memo, Usage},
    snapshot::Snapshot,
};
use crate::memory;

/// A `hashbrown` map with `ahash`. It takes any key, and serves one thread.
///
/// When growing would pass its budget it drops half of its entries instead. Memory that a key owns, such
/// as a `Vec`'s, is not counted.
#[derive(Clone, Debug)]
pub struct HashMemo<K, V> {
    map: HashMap<K, V, ahash::RandomState>,
    budget: Option<usize>,
    evictions: u64,
}

impl<K, V> Default for HashMemo<K, V> {
    fn default() -> Self {
        Self::new(None)
    }
}

impl<K, V> HashMemo<K, V> {
    /// An empty map that stays within `budget` bytes, whose default is [`memory::budget`].
    pub fn new(budget: Option<usize>) -> Self {
        Self { map: HashMap::with_hasher(HASHER), budget, evictions: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.map.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        self.map.iter()
    }
}

impl<K: Clone + Eq + Hash, V: Copy> HashMemo<K, V> {
    /// A copy of the entries, to save or to merge into another memo.
    pub fn snapshot(&self) -> Snapshot<K, V> {
        self.iter().map(|(key, &value)| (key.clone(), value, 1)).collect()
    }

    #[cold]
    fn make_room(&mut self) {
        // The old table and one of twice its size are alive together.
        let peak = 3 * self.map.allocation_size();
        if (self.budget.is_none() && peak <= memory::NEGLIGIBLE) || peak <= memory::budget(self.budget) {
            return self.map.reserve(if self.map.is_empty() { 48 } else { 1 });
        }
        // Refilling a cleared table, unlike erasing from it, leaves no tombstones to force it to grow.
        let before = self.map.len();
        let kept: Vec<_> = self.map.drain().skip(1).step_by(2).collect();
        self.map.extend(kept);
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
        self.map.insert(key.clone(), value);
    }

    fn usage(&self) -> Usage {
        Usage {
            entries: self.map.len() as u64,
            capacity: self.map.capacity() as u64,
            bytes: self.map.allocation_size() as u64,
            evictions: self.evictions,
        }
    }
}
