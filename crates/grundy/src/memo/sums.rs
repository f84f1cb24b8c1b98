use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{
    any::{AnyMemo, Backend, NoIndex},
    backend::{HASHER, Memo, Usage},
    bucket::Eviction,
    dense::DenseMemo,
    packed::Packed,
};
use crate::{
    error::Error,
    game::{DenseIndex, Value},
    memory::{self, Allowance},
    sum::Sum,
};

/// A memo for whole sums, as misere play needs, whose keys have a fixed size.
///
/// A sum is stored as its first part and a number that stands for the rest. A canonical sum has its hardest
/// part first, so the rest are small and the same few lists recur. No array can number every sum, so
/// [`Backend::Dense`] holds the sums of one part, and a hash map the others.
pub struct SumMemo<I, P, V> {
    lone_parts: Option<DenseMemo<I, V>>,
    memo: AnyMemo<NoIndex, (P, u32), V>,
    /// This handle's copy of the numbering, so that lookups take no lock.
    numbers: HashMap<Arc<[P]>, u32, ahash::RandomState>,
    lists: Arc<Mutex<Lists<P>>>,
}

/// The list with number `n` is at `n - 1`; zero stands for the empty list.
struct Lists<P> {
    lists: Vec<Arc<[P]>>,
    parts: usize,
    allowance: Allowance,
}

/// What a list costs beyond its parts in each handle: a map entry at half load, and allocation overhead.
const LIST_OVERHEAD: usize = 96;

impl<I: DenseIndex<P>, P: Value + Packed, V: Packed + Copy + Send> SumMemo<I, P, V> {
    /// An empty memo within `budget` bytes, a quarter of which may go to the numbering. `index` is the game
    /// that the parts belong to, or [`NoIndex`].
    #[cold]
    #[inline(never)]
    pub fn new(backend: Backend, index: I, budget: Option<usize>) -> Result<Self, Error> {
        let (lone_parts, backend, room) = match backend {
            Backend::Dense => {
                let half = Some(memory::budget(budget) / 8 * 3);
                (Some(DenseMemo::new(index, half)?), Backend::Hash, half)
            }
            _ => (None, backend, budget.map(|bytes| bytes / 4 * 3)),
        };
        Ok(Self {
            lone_parts,
            memo: AnyMemo::new(backend, NoIndex, room)?,
            numbers: HashMap::with_hasher(HASHER),
            lists: Arc::new(Mutex::new(Lists {
                lists: Vec::new(),
                parts: 0,
                allowance: Allowance::new(budget.map(|bytes| bytes / 4)),
            })),
        })
    }

    /// Chooses what it forgets, as [`AnyMemo::with_eviction`] does.
    pub fn with_eviction(self, eviction: Eviction) -> Self {
        Self { memo: self.memo.with_eviction(eviction), ..self }
    }

    #[inline]
    fn key(&self, sum: &Sum<P>) -> Option<(P, u32)> {
        let (first, rest) = sum.split_first()?;
        Some((first.clone(), if rest.is_empty() { 0 } else { *self.numbers.get(rest)? }))
    }

    fn numbering_bytes(&self, shared: &Lists<P>) -> usize {
        shared.parts * size_of::<P>() + shared.lists.len() * LIST_OVERHEAD * Arc::strong_count(&self.lists)
    }

    /// Catches up with the other handles, then numbers `rest` if it is new and there is room.
    #[cold]
    fn learn(&mut self, rest: &[P]) {
        let mut shared = self.lists.lock().unwrap_or_else(PoisonError::into_inner);
        let known = self.numbers.len();
        self.numbers.extend(shared.lists[known..].iter().cloned().zip(known as u32 + 1..));
        let bytes = self.numbering_bytes(&shared);
        if shared.allowance.resize(bytes)
            && !self.numbers.contains_key(rest)
            && shared.lists.len() < u32::MAX as usize
        {
            let list = Arc::<[P]>::from(rest);
            shared.parts += list.len();
            shared.lists.push(list.clone());
            self.numbers.insert(list, shared.lists.len() as u32);
        }
    }
}

impl<I: DenseIndex<P> + Send + Sync, P: Value + Packed, V: Packed + Copy + Send> Memo<Sum<P>, V>
    for SumMemo<I, P, V>
{
    #[inline]
    fn get(&self, sum: &Sum<P>) -> Option<V> {
        match (&self.lone_parts, &sum[..]) {
            (Some(dense), [part]) if dense.has_slot(part) => dense.get(part),
            _ => self.memo.get(&self.key(sum)?),
        }
    }

    #[inline(never)]
    fn put(&mut self, sum: &Sum<P>, value: V, cost: u64) {
        if let (Some(dense), [part]) = (&mut self.lone_parts, &sum[..])
            && dense.has_slot(part)
        {
            return dense.put(part, value, cost);
        }
        let key = self.key(sum).or_else(|| {
            self.learn(sum.split_first()?.1);
            self.key(sum)
        });
        if let Some(key) = key {
            self.memo.put(&key, value, cost);
        }
    }

    #[inline]
    fn prefetch(&self, sum: &Sum<P>) {
        if let Some(key) = self.key(sum) {
            self.memo.prefetch(&key);
        }
    }

    /// Finding a key takes a lookup of its own, so each is found once.
    fn get_each(&self, sums: &[Sum<P>], found: &mut [V])
    where
        V: Default,
    {
        if self.lone_parts.is_some() {
            return sums
                .iter()
                .zip(found)
                .for_each(|(sum, found)| *found = self.get(sum).unwrap_or_default());
        }
        let mut keys = SmallVec::<[_; 64]>::with_capacity(sums.len());
        keys.extend(sums.iter().map(|sum| self.key(sum).inspect(|key| self.memo.prefetch(key))));
        for (key, found) in keys.iter().zip(found) {
            *found = key.as_ref().and_then(|key| self.memo.get(key)).unwrap_or_default();
        }
    }

    #[cold]
    #[inline(never)]
    fn share(&mut self) -> Option<Self> {
        // A hash map is never shared, so neither is the array that goes with one.
        let (memo, numbers, lists) = (self.memo.share()?, self.numbers.clone(), self.lists.clone());
        Some(Self { lone_parts: None, memo, numbers, lists })
    }

    fn peak_bytes(&self) -> u64 {
        self.usage().bytes - self.memo.usage().bytes + self.memo.peak_bytes()
    }

    #[inline(never)]
    fn usage(&self) -> Usage {
        let numbering = self.numbering_bytes(&self.lists.lock().unwrap_or_else(PoisonError::into_inner));
        self.memo.usage()
            + Memo::<P, V>::usage(&self.lone_parts)
            + Usage { bytes: numbering as u64, ..Usage::default() }
    }
}
