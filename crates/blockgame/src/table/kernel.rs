//! The one vector kernel. A bit says that the mover wins, so for every placement m and every set s of free
//! cells that misses it, `wins[s + m] |= !wins[s]`. The cells of m that lie outside a vector choose which
//! vectors take part; those inside become a lane move, a shift and a mask.

use fearless_simd::{Simd, prelude::*, u64x8};

use super::layout::VECTOR_CELLS;

/// 512 positions.
pub(super) type Vector = [u64; 8];

/// The part of a placement that lies inside a vector.
#[derive(Clone, Copy)]
pub(super) struct Low {
    /// The positions in which those cells are free.
    pub(super) mask: Vector,
    lanes: u8,
    shift: u32,
}

impl Low {
    pub(super) fn of(placement: u64) -> Self {
        let (lanes, shift) = (placement as usize >> 6 & 7, placement as u32 & 63);
        let word = (0..64).filter(|bit| bit & shift == shift).fold(0, |word, bit| word | 1 << bit);
        Self {
            mask: std::array::from_fn(|lane| if lane & lanes == lanes { word } else { 0 }),
            lanes: lanes as u8,
            shift,
        }
    }

    /// The positions from which it leads to one that is not in `wins`.
    #[inline(always)]
    fn winners<S: Simd>(&self, simd: S, mut wins: u64x8<S>) -> u64x8<S> {
        if self.lanes != 0 {
            if self.lanes & 1 != 0 {
                wins = wins.shift_elements_right::<1>(0);
            }
            if self.lanes & 2 != 0 {
                wins = wins.shift_elements_right::<2>(0);
            }
            if self.lanes & 4 != 0 {
                wins = wins.shift_elements_right::<4>(0);
            }
        }
        !(wins << self.shift) & u64x8::load_array_ref(simd, &self.mask)
    }
}

/// The placements that share their cells outside the vector, which one pass serves.
pub(super) struct Group {
    /// Those cells, as bits of a vector's index.
    pub(super) high: usize,
    pub(super) lows: Vec<Low>,
}

impl Group {
    /// Groups placements that are given as table indices, in increasing order of their high cells.
    pub(super) fn all(placements: &mut [u64]) -> Vec<Self> {
        placements.sort_unstable();
        let groups = placements.chunk_by(|a, b| a >> VECTOR_CELLS == b >> VECTOR_CELLS);
        groups
            .map(|same| Self {
                high: (same[0] >> VECTOR_CELLS) as usize,
                lows: same.iter().map(|&m| Low::of(m)).collect(),
            })
            .collect()
    }

    /// Pushes the losses of `source` into `target`, a block of the same length with the group's higher cells free.
    #[inline(always)]
    pub(super) fn push<S: Simd>(&self, simd: S, source: &[Vector], target: &mut [Vector]) {
        let cells = self.high & (source.len() - 1);
        for lows in self.lows.chunks(3) {
            match *lows {
                [a] => pass(simd, [a], cells, source, target),
                [a, b] => pass(simd, [a, b], cells, source, target),
                [a, b, c] => pass(simd, [a, b, c], cells, source, target),
                _ => unreachable!("a chunk has one to three"),
            }
        }
    }

    /// Solves a vector for placements that lie wholly inside it. Each round gets one more ply right.
    #[inline(always)]
    pub(super) fn close<S: Simd>(&self, simd: S, vector: &mut Vector) {
        let outer = u64x8::load_array_ref(simd, vector);
        let mut wins = outer;
        loop {
            let mut next = outer;
            for low in &self.lows {
                next |= low.winners(simd, wins);
            }
            if next.simd_eq(wins).all_true() {
                return next.store_array(vector);
            }
            wins = next;
        }
    }
}

#[inline(always)]
fn pass<S: Simd, const N: usize>(
    simd: S,
    lows: [Low; N],
    cells: usize,
    source: &[Vector],
    target: &mut [Vector],
) {
    let target = &mut target[..source.len()];
    let mut index = cells;
    // Adding one and putting `cells` back steps through the indices that contain them.
    while index < target.len() {
        let from = u64x8::load_array_ref(simd, &source[index ^ cells]);
        let mut wins = u64x8::load_array_ref(simd, &target[index]);
        for low in &lows {
            wins |= low.winners(simd, from);
        }
        wins.store_array(&mut target[index]);
        index = (index + 1) | cells;
    }
}
