//! Holds a guessed formula against search.

use std::{fmt, marker::PhantomData};

use ahash::AHashMap;
use grundy::{Error, Nimber, Outcome, Score, attempt};

use crate::playable::Playable;

const MAX_POSITIONS: usize = 2_000_000;
const MAX_OPTIONS: u64 = 500_000_000;

/// What a formula may say of a position whose value is a `V`: that [`Nimber`] or [`Score`], an [`Outcome`], or
/// `true` if the mover wins. In an `Option`, `None` says nothing.
pub trait Guess<V>: PartialEq + fmt::Debug {
    /// What it should have been.
    fn corrected(&self, value: V) -> Self;
}

macro_rules! guesses {
    ($($guess:ty, |$value:ident: $kind:ty| $truth:expr;)*) => {$(
        impl Guess<$kind> for $guess {
            fn corrected(&self, $value: $kind) -> Self {
                $truth
            }
        }
    )*};
}
guesses! {
    Nimber, |value: Nimber| value;
    bool, |value: Nimber| value != Nimber::ZERO;
    Outcome, |value: Nimber| if value == Nimber::ZERO { Self::Loss } else { Self::Win };
    Score, |score: Score| score;
    bool, |score: Score| score > 0;
    Outcome, |score: Score| Self::of(score);
}

impl<V, A: Guess<V>> Guess<V> for Option<A> {
    fn corrected(&self, value: V) -> Self {
        self.as_ref().map(|guess| guess.corrected(value))
    }
}

/// Why a formula was not confirmed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unconfirmed<P, A> {
    /// It is wrong.
    Counterexample {
        /// Where.
        position: P,
        /// What the formula says.
        guessed: A,
        /// What search finds.
        found: A,
    },
    /// Search stopped, and the formula is right wherever it had got to.
    Unfinished(Error),
}

impl<P: fmt::Debug, A: fmt::Debug> fmt::Display for Unconfirmed<P, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Counterexample { position, guessed, found } => {
                write!(f, "at {position:?} the formula gives {guessed:?}, but search finds {found:?}")
            }
            Self::Unfinished(error) => write!(f, "no counterexample so far, but {error}"),
        }
    }
}

impl<P: fmt::Debug, A: fmt::Debug> std::error::Error for Unconfirmed<P, A> {}

/// Tests a formula on every position that play reaches from `starts`, and returns how many there are.
///
/// The search uses no hook, so a wrong `known_value` cannot vouch for itself. A counterexample is a smallest one: its
/// longest game is the shortest, and of those it is the least. Past 2,000,000 positions or 500,000,000 moves the
/// search stops, and only those that it has solved are tested.
///
/// ```
/// # use grundy::{ImpartialGame, Nimber};
/// # use grundy_testkit::{Unconfirmed, test_formula};
/// # struct TakeUpTo(u64);
/// # impl ImpartialGame for TakeUpTo {
/// #     type Position = u64;
/// #     type Move = u64;
/// #     fn moves(&self, &heap: &u64) -> impl Iterator<Item = u64> { 1..=heap.min(self.0) }
/// #     fn play(&self, &heap: &u64, take: u64) -> impl IntoIterator<Item = u64> { [heap - take] }
/// # }
/// assert_eq!(test_formula(&TakeUpTo(3), [99], |heap| Nimber(heap % 4)), Ok(100));
/// let wrong = Unconfirmed::Counterexample { position: 3, guessed: false, found: true };
/// assert_eq!(test_formula(&TakeUpTo(3), [99], |heap| heap % 3 != 0), Err(wrong));
/// ```
pub fn test_formula<G: Playable<Kind>, Kind, A: Guess<G::Value>>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    mut formula: impl FnMut(&G::Position) -> A,
) -> Result<usize, Unconfirmed<G::Position, A>> {
    let mut search = Search { game, solved: AHashMap::new(), options: 0, kind: PhantomData };
    let searched = attempt(|| starts.into_iter().try_for_each(|start| search.solve(start).map(drop)));
    let mut solved: Vec<_> =
        search.solved.into_iter().filter_map(|(position, solved)| Some((position, solved?))).collect();
    solved.sort_unstable_by(|(a, (_, a_length)), (b, (_, b_length))| (a_length, a).cmp(&(b_length, b)));
    let count = solved.len();
    for (position, (value, _)) in solved {
        let guessed = formula(&position);
        let found = guessed.corrected(value);
        if found != guessed {
            return Err(Unconfirmed::Counterexample { position, guessed, found });
        }
    }
    searched.map(|()| count).map_err(Unconfirmed::Unfinished)
}

struct Search<'a, G: Playable<Kind>, Kind> {
    game: &'a G,
    /// Each position's value and the length of its longest line; `None` while it is being solved.
    solved: AHashMap<G::Position, Option<(G::Value, u32)>>,
    options: u64,
    kind: PhantomData<Kind>,
}

impl<G: Playable<Kind>, Kind> Search<'_, G, Kind> {
    fn solve(&mut self, position: G::Position) -> Result<(G::Value, u32), Error> {
        self.options += 1;
        if self.options > MAX_OPTIONS || self.solved.len() > MAX_POSITIONS {
            let cause = format!("play passes the limit of {MAX_POSITIONS} positions or {MAX_OPTIONS} moves");
            return Err(Error::Limit(cause.into()));
        }
        if let Some(known) = self.solved.get(&position) {
            return known.ok_or(Error::Cycle);
        }
        self.solved.insert(position.clone(), None);
        let (game, mut longest) = (self.game, 0);
        let value_of = |next| {
            self.solve(next).inspect(|&(_, length)| longest = longest.max(length + 1)).map(|(value, _)| value)
        };
        let value = stacker::maybe_grow(128 << 10, 16 << 20, || game.value(&position, value_of))?;
        self.solved.insert(position, Some((value, longest)));
        Ok((value, longest))
    }
}
