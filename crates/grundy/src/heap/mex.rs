//! The next heap's nimber, without looking at most of its options.
//!
//! A few splits are marked one by one, which finds the frequent values. Each value still unmarked is then
//! sought through the other splits with vector compares, unless the sparse space shows that it is absent.

use fearless_simd::{Simd, prelude::*, u8x64};

use super::{
    rules::HeapRules,
    sparse::SparseSpace,
    splits::{Heaps, NO_SPLIT, Splits},
};

/// The nimbers so far, and what computing the next one needs.
#[derive(Clone, Debug)]
pub(super) struct Values {
    pub(super) heaps: Heaps,
    /// A power of two above every value, and so above every option's value.
    bound: usize,
    marks: Box<[u8; 1 << 16]>,
    sparse: Option<SparseSpace>,
    splits: Splits,
    /// How many splits to mark one by one. It adapts so that few values are left to seek.
    marked_splits: usize,
    /// A measure of the time spent that is the same on every machine, in about a cycle.
    pub(super) work: u64,
}

impl Values {
    pub(super) fn new() -> Self {
        let marks = vec![0; 1 << 16].try_into().expect("the lengths agree");
        Self { heaps: Heaps::new(), bound: 1, marks, sparse: None, splits: Splits::default(), marked_splits: 0, work: 0 }
    }

    /// Computes the next value. It returns false if that would not fit in 16 bits.
    #[inline(always)]
    pub(super) fn push_next<S: Simd>(&mut self, simd: S, rules: &HeapRules) -> bool {
        let heap = self.heaps.values().len();
        if heap.is_power_of_two() {
            self.sparse = SparseSpace::find(rules, self.heaps.values(), self.bound);
        }
        self.marks[..(self.bound + 64).min(1 << 16)].fill(0);
        self.mark_takes(rules, heap);
        if !rules.takes[2].is_empty() {
            self.mark_splits(rules, heap);
        }
        let Some(value) = self.least_absent(simd, rules, heap).filter(|&value| value != NO_SPLIT) else { return false };
        self.bound = self.bound.max((usize::from(value) + 1).next_power_of_two());
        self.heaps.push(value);
        if let Some(sparse) = &mut self.sparse {
            sparse.record(heap, value);
        }
        true
    }

    #[inline(always)]
    fn mark_takes(&mut self, rules: &HeapRules, heap: usize) {
        let [all, one, _] = &rules.takes;
        self.marks[0] = u8::from(all.last() >= Some(&(heap as u64)) && all.binary_search(&(heap as u64)).is_ok());
        for &take in one.iter().take_while(|&&take| take < heap as u64) {
            self.marks[usize::from(self.heaps.values()[heap - take as usize])] = 1;
        }
        self.work += 40 + one.len() as u64;
    }

    #[inline(always)]
    fn mark_splits(&mut self, rules: &HeapRules, heap: usize) {
        let marks = &mut *self.marks;
        self.splits.restart(rules, heap);
        for &value in self.splits.first(rules, &self.heaps, self.marked_splits) {
            marks[usize::from(value)] = 1;
        }
        self.work += self.marked_splits as u64;
        let Some(sparse) = &self.sparse else { return };
        for &take in &rules.takes[2] {
            let total = heap.saturating_sub(take as usize);
            let equal = sparse.rare.partition_point(|&(rare, _)| rules.unequal && 2 * (rare as usize) < total);
            let is_barred = rules.unequal && sparse.rare.get(equal).is_some_and(|&(rare, _)| 2 * rare as usize == total);
            let partners = self.heaps.below(total);
            mark_rare(marks, &sparse.rare[..equal], partners);
            mark_rare(marks, &sparse.rare[equal + usize::from(is_barred)..], partners);
            self.work += sparse.rare.len() as u64;
        }
    }

    #[inline(always)]
    fn least_absent<S: Simd>(&mut self, simd: S, rules: &HeapRules, heap: usize) -> Option<u16> {
        let mut sought = 0;
        for (word, marks) in self.marks.as_chunks::<64>().0.iter().enumerate() {
            let mut unmarked = u8x64::load_array_ref(simd, marks).simd_eq(0).to_bitmask();
            while unmarked != 0 {
                let value = (64 * word) as u16 + unmarked.trailing_zeros() as u16;
                let is_absent = usize::from(value) >= self.bound
                    || self.sparse.as_ref().is_some_and(|sparse| sparse.is_common(heap, value))
                    || !self.splits.contains(simd, rules, &self.heaps, value);
                if is_absent {
                    let step = self.marked_splits / 64 + 1;
                    self.marked_splits = match sought > tune(0) {
                        true => (self.marked_splits + step).min(heap),
                        false => self.marked_splits.saturating_sub(step),
                    };
                    self.work += self.splits.take_work();
                    return Some(value);
                }
                (unmarked, sought) = (unmarked & (unmarked - 1), sought + 1);
            }
        }
        None
    }
}
fn tune(_: usize) -> usize { static T: std::sync::OnceLock<usize> = std::sync::OnceLock::new(); *T.get_or_init(|| std::env::var("T").map_or(24, |t| t.parse().unwrap())) }

/// Marks each rare heap's split. `partners[rare - 1]` is the value of the heap that goes with it.
#[inline(always)]
fn mark_rare(marks: &mut [u8; 1 << 16], rare: &[(u32, u16)], partners: &[u16]) {
    let (eights, rest) = rare.as_chunks::<8>();
    let mut mark = |&(rare, value): &(u32, u16)| {
        if let Some(partner) = partners.get(rare as usize - 1) {
            marks[usize::from(value ^ partner)] = 1;
        }
    };
    eights.iter().for_each(|eight| eight.iter().for_each(&mut mark));
    rest.iter().for_each(mark);
}
