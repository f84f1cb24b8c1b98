use std::hash::Hash;

use serde::{Deserialize, Serialize};

use super::backend::{Fact, HASHER, Memo};
use crate::{
    file::{Codec, Serde},
    places::Places,
};

/// Entries taken out of a memo, to be saved with `serde` and merged into a memo of any kind.
///
/// Each entry is a position, a fact about it, and the nodes that it cost. The fact is true of that very
/// position, so a snapshot stays true if the game's canonical forms change. It names its rules: everything that
/// values depend on, such as the board's size.
///
/// ```
/// use grundy::{Bounds, memo::{BoundedMemo, HashMemo, Memo, Snapshot}};
///
/// let mut first = HashMemo::default();
/// first.put(&7u32, Bounds::new(2, 9), 1);
/// let mut second = BoundedMemo::new(Some(1 << 16))?;
/// second.put(&7u32, Bounds::new(0, 5), 1);
///
/// let saved = serde_json::to_string(&first.snapshot("coins 8,15,3"))?;
/// let snapshot: Snapshot<_, _> = serde_json::from_str(&saved)?;
/// assert!(snapshot.merge_into(&mut second, "coins 1,2,3").is_err());
/// snapshot.merge_into(&mut second, "coins 8,15,3")?;
/// assert_eq!(second.get(&7), Some(Bounds::new(2, 5)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot<K, V> {
    rules: String,
    entries: Vec<(K, V, u64)>,
}

/// Why a [`Snapshot`] was not merged. The memo is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MergeError {
    /// It belongs to these other rules.
    #[error("the snapshot is for other rules: {0}")]
    OtherRules(String),
    /// The entry at this place, from 0, cannot be true along with the memo and the entries before it.
    #[error("entry {0} of the snapshot contradicts what is known of its position")]
    Contradiction(usize),
}

impl<K, V> Snapshot<K, V> {
    /// These entries, which are true under these rules.
    pub fn new(rules: &str, entries: impl IntoIterator<Item = (K, V, u64)>) -> Self {
        Self { rules: rules.into(), entries: entries.into_iter().collect() }
    }

    /// The rules that it belongs to.
    pub fn rules(&self) -> &str {
        &self.rules
    }

    /// Each position, its fact and its cost.
    pub fn entries(&self) -> &[(K, V, u64)] {
        &self.entries
    }
}

impl<K: Eq + Hash, V: Fact> Snapshot<K, V> {
    /// Reads what [`Recording::to_bytes`](super::Recording::to_bytes) gave for these rules, unless it is damaged.
    #[cold]
    #[inline(never)]
    pub fn from_bytes(rules: &str, bytes: &[u8], codec: &dyn Codec<K>) -> Option<Self> {
        Some(Self { rules: rules.into(), entries: decode_results(bytes, codec).collect::<Option<_>>()? })
    }

    /// Adds the entries to `memo`, which is for `rules`, keeping what it already knows of each position.
    #[cold]
    #[inline(never)]
    pub fn merge_into(&self, memo: &mut impl Memo<K, V>, rules: &str) -> Result<(), MergeError> {
        if self.rules != rules {
            return Err(MergeError::OtherRules(self.rules.clone()));
        }
        let (mut places, mut merged) = (Places::with_capacity(self.entries.len()), Vec::<V>::new());
        for (place, (key, fact, _)) in self.entries.iter().enumerate() {
            let before = places.insert(HASHER.hash_one(key), place, &|other| self.entries[other].0 == *key);
            let known = before.map_or_else(|| memo.get(key).unwrap_or_default(), |before| merged[before]);
            merged.push(known.checked_merge(*fact).ok_or(MergeError::Contradiction(place))?);
        }
        self.entries.iter().zip(merged).for_each(|((key, _, cost), fact)| memo.put(key, fact, *cost));
        Ok(())
    }
}

/// Each position, fact and cost in these bytes. The last is `None` if they are damaged.
pub(crate) fn decode_results<K, V: Fact>(
    mut bytes: &[u8],
    codec: &dyn Codec<K>,
) -> impl Iterator<Item = Option<(K, V, u64)>> {
    std::iter::from_fn(move || {
        let mut rest = Some(std::mem::take(&mut bytes)).filter(|all| !all.is_empty())?;
        let result = codec.decode(&mut rest).and_then(|position| Some((position, Serde.decode(&mut rest)?)));
        Some(result.map(|(position, (fact, cost))| {
            bytes = rest;
            (position, fact, cost)
        }))
    })
}
