//! The sparse space (Berlekamp, Conway and Guy, *Winning Ways*, chapter 4; Gangolli and Plambeck).
//!
//! In many games nearly every nimber has an odd number of the bits of some mask. Call those values *common*.
//! Two common values never sum to a common one, so a split has a common value only if one of its heaps is
//! *rare*, and there are few of those to try. If all splitting takes have the same parity, the parity of the
//! heap can count as one more bit.

use super::rules::HeapRules;

#[derive(Clone, Debug, Default)]
pub(super) struct SparseSpace {
    mask: u16,
    /// 1 if the heap's parity counts, and otherwise 0.
    parity_mask: usize,
    first_take: usize,
    /// In increasing order.
    pub(super) rare: Vec<Rare>,
}

/// A rare heap and its value in one word, because the loop over them is bound by its loads.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rare(u64);

impl Rare {
    /// One less than the heap.
    #[inline(always)]
    pub(super) fn place(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline(always)]
    pub(super) fn value(self) -> u16 {
        (self.0 >> 48) as u16
    }
}

impl SparseSpace {
    /// The space that leaves the fewest rare heaps, unless a pass over them would cost more than a vector
    /// scan of all heaps.
    pub(super) fn find(rules: &HeapRules, values: &[u16], bound: usize) -> Option<Self> {
        let first_take = *rules.takes[2].first()?;
        let same_parity = rules.takes[2].iter().all(|take| (take ^ first_take) & 1 == 0);
        // The Walsh-Hadamard transform of the counts gives, for every mask at once, rare less common heaps.
        let mut excess = vec![0i32; 2 * bound];
        for (heap, &value) in values.iter().enumerate().skip(1) {
            excess[usize::from(value) << 1 | (heap + first_take as usize) & 1] += 1;
        }
        for half in (0..excess.len().ilog2()).map(|bit| 1 << bit) {
            for block in excess.chunks_exact_mut(2 * half) {
                let (low, high) = block.split_at_mut(half);
                low.iter_mut().zip(high).for_each(|(low, high)| (*low, *high) = (*low + *high, *low - *high));
            }
        }
        let best =
            (0..excess.len()).filter(|mask| same_parity || mask & 1 == 0).min_by_key(|&mask| excess[mask])?;
        let rare_count = ((values.len() - 1) as i64 + i64::from(excess[best])) as usize / 2;
        if rare_count > values.len() / 48 {
            return None;
        }
        let mut space = Self {
            mask: (best >> 1) as u16,
            parity_mask: best & 1,
            first_take: first_take as usize,
            rare: Vec::new(),
        };
        values.iter().enumerate().skip(1).for_each(|(heap, &value)| space.record(heap, value));
        Some(space)
    }

    #[inline(always)]
    pub(super) fn is_common(&self, heap: usize, value: u16) -> bool {
        ((value & self.mask).count_ones() as usize ^ (heap + self.first_take) & self.parity_mask) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn record(&mut self, heap: usize, value: u16) {
        if !self.is_common(heap, value) {
            self.rare.push(Rare(u64::from(value) << 48 | (heap as u64 - 1)));
        }
    }
}
