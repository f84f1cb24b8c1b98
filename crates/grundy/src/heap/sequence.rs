use fearless_simd::{Level, Simd, dispatch};

use super::{
    mex::Values,
    period::{self, Period},
    rules::HeapRules,
};
use crate::{control::Control, error::Error, nimber::Nimber};

/// The largest heap whose nimber is computed. A larger one needs a proved period.
pub const MAX_HEAP: u64 = 1 << 24;

/// Work between checks of the time limit: about a millisecond.
const SLICE: u64 = 1 << 22;
/// The work spent seeking a period when asked for one, and when a huge heap needs one.
const THOROUGH: u64 = 1 << 36;
const BRIEF: u64 = 1 << 32;

/// The nimbers of a heap game's heaps, computed as far as they have been asked for.
#[derive(Clone, Debug)]
pub struct Sequence {
    rules: HeapRules,
    values: Values,
    period: Option<Period>,
    /// The number of values when a period was last sought.
    examined: usize,
    level: Level,
}

impl Sequence {
    /// A sequence that holds only the empty heap.
    pub fn new(rules: HeapRules) -> Self {
        Self { rules, values: Values::new(), period: None, examined: 0, level: Level::new() }
    }

    /// The largest heap that has been computed.
    pub fn computed_to(&self) -> u64 {
        self.values.heaps.values().len() as u64 - 1
    }

    /// The period, once the computed values prove one.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// The largest nimber of the heaps that have been computed, or of all heaps once there is a period.
    pub fn max_value(&self) -> Nimber {
        Nimber(self.values.heaps.values().iter().max().map_or(0, |&value| value.into()))
    }

    /// A heap's nimber, if it has been computed or follows from the period.
    #[inline]
    pub fn get(&self, heap: u64) -> Option<Nimber> {
        let heap = match self.period {
            Some(Period { length, start }) if heap > self.computed_to() => start + (heap - start) % length,
            _ => heap,
        };
        self.values.heaps.values().get(usize::try_from(heap).ok()?).map(|&value| Nimber(value.into()))
    }

    /// Makes [`get`](Self::get) answer for every heap up to this one. Past [`MAX_HEAP`] it fails unless about
    /// a second of work proves a period.
    pub fn extend_to(&mut self, heap: u64, control: &Control) -> Result<(), Error> {
        if heap <= MAX_HEAP {
            return self.extend(heap, u64::MAX, control);
        }
        self.extend(MAX_HEAP, if self.rules.unequal { 0 } else { BRIEF }, control)?;
        self.seek_period();
        match self.get(heap) {
            Some(_) => Ok(()),
            None => Err(Error::Limit(format!(
                "the heap {heap} is past the limit of {MAX_HEAP}, and {}",
                self.no_period()
            ))),
        }
    }

    /// Computes values until they prove a period. It gives up at [`MAX_HEAP`] or after a fixed amount of work,
    /// which is the same on every machine and takes under half a minute.
    pub fn find_period(&mut self, control: &Control) -> Result<Period, Error> {
        self.extend(MAX_HEAP, THOROUGH, control)?;
        self.seek_period().ok_or_else(|| {
            Error::Limit(format!("the limit of the search for a period is reached: {}", self.no_period()))
        })
    }

    fn no_period(&self) -> String {
        match self.rules.unequal {
            true => format!("no theorem here can prove a period of {}", self.rules),
            false => format!("heaps up to {} prove no period of {}", self.computed_to(), self.rules),
        }
    }

    fn extend(&mut self, last: u64, most_work: u64, control: &Control) -> Result<(), Error> {
        while self.period.is_none() && self.computed_to() < last && self.values.work < most_work {
            // Seeking a period is linear, so it is done each time that the values grow by a fraction.
            let milestone = (self.examined + self.examined / 8 + 64) as u64;
            if !dispatch!(self.level, simd => self.compute_slice(simd, last.min(milestone))) {
                return Err(Error::Limit(format!(
                    "a nimber of {} passes the limit of {}",
                    self.rules,
                    u16::MAX
                )));
            }
            if self.computed_to() >= milestone {
                self.seek_period();
            }
            control.step(self.computed_to(), last)?;
        }
        Ok(())
    }

    /// Proves a period from all the values so far, if they allow it. Extending seeks one only now and then.
    pub fn seek_period(&mut self) -> Option<Period> {
        if self.period.is_none() && self.examined < self.values.heaps.values().len() {
            self.examined = self.values.heaps.values().len();
            self.period = period::prove(&self.rules, self.values.heaps.values());
        }
        self.period
    }

    #[inline(always)]
    fn compute_slice<S: Simd>(&mut self, simd: S, last: u64) -> bool {
        let enough = self.values.work + SLICE;
        while self.computed_to() < last && self.values.work < enough {
            if !self.values.push_next(simd, &self.rules) {
                return false;
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_definition(rules: &HeapRules, last: u64) -> Vec<Nimber> {
        (0..=last).fold(Vec::new(), |mut values, heap| {
            let options: Vec<_> =
                rules.options(heap).map(|[a, b]| values[a as usize] + values[b as usize]).collect();
            values.push(Nimber::mex(options));
            values
        })
    }

    fn assert_matches_definition(rules: HeapRules, last: u64, level: Level) {
        let mut sequence = Sequence { level, ..Sequence::new(rules.clone()) };
        sequence.extend_to(last, &Control::default()).unwrap();
        let found: Vec<_> = (0..=last).map(|heap| sequence.get(heap).unwrap()).collect();
        assert!(found == by_definition(&rules, last), "{rules} on {level:?}");
    }

    #[test]
    fn every_code_of_three_digits_matches_the_definition_beyond_any_period_found() {
        for code in (0..0o1000).flat_map(|digits| [format!("0.{digits:03o}"), format!("4.{digits:03o}")]) {
            assert_matches_definition(HeapRules::octal(&code).unwrap(), 400, Level::new());
        }
    }

    #[test]
    fn sparse_and_dense_games_match_the_definition_on_the_best_and_the_baseline_vectors() {
        for level in [Level::new(), Level::baseline()] {
            for code in ["0.16", "0.56", "0.106", "0.007", "0.354", "0.376"] {
                assert_matches_definition(HeapRules::octal(code).unwrap(), 9000, level);
            }
            assert_matches_definition(HeapRules::grundys_game(), 9000, level);
            assert_matches_definition(HeapRules::subtraction("2,50,97,300").unwrap(), 9000, level);
        }
    }
}
