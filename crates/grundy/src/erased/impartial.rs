use std::{any::Any, sync::Arc};

use super::{
    keys::{Boxed, Holds, Keys},
    moves::{Moves, counted, listed},
    opaque::Opaque,
};
use crate::{
    control::Control,
    error::Error,
    game::{Hooks, ImpartialGame, Options, Value, first_known},
    nimber::Nimber,
    sprague_grundy::Parts,
};

/// Any [`ImpartialGame`] whose positions `K` can hold. Clones share the rules.
pub struct AnyImpartial<K: Keys = Boxed>(Arc<dyn Erased<K>>);

impl<K: Keys> AnyImpartial<K> {
    /// Erases these rules.
    pub fn new<G: ImpartialGame + 'static>(game: Arc<G>) -> Self
    where
        K: Holds<G::Position>,
    {
        Self(game)
    }
}

impl<K: Keys> Clone for AnyImpartial<K> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// [`ImpartialGame`] in a form that `dyn` allows.
trait Erased<K: Keys>: Send + Sync {
    fn dyn_moves(&self, key: &K::Key) -> Moves<'_>;
    fn dyn_play(&self, key: &K::Key, chosen: Opaque) -> Parts<K::Key>;
    fn dyn_split(&self, key: K::Key) -> Parts<K::Key>;
    fn dyn_canonical(&self, key: K::Key) -> K::Key;
    fn dyn_known_value(&self, key: &K::Key) -> Option<Nimber>;
    fn dyn_prepare(&self, key: &K::Key, control: &Control) -> Result<(), Error>;
    fn dyn_known_misere_value(&self, keys: &[K::Key]) -> Option<Nimber>;
    fn dyn_misere_moves(&self, keys: &[K::Key], place: usize) -> Moves<'_>;
    fn dyn_difficulty(&self, key: &K::Key) -> u32;
    fn dyn_moves_toward(&self, key: &K::Key, value: Nimber) -> Moves<'_>;
    /// The game's own `expand`, or with `hooks` the plain one.
    fn dyn_expand(&self, key: &K::Key, hooks: Option<Hooks>, options: &mut Options<K::Key>);
    fn dyn_first_known(&self, keys: &[K::Key], places: &[u32]) -> Option<(usize, Nimber)>;
    fn dyn_prunes(&self) -> bool;
    fn dyn_has_moves(&self, key: &K::Key) -> bool;
}

impl<G: ImpartialGame + 'static, K: Holds<G::Position>> Erased<K> for G {
    fn dyn_moves(&self, key: &K::Key) -> Moves<'_> {
        Moves::of(self, K::position(key).into_owned(), |game, position| listed(game.moves(position)))
    }

    fn dyn_play(&self, key: &K::Key, chosen: Opaque) -> Parts<K::Key> {
        keys::<K, _>(self.play(&K::position(key), chosen.get::<G::Move>().clone()))
    }

    fn dyn_split(&self, key: K::Key) -> Parts<K::Key> {
        keys::<K, _>(G::split(self, K::position(&key).into_owned()))
    }

    fn dyn_canonical(&self, key: K::Key) -> K::Key {
        K::key(self.canonical(K::position(&key).into_owned()))
    }

    fn dyn_known_value(&self, key: &K::Key) -> Option<Nimber> {
        self.known_value(&K::position(key))
    }

    fn dyn_prepare(&self, key: &K::Key, control: &Control) -> Result<(), Error> {
        self.prepare(&K::position(key), control)
    }

    fn dyn_known_misere_value(&self, keys: &[K::Key]) -> Option<Nimber> {
        K::with_positions(keys, |parts| self.known_misere_value(parts))
    }

    fn dyn_misere_moves(&self, keys: &[K::Key], place: usize) -> Moves<'_> {
        Moves::of(self, K::with_positions(keys, <[_]>::to_vec), |game, parts| {
            counted(game.misere_moves(parts, place))
        })
    }

    fn dyn_difficulty(&self, key: &K::Key) -> u32 {
        self.difficulty(&K::position(key))
    }

    fn dyn_moves_toward(&self, key: &K::Key, value: Nimber) -> Moves<'_> {
        Moves::of(self, K::position(key).into_owned(), |game, position| {
            counted(game.moves_toward(position, value))
        })
    }

    fn dyn_expand(&self, key: &K::Key, hooks: Option<Hooks>, options: &mut Options<K::Key>) {
        let expand = |options: &mut _| match hooks {
            None => self.expand(&K::position(key), options),
            Some(hooks) => self.expand_plainly(&K::position(key), hooks, options),
        };
        match (options as &mut dyn Any).downcast_mut() {
            Some(own) => expand(own),
            None => options.add_wrapped(expand, K::key),
        }
    }

    fn dyn_first_known(&self, keys: &[K::Key], places: &[u32]) -> Option<(usize, Nimber)> {
        first_known(keys, places, |key| self.known_value(&K::position(key)))
    }

    fn dyn_prunes(&self) -> bool {
        self.prunes()
    }

    fn dyn_has_moves(&self, key: &K::Key) -> bool {
        self.has_moves(&K::position(key))
    }
}

fn keys<K: Holds<P>, P: Value>(positions: impl IntoIterator<Item = P>) -> Parts<K::Key> {
    let mut keys = Parts::new();
    positions.into_iter().for_each(|position| keys.push(K::key(position)));
    keys
}

#[deny(clippy::missing_trait_methods)]
impl<K: Keys> ImpartialGame for AnyImpartial<K> {
    type Position = K::Key;
    type Move = Opaque;

    fn moves(&self, key: &K::Key) -> impl Iterator<Item = Opaque> {
        self.0.dyn_moves(key)
    }

    fn play(&self, key: &K::Key, chosen: Opaque) -> impl IntoIterator<Item = K::Key> {
        self.0.dyn_play(key, chosen)
    }

    fn split(&self, key: K::Key) -> impl IntoIterator<Item = K::Key> {
        self.0.dyn_split(key)
    }

    fn canonical(&self, key: K::Key) -> K::Key {
        self.0.dyn_canonical(key)
    }

    fn known_value(&self, key: &K::Key) -> Option<Nimber> {
        self.0.dyn_known_value(key)
    }

    fn prepare(&self, key: &K::Key, control: &Control) -> Result<(), Error> {
        self.0.dyn_prepare(key, control)
    }

    fn known_misere_value(&self, keys: &[K::Key]) -> Option<Nimber> {
        self.0.dyn_known_misere_value(keys)
    }

    fn misere_moves(&self, keys: &[K::Key], place: usize) -> impl Iterator<Item = Opaque> {
        self.0.dyn_misere_moves(keys, place)
    }

    fn difficulty(&self, key: &K::Key) -> u32 {
        self.0.dyn_difficulty(key)
    }

    fn moves_toward(&self, key: &K::Key, value: Nimber) -> impl Iterator<Item = Opaque> {
        self.0.dyn_moves_toward(key, value)
    }

    fn expand(&self, key: &K::Key, options: &mut Options<K::Key>) {
        self.0.dyn_expand(key, None, options);
    }

    fn first_known(&self, keys: &[K::Key], places: &[u32]) -> Option<(usize, Nimber)> {
        self.0.dyn_first_known(keys, places)
    }

    fn prunes(&self) -> bool {
        self.0.dyn_prunes()
    }

    fn has_moves(&self, key: &K::Key) -> bool {
        self.0.dyn_has_moves(key)
    }

    fn expand_plainly(&self, key: &K::Key, hooks: Hooks, options: &mut Options<K::Key>) {
        self.0.dyn_expand(key, Some(hooks), options);
    }
}
