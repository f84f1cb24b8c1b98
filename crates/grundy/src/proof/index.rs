use std::hash::Hash;

use crate::places::Places;

/// Finds the steps about a position, in a list that is kept elsewhere.
pub(super) struct StepIndex {
    /// Its keys are random, because a certificate may have been made to collide.
    hasher: ahash::RandomState,
    last: Places,
    /// For each step, the one before it about the same position.
    previous: Vec<Option<usize>>,
}

impl StepIndex {
    pub(super) fn with_capacity(steps: usize) -> Self {
        Self {
            hasher: ahash::RandomState::new(),
            last: Places::with_capacity(steps),
            previous: Vec::with_capacity(steps),
        }
    }

    /// Takes in the steps that have been added to the list.
    #[inline(never)]
    pub(super) fn update<P: Eq + Hash, C>(&mut self, steps: &[(P, C)]) {
        for (step, (position, _)) in steps.iter().enumerate().skip(self.previous.len()) {
            self.previous.push(
                self.last.insert(self.hasher.hash_one(position), step, &|other| steps[other].0 == *position),
            );
        }
    }

    /// From the last to the first.
    #[inline]
    pub(super) fn about<P: Eq + Hash, C>(
        &self,
        steps: &[(P, C)],
        position: &P,
    ) -> impl Iterator<Item = usize> + use<'_, P, C> {
        let last = self.last.find(self.hasher.hash_one(position), |step| steps[step].0 == *position);
        std::iter::successors(last, |&step| self.previous[step])
    }

    pub(super) fn bytes(&self) -> usize {
        // A table that doubles is briefly there three times over.
        3 * self.last.bytes() + 2 * size_of_val(&self.previous[..])
    }
}
