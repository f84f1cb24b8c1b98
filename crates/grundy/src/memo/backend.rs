use std::fmt::Debug;

use serde::{Serialize, de::DeserializeOwned};

pub use crate::memory::Usage;
use crate::score::Bounds;

/// A store of results. The one law: **a memo may forget, but never lies.** Compare whole keys: a truncated
/// hash is not a key.
pub trait Memo<K, V>: Sized + Send {
    /// A value that was stored under this key, if it is still held.
    fn get(&self, key: &K) -> Option<V>;

    /// Stores a value that took `cost` nodes of search, in place of any earlier one. A cost of zero marks a
    /// value that is needed again soon or never.
    fn put(&mut self, key: &K, value: V, cost: u64);

    /// Says that `key` will be looked up soon.
    fn prefetch(&self, _key: &K) {}

    /// Looks up each key into the same place of `found`, with the default for one that is not held.
    /// Override it to share work between the lookups.
    #[inline]
    fn get_each(&self, keys: &[K], found: &mut [V])
    where
        V: Default,
    {
        keys.iter().for_each(|key| self.prefetch(key));
        keys.iter().zip(found).for_each(|(key, found)| *found = self.get(key).unwrap_or_default());
    }

    /// Another handle on the same entries, for another thread. Without one, a search uses one thread.
    fn share(&mut self) -> Option<Self> {
        None
    }

    /// How much it holds.
    fn usage(&self) -> Usage {
        Usage::default()
    }

    /// The most memory that it has held at once. Override it if growing takes more than the grown memo does.
    fn peak_bytes(&self) -> u64 {
        self.usage().bytes
    }
}

/// Partial knowledge of a position's value, as an engine stores it. The default is no knowledge.
pub trait Fact: Copy + Debug + Default + Eq + Send + Sync + Serialize + DeserializeOwned + 'static {
    /// What files call this kind of fact.
    const NAME: &str;

    /// All that two true facts about one position say together.
    fn merge(self, other: Self) -> Self;

    /// The same for facts from elsewhere, or `None` if they cannot both be true.
    fn checked_merge(self, other: Self) -> Option<Self>;
}

impl Fact for Bounds {
    const NAME: &str = "score bounds";

    #[inline]
    fn merge(self, other: Self) -> Self {
        Self::new(self.lower.max(other.lower), self.upper.min(other.upper))
    }

    #[inline]
    fn checked_merge(self, other: Self) -> Option<Self> {
        Some(self.merge(other)).filter(|both| both.lower <= both.upper)
    }
}

/// `None` remembers nothing: the baseline that other memos are measured against.
impl<K, V, M: Memo<K, V>> Memo<K, V> for Option<M> {
    #[inline(always)]
    fn get(&self, key: &K) -> Option<V> {
        self.as_ref()?.get(key)
    }

    #[inline]
    fn put(&mut self, key: &K, value: V, cost: u64) {
        if let Some(memo) = self {
            memo.put(key, value, cost);
        }
    }

    #[inline(always)]
    fn prefetch(&self, key: &K) {
        if let Some(memo) = self {
            memo.prefetch(key);
        }
    }

    #[inline]
    fn get_each(&self, keys: &[K], found: &mut [V])
    where
        V: Default,
    {
        match self {
            Some(memo) => memo.get_each(keys, found),
            None => found.fill_with(V::default),
        }
    }

    fn share(&mut self) -> Option<Self> {
        self.as_mut()?.share().map(Some)
    }

    fn usage(&self) -> Usage {
        self.as_ref().map(M::usage).unwrap_or_default()
    }

    fn peak_bytes(&self) -> u64 {
        self.as_ref().map_or(0, M::peak_bytes)
    }
}

/// ahash with fixed keys, so that one build does the same search each run. Never stored in a file.
pub(crate) const HASHER: ahash::RandomState = ahash::RandomState::with_seeds(1, 2, 3, 4);
