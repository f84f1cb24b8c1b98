use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::system::{available, growth};

/// Below this, nothing is worth the system calls that find the real limit.
pub(crate) const NEGLIGIBLE: usize = 8 << 20;
/// What a memo may have however much the others hold, since a search with none never ends.
const LEAST: usize = 1 << 20;

/// What all allowances hold together.
static HELD: AtomicUsize = AtomicUsize::new(0);

/// What a new memo may take. All memos together get three quarters of [`available`], and by default one gets
/// two thirds of what the others leave: a half, if it is alone.
pub fn budget(requested: Option<usize>) -> usize {
    limit(requested, HELD.load(Relaxed))
}

/// What is [`available`], less what all [`Allowance`]s hold.
pub fn unclaimed() -> usize {
    available().saturating_sub(HELD.load(Relaxed))
}

/// What the process has really used beyond what all [`Allowance`]s hold. It takes a few system calls.
pub(crate) fn unaccounted() -> usize {
    growth().saturating_sub(HELD.load(Relaxed))
}

/// The room for what a search cannot forget.
pub(crate) fn working_room() -> usize {
    (available() / 3).min(unclaimed() / 5 * 4)
}

fn limit(requested: Option<usize>, others: usize) -> usize {
    let left = || (available() / 4 * 3).saturating_sub(others);
    match requested {
        Some(bytes) if bytes <= NEGLIGIBLE => bytes,
        Some(bytes) => bytes.min(left().max(LEAST)),
        None => (left() / 3 * 2).max(LEAST),
    }
}

/// One memo's part of the process's memory, which it gives back when it is dropped. A memo of your own can
/// hold one too, so that the others leave room for it.
///
/// ```
/// let allowance = grundy::memory::Allowance::new(Some(1000));
/// assert!(allowance.take(600) && !allowance.take(600));
/// ```
#[derive(Debug, Default)]
pub struct Allowance {
    requested: Option<usize>,
    held: AtomicUsize,
}

impl Allowance {
    /// One that holds nothing yet, and may grow to its [`budget`].
    pub fn new(requested: Option<usize>) -> Self {
        Self { requested, held: 0.into() }
    }

    /// Holds this much more, unless that would pass the budget.
    pub fn take(&self, bytes: usize) -> bool {
        self.hold(bytes);
        let (own, all) = (self.held.load(Relaxed), HELD.load(Relaxed));
        let is_negligible = all <= NEGLIGIBLE && own <= self.requested.unwrap_or(own);
        let fits = is_negligible || own <= limit(self.requested, all.saturating_sub(own));
        if !fits {
            self.release(bytes);
        }
        fits
    }

    /// Holds this much more, whatever the budget.
    pub fn hold(&self, bytes: usize) {
        self.held.fetch_add(bytes, Relaxed);
        HELD.fetch_add(bytes, Relaxed);
    }

    /// Holds this much in all, unless that would pass the budget.
    pub(crate) fn resize(&mut self, bytes: usize) -> bool {
        let held = *self.held.get_mut();
        self.release(held.saturating_sub(bytes));
        bytes <= held || self.take(bytes - held)
    }

    fn release(&self, bytes: usize) {
        self.held.fetch_sub(bytes, Relaxed);
        HELD.fetch_sub(bytes, Relaxed);
    }
}

impl Clone for Allowance {
    fn clone(&self) -> Self {
        let copy = Self::new(self.requested);
        copy.hold(self.held.load(Relaxed));
        copy
    }
}

impl Drop for Allowance {
    fn drop(&mut self) {
        self.release(self.held.load(Relaxed));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn budgets_together_never_pass_what_is_available() {
        assert_eq!(limit(Some(4096), 0), 4096);
        assert!(limit(None, 0) < limit(Some(usize::MAX), 0));
        for requested in [None, Some(usize::MAX)] {
            assert!((0..8).fold(0, |held, _| held + limit(requested, held)) < available());
        }
    }
}
