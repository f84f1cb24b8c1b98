//! Tables of nimbers, each for the pairs whose smaller heap is at most its width.
//!
//! The nimber of `a <= b` lies from `b - 2a` to `b + a`. No game is longer than `a + b`. A value `v` stands once
//! among the pairs with each heap below `a`, and each such pair is an option of at most two pairs with the heap `a`,
//! so `v` stands among those by `b = v + 2a`. A set of values therefore needs only a window, which moves up with `b`.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use fearless_simd::{Level, dispatch};
use grundy::file::Resumable;
use serde_bytes::Bytes;

/// The largest product of the heaps for which nimbers are computed. Outcomes have a closed form, and no limit.
pub(super) const MAX_AREA: u64 = 100_000_000;
const MAX_WIDTH: u64 = MAX_AREA.isqrt();
/// The pairs solved in one step.
const STEP: usize = 1 << 16;

/// A bit for each of 512 values, which the compiler takes as one vector.
type Block = [u64; 8];
const BLOCK: usize = 512;

#[derive(Debug, Default)]
pub(super) struct Nimbers(Vec<Table>);

#[derive(Debug)]
struct Table {
    width: usize,
    /// Every pair whose larger heap is below this has its nimber.
    heaps: usize,
    /// By `b` and then by `a`, each nimber less `b`.
    values: Vec<i16>,
    /// Rings of blocks: the values so far with each heap up to the width, with one larger heap, and with each of the
    /// latest differences.
    sets: Vec<Block>,
    /// For each heap's set, the first block that is not known to be full.
    unfilled: Vec<usize>,
}

impl Nimbers {
    pub(super) fn get(&self, [a, b]: [u64; 2]) -> Option<u64> {
        let table = self.0.iter().find(|table| a <= table.width as u64 && b < table.heaps as u64)?;
        b.checked_add_signed(table.values[table.pairs_below(b as usize) + a as usize].into())
    }

    /// Widths double, so that pairs of many shapes share a few tables.
    pub(super) fn step_to(&mut self, [a, b]: [u64; 2]) -> Option<(u64, u64)> {
        if self.get([a, b]).is_some() {
            return None;
        }
        let width = a.next_power_of_two().min(MAX_WIDTH) as usize;
        let place = self.0.iter().position(|table| table.width == width).unwrap_or_else(|| {
            self.0.push(Table::new(width));
            self.0.len() - 1
        });
        let table = &mut self.0[place];
        for _ in 0..(STEP / width).min(b as usize + 1 - table.heaps) {
            dispatch!(Level::new(), _ => table.add_heap());
        }
        Some((table.heaps as u64, b + 1))
    }
}

impl Table {
    fn new(width: usize) -> Self {
        let sets = vec![[0; 8]; (2 * width + 3) * Self::ring(width)];
        Self { width, heaps: 0, values: Vec::new(), sets, unfilled: vec![0; width + 2] }
    }

    /// The blocks in a set. An odd number spreads the sets over the cache.
    fn ring(width: usize) -> usize {
        (3 * width / BLOCK + 2) | 1
    }

    fn pairs_below(&self, b: usize) -> usize {
        let side = b.min(self.width + 1);
        side * (side + 1) / 2 + (b - side) * side
    }

    #[inline(always)]
    fn add_heap(&mut self) {
        let Self { width, heaps, values, sets, unfilled } = self;
        let (width, b, ring) = (*width, *heaps, Self::ring(*width));
        let (column, mut diagonal) = (b.min(width + 1), b % (width + 1));
        for set in [column, width + 2 + diagonal] {
            sets[set * ring..][..ring].fill([0; 8]);
        }
        if (b + width).is_multiple_of(BLOCK) {
            sets.iter_mut().skip((b + width) / BLOCK % ring).step_by(ring).for_each(|block| *block = [0; 8]);
        }
        unfilled[column] = 0;
        // Counted from here, a block goes round its ring at most once.
        let turned = b.saturating_sub(2 * width) / BLOCK / ring * ring;
        let slot = |block: usize| (block - turned).min((block - turned).wrapping_sub(ring));
        let is_full = |block: &Block| block.iter().fold(u64::MAX, |all, word| all & word) == u64::MAX;
        for a in 0..=b.min(width) {
            let mut block = b.saturating_sub(2 * a) / BLOCK;
            for heap in [a, column] {
                let first = unfilled[heap].max(turned);
                unfilled[heap] = first + usize::from(is_full(&sets[heap * ring + slot(first)]));
                block = block.max(unfilled[heap]);
            }
            let lines = [a, column, width + 2 + diagonal].map(|set| set * ring);
            let seen = loop {
                let [row, column, diagonal] = lines.map(|start| &sets[start + slot(block)]);
                let seen: Block = std::array::from_fn(|word| row[word] | column[word] | diagonal[word]);
                if !is_full(&seen) {
                    break seen;
                }
                block += 1;
            };
            let word = seen.iter().position(|&word| word != u64::MAX).expect("some value is missing");
            let bit = seen[word].trailing_ones() as usize;
            values.push((BLOCK * block + 64 * word + bit).wrapping_sub(b) as i16);
            lines.iter().for_each(|start| sets[start + slot(block)][word] |= 1 << bit);
            diagonal = diagonal.checked_sub(1).unwrap_or(width);
        }
        *heaps += 1;
    }
}

/// Each table's width and heaps and its two arrays as they lie in memory, and whether that is big-endian. Building
/// the sets again from the values would take a third of the time that they save.
impl Resumable for Nimbers {
    type Saved<'a> = (Vec<(usize, usize, [&'a Bytes; 2])>, bool);

    fn save(&self) -> Self::Saved<'_> {
        let tables = self.0.iter().map(|table| {
            (table.width, table.heaps, [cast_slice(&table.values), cast_slice(&table.sets)].map(Bytes::new))
        });
        (tables.collect(), cfg!(target_endian = "big"))
    }

    fn restore(&mut self, (tables, is_big_endian): Self::Saved<'_>) -> bool {
        let is_swapped = is_big_endian != cfg!(target_endian = "big");
        let table = |(width, heaps, [values, sets]): (usize, usize, [&Bytes; 2])| {
            let is_possible = (1..=MAX_WIDTH as usize).contains(&width) && heaps <= values.len();
            let mut table = Table { heaps, ..is_possible.then(|| Table::new(width))? };
            table.values.resize(Some(table.pairs_below(heaps)).filter(|pairs| 2 * pairs == values.len())?, 0);
            copy(values, &mut table.values, is_swapped)?;
            copy(sets, table.sets.as_flattened_mut(), is_swapped).map(|()| table)
        };
        tables.into_iter().map(table).collect::<Option<_>>().map(|tables| self.0 = tables).is_some()
    }
}

fn copy<T: Pod>(saved: &[u8], numbers: &mut [T], is_swapped: bool) -> Option<()> {
    let bytes: &mut [u8] = Some(cast_slice_mut(numbers)).filter(|bytes| bytes.len() == saved.len())?;
    bytes.copy_from_slice(saved);
    if is_swapped {
        bytes.chunks_exact_mut(size_of::<T>()).for_each(<[u8]>::reverse);
    }
    Some(())
}
