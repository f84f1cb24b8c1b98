use std::{any::Any, sync::Arc};

use super::{
    keys::{Boxed, Holds, Keys},
    moves::{Moves, listed},
    opaque::Opaque,
};
use crate::{
    control::Control,
    error::Error,
    game::{Child, Hooks, ScoredGame},
    score::{Bounds, Score},
};

/// Any [`ScoredGame`] whose positions `K` can hold. Clones share the rules.
pub struct AnyScored<K: Keys = Boxed> {
    game: Arc<dyn Erased<K>>,
    /// Every node asks for these.
    prunes: bool,
    cheap_below: u64,
}

impl<K: Keys> AnyScored<K> {
    /// Erases these rules.
    pub fn new<G: ScoredGame + 'static>(game: Arc<G>) -> Self
    where
        K: Holds<G::Position>,
    {
        Self { prunes: game.prunes(), cheap_below: game.cheap_below(), game }
    }
}

impl<K: Keys> Clone for AnyScored<K> {
    fn clone(&self) -> Self {
        Self { game: self.game.clone(), ..*self }
    }
}

/// [`ScoredGame`] in a form that `dyn` allows.
trait Erased<K: Keys>: Send + Sync {
    fn dyn_moves(&self, key: &K::Key) -> Moves<'_>;
    fn dyn_play(&self, key: &K::Key, chosen: Opaque) -> K::Key;
    fn dyn_final_score(&self, key: &K::Key) -> Score;
    fn dyn_points(&self, key: &K::Key, chosen: &Opaque) -> Score;
    fn dyn_canonical(&self, key: K::Key) -> K::Key;
    fn dyn_bounds(&self, key: &K::Key) -> Bounds;
    fn dyn_prepare(&self, key: &K::Key, control: &Control) -> Result<(), Error>;
    fn dyn_sensible_moves(&self, key: &K::Key) -> Moves<'_>;
    fn dyn_priority(&self, key: &K::Key, chosen: &Opaque) -> i32;
    /// The game's own `expand`, or with `hooks` the plain one.
    fn dyn_expand(&self, key: &K::Key, hooks: Option<Hooks>, children: &mut Vec<Child<K::Key>>);
    fn dyn_has_moves(&self, key: &K::Key) -> bool;
}

impl<G: ScoredGame + 'static, K: Holds<G::Position>> Erased<K> for G {
    fn dyn_moves(&self, key: &K::Key) -> Moves<'_> {
        Moves::of(self, K::position(key).into_owned(), |game, position| listed(game.moves(position)))
    }

    fn dyn_play(&self, key: &K::Key, chosen: Opaque) -> K::Key {
        K::key(self.play(&K::position(key), chosen.get::<G::Move>().clone()))
    }

    fn dyn_final_score(&self, key: &K::Key) -> Score {
        self.final_score(&K::position(key))
    }

    fn dyn_points(&self, key: &K::Key, chosen: &Opaque) -> Score {
        self.points(&K::position(key), chosen.get())
    }

    fn dyn_canonical(&self, key: K::Key) -> K::Key {
        K::key(self.canonical(K::position(&key).into_owned()))
    }

    fn dyn_bounds(&self, key: &K::Key) -> Bounds {
        self.bounds(&K::position(key))
    }

    fn dyn_prepare(&self, key: &K::Key, control: &Control) -> Result<(), Error> {
        self.prepare(&K::position(key), control)
    }

    fn dyn_sensible_moves(&self, key: &K::Key) -> Moves<'_> {
        Moves::of(self, K::position(key).into_owned(), |game, position| listed(game.sensible_moves(position)))
    }

    fn dyn_priority(&self, key: &K::Key, chosen: &Opaque) -> i32 {
        self.priority(&K::position(key), chosen.get())
    }

    fn dyn_expand(&self, key: &K::Key, hooks: Option<Hooks>, children: &mut Vec<Child<K::Key>>) {
        let expand = |children: &mut _| match hooks {
            None => self.expand(&K::position(key), children),
            Some(hooks) => self.expand_plainly(&K::position(key), hooks, children),
        };
        if let Some(own) = (children as &mut dyn Any).downcast_mut() {
            return expand(own);
        }
        // A kilobyte is the most that allocators keep at hand.
        let mut own = Vec::with_capacity(1024 / size_of::<Child<G::Position>>());
        expand(&mut own);
        children.extend(own.into_iter().map(|Child { position, points, priority, bounds }| Child {
            position: K::key(position),
            points,
            priority,
            bounds,
        }));
    }

    fn dyn_has_moves(&self, key: &K::Key) -> bool {
        self.has_moves(&K::position(key))
    }
}

#[deny(clippy::missing_trait_methods)]
impl<K: Keys> ScoredGame for AnyScored<K> {
    type Position = K::Key;
    type Move = Opaque;

    fn moves(&self, key: &K::Key) -> impl Iterator<Item = Opaque> {
        self.game.dyn_moves(key)
    }

    fn play(&self, key: &K::Key, chosen: Opaque) -> K::Key {
        self.game.dyn_play(key, chosen)
    }

    fn final_score(&self, key: &K::Key) -> Score {
        self.game.dyn_final_score(key)
    }

    fn points(&self, key: &K::Key, chosen: &Opaque) -> Score {
        self.game.dyn_points(key, chosen)
    }

    fn canonical(&self, key: K::Key) -> K::Key {
        self.game.dyn_canonical(key)
    }

    fn bounds(&self, key: &K::Key) -> Bounds {
        self.game.dyn_bounds(key)
    }

    fn prepare(&self, key: &K::Key, control: &Control) -> Result<(), Error> {
        self.game.dyn_prepare(key, control)
    }

    fn sensible_moves(&self, key: &K::Key) -> impl Iterator<Item = Opaque> {
        self.game.dyn_sensible_moves(key)
    }

    fn priority(&self, key: &K::Key, chosen: &Opaque) -> i32 {
        self.game.dyn_priority(key, chosen)
    }

    fn expand(&self, key: &K::Key, children: &mut Vec<Child<K::Key>>) {
        self.game.dyn_expand(key, None, children);
    }

    fn prunes(&self) -> bool {
        self.prunes
    }

    fn cheap_below(&self) -> u64 {
        self.cheap_below
    }

    fn has_moves(&self, key: &K::Key) -> bool {
        self.game.dyn_has_moves(key)
    }

    fn expand_plainly(&self, key: &K::Key, hooks: Hooks, children: &mut Vec<Child<K::Key>>) {
        self.game.dyn_expand(key, Some(hooks), children);
    }
}
