//! A few entries in one or two cache lines, under a sequence lock.
//!
//! The words are a header, then the keys, then the values. The header's low half is a version that is odd
//! during a write; a reader that sees it change discards what it read. Its high half holds each slot's
//! worth, where zero marks an empty slot.

use std::marker::PhantomData;

use super::{
    packed::Packed,
    pages::prefetch,
    sync::{
        AtomicU64,
        Ordering::{Acquire, Relaxed, Release},
        fence, yield_now,
    },
};

pub(super) const MAX_KEY_WORDS: usize = 16;
const MAX_SLOTS: usize = 6;
const WORTH_BITS: usize = 5;
pub(super) const MAX_WORTH: u64 = (1 << WORTH_BITS) - 1;

#[inline(always)]
pub(super) fn hash(key: &[u64]) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    key.iter().fold(0, |hash, &word| (hash ^ word ^ (hash ^ word) >> 29).wrapping_mul(ODD))
}

/// A hash's place among `places`. When they double, the hashes at `i` go to `2i` and `2i + 1`.
#[inline(always)]
pub(super) fn scaled(hash: u64, places: usize) -> usize {
    ((u128::from(hash) * places as u128) >> 64) as usize
}

pub(super) struct Bucket<'a, K, V> {
    words: &'a [AtomicU64],
    layout: PhantomData<fn() -> (K, V)>,
}

/// Which entry of a full bucket a new one replaces, in a [`BoundedMemo`](crate::memo::BoundedMemo).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Eviction {
    /// The one that took the fewest nodes.
    #[default]
    Cheapest,
    /// Each slot in turn, and so about the oldest.
    Oldest,
    /// Always the same slot, so that the earliest entries stay.
    Newest,
}

/// What became of the slot that a store chose.
#[derive(PartialEq)]
pub(super) enum Stored {
    Added,
    Updated,
    Evicted,
}

impl<'a, K: Packed, V: Packed> Bucket<'a, K, V> {
    const VALUE_BITS: usize = if V::BITS <= 32 { 32 } else { 64 };
    const ENTRY_BITS: usize = 64 * K::WORDS + Self::VALUE_BITS;
    /// Whole cache lines that hold at least three entries: with fewer, dear results push each other out.
    pub(super) const WORDS: usize = (64 + 3 * Self::ENTRY_BITS).div_ceil(512) * 8;
    pub(super) const SLOTS: usize = {
        let fit = (Self::WORDS - 1) * 64 / Self::ENTRY_BITS;
        if fit < MAX_SLOTS { fit } else { MAX_SLOTS }
    };

    #[inline]
    pub(super) fn at(table: &'a [AtomicU64], index: usize) -> Self {
        Self { words: &table[index * Self::WORDS..][..Self::WORDS], layout: PhantomData }
    }

    #[inline(always)]
    pub(super) fn prefetch(table: &[AtomicU64], index: usize) {
        (0..Self::WORDS / 8).for_each(|line| prefetch(table, index * Self::WORDS + 8 * line));
    }

    #[inline]
    fn key_words(&self, slot: usize) -> &[AtomicU64] {
        &self.words[1 + slot * K::WORDS..][..K::WORDS]
    }

    #[inline]
    fn holds(&self, slot: usize, key: &[u64]) -> bool {
        let pairs = self.key_words(slot).iter().zip(key);
        pairs.fold(0, |difference, (held, word)| difference | (held.load(Relaxed) ^ word)) == 0
    }

    /// The word that holds a slot's value, and the value's place in it.
    #[inline]
    fn value_place(&self, slot: usize) -> (&AtomicU64, usize) {
        let bit = slot * Self::VALUE_BITS;
        (&self.words[1 + Self::SLOTS * K::WORDS + bit / 64], bit % 64)
    }

    #[inline]
    pub(super) fn value(&self, slot: usize) -> u64 {
        let (word, shift) = self.value_place(slot);
        word.load(Relaxed) >> shift & u64::MAX >> (64 - Self::VALUE_BITS)
    }

    #[inline]
    pub(super) fn read_key(&self, slot: usize, key: &mut [u64]) {
        key.iter_mut().zip(self.key_words(slot)).for_each(|(word, held)| *word = held.load(Relaxed));
    }

    /// The value under `key`, or zero if there is none or a writer got in the way.
    #[inline]
    pub(super) fn find(&self, key: &[u64]) -> u64 {
        let header = self.words[0].load(Acquire);
        // Empty slots hold zero, so no branch is needed, and none can be mispredicted.
        let value = (0..Self::SLOTS).fold(0, |found, slot| {
            found | std::hint::select_unpredictable(self.holds(slot, key), self.value(slot), 0)
        });
        fence(Acquire);
        if header & 1 == 0 && self.words[0].load(Relaxed) == header { value } else { 0 }
    }

    #[inline]
    pub(super) fn try_lock(self) -> Option<Locked<'a, K, V>> {
        let header = self.words[0].load(Relaxed) & !1;
        self.words[0].compare_exchange(header, header | 1, Acquire, Relaxed).ok()?;
        // A reader that sees any of what is written next must also see the odd version.
        fence(Release);
        Some(Locked { bucket: self, header })
    }

    pub(super) fn lock(table: &'a [AtomicU64], index: usize) -> Locked<'a, K, V> {
        loop {
            match Self::at(table, index).try_lock() {
                Some(locked) => return locked,
                None => yield_now(),
            }
        }
    }
}

/// The right to write a bucket, until it is dropped.
pub(super) struct Locked<'a, K, V> {
    pub(super) bucket: Bucket<'a, K, V>,
    header: u64,
}

impl<K: Packed, V: Packed> Locked<'_, K, V> {
    #[inline]
    pub(super) fn worth(&self, slot: usize) -> u64 {
        self.header >> (32 + WORTH_BITS * slot) & MAX_WORTH
    }

    #[inline]
    pub(super) fn write(&mut self, slot: usize, key: &[u64], value: u64, worth: u64) {
        self.bucket.key_words(slot).iter().zip(key).for_each(|(held, &word)| held.store(word, Relaxed));
        let (word, shift) = self.bucket.value_place(slot);
        word.store(word.load(Relaxed) ^ (self.bucket.value(slot) ^ value) << shift, Relaxed);
        self.header ^= (self.worth(slot) ^ worth) << (32 + WORTH_BITS * slot);
    }

    pub(super) fn clear(&mut self) {
        self.bucket.words[1..].iter().for_each(|word| word.store(0, Relaxed));
        self.header &= u64::from(u32::MAX);
    }

    /// Stores over the same key, or else in a free slot, or else over another entry. A new entry always gets in,
    /// because the search is likeliest to need what it has just computed.
    #[inline]
    pub(super) fn store(&mut self, key: &[u64], value: u64, worth: u64, eviction: Eviction) -> Stored {
        let rank = |slot| {
            let is_same = self.bucket.holds(slot, key) & (self.worth(slot) != 0);
            std::hint::select_unpredictable(is_same, 0, self.worth(slot) + 1) << 3 | slot as u64
        };
        let best = (1..Bucket::<K, V>::SLOTS).map(rank).fold(rank(0), u64::min);
        let slot = match eviction {
            Eviction::Oldest if best >> 3 > 1 => (self.header as u32 / 2) as usize % Bucket::<K, V>::SLOTS,
            Eviction::Newest if best >> 3 > 1 => 0,
            _ => (best & 7) as usize,
        };
        let (stored, worth) = match best >> 3 {
            0 => (Stored::Updated, worth.max(self.worth(slot))),
            1 => (Stored::Added, worth),
            _ => (Stored::Evicted, worth),
        };
        self.write(slot, key, value, worth);
        stored
    }
}

impl<K, V> Drop for Locked<'_, K, V> {
    #[inline]
    fn drop(&mut self) {
        let version = (self.header as u32).wrapping_add(2);
        self.bucket.words[0].store(self.header >> 32 << 32 | u64::from(version), Release);
    }
}

const _: () = assert!(Bucket::<u64, u32>::WORDS == 8 && Bucket::<u64, u32>::SLOTS == 4);
const _: () = assert!(Bucket::<u128, u32>::WORDS == 16 && Bucket::<u128, u32>::SLOTS == 6);
