//! The buckets that threads share, and how they double while in use.
//!
//! Each bucket has its own lock, so no ordering here can make a lookup lie. The size is published with `Release`
//! so that whoever sees the new size also sees every entry in its new place. `model.rs` tests both.

use std::{marker::PhantomData, ops::Deref};

use super::{
    bucket::{Bucket, Eviction, MAX_KEY_WORDS, Stored, hash, scaled},
    packed::Packed,
    pages::PAGE,
    sync::{
        AtomicBool, AtomicU64, AtomicUsize,
        Ordering::{Acquire, Relaxed, Release},
    },
};

/// `W` is the memory, with room for the table at its largest.
pub(super) struct Table<K, V, W> {
    pub(super) words: W,
    buckets: AtomicUsize,
    /// Only a hint, that a store would now be in vain.
    is_growing: AtomicBool,
    layout: PhantomData<fn() -> (K, V)>,
}

impl<K: Packed, V: Packed, W: Deref<Target = [AtomicU64]>> Table<K, V, W> {
    pub(super) fn new(words: W, buckets: usize) -> Self {
        Self { words, buckets: buckets.into(), is_growing: false.into(), layout: PhantomData }
    }

    #[inline(always)]
    pub(super) fn buckets(&self) -> usize {
        self.buckets.load(Acquire)
    }

    #[inline]
    pub(super) fn is_growing(&self) -> bool {
        self.is_growing.load(Relaxed)
    }

    #[inline(always)]
    pub(super) fn index(&self, key: &[u64]) -> usize {
        scaled(hash(key), self.buckets())
    }

    #[inline(always)]
    pub(super) fn bucket(&self, key: &[u64]) -> Bucket<'_, K, V> {
        Bucket::at(&self.words, self.index(key))
    }

    /// Forgetting is cheaper than waiting for a writer that may have lost its core.
    #[inline]
    pub(super) fn store(&self, key: &[u64], value: u64, worth: u64, eviction: Eviction) -> Option<Stored> {
        Some(self.bucket(key).try_lock()?.store(key, value, worth, eviction))
    }

    /// Only one thread at a time may call it.
    pub(super) fn double(&self) {
        let buckets = self.buckets();
        // Fresh pages take longer to get than to fill, and other threads can go on meanwhile.
        let fresh = &self.words[buckets * Bucket::<K, V>::WORDS..2 * buckets * Bucket::<K, V>::WORDS];
        fresh.iter().step_by(PAGE / 8).for_each(|word| word.store(0, Relaxed));
        self.is_growing.store(true, Relaxed);
        // From the top down, so that each bucket is emptied before it is filled. A thread that still
        // uses the old size can only miss an entry or misplace a true one.
        (0..buckets).rev().for_each(|index| self.divide(index, 2 * buckets));
        self.buckets.store(2 * buckets, Release);
        self.is_growing.store(false, Relaxed);
    }

    #[inline]
    fn divide(&self, index: usize, buckets: usize) {
        let words = &self.words[..];
        let mut source = Bucket::<K, V>::lock(words, index);
        let mut upper = Bucket::<K, V>::lock(words, 2 * index + 1);
        upper.clear();
        let mut lower = (index > 0).then(|| Bucket::<K, V>::lock(words, 2 * index));
        if let Some(lower) = &mut lower {
            lower.clear();
        }
        for slot in 0..Bucket::<K, V>::SLOTS {
            let key = &mut [0; MAX_KEY_WORDS][..K::WORDS];
            source.bucket.read_key(slot, key);
            let (value, worth) = (source.bucket.value(slot), source.worth(slot));
            // Each half keeps the entry in the same slot or leaves that slot empty, with no branch.
            let goes_up = (scaled(hash(key), buckets) as u64 & 1).wrapping_neg();
            upper.write(slot, key, value & goes_up, worth & goes_up);
            lower.as_mut().unwrap_or(&mut source).write(slot, key, value & !goes_up, worth & !goes_up);
        }
    }
}
