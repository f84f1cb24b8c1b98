//! A game's moves, listed as they are asked for: a heap may have 2^64.

use std::any::Any;

use super::opaque::Opaque;
use crate::game::Value;

pub(super) type Listed<'a> = Box<dyn Iterator<Item = Opaque> + 'a>;

type Source<'a> = (&'a dyn Any, Opaque);

self_cell::self_cell! {
    /// The game's own iterator, with the position that it borrows.
    pub(super) struct Moves<'a> {
        owner: Source<'a>,
        #[not_covariant]
        dependent: Listed,
    }
}

impl<'a> Moves<'a> {
    #[inline]
    pub(super) fn of<G: Any, P: Value + 'static>(
        game: &'a G,
        position: P,
        list: impl for<'b> FnOnce(&'b G, &'b P) -> Listed<'b>,
    ) -> Self {
        Self::new((game, Opaque::new(position)), |(game, position)| {
            list(game.downcast_ref().expect("it was put there just now"), position.get())
        })
    }
}

#[inline]
pub(super) fn listed<'a, M: Value + 'static>(moves: impl Iterator<Item = M> + 'a) -> Listed<'a> {
    Box::new(moves.map(Opaque::new))
}

impl Iterator for Moves<'_> {
    type Item = Opaque;

    #[inline]
    fn next(&mut self) -> Option<Opaque> {
        self.with_dependent_mut(|_, moves| moves.next())
    }

    fn nth(&mut self, skipped: usize) -> Option<Opaque> {
        self.with_dependent_mut(|_, moves| moves.nth(skipped))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.with_dependent(|_, moves| moves.size_hint())
    }
}
