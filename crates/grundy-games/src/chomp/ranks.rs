//! An outline's rank among those with as many ones: the sum of C(place, count so far) over its ones.

use grundy_board::Bits;

/// Up to this many steps, a table for each half of an outline fits the cache.
const SHORT: u32 = 28;

#[derive(Debug)]
pub(super) enum Ranks {
    /// The share of each low half and of each high half, which tells how many ones lie below it, and their width.
    Halves([Vec<u32>; 2], u32),
    /// For each byte of an outline and each count of ones before it, and each value of that byte: its share, and the
    /// table for the next byte.
    Bytes(Vec<[(u32, u32); 256]>),
}

impl Ranks {
    pub(super) fn new(ones: u32, steps: u32) -> Self {
        let choose: Vec<Vec<_>> = (0..steps + 8)
            .map(|n| (0..=ones + SHORT).map(|k| binomial(n, k).unwrap_or(0)).collect())
            .collect();
        let share = |bits: u32, first: u32, before: u32| {
            let terms = u64::from(bits).indices().zip(before as usize + 1..);
            terms.fold(0u32, |share, (place, count)| {
                share.wrapping_add(choose[(first + place) as usize][count])
            })
        };
        if steps <= SHORT {
            let (width, below) = (steps.div_ceil(2), |high: u32| ones.saturating_sub(high.count_ones()));
            let low = (0..1 << width).map(|low| share(low, 0, 0)).collect();
            return Self::Halves(
                [low, (0..1 << width).map(|high| share(high, width, below(high))).collect()],
                width,
            );
        }
        let table = |byte: u32, before: u32| {
            let next = (byte + 1) * (ones + 1) + before;
            std::array::from_fn(|bits| (share(bits as u32, 8 * byte, before), next + bits.count_ones()))
        };
        Self::Bytes(
            (0..steps.div_ceil(8))
                .flat_map(|byte| (0..=ones).map(move |before| table(byte, before)))
                .collect(),
        )
    }

    #[inline]
    pub(super) fn of<B: Bits>(&self, outline: B) -> usize {
        match self {
            Self::Halves([low, high], width) => {
                let outline = outline.into() as usize;
                low[outline & (low.len() - 1)] as usize
                    + high.get(outline >> width).map_or(usize::MAX / 2, |&share| share as usize)
            }
            Self::Bytes(tables) => {
                let (mut rank, mut table, mut rest) = (0, 0, outline);
                while let Some(entries) = tables.get(table as usize) {
                    let (share, next) = entries[rest.into() as u8 as usize];
                    (rank, table, rest) = (rank + share as usize, next, rest.down(8));
                }
                rank
            }
        }
    }
}

pub(super) fn binomial(n: u32, k: u32) -> Option<u32> {
    let smaller = n.checked_sub(k)?.min(k);
    (0..smaller)
        .try_fold(1, |count: u32, i| (u64::from(count) * u64::from(n - i) / u64::from(i + 1)).try_into().ok())
}
