//! Normal and misere play as types, so that a misere game cannot be passed where values are added.

use std::borrow::Cow;

use super::ImpartialGame;
use crate::nimber::Nimber;

/// The convention that the player who cannot move loses.
#[derive(Debug)]
pub enum NormalPlay {}

/// The convention that the player who cannot move wins. Only [`Misere`](crate::Misere) has it.
#[derive(Debug)]
pub enum MiserePlay {}

/// What a [`Solver`](crate::Solver) takes: any [`ImpartialGame`], or the [`Misere`](crate::Misere) form of one.
/// It is not for implementing elsewhere.
pub trait Solvable: ImpartialGame<Self::Convention> {
    /// [`NormalPlay`] or [`MiserePlay`].
    type Convention;

    /// The value of a position with no move.
    #[doc(hidden)]
    const FINISHED: Nimber;

    /// The same sum, as positions whose values add.
    #[doc(hidden)]
    fn addends(sum: &[Self::Position]) -> Cow<'_, [Self::Position]>;

    /// A move in the [`addends`](Self::addends) of a sum, as a move in the sum.
    #[doc(hidden)]
    fn locate(sum: &[Self::Position], chosen: (usize, Self::Move)) -> (usize, Self::Move);
}

impl<G: ImpartialGame> Solvable for G {
    type Convention = NormalPlay;

    const FINISHED: Nimber = Nimber::ZERO;

    #[inline]
    fn addends(sum: &[G::Position]) -> Cow<'_, [G::Position]> {
        sum.into()
    }

    #[inline]
    fn locate(_: &[G::Position], chosen: (usize, G::Move)) -> (usize, G::Move) {
        chosen
    }
}
