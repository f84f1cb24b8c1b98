use std::fmt::Debug;

use serde::{Deserialize, Serialize};

use crate::game::Bounds;

/// A store of results. The one law: **a memo may forget, but never lies.** Compare whole keys: a truncated
/// hash is not a key.
pub trait Memo<K, V>: Sized + Send {
    /// A value that was stored under this key, if it is still held.
    fn get(&self, key: &K) -> Option<V>;

    /// Stores a value that took `cost` nodes of search, in place of any earlier one.
    fn put(&mut self, key: &K, value: V, cost: u64);

    /// Says that `key` will be looked up soon.
    fn prefetch(&self, _key: &K) {}

    /// Another handle on the same entries, for another thread. Without one, a search uses one thread.
    fn share(&mut self) -> Option<Self> {
        None
    }

    /// How much it holds.
    fn usage(&self) -> Usage {
        Usage::default()
    }
}

/// How much a memo holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// Entries held.
    pub entries: u64,
    /// Entries that fit at its present size.
    pub capacity: u64,
    /// Memory in use.
    pub bytes: u64,
    /// Entries dropped to make room.
    pub evictions: u64,
}

/// Partial knowledge of a position's value, as an engine stores it. The default is no knowledge.
pub trait Fact: Copy + Debug + Default + Eq + Send + Sync {
    /// All that two true facts about one position say together.
    fn merge(self, other: Self) -> Self;
}

impl Fact for Bounds {
    #[inline]
    fn merge(self, other: Self) -> Self {
        Self::new(self.lower.max(other.lower), self.upper.min(other.upper))
    }
}

/// Remembers nothing: the baseline that other memos are measured against.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoMemo;

impl<K, V> Memo<K, V> for NoMemo {
    fn get(&self, _: &K) -> Option<V> {
        None
    }

    fn put(&mut self, _: &K, _: V, _: u64) {}
}

/// ahash with fixed keys, so that one build does the same search each run. Never stored in a file.
pub(crate) const HASHER: ahash::RandomState = ahash::RandomState::with_seeds(1, 2, 3, 4);
