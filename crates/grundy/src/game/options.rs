use std::fmt;

use crate::{control::Control, error::Error};

/// The buffer into which [`ImpartialGame::expand`](super::ImpartialGame::expand) writes a position's options.
///
/// Parts may arrive in any order, so vector code can write each option's first part, then each second part.
#[derive(Clone)]
pub struct Options<P> {
    pub(crate) count: usize,
    pub(crate) parts: Vec<P>,
    /// The option that each part belongs to.
    pub(crate) owners: Vec<u32>,
    /// The search's limits, and why the options were left unfinished.
    pub(crate) control: Option<Box<Control>>,
    pub(crate) failure: Option<Box<Error>>,
}

impl<P: fmt::Debug> fmt::Debug for Options<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.owners.iter().zip(&self.parts)).finish()
    }
}

impl<P> Default for Options<P> {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl<P> Options<P> {
    /// Adds `count` options that have no parts yet, numbered from the number returned.
    #[inline]
    pub fn open(&mut self, count: usize) -> u32 {
        self.count += count;
        (self.count - count) as u32
    }

    /// Adds a part to an open option.
    #[inline]
    pub fn add_part(&mut self, option: u32, part: P) {
        self.owners.push(option);
        self.parts.push(part);
    }

    /// Adds each part to the option at the same place in `options`.
    #[inline(always)]
    pub fn add_parts(&mut self, options: impl Iterator<Item = u32>, parts: impl Iterator<Item = P>) {
        self.owners.extend(options);
        self.parts.extend(parts);
        assert_eq!(self.owners.len(), self.parts.len(), "each part needs one option");
    }

    /// Adds the options that `expand` writes for an inner game, with each of their parts wrapped.
    #[inline]
    pub fn add_wrapped<Q>(&mut self, expand: impl FnOnce(&mut Options<Q>), wrap: impl FnMut(Q) -> P) {
        let mut inner = Options::with_capacity(64);
        expand(&mut inner);
        let first = self.open(inner.count);
        self.add_parts(
            inner.owners.into_iter().map(|owner| first + owner),
            inner.parts.into_iter().map(wrap),
        );
    }

    /// Each option's parts.
    pub fn into_lists(self) -> Vec<Vec<P>> {
        let mut lists: Vec<_> = (0..self.count).map(|_| Vec::new()).collect();
        for (owner, part) in self.owners.into_iter().zip(self.parts) {
            lists[owner as usize].push(part);
        }
        lists
    }

    pub(crate) fn with_capacity(parts: usize) -> Self {
        Self {
            count: 0,
            parts: Vec::with_capacity(parts),
            owners: Vec::with_capacity(parts),
            control: None,
            failure: None,
        }
    }

    /// Whether a search can afford more options, given what those so far own on the heap. One position may have
    /// enough to take seconds and gigabytes.
    #[cold]
    pub(crate) fn goes_on(&mut self, owned: usize) -> bool {
        let Some(control) = &self.control else { return true };
        let checked = control.check().and_then(|()| Error::check_working_set("a position's options", owned));
        self.failure = checked.err().map(Box::new);
        self.failure.is_none()
    }

    pub(crate) fn clear(&mut self) {
        self.count = 0;
        self.parts.clear();
        self.owners.clear();
    }
}
