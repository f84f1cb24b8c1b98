use bytemuck::cast_slice;
use fearless_simd::{Level, dispatch};
use grundy::file::Resumable;
use serde_bytes::Bytes;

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
    /// For each heap, how many of the first blocks of its set are known to be full.
    full: Vec<u8>,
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
    fn full_blocks(&mut self, heap: usize) -> usize {
        let full = &mut self.full[heap];
        *full += u8::from(
            self.with_heap[heap][usize::from(*full)].iter().fold(u64::MAX, |all, word| all & word)
                == u64::MAX,
        );
        usize::from(*full)
    }

    #[inline(always)]
    fn compute_heap(&mut self) {
        let b = self.with_heap.len();
        self.with_heap.push([[0; 8]; BLOCKS]);
        self.with_difference.push([[0; 8]; BLOCKS]);
        self.full.resize(b + 1, 0);
        for a in 0..=b {
            let first = self.full_blocks(a).max(self.full_blocks(b));
            let [row, column, diagonal] = [
                &self.with_heap[a][first..],
                &self.with_heap[b][first..],
                &self.with_difference[b - a][first..],
            ];
            let (mut block, mut seen) = (0, [u64::MAX; 8]);
            for (place, ((row, column), diagonal)) in row.iter().zip(column).zip(diagonal).enumerate() {
                (block, seen) =
                    (first + place, std::array::from_fn(|word| row[word] | column[word] | diagonal[word]));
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

/// The three arrays as they lie in memory, and whether that is big-endian. Building the sets again from the values
/// would take a third of the time that they save.
impl Resumable for Nimbers {
    type Saved<'a> = ([&'a Bytes; 3], bool);

    fn save(&self) -> Self::Saved<'_> {
        let sets = [&self.with_heap, &self.with_difference].map(|sets| cast_slice(sets.as_flattened()));
        ([cast_slice(&self.values), sets[0], sets[1]].map(Bytes::new), cfg!(target_endian = "big"))
    }

    fn restore(&mut self, ([values, with_heap, with_difference], is_big_endian): Self::Saved<'_>) -> bool {
        let heaps = with_heap.len() / size_of::<Set>();
        let lengths = [heaps * (heaps + 1), heaps * size_of::<Set>(), heaps * size_of::<Set>()];
        if [values, with_heap, with_difference].map(|bytes| bytes.len()) != lengths {
            return false;
        }
        let value = |&bytes: &[u8; 2]| {
            if is_big_endian { u16::from_be_bytes(bytes) } else { u16::from_le_bytes(bytes) }
        };
        let word = |&bytes: &[u8; 8]| {
            if is_big_endian { u64::from_be_bytes(bytes) } else { u64::from_le_bytes(bytes) }
        };
        let sets = |bytes: &Bytes| {
            let mut sets = vec![[[0; 8]; BLOCKS]; heaps];
            let words = sets.as_flattened_mut().as_flattened_mut().iter_mut();
            words.zip(bytes.as_chunks().0).for_each(|(held, saved)| *held = word(saved));
            sets
        };
        self.full.clear();
        (self.with_heap, self.with_difference) = (sets(with_heap), sets(with_difference));
        self.values = values.as_chunks().0.iter().map(value).collect();
        true
    }
}
