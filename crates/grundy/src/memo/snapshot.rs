use serde::{Deserialize, Serialize};

use super::backend::{Fact, Memo};

/// Entries taken out of a memo, to be saved with `serde` and merged into a memo of any kind.
///
/// Each entry is a position, a fact about it, and the nodes that it cost. The fact is true of that very
/// position, so a snapshot stays true if the game's canonical forms change. It is for one set of rules.
///
/// ```
/// use grundy::{Bounds, memo::{BoundedMemo, HashMemo, Memo}};
///
/// let mut first = HashMemo::default();
/// first.put(&7u32, Bounds::new(2, 9), 1);
/// let mut second = BoundedMemo::new(Some(1 << 16))?;
/// second.put(&7u32, Bounds::new(0, 5), 1);
///
/// let saved = serde_json::to_string(&first.snapshot())?;
/// serde_json::from_str::<grundy::memo::Snapshot<_, _>>(&saved)?.merge_into(&mut second);
/// assert_eq!(second.get(&7), Some(Bounds::new(2, 5)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot<K, V>(Vec<(K, V, u64)>);

impl<K, V> Snapshot<K, V> {
    /// Each position, its fact and its cost.
    pub fn entries(&self) -> &[(K, V, u64)] {
        &self.0
    }
}

impl<K, V: Fact> Snapshot<K, V> {
    /// Adds the entries to `memo`, keeping what it already knows of each position.
    pub fn merge_into(&self, memo: &mut impl Memo<K, V>) {
        for (key, fact, cost) in &self.0 {
            memo.put(key, fact.merge(memo.get(key).unwrap_or_default()), *cost);
        }
    }
}

impl<K, V> FromIterator<(K, V, u64)> for Snapshot<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V, u64)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}
