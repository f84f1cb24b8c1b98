use std::fmt;

use fearless_simd::{Level, Simd, dispatch};

use super::{
    mex::Values,
    period::{self, Period},
    rules::HeapRules,
};
use crate::{
    control::Control,
    error::{Error, Limit},
    file::Resumable,
    nimber::Nimber,
};

/// The largest heap whose nimber is computed. A larger one needs a proved period.
pub const MAX_HEAP: u64 = 1 << 24;

/// Work between checks of the time limit: about a millisecond.
const SLICE: u64 = 1 << 22;
/// The work spent seeking a period.
const MAX_WORK: u64 = 1 << 36;

/// The nimbers of a heap game's heaps, computed as far as they have been asked for.
///
/// For a checkpoint to keep it, build it a step at a time as a [`Prepared`](crate::file::Prepared) table.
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

    /// The nimbers that have been computed, from the empty heap on.
    pub fn computed(&self) -> &[u16] {
        self.values.heaps.values()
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

    /// Makes [`get`](Self::get) answer for every heap up to this one. Past [`MAX_HEAP`] it fails unless
    /// [`find_period`](Self::find_period) would succeed.
    pub fn extend_to(&mut self, heap: u64, control: &Control) -> Result<(), Error> {
        while let Some((done, total)) = self.step_to(heap)? {
            control.step(done, total)?;
        }
        Ok(())
    }

    /// Computes values until they prove a period. It gives up at [`MAX_HEAP`] or after a fixed amount of work,
    /// which is the same on every machine and takes under half a minute.
    pub fn find_period(&mut self, control: &Control) -> Result<Period, Error> {
        while let Some((done, total)) = self.step_to_period()? {
            control.step(done, total)?;
        }
        Ok(self.period.expect("the steps end only with a period"))
    }

    /// About a millisecond of [`extend_to`](Self::extend_to). It returns the heap reached and the last to compute,
    /// or `None` once it is done.
    pub fn step_to(&mut self, heap: u64) -> Result<Option<(u64, u64)>, Error> {
        if heap <= MAX_HEAP {
            return self.step(heap);
        }
        let is_provable = !self.rules.unequal;
        self.step_within(
            if is_provable { MAX_WORK } else { 0 },
            &format_args!("the heap {heap} is past the limit of {MAX_HEAP}, and"),
        )
    }

    /// The same for [`find_period`](Self::find_period).
    pub fn step_to_period(&mut self) -> Result<Option<(u64, u64)>, Error> {
        self.step_within(MAX_WORK, &"the limit of the search for a period is reached:")
    }

    fn step_within(
        &mut self,
        most_work: u64,
        failure: &dyn fmt::Display,
    ) -> Result<Option<(u64, u64)>, Error> {
        if self.values.work < most_work && self.computed_to() < MAX_HEAP {
            return self
                .step(MAX_HEAP)
                .map(|_| self.period.is_none().then_some((self.computed_to(), MAX_HEAP)));
        }
        let (period, rules, last) = (self.seek_period(), &self.rules, self.computed_to());
        match period {
            Some(_) => Ok(None),
            None if rules.unequal => Err(Error::Limit(Limit::NoPeriod(format!(
                "{failure} no theorem here can prove a period of {rules}"
            )))),
            None => Err(Error::Limit(Limit::NoPeriod(format!(
                "{failure} heaps up to {last} prove no period of {rules}"
            )))),
        }
    }

    fn step(&mut self, last: u64) -> Result<Option<(u64, u64)>, Error> {
        if self.period.is_some() || self.computed_to() >= last {
            return Ok(None);
        }
        // Seeking a period is linear, so it is done each time that the values grow by a fraction.
        let milestone = (self.examined + self.examined / 8 + 64) as u64;
        if !dispatch!(self.level, simd => self.compute_slice(simd, last.min(milestone))) {
            return Err(Error::Limit(
                format!("a nimber of {} passes the limit of {}", self.rules, u16::MAX).into(),
            ));
        }
        if self.computed_to() >= milestone {
            self.seek_period();
        }
        Ok(Some((self.computed_to(), last)))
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

/// The nimbers from the empty heap on, the work that they took, and how many were last examined for a period.
impl Resumable for Sequence {
    type Saved<'a> = (Vec<u16>, u64, usize);

    fn save(&self) -> Self::Saved<'_> {
        (self.values.heaps.values().into(), self.values.work, self.examined)
    }

    fn restore(&mut self, (nimbers, work, examined): Self::Saved<'_>) -> bool {
        let resumed = Values::resume(&self.rules, &nimbers, work).zip(nimbers.get(..examined));
        let Some((values, seen)) = resumed else { return false };
        (self.values, self.period, self.examined) = (values, period::prove(&self.rules, seen), examined);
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
    fn a_sequence_that_is_restored_again_and_again_matches_the_definition() {
        for code in ["0.16", "0.106", "0.007", "0.77"] {
            let rules = HeapRules::octal(code).unwrap();
            let last = (1..=9).fold(Sequence::new(rules.clone()), |saved, thousands| {
                let mut next = Sequence::new(rules.clone());
                assert!(next.restore(saved.save()) && next.computed_to() == saved.computed_to());
                next.extend_to(1000 * thousands, &Control::default()).unwrap();
                next
            });
            assert!((0..=9000).map(|heap| last.get(heap).unwrap()).eq(by_definition(&rules, 9000)), "{code}");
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
