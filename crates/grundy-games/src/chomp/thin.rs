//! The nimbers of a bar with few rows, at a cost for each row of a position rather than for each cell.
//!
//! The bites in one row leave what the smallest of them leaves, or what a bite in that row of *that* leaves. So the
//! set of their values grows by one value as the row grows by one cell.

use grundy::{Nimber, file::Resumable};

use super::ranks::binomial;

const MAX_POSITIONS: u32 = 1 << 24;

/// No value reaches the number of cells.
type Set = [u64; 8];

#[derive(Debug, Default)]
pub(super) struct Thin {
    rows: u32,
    /// By rank, for every first row that is shorter than `length`.
    values: Vec<u16>,
    length: u32,
    /// By the rank of the other rows, the values that bites in the first row leave.
    first_row: Vec<Set>,
}

impl Thin {
    pub(super) fn new(rows: u32) -> Self {
        Self { rows, ..Self::default() }
    }

    pub(super) fn suits(rows: u32, columns: u32) -> bool {
        let is_small = || binomial(rows + columns, rows).is_some_and(|count| count <= MAX_POSITIONS);
        4 * rows <= columns && (rows * columns) as usize <= 8 * size_of::<Set>() && is_small()
    }

    pub(super) fn get(&self, rank: usize) -> Option<Nimber> {
        self.values.get(rank).map(|&value| Nimber(value.into()))
    }

    /// Solves the positions with the next length of first row, unless that passes `last`.
    pub(super) fn step_to(&mut self, last: u32) -> Option<(u64, u64)> {
        let (rows, length) = (self.rows, Some(self.length).filter(|&length| length <= last)?);
        // From the last row up: how many ways there are to add the rows below one of each length.
        let ways = |below| {
            (0..=length).map(|length| binomial(length + below, below).unwrap_or(0) as usize).collect()
        };
        let ways: Vec<Vec<_>> = (0..rows).map(ways).collect();
        let (top, mut lengths) = (rows as usize - 1, vec![0; rows as usize]);
        let mut sets: Vec<_> =
            ways[..top].iter().map(|ways| vec![Set::default(); ways[length as usize]]).collect();
        sets.push(std::mem::take(&mut self.first_row));
        sets[top].resize(ways[top][length as usize], Set::default());
        let ranks: Vec<Vec<_>> = ways.iter().map(|ways| running_sums(ways)).collect();
        lengths[top] = length as usize;
        for _ in 0..sets[top].len() {
            // The rank of the rows below, and how much lower it is once they are cut to one cell less than this row.
            let (mut seen, mut below, mut cut) = (Set::default(), 0, 0);
            for (row, &length) in lengths.iter().enumerate() {
                let sets = &mut sets[row];
                cut = if row > 0 && lengths[row - 1] == length { cut } else { 0 };
                if length <= usize::from(row == top) {
                    sets[below] = Set::default();
                } else if cut > 0 {
                    sets[below] = sets[below - cut];
                } else {
                    let value = usize::from(self.values[self.values.len() - ways[row][length - 1]]);
                    sets[below][value / 64 % 8] |= 1 << (value % 64);
                }
                seen = std::array::from_fn(|word| seen[word] | sets[below][word]);
                below += ranks[row][length];
                cut += length.checked_sub(1).map_or(0, |shorter| ways[row][shorter]);
            }
            let full = seen.iter().take_while(|&&word| word == u64::MAX).count();
            self.values.push((64 * full) as u16 + seen[full % 8].trailing_ones() as u16);
            if let Some(row) = (0..top).find(|&row| lengths[row] < lengths[row + 1]) {
                lengths[row] += 1;
                lengths[..row].fill(0);
            }
        }
        (self.first_row, self.length) = (sets.swap_remove(top), length + 1);
        Some((length.into(), last.into()))
    }
}

/// The sum of the numbers before each.
fn running_sums(numbers: &[usize]) -> Vec<usize> {
    numbers.iter().scan(0, |sum, number| Some(std::mem::replace(sum, *sum + number))).collect()
}

impl Resumable for Thin {
    type Saved<'a> = (Vec<u16>, u32, Vec<Set>);

    fn save(&self) -> Self::Saved<'_> {
        (self.values.clone(), self.length, self.first_row.clone())
    }

    fn restore(&mut self, (values, length, first_row): Self::Saved<'_>) -> bool {
        let counts = [values.len(), first_row.len()].map(|count| count.try_into().ok());
        let expected = |rows| length.checked_sub(1).map_or(Some(0), |last| binomial(last + rows, rows));
        let is_whole = length < 256 && counts == [self.rows, self.rows - 1].map(expected);
        is_whole.then(|| *self = Self { rows: self.rows, values, length, first_row }).is_some()
    }
}
