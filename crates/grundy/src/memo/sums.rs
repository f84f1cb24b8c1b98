use std::sync::{Arc, Mutex};

use hashbrown::HashMap;

use super::{
    any::{AnyMemo, Backend, NoIndex},
    backend::{HASHER, Memo, Usage},
    packed::Packed,
};
use crate::{error::Error, game::Value, memory, sum::Sum};

/// A memo for whole sums, as misere play needs, whose keys have a fixed size.
///
/// A sum is stored as its first part and a number that stands for the rest. A canonical sum has its hardest
/// part first, so the rest are small and the same few lists recur.
pub struct SumMemo<P, V> {
    memo: AnyMemo<NoIndex, (P, u32), V>,
    /// This handle's copy of the numbering, so that lookups take no lock.
    numbers: HashMap<Arc<[P]>, u32, ahash::RandomState>,
    lists: Arc<Mutex<Lists<P>>>,
    budget: Option<usize>,
}

/// The list with number `n` is at `n - 1`; zero stands for the empty list.
struct Lists<P> {
    lists: Vec<Arc<[P]>>,
    parts: usize,
}

/// What a list costs beyond its parts in each handle: a map entry at half load, and allocation overhead.
const LIST_OVERHEAD: usize = 96;

impl<P: Value + Packed, V: Packed + Copy + Send> SumMemo<P, V> {
    /// An empty memo within `budget` bytes, a quarter of which may go to the numbering.
    pub fn new(backend: Backend, budget: Option<usize>) -> Result<Self, Error> {
        if backend == Backend::Dense {
            return Err(Error::Unsupported("a dense memo cannot number the sums that misere play searches".into()));
        }
        Ok(Self {
            memo: AnyMemo::new(backend, NoIndex, budget.map(|bytes| bytes / 4 * 3))?,
            numbers: HashMap::with_hasher(HASHER),
            lists: Arc::new(Mutex::new(Lists { lists: Vec::new(), parts: 0 })),
            budget,
        })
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
        let mut shared = self.lists.lock().expect("numbering does not panic");
        let known = self.numbers.len();
        self.numbers.extend(shared.lists[known..].iter().cloned().zip(known as u32 + 1..));
        let bytes = self.numbering_bytes(&shared);
        let is_negligible = self.budget.is_none() && bytes <= memory::NEGLIGIBLE;
        let has_room = is_negligible || bytes <= memory::budget(self.budget) / 4;
        if has_room && !self.numbers.contains_key(rest) && shared.lists.len() < u32::MAX as usize {
            let list = Arc::<[P]>::from(rest);
            shared.parts += list.len();
            shared.lists.push(list.clone());
            self.numbers.insert(list, shared.lists.len() as u32);
        }
    }
}

impl<P: Value + Packed, V: Packed + Copy + Send> Memo<Sum<P>, V> for SumMemo<P, V> {
    #[inline]
    fn get(&self, sum: &Sum<P>) -> Option<V> {
        self.memo.get(&self.key(sum)?)
    }

    fn put(&mut self, sum: &Sum<P>, value: V, cost: u64) {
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

    fn share(&mut self) -> Option<Self> {
        Some(Self { memo: self.memo.share()?, numbers: self.numbers.clone(), lists: self.lists.clone(), ..*self })
    }

    fn usage(&self) -> Usage {
        let numbering = self.numbering_bytes(&self.lists.lock().expect("numbering does not panic"));
        let usage = self.memo.usage();
        Usage { bytes: usage.bytes + numbering as u64, ..usage }
    }
}
