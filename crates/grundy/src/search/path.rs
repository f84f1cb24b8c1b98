use super::pool::Pool;
use crate::{error::Error, game::Value, memo::HASHER, places::Places};

/// Only this many positions from the root are shared with other threads, so that polls stay cheap in deep games.
const SHARED_DEPTH: usize = 48;
const SUSPICIOUS_DEPTH: usize = 256;

/// The positions from the root to the present node, each with the question asked of it.
pub(super) struct Path<P, Q> {
    steps: Vec<(P, Q)>,
    /// How many steps are marked in the pool.
    marked: usize,
    /// How many steps have lasted through a poll. Their children are likely to be long too, so threads split there.
    split_depth: usize,
    /// The depth at which to look for a cycle next. It doubles, so looking costs a constant for each step.
    suspicious_depth: usize,
}

impl<P: Value, Q: Copy> Path<P, Q> {
    pub(super) fn new() -> Self {
        Self { steps: Vec::new(), marked: 0, split_depth: 0, suspicious_depth: SUSPICIOUS_DEPTH }
    }

    /// Forgets how deep the last search went, now that it is over.
    #[inline]
    pub(super) fn restart(&mut self) {
        if self.suspicious_depth > SUSPICIOUS_DEPTH {
            *self = Self::new();
        }
    }

    #[inline]
    pub(super) fn depth(&self) -> usize {
        self.steps.len()
    }

    pub(super) fn last(&self) -> Option<&P> {
        self.steps.last().map(|(position, _)| position)
    }

    pub(super) fn bytes(&self) -> usize {
        self.steps.capacity() * size_of::<(P, Q)>()
    }

    #[inline]
    pub(super) fn push(&mut self, position: &P, question: Q, pool: Option<&Pool>) {
        self.steps.push((position.clone(), question));
        // Threads that keep in step would enter every child together, were it marked only at the next poll.
        if let Some(pool) = pool
            && self.split_depth > 0
            && self.steps.len() == self.split_depth + 1
            && self.marked == self.split_depth
        {
            pool.mark(position);
            self.marked += 1;
        }
    }

    #[inline]
    pub(super) fn pop(&mut self, pool: Option<&Pool>) {
        let step = self.steps.pop();
        if self.steps.len() < self.marked {
            (self.marked, self.split_depth) = (self.steps.len(), self.split_depth.min(self.steps.len()));
            pool.zip(step).inspect(|(pool, (position, _))| pool.unmark(position));
        }
    }

    /// Marks the steps that are not marked yet, and returns all the marked ones.
    pub(super) fn mark(&mut self, pool: &Pool) -> &[(P, Q)] {
        let shared = &self.steps[..self.steps.len().min(SHARED_DEPTH)];
        shared.iter().skip(self.marked).for_each(|(position, _)| pool.mark(position));
        (self.marked, self.split_depth) = (self.marked.max(shared.len()), shared.len());
        shared
    }

    /// A search that is caught in a cycle goes deeper for ever, so it is enough to look now and then.
    pub(super) fn check_for_cycle(&mut self) -> Result<(), Error> {
        if self.steps.len() >= self.suspicious_depth {
            let mut seen = Places::with_capacity(self.steps.len());
            let is_repeat = |(depth, (position, _)): (usize, &(P, Q))| {
                seen.insert(HASHER.hash_one(position), depth, &|other| self.steps[other].0 == *position)
                    .is_some()
            };
            if self.steps.iter().enumerate().any(is_repeat) {
                return Err(Error::Cycle);
            }
            self.suspicious_depth = 2 * self.steps.len();
        }
        Ok(())
    }
}
