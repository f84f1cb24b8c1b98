//! Sorting that is compiled once. The standard library's is long, and each type of position would get its own copies.

use std::cmp::Ordering;

use smallvec::SmallVec;

/// Up to this many items, an insertion sort is quicker anyway.
const FEW: usize = 8;

type Places = SmallVec<[usize; 64]>;

#[inline]
pub(crate) fn sort<T: Ord>(items: &mut [T]) {
    if items.len() > FEW {
        return arrange(items, order_by(items.len(), &|a, b| items[a].cmp(&items[b])));
    }
    for mut place in 1..items.len() {
        while place > 0 && items[place] < items[place - 1] {
            items.swap(place, place - 1);
            place -= 1;
        }
    }
}

/// It is stable, and asks for each key once.
#[inline]
pub(crate) fn sort_by_key<T>(items: &mut [T], key: impl Fn(&T) -> u32) {
    if items.len() > 1 {
        arrange(items, order_by_key(items.len(), &|place| key(&items[place])));
    }
}

#[inline(never)]
pub(crate) fn order_by(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Places {
    let mut order: Places = (0..count).collect();
    order.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    order
}

#[inline(never)]
fn order_by_key(count: usize, key: &dyn Fn(usize) -> u32) -> Places {
    let mut ranks: SmallVec<[u64; 64]> =
        (0..count).map(|place| u64::from(key(place)) << 32 | place as u64).collect();
    ranks.sort_unstable();
    ranks.iter().map(|&rank| rank as u32 as usize).collect()
}

/// Brings the item at `order[place]` to each place, one cycle at a time.
fn arrange<T>(items: &mut [T], mut order: Places) {
    let order = &mut order[..];
    for first in 0..items.len() {
        let mut place = first;
        while order[place] != first {
            items.swap(place, order[place]);
            place = std::mem::replace(&mut order[place], place);
        }
        order[place] = place;
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn both_sorts_agree_with_the_standard_one(items: Vec<(u8, u8)>) {
            let [mut ours, mut expected] = [items.clone(), items];
            super::sort_by_key(&mut ours, |item| u32::from(item.0 % 8));
            expected.sort_by_key(|item| item.0 % 8);
            prop_assert_eq!(&ours, &expected);
            super::sort(&mut ours);
            expected.sort();
            prop_assert_eq!(ours, expected);
        }
    }
}
