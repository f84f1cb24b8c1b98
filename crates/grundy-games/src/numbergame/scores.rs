//! The scores of ever longer ranges. Each length needs only the two before it, so little has to be kept.

use std::{
    collections::BTreeMap,
    ops::{Neg, Range, Sub},
};

use fearless_simd::{Level, dispatch};
use grundy::{Error, Limit, Score, file::Resumable};
use serde::{Deserialize, Serialize};

/// The ranges scored in one step.
const STEP: usize = 1 << 25;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Scores {
    /// The ranges that were asked for, and their options.
    found: BTreeMap<(u32, u32), i64>,
    sweep: Option<Sweep>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Sweep {
    start: u32,
    /// By their starts, the scores of the ranges of the length reached, and of those one and two shorter.
    rows: [Vec<i64>; 3],
    length: u32,
}

impl Scores {
    pub(super) fn get(&self, range: (u32, u32)) -> Option<Score> {
        Score::try_from(*self.found.get(&range)?)
            .ok()
            .filter(|&score| Score::MIN < score && score < Score::MAX)
    }

    /// A sweep that has begun is finished first, so that two threads cannot undo each other's.
    pub(super) fn step_to(
        &mut self,
        (start, end): (u32, u32),
        numbers: &[Score],
    ) -> Result<Option<(u64, u64)>, Error> {
        if start == end || self.get((start, end)).is_some() && self.has_options((start, end)) {
            return Ok(None);
        }
        if self.found.contains_key(&(start, end)) && self.get((start, end)).is_none() {
            return Err(Error::Limit(Limit::Score));
        }
        let resumed = self.sweep.take().filter(|sweep| sweep.end() <= numbers.len());
        let mut sweep = resumed.unwrap_or_else(|| Sweep::new(start, &numbers[start as usize..end as usize]));
        sweep.advance(numbers);
        let progress = (sweep.length.into(), (sweep.end() - sweep.start as usize) as u64);
        if sweep.rows[0].len() > 1 {
            self.sweep = Some(sweep);
            return Ok(Some(progress));
        }
        for (row, length) in sweep.rows.iter().zip((0..=sweep.length).rev()) {
            self.found
                .extend((sweep.start..).zip(row).map(|(start, &score)| ((start, start + length), score)));
        }
        Ok(Some(progress))
    }

    fn has_options(&self, (start, end): (u32, u32)) -> bool {
        let cuts = 1..=(end - start).min(2);
        cuts.flat_map(|cut| [(start + cut, end), (start, end - cut)])
            .all(|option| self.found.contains_key(&option))
    }
}

impl Sweep {
    /// A lone number must be taken.
    fn new(start: u32, numbers: &[Score]) -> Self {
        let lone = numbers.iter().map(|&number| number.into()).collect();
        Self { start, rows: [lone, vec![0; numbers.len() + 1], vec![0; numbers.len() + 2]], length: 1 }
    }

    fn end(&self) -> usize {
        self.start as usize + self.length as usize + self.rows[0].len() - 1
    }

    fn advance(&mut self, numbers: &[Score]) {
        let lengths = (STEP / self.rows[0].len() + 1).min(self.rows[0].len() - 1);
        let (numbers, length) = (&numbers[self.start as usize..self.end()], self.length as usize);
        // A score moves by at most one number for each length. In 32 bits a vector takes twice as many.
        let largest = self.rows.iter().flatten().map(|score| score.unsigned_abs()).max().unwrap_or(0);
        let growth =
            lengths as u64 * u64::from(numbers.iter().map(|number| number.unsigned_abs()).max().unwrap_or(0));
        if largest.saturating_add(growth) <= Score::MAX as u64 {
            let mut rows = self.rows.each_ref().map(|row| row.iter().map(|&score| score as Score).collect());
            dispatch!(Level::new(), _ => lengthen::<Score>(&mut rows, numbers, length..length + lengths));
            self.rows = rows.map(|row| row.into_iter().map(i64::from).collect());
        } else {
            dispatch!(Level::new(), _ => lengthen(&mut self.rows, numbers, length..length + lengths));
        }
        self.length += lengths as u32;
    }
}

/// From the rows of each of these lengths, makes those of the next.
#[inline(always)]
fn lengthen<T: Copy + Ord + From<Score> + Neg<Output = T> + Sub<Output = T>>(
    rows: &mut [Vec<T>; 3],
    numbers: &[Score],
    lengths: Range<usize>,
) {
    for length in lengths {
        rows.rotate_right(1);
        let [next, taken, dropped] = rows;
        let count = taken.len() - 1;
        next.truncate(count);
        let (firsts, lasts) = (&numbers[..count], &numbers[length..][..count]);
        let (next, taken, dropped) = (&mut next[..count], &taken[..count + 1], &dropped[..count + 2]);
        for place in 0..count {
            let take = (T::from(firsts[place]) - taken[place + 1]).max(T::from(lasts[place]) - taken[place]);
            next[place] = take.max(-dropped[place].min(dropped[place + 2]));
        }
    }
}

impl Resumable for Scores {
    type Saved<'a> = Self;

    fn save(&self) -> Self {
        self.clone()
    }

    fn restore(&mut self, saved: Self) -> bool {
        let is_whole = saved.sweep.as_ref().is_none_or(|sweep| {
            let lengths = sweep.rows.each_ref().map(Vec::len);
            lengths[0] > 0 && lengths == [0, 1, 2].map(|more| lengths[0] + more)
        });
        is_whole.then(|| *self = saved).is_some()
    }
}
