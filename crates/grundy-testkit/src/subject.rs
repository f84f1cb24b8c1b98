use grundy::{Error, Value, memo::Fact};

use crate::{
    backends::{Backend, Boxed},
    failure::{Broken, Check, Law},
};

/// The plain solvers take at most this many new positions for one question, and go at most this deep.
pub(crate) const PLAIN_BUDGET: usize = 1500;
pub(crate) const PLAIN_DEPTH: usize = 250;
/// The largest game trees, counted without transpositions, that the engines are run on.
pub(crate) const LARGE_TREE: u64 = 1 << 28;
pub(crate) const SMALL_TREE: u64 = 5000;

/// Why a plain solver has no answer.
pub enum Stop {
    TooLarge,
    Broken(Broken),
}

impl Stop {
    pub(crate) fn cycle() -> Self {
        Self::Broken(Broken(Law::PlayEnds, "a line of play from here repeats a position".into()))
    }
}

impl From<Broken> for Stop {
    fn from(broken: Broken) -> Self {
        Self::Broken(broken)
    }
}

/// Prints a position for a report.
pub type Show<'a, P> = &'a dyn Fn(&P) -> String;

/// A kind of game that a [`Suite`](crate::Suite) can test: [`Impartial`](crate::Impartial) or
/// [`Scored`](crate::Scored). It is not for implementing elsewhere.
pub trait Subject: Sized {
    /// The rules.
    type Game: Clone + 'static;
    /// A position.
    type Position: Value + 'static;
    /// A move.
    type Move: Value;
    /// What the engine stores.
    type Fact: Fact + grundy::memo::Packed + 'static;
    /// A position's value: a nimber as a number, or a score.
    type Answer: Copy + PartialEq + std::fmt::Debug;

    /// A plain solver for these rules.
    #[doc(hidden)]
    fn new(game: Self::Game) -> Self;
    #[doc(hidden)]
    fn moves(game: &Self::Game, position: &Self::Position) -> Vec<Self::Move>;
    #[doc(hidden)]
    fn play(game: &Self::Game, position: &Self::Position, chosen: Self::Move) -> Vec<Self::Position>;
    /// The positions that a memo would hold for this one.
    #[doc(hidden)]
    fn keys(game: &Self::Game, position: &Self::Position) -> Vec<Self::Position>;
    #[doc(hidden)]
    fn solve(
        game: &Self::Game,
        memo: Boxed<Self::Position, Self::Fact>,
        position: &Self::Position,
    ) -> Result<Self::Answer, Error>;

    /// The plain solver's answer, and the size of the game tree.
    #[doc(hidden)]
    fn plain(&mut self, position: &Self::Position) -> Result<(Self::Answer, u64), Stop>;
    /// The laws that need no solving.
    #[doc(hidden)]
    fn check_moves(game: &Self::Game, position: &Self::Position, show: Show<Self::Position>) -> Check;
    #[doc(hidden)]
    fn check_hooks(&mut self, position: &Self::Position, show: Show<Self::Position>) -> Result<(), Stop>;
    /// `other` is a small position to add to it.
    #[doc(hidden)]
    fn check_engines(&mut self, position: &Self::Position, other: &Self::Position) -> Result<(), Stop>;
}

pub(crate) type BackendOf<S> = Backend<<S as Subject>::Game, <S as Subject>::Position, <S as Subject>::Fact>;

pub(crate) fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort_unstable();
    items
}

/// Requires two lists to hold the same things, however often.
pub(crate) fn same_set<T: Ord>(
    law: Law,
    names: [&str; 2],
    lists: [Vec<T>; 2],
    show: impl Fn(&T) -> String,
) -> Check {
    let lists = lists.map(sorted);
    (0..2).try_for_each(|side| {
        let extra = lists[side].iter().find(|item| lists[1 - side].binary_search(item).is_err());
        extra.map_or(Ok(()), |item| {
            Err(Broken(law, format!("{} has {}, but {} does not", names[side], show(item), names[1 - side])))
        })
    })
}
