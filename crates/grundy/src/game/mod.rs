//! The traits that describe a game.

mod convention;
mod failure;
mod hooks;
mod impartial;
mod notation;
mod options;
mod scored;

use std::{fmt::Debug, hash::Hash};

pub use convention::{MiserePlay, NormalPlay, Solvable};
pub use failure::{GameError, attempt, fail};
pub use hooks::Hooks;
pub use impartial::ImpartialGame;
pub(crate) use impartial::{first_known, for_each_part};
pub use notation::Notation;
pub use options::Options;
pub use scored::{Child, ScoredGame};

/// The most moves that a position may have when a search lists them.
pub const MAX_MOVES: usize = 1 << 22;

/// What positions and moves must be. Derive the standard traits and this one follows.
pub trait Value: Clone + Debug + Ord + Hash + Send + Sync {}
impl<T: Clone + Debug + Ord + Hash + Send + Sync> Value for T {}

/// Numbers a game's positions, which lets it use a [`DenseMemo`](crate::memo::DenseMemo).
pub trait DenseIndex<P> {
    /// How many indices there are, or `None` if that passes `usize`.
    fn slots(&self) -> Option<usize>;

    /// **Law:** two positions under these rules share no index below [`slots`](Self::slots). A position with a larger
    /// one is not stored, and with no slots it is never asked.
    fn index(&self, position: &P) -> usize;

    /// It lets an index behind `dyn` answer for many positions in one call.
    #[doc(hidden)]
    #[inline]
    fn index_each(&self, positions: &[P], indices: &mut [usize]) {
        positions.iter().zip(indices).for_each(|(position, index)| *index = self.index(position));
    }

    /// Whether a search uses most of the indices up to the largest that it meets.
    /// [`Backend::Auto`](crate::memo::Backend::Auto) then chooses the array however long it is.
    fn is_compact(&self) -> bool {
        false
    }
}
