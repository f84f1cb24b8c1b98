//! The values of one heap's splits, worked out a vector at a time and only as far as they are needed.

use fearless_simd::{Simd, prelude::*};

use super::rules::HeapRules;

/// Pads a chunk. No heap has this value.
pub(super) const NO_SPLIT: u16 = u16::MAX;
const CHUNK: usize = 128;

/// Every heap's value, in both directions, so that the two heaps of successive splits load in order.
#[derive(Clone, Debug)]
pub(super) struct Heaps {
    forward: Vec<u16>,
    /// Filled from its end.
    backward: Vec<u16>,
}

impl Heaps {
    pub(super) fn new() -> Self {
        Self { forward: vec![0], backward: vec![0] }
    }

    #[inline(always)]
    pub(super) fn values(&self) -> &[u16] {
        &self.forward
    }

    #[inline(always)]
    pub(super) fn push(&mut self, value: u16) {
        if self.backward.len() == self.forward.len() {
            self.backward.extend_from_within(..);
        }
        self.forward.push(value);
        let place = self.backward.len() - self.forward.len();
        self.backward[place] = value;
    }

    /// The values of the heaps from `total - 1` down to 1.
    #[inline(always)]
    pub(super) fn below(&self, total: usize) -> &[u16] {
        &self.backward[self.backward.len() - total.max(1)..self.backward.len() - 1]
    }
}

/// The values are kept in chunks that start on a cache line, so that seeking
/// each further value costs one aligned load a vector.
#[derive(Clone, Debug, Default)]
pub(super) struct Splits {
    buffer: Vec<u16>,
    start: usize,
    heap: usize,
    /// The chunks worked out, in all and for each take.
    ready: usize,
    each: usize,
    /// The chunks that the take with the most splits needs.
    longest: usize,
    /// The chunks that the caller has seen whole.
    seen: usize,
    work: u64,
}

impl Splits {
    #[inline(always)]
    pub(super) fn restart(&mut self, rules: &HeapRules, heap: usize) {
        (self.heap, self.ready, self.each) = (heap, 0, 0);
        self.longest = (rules.splits(heap as u64, rules.takes[2][0]) as usize).div_ceil(CHUNK);
    }

    /// The values of about `count` splits.
    #[inline(always)]
    pub(super) fn first(&mut self, rules: &HeapRules, heaps: &Heaps, count: usize) -> &[u16] {
        while self.ready * CHUNK < count && self.each < self.longest {
            self.extend(rules, heaps);
        }
        self.seen = self.ready.min(count / CHUNK);
        &self.buffer[self.start..][..count.min(self.ready * CHUNK)]
    }

    /// Whether a split that [`first`](Self::first) may not have shown has this value.
    #[inline(always)]
    pub(super) fn contains<S: Simd>(
        &mut self,
        simd: S,
        rules: &HeapRules,
        heaps: &Heaps,
        value: u16,
    ) -> bool {
        let mut chunk = self.seen;
        self.work += 20;
        while chunk < self.ready || self.each < self.longest {
            if chunk == self.ready {
                self.extend(rules, heaps);
            }
            let ready = self.buffer[self.start + chunk * CHUNK..self.start + self.ready * CHUNK]
                .as_chunks::<CHUNK>()
                .0;
            for (passed, sums) in ready.iter().enumerate() {
                if holds(simd, sums, value) {
                    self.work += 3 * passed as u64;
                    return true;
                }
            }
            self.work += 3 * ready.len() as u64;
            chunk = self.ready;
        }
        false
    }

    #[inline(always)]
    pub(super) fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// Works out more chunks for each take: an eighth as many again, so that long scans pay little for
    /// bookkeeping and short ones do little in vain.
    #[inline(always)]
    fn extend(&mut self, rules: &HeapRules, heaps: &Heaps) {
        let takes = &rules.takes[2];
        let count = (self.each / 8 + 1).min(self.longest - self.each);
        if self.buffer.len() < self.start + (self.ready + count * takes.len()) * CHUNK {
            self.grow(count * takes.len());
        }
        for &take in takes {
            let splits = rules.splits(self.heap as u64, take) as usize;
            let range = splits.min(self.each * CHUNK)..splits.min((self.each + count) * CHUNK);
            let large = &heaps.below(self.heap.saturating_sub(take as usize))[range.clone()];
            let sums = &mut self.buffer[self.start + self.ready * CHUNK..][..count * CHUNK];
            for ((sum, small), large) in sums.iter_mut().zip(&heaps.forward[1..][range]).zip(large) {
                *sum = small ^ large;
            }
            if large.len() < sums.len() {
                sums[large.len()..].fill(NO_SPLIT);
            }
            self.ready += count;
        }
        self.each += count;
        self.work += (8 * count * takes.len()) as u64;
    }

    #[cold]
    fn grow(&mut self, chunks: usize) {
        let mut buffer = vec![0; 2 * (self.ready + chunks) * CHUNK];
        let start = buffer.as_ptr().addr().wrapping_neg() % 64 / size_of::<u16>();
        buffer[start..][..self.ready * CHUNK]
            .copy_from_slice(&self.buffer[self.start..][..self.ready * CHUNK]);
        (self.buffer, self.start) = (buffer, start);
    }
}

#[inline(always)]
fn holds<S: Simd>(simd: S, sums: &[u16; CHUNK], value: u16) -> bool {
    let mut found = S::mask16s::splat(simd, false);
    for sums in sums.chunks_exact(S::u16s::LEN) {
        found |= S::u16s::from_slice(simd, sums).simd_eq(value);
    }
    found.any_true()
}
