//! Finds things in a list by their hashes. It holds only numbers, so it is compiled once for all types.

use hashbrown::HashTable;

/// For each distinct item of a list, the last place where it stands.
#[derive(Default)]
pub(crate) struct Places(HashTable<(u64, usize)>);

impl Places {
    #[inline(never)]
    pub(crate) fn with_capacity(items: usize) -> Self {
        Self(HashTable::with_capacity(items))
    }

    /// `is_at` says whether the item sought stands at a place.
    #[inline]
    pub(crate) fn find(&self, hash: u64, is_at: impl Fn(usize) -> bool) -> Option<usize> {
        self.0.find(hash, |&(held, place)| held == hash && is_at(place)).map(|&(_, place)| place)
    }

    /// Notes an item's place, and returns the place where it stood before.
    #[inline(never)]
    pub(crate) fn insert(&mut self, hash: u64, place: usize, is_at: &dyn Fn(usize) -> bool) -> Option<usize> {
        if let Some((_, before)) = self.0.find_mut(hash, |&(held, place)| held == hash && is_at(place)) {
            return Some(std::mem::replace(before, place));
        }
        self.0.insert_unique(hash, (hash, place), |&(hash, _)| hash);
        None
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.allocation_size()
    }
}
