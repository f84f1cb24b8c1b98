use std::hash::Hash;

use serde::{Deserialize, Serialize};

use super::{
    backend::{Memo, Usage},
    bounded::BoundedMemo,
    bucket::Eviction,
    dense::DenseMemo,
    hash::HashMemo,
    packed::Packed,
};
use crate::{error::Error, game::DenseIndex};

/// A kind of memo, chosen at run time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Backend {
    /// Dense if the index is short or compact. Otherwise a hash map while the job is tiny, then bounded.
    #[default]
    Auto,
    /// A [`DenseMemo`].
    Dense,
    /// A [`HashMemo`].
    Hash,
    /// A [`BoundedMemo`].
    Bounded,
}

/// Stands in for the [`DenseIndex`] of a game that has none.
#[derive(Clone, Copy, Debug)]
pub struct NoIndex;

impl<K> DenseIndex<K> for NoIndex {
    fn slots(&self) -> Option<usize> {
        None
    }

    fn index(&self, _: &K) -> usize {
        usize::MAX
    }
}

/// The memo that a [`Backend`] names.
pub struct AnyMemo<I, K, V> {
    store: Store<I, K, V>,
    budget: Option<usize>,
    eviction: Eviction,
    /// The peak of a hash map that has given way.
    outgrown_bytes: u64,
    /// Whether the hash map is to give way to a bounded table.
    is_provisional: bool,
}

enum Store<I, K, V> {
    Dense(DenseMemo<I, V>),
    Hash(HashMemo<K, V>),
    Bounded(BoundedMemo<K, V>),
}

/// A job with fewer entries ends before a bounded table has paid for its first page.
const TINY_JOB: usize = 7000;
const SHORT_ARRAY: usize = 1 << 20;

macro_rules! with_store {
    ($store:expr, $memo:ident => $call:expr) => {
        match $store {
            Store::Bounded($memo) => $call,
            Store::Dense($memo) => $call,
            Store::Hash($memo) => $call,
        }
    };
}

impl<I: DenseIndex<K>, K: Packed + Clone + Eq + Hash + Send, V: Packed + Copy + Send> AnyMemo<I, K, V> {
    /// An empty memo within `budget` bytes. `index` is the game, or [`NoIndex`].
    #[cold]
    #[inline(never)]
    pub fn new(backend: Backend, index: I, budget: Option<usize>) -> Result<Self, Error> {
        let is_short =
            index.slots().is_some_and(|slots| slots <= SHORT_ARRAY / DenseMemo::<I, V>::SLOT_BYTES);
        let hash = || Store::Hash(HashMemo::new(budget));
        let store = match backend {
            Backend::Auto if is_short || index.is_compact() => {
                DenseMemo::new(index, budget).map_or_else(|_| hash(), Store::Dense)
            }
            Backend::Auto | Backend::Hash => hash(),
            Backend::Dense => Store::Dense(DenseMemo::new(index, budget)?),
            Backend::Bounded => Store::Bounded(BoundedMemo::new(budget)?),
        };
        Ok(Self {
            store,
            budget,
            eviction: Eviction::default(),
            outgrown_bytes: 0,
            is_provisional: backend == Backend::Auto,
        })
    }

    /// Chooses what it forgets, if it is or becomes a [`BoundedMemo`].
    pub fn with_eviction(self, eviction: Eviction) -> Self {
        let store = match self.store {
            Store::Bounded(memo) => Store::Bounded(memo.with_eviction(eviction)),
            other => other,
        };
        Self { store, eviction, ..self }
    }

    #[cold]
    #[inline(never)]
    fn outgrow(&mut self) {
        if std::mem::take(&mut self.is_provisional)
            && let Store::Hash(small) = &self.store
            && let Ok(mut large) = BoundedMemo::new(self.budget)
        {
            small.iter().for_each(|(key, &value)| large.put(key, value, 2));
            self.outgrown_bytes = small.peak_bytes().max(small.usage().bytes + large.usage().bytes);
            self.store = Store::Bounded(large.with_eviction(self.eviction));
        }
    }
}

impl<I, K, V> Memo<K, V> for AnyMemo<I, K, V>
where
    I: DenseIndex<K> + Send + Sync,
    K: Packed + Clone + Eq + Hash + Send,
    V: Packed + Copy + Send,
{
    #[inline(always)]
    fn get(&self, key: &K) -> Option<V> {
        with_store!(&self.store, memo => memo.get(key))
    }

    #[inline(never)]
    fn put(&mut self, key: &K, value: V, cost: u64) {
        if let Store::Hash(small) = &self.store
            && self.is_provisional
            && (small.len() >= TINY_JOB || small.usage().evictions > 0)
        {
            self.outgrow();
        }
        with_store!(&mut self.store, memo => memo.put(key, value, cost))
    }

    #[inline(always)]
    fn prefetch(&self, key: &K) {
        with_store!(&self.store, memo => memo.prefetch(key))
    }

    #[inline]
    fn get_each(&self, keys: &[K], found: &mut [V])
    where
        V: Default,
    {
        with_store!(&self.store, memo => memo.get_each(keys, found))
    }

    #[cold]
    #[inline(never)]
    fn share(&mut self) -> Option<Self> {
        self.outgrow();
        let store = match &mut self.store {
            Store::Dense(memo) => Store::Dense(Memo::<K, V>::share(memo)?),
            Store::Bounded(memo) => Store::Bounded(memo.share()?),
            Store::Hash(_) => return None,
        };
        Some(Self { store, ..*self })
    }

    #[inline(never)]
    fn usage(&self) -> Usage {
        with_store!(&self.store, memo => Memo::<K, V>::usage(memo))
    }

    fn peak_bytes(&self) -> u64 {
        with_store!(&self.store, memo => Memo::<K, V>::peak_bytes(memo)).max(self.outgrown_bytes)
    }
}
