use serde::{Deserialize, Serialize};

use super::rules::HeapRules;

/// A proved period: from the heap `start` on, adding `length` tokens keeps the nimber. Both are the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Period {
    /// The period.
    pub length: u64,
    /// The preperiod.
    pub start: u64,
}

/// The period that these values prove, if any. Let k be the largest take.
///
/// With splitting, it holds for ever once it holds for `start <= n < 2 start + length + k`, where `start` is at
/// least 1 (Guy and Smith, *The G-values of various games*). Without, a value depends only on the k before
/// it, so k repeats are enough. Neither argument covers a game that forbids equal heaps.
pub(super) fn prove(rules: &HeapRules, values: &[u16]) -> Option<Period> {
    if rules.unequal {
        return None;
    }
    let count = values.len();
    let largest_take = rules.takes().max().unwrap_or(0);
    let spare = count.checked_sub(largest_take.try_into().ok()?)?;
    let factor = if rules.takes[2].is_empty() { 1 } else { 2 };
    // The Z-algorithm, backward: `matches[p]` is how many of the last values equal those p before them, or 0 for a few.
    let from_end = |back: usize| values[count - 1 - back];
    let (mut matches, mut window) = (vec![0u32], 0..0);
    let last_eight = values.last_chunk::<8>().filter(|_| count > 1000);
    for length in 1..spare / factor {
        // Among many values, a branch on one of them is mispredicted often, and a branch on eight seldom.
        if last_eight
            .zip(values[..count - length].last_chunk())
            .is_some_and(|(last, earlier)| last != earlier)
        {
            matches.push(0);
            continue;
        }
        let mut run = if length < window.end {
            (window.end - length).min(matches[length - window.start] as usize)
        } else {
            0
        };
        while length + run < count && from_end(run) == from_end(length + run) {
            run += 1;
        }
        let start = count - length - run;
        if factor * (start.max(1) + length) <= spare {
            return Some(Period { length: length as u64, start: start as u64 });
        }
        if length + run > window.end {
            window = length..length + run;
        }
        matches.push(run as u32);
    }
    None
}
