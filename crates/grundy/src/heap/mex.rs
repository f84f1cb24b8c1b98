//! The next heap's nimber, without looking at most of its options.
//!
//! A few splits are marked one by one, which finds the frequent values. Each value still unmarked is then
//! sought through the other splits with vector compares, unless the sparse space shows that it is absent.

use fearless_simd::{Simd, prelude::*, u8x64};

use super::{
    rules::HeapRules,
    sparse::{Rare, SparseSpace},
    splits::{Heaps, NO_SPLIT, Splits},
};

/// Seeking this many values costs about as much as marking the splits that would have shown them.
const FEW_TO_SEEK: usize = 6;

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
        Self {
            heaps: Heaps::new(),
            bound: 1,
            marks,
            sparse: None,
            splits: Splits::default(),
            marked_splits: 0,
            work: 0,
        }
    }

    /// Goes on from these values, unless they cannot be a sequence's.
    pub(super) fn resume(rules: &HeapRules, nimbers: &[u16], work: u64) -> Option<Self> {
        let (rest, largest) =
            (nimbers.strip_prefix(&[0])?, *nimbers.iter().max().filter(|&&most| most != NO_SPLIT)?);
        let bound = (usize::from(largest) + 1).next_power_of_two();
        let sparse = SparseSpace::find(rules, nimbers, bound);
        let mut values = Self { bound, sparse, work: work.min(u64::MAX / 2), ..Self::new() };
        rest.iter().for_each(|&value| values.heaps.push(value));
        Some(values)
    }

    /// Computes the next value. It returns false if that would not fit in 16 bits.
    #[inline(always)]
    pub(super) fn push_next<S: Simd>(&mut self, simd: S, rules: &HeapRules) -> bool {
        let heap = self.heaps.values().len();
        if heap.is_power_of_two() {
            self.sparse = SparseSpace::find(rules, self.heaps.values(), self.bound);
        }
        self.marks
            .as_chunks_mut::<64>()
            .0
            .iter_mut()
            .take(self.bound / 64 + 1)
            .for_each(|marks| *marks = [0; 64]);
        self.mark_takes(rules, heap);
        if !rules.takes[2].is_empty() {
            self.mark_splits(rules, heap);
        }
        let Some(value) = self.least_absent(simd, rules, heap).filter(|&value| value != NO_SPLIT) else {
            return false;
        };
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
        self.marks[0] =
            u8::from(all.last() >= Some(&(heap as u64)) && all.binary_search(&(heap as u64)).is_ok());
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
            let (partners, mut rare) = (self.heaps.below(total), &sparse.rare[..]);
            if rules.unequal
                && let Ok(barred) = rare.binary_search_by_key(&total, |rare| 2 * (rare.place() + 1))
            {
                mark_rare(marks, &rare[..barred], partners);
                rare = &rare[barred + 1..];
            }
            mark_rare(marks, rare, partners);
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
                    self.marked_splits = match sought > FEW_TO_SEEK {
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

/// Marks each rare heap's split. `partners[rare.place()]` is the value of the heap that goes with it.
#[inline(always)]
fn mark_rare(marks: &mut [u8; 1 << 16], rare: &[Rare], partners: &[u16]) {
    #[inline(always)]
    fn mark_each(marks: &mut [u8; 1 << 16], rare: &[Rare], partner: impl Fn(usize) -> Option<u16>) {
        let (eights, rest) = rare.as_chunks::<8>();
        let mut mark = |rare: &Rare| {
            if let Some(partner) = partner(rare.place()) {
                marks[usize::from(rare.value() ^ partner)] = 1;
            }
        };
        // Plain loops, since a call to `for_each` may stay out of line and lose the CPU's features.
        for eight in eights {
            for rare in eight {
                mark(rare);
            }
        }
        for rare in rest {
            mark(rare);
        }
    }
    // Rare heaps nearly always die out early, and an index of 16 bits needs no check.
    match partners
        .first_chunk::<{ 1 << 16 }>()
        .filter(|_| rare.last().is_some_and(|last| last.place() < 1 << 16))
    {
        Some(near) => mark_each(marks, rare, |rare| Some(near[usize::from(rare as u16)])),
        None => mark_each(marks, rare, |rare| partners.get(rare).copied()),
    }
}
