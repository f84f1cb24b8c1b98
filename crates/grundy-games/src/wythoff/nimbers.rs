use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{Level, dispatch};
use grundy::file::Resumable;
use serde_bytes::ByteBuf;

/// The largest heap for which nimbers are computed. Outcomes have a closed form, and no limit.
pub(super) const MAX_HEAP: u64 = 10_000;

/// 512 values, which the compiler takes as one vector.
type Block = [u64; 8];
/// A set of values. None passes the sum of the heaps, which is the length of the longest game. An odd length
/// spreads the sets over the cache.
type Set = [Block; BLOCKS];
const BLOCKS: usize = (2 * MAX_HEAP as usize / 512 + 1) | 1;

/// The nimbers of pairs `a <= b`, by `b` and then by `a`.
#[derive(Debug, Default)]
pub(super) struct Nimbers {
    values: Vec<u16>,
    /// The values so far of the pairs with a given heap, and of those with a given difference.
    with_heap: Vec<Set>,
    with_difference: Vec<Set>,
}

impl Nimbers {
    /// Every pair of heaps below this has its nimber.
    pub(super) fn heaps(&self) -> u64 {
        self.with_heap.len() as u64
    }

    pub(super) fn get(&self, place: usize) -> Option<u16> {
        self.values.get(place).copied()
    }

    pub(super) fn add_heap(&mut self) {
        dispatch!(Level::new(), _ => self.compute_heap());
    }

    #[inline(always)]
    fn compute_heap(&mut self) {
        let b = self.with_heap.len();
        self.with_heap.push([[0; 8]; BLOCKS]);
        self.with_difference.push([[0; 8]; BLOCKS]);
        for a in 0..=b {
            let [row, column, diagonal] =
                [&self.with_heap[a], &self.with_heap[b], &self.with_difference[b - a]];
            let (mut block, mut seen) = (0, [u64::MAX; 8]);
            for (place, ((row, column), diagonal)) in row.iter().zip(column).zip(diagonal).enumerate() {
                (block, seen) =
                    (place, std::array::from_fn(|word| row[word] | column[word] | diagonal[word]));
                if seen.iter().fold(u64::MAX, |all, word| all & word) != u64::MAX {
                    break;
                }
            }
            let word = seen.iter().position(|&word| word != u64::MAX).expect("some value is missing");
            self.values.push((512 * block + 64 * word) as u16 + seen[word].trailing_ones() as u16);
            let bit = !seen[word] & (seen[word] + 1);
            self.with_heap[a][block][word] |= bit;
            self.with_heap[b][block][word] |= bit;
            self.with_difference[b - a][block][word] |= bit;
        }
    }
}

/// The three arrays, little-endian. Building the sets again from the values would take a third of the time that
/// they save.
impl Resumable for Nimbers {
    type Saved = [ByteBuf; 3];

    fn save(&self) -> Self::Saved {
        let sets = |sets: &[Set]| little_endian::<8>(cast_slice(sets.as_flattened()).into());
        [
            little_endian::<2>(cast_slice(&self.values).into()),
            sets(&self.with_heap),
            sets(&self.with_difference),
        ]
        .map(ByteBuf::from)
    }

    fn restore(&mut self, saved: Self::Saved) -> bool {
        let heaps = saved[1].len() / size_of::<Set>();
        if saved.each_ref().map(|bytes| bytes.len())
            != [heaps * (heaps + 1), heaps * size_of::<Set>(), heaps * size_of::<Set>()]
        {
            return false;
        }
        let [values, with_heap, with_difference] = saved.map(ByteBuf::into_vec);
        let sets = |bytes| {
            let mut sets = vec![[[0; 8]; BLOCKS]; heaps];
            cast_slice_mut(sets.as_flattened_mut()).copy_from_slice(&little_endian::<8>(bytes));
            sets
        };
        (self.with_heap, self.with_difference) = (sets(with_heap), sets(with_difference));
        self.values = values.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
        true
    }
}

/// Turns words of `N` bytes from this machine's order to little-endian, or back.
fn little_endian<const N: usize>(mut bytes: Vec<u8>) -> Vec<u8> {
    if cfg!(target_endian = "big") {
        bytes.as_chunks_mut::<N>().0.iter_mut().for_each(|word| word.reverse());
    }
    bytes
}
