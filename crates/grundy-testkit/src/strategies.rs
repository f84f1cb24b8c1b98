//! Proptest strategies of positions that play reaches.

use std::{fmt, rc::Rc};

use ahash::AHashSet;
use grundy::{Solvable, Sum, Value};
use proptest::{
    collection::{SizeRange, vec},
    prelude::*,
    strategy::{NewTree, ValueTree},
    test_runner::TestRunner,
};

use crate::{playable::Playable, suite::Impartial};

/// A random game stops after this many moves, and chooses each among this many successors.
const LONGEST_GAME: usize = 1000;
const MOST_SUCCESSORS: usize = 4096;
/// A failure is sought among this many of the positions that follow one.
const NEARBY: usize = 256;

type Successors<P> = Rc<dyn Fn(&P) -> Vec<P>>;

/// Positions that random play reaches from one of `starts`. It panics if there is no start.
///
/// A failure shrinks to a later position that fails too, and so toward the end of the game.
pub fn positions<G: Playable<Kind> + 'static, Kind>(
    game: G,
    starts: impl IntoIterator<Item = G::Position>,
) -> BoxedStrategy<G::Position>
where
    G::Position: 'static,
{
    let starts = Vec::from_iter(starts);
    assert!(!starts.is_empty(), "play needs a position to start from");
    let successors = Rc::new(move |position: &_| game.successors(position).take(MOST_SUCCESSORS).collect());
    Reachable { starts, successors }.boxed()
}

/// Sums of so many [`positions`] of an impartial game. A failure shrinks to fewer terms, and then to later ones.
pub fn sums<G: Solvable<Position: 'static> + 'static>(
    game: G,
    starts: impl IntoIterator<Item = G::Position>,
    terms: impl Into<SizeRange>,
) -> BoxedStrategy<Sum<G::Position>> {
    vec(positions::<G, Impartial<G>>(game, starts), terms).prop_map(Sum::from_iter).boxed()
}

struct Reachable<P> {
    starts: Vec<P>,
    successors: Successors<P>,
}

impl<P: Value> fmt::Debug for Reachable<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "positions from {:?}", self.starts)
    }
}

impl<P: Value> Strategy for Reachable<P> {
    type Tree = Descent<P>;
    type Value = P;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let mut pick = |mut among: Vec<P>| {
            (!among.is_empty()).then(|| among.swap_remove(runner.rng().random_range(0..among.len())))
        };
        let start = pick(self.starts.clone());
        let game = std::iter::successors(start, |position| pick((self.successors)(position)))
            .take(LONGEST_GAME)
            .collect();
        let failing = pick(game).expect("there is a start");
        Ok(Descent {
            successors: self.successors.clone(),
            failing,
            trial: None,
            untried: Vec::new(),
            tried: AHashSet::new(),
        })
    }
}

struct Descent<P> {
    successors: Successors<P>,
    failing: P,
    /// The position on offer. It has failed if a simpler one is asked for next.
    trial: Option<P>,
    /// Those that follow the failing one, the furthest last.
    untried: Vec<P>,
    tried: AHashSet<P>,
}

impl<P: Value> Descent<P> {
    fn following(&self) -> Vec<P> {
        let (mut found, mut next) = (vec![self.failing.clone()], 0);
        let mut seen = AHashSet::from([self.failing.clone()]);
        while next < found.len() && found.len() < NEARBY {
            let later = (self.successors)(&found[next]);
            found.extend(later.into_iter().filter(|position| seen.insert(position.clone())));
            next += 1;
        }
        found.split_off(1)
    }

    fn offer_next(&mut self) -> bool {
        self.trial =
            std::iter::from_fn(|| self.untried.pop()).find(|position| self.tried.insert(position.clone()));
        self.trial.is_some()
    }
}

impl<P: Value> ValueTree for Descent<P> {
    type Value = P;

    fn current(&self) -> P {
        self.trial.as_ref().unwrap_or(&self.failing).clone()
    }

    fn simplify(&mut self) -> bool {
        self.failing = self.current();
        self.untried = self.following();
        self.offer_next()
    }

    /// After the last trial, it goes back to the failing position.
    fn complicate(&mut self) -> bool {
        let was_on_trial = self.trial.is_some();
        self.offer_next();
        was_on_trial
    }
}
