//! The slow, sure solvers that everything else is held against.

use grundy::{
    Error,
    erased::{AnyGame, Opaque},
};

use crate::{
    backends::Backend,
    checks::Rules,
    failure::{Broken, Check, Law},
    impartial::PlainImpartial,
    scored::PlainScored,
};

/// The plain solvers take at most this many new positions for one question, and go at most this deep.
pub(crate) const PLAIN_BUDGET: usize = 1500;
pub(crate) const PLAIN_DEPTH: usize = 250;
/// The largest game trees, counted without transpositions, that the engines are run on.
pub(crate) const LARGE_TREE: u64 = 1 << 28;
pub(crate) const SMALL_TREE: u64 = 5000;

/// Why a plain solver has no answer.
pub(crate) enum Stop {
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
pub(crate) type Show<'a> = &'a dyn Fn(&Opaque) -> String;

/// A nimber or a score.
pub(crate) type Answer = i128;

/// A plain solver, and the laws of its kind of game.
pub(crate) trait Plain {
    /// The answer, and the size of the game tree.
    fn solve(&mut self, position: &Opaque) -> Result<(Answer, u64), Stop>;
    /// The engine's answer on this memo, if that suits the rules.
    fn search(&self, backend: &Backend, rules: &Rules, position: &Opaque) -> Option<Result<Answer, Error>>;
    /// The laws that need no solving.
    fn check_moves(&self, position: &Opaque, show: Show) -> Check;
    fn check_hooks(&mut self, position: &Opaque, show: Show) -> Result<(), Stop>;
    /// `other` is a small position to add to it.
    fn check_engines(&mut self, position: &Opaque, other: &Opaque) -> Result<(), Stop>;
}

pub(crate) fn solver(game: &AnyGame) -> Box<dyn Plain> {
    match game.clone() {
        AnyGame::Impartial(game) => Box::new(PlainImpartial::new(game)),
        AnyGame::Scored(game) => Box::new(PlainScored::new(game)),
    }
}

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
