//! A game's moves, listed as they are asked for: a heap may have 2^64.

use std::any::Any;

use super::opaque::Opaque;
use crate::game::Value;

/// It is not a `dyn Iterator`, whose every method would be compiled for every game.
pub(super) struct Listed<'a> {
    next: Box<dyn FnMut() -> Option<Opaque> + 'a>,
    /// The most that there were at first, if that was asked and the game said.
    most: Option<usize>,
}

type Source<'a> = (&'a dyn Any, Opaque);

self_cell::self_cell! {
    /// The game's own iterator, with the position that it borrows.
    pub(super) struct Moves<'a> {
        owner: Source<'a>,
        #[not_covariant]
        dependent: Listed,
    }
}

type List<'a> = dyn for<'b> Fn(&'b dyn Any, &'b Opaque) -> Listed<'b> + 'a;

impl<'a> Moves<'a> {
    #[inline]
    pub(super) fn of<G: Any, P: Value + 'static>(
        game: &'a G,
        position: P,
        list: impl for<'b> Fn(&'b G, &'b P) -> Listed<'b>,
    ) -> Self {
        Self::of_any(game, Opaque::new(position), &|game, position| {
            list(game.downcast_ref().expect("it is that game"), position.get())
        })
    }

    #[inline(never)]
    fn of_any(game: &'a dyn Any, position: Opaque, list: &List) -> Self {
        Self::new((game, position), |(game, position)| list(*game, position))
    }
}

#[inline]
pub(super) fn listed<'a, M: Value + 'static>(mut moves: impl Iterator<Item = M> + 'a) -> Listed<'a> {
    Listed { next: Box::new(move || moves.next().map(Opaque::new)), most: None }
}

#[inline]
pub(super) fn counted<'a, M: Value + 'static>(moves: impl Iterator<Item = M> + 'a) -> Listed<'a> {
    Listed { most: moves.size_hint().1, ..listed(moves) }
}

impl Iterator for Moves<'_> {
    type Item = Opaque;

    #[inline]
    fn next(&mut self) -> Option<Opaque> {
        self.with_dependent_mut(|_, moves| (moves.next)())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.with_dependent(|_, moves| moves.most))
    }
}
