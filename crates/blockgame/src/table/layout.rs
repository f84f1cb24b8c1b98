//! Which cell each bit of a table's index stands for.

/// The low bits of an index pick a position within a vector of 512.
pub(super) const VECTOR_CELLS: usize = 9;

/// Orders the cells, from the lowest index bit. The last `top` of them choose a tile.
pub(super) fn order_cells(cells: usize, placements: &[u64], top: usize) -> Vec<u8> {
    let mut left: Vec<u8> = (0..cells as u8).collect();
    let mut take_best = |chosen: &mut u64, cost: &dyn Fn(u64) -> u64| {
        let best =
            (0..left.len()).min_by_key(|&place| cost(*chosen | 1 << left[place])).expect("a cell is left");
        *chosen |= 1 << left[best];
        left.remove(best)
    };
    // If no placement covers two of a vector's cells, nothing is left to solve inside a vector.
    let conflicts = |low: u64| {
        let weight = |&placement: &u64| match placement & low {
            shared if shared == placement => 64,
            shared => u64::from(shared & shared.wrapping_sub(1) != 0),
        };
        placements.iter().map(weight).sum()
    };
    // A tile is read from memory once for each distinct set of top cells that a placement covers.
    let tile_reads = |high: u64| {
        let mut sets: Vec<_> =
            placements.iter().map(|placement| placement & high).filter(|&set| set != 0).collect();
        sets.sort_unstable();
        sets.dedup();
        sets.iter().map(|set| 1 << 16 >> set.count_ones()).sum()
    };
    let (mut low_set, mut high_set) = (0, 0);
    let low: Vec<_> = (0..cells.min(VECTOR_CELLS)).map(|_| take_best(&mut low_set, &conflicts)).collect();
    let high: Vec<_> = (0..top).map(|_| take_best(&mut high_set, &tile_reads)).collect();
    low.into_iter().chain(left).chain(high.into_iter().rev()).collect()
}

/// Turns a set of cells into an index, a byte at a time.
#[derive(Debug)]
pub(super) struct Indexer(Vec<[u64; 256]>);

impl Indexer {
    pub(super) fn new(order: &[u8]) -> Self {
        let mut bytes = vec![[0; 256]; order.len().div_ceil(8)];
        for (bit, &cell) in order.iter().enumerate() {
            let holding = bytes[usize::from(cell / 8)]
                .iter_mut()
                .enumerate()
                .filter(|(byte, _)| byte >> (cell % 8) & 1 == 1);
            holding.for_each(|(_, index)| *index |= 1 << bit);
        }
        Self(bytes)
    }

    #[inline]
    pub(super) fn index(&self, cells: u64) -> u64 {
        self.0
            .iter()
            .zip(cells.to_le_bytes())
            .fold(0, |index, (table, byte)| index | table[usize::from(byte)])
    }
}
