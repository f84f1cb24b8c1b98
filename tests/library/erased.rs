//! Games and memos behind `dyn`, so that these tests share a few engines. Each takes over a second to compile.

use grundy::{
    Bounds, ImpartialGame, Knowledge, Misere, Negamax, ScoredGame, Solver, Sum, Turns, Value,
    erased::{AnyImpartial, AnyScored, Opaque, Same},
    memo::{HashMemo, Memo, Usage},
};

pub type Game = AnyImpartial<Same<u64>>;

pub fn erased(game: impl ImpartialGame<Position = u64> + 'static) -> Game {
    Game::new(game.into())
}

pub fn solver_on(
    game: impl ImpartialGame<Position = u64> + 'static,
    memo: impl Memo<u64, Knowledge> + 'static,
) -> Solver<Game, Boxed<u64, Knowledge>> {
    Solver::with_memo(erased(game), Boxed::new(memo))
}

pub fn solver(game: impl ImpartialGame<Position = u64> + 'static) -> Solver<Game, Boxed<u64, Knowledge>> {
    solver_on(game, HashMemo::default())
}

pub fn misere_on(
    game: impl ImpartialGame<Position = u64> + 'static,
    memo: impl Memo<Sum<u64>, Knowledge> + 'static,
) -> Solver<Misere<Game>, Boxed<Sum<u64>, Knowledge>> {
    Solver::with_memo(Misere(erased(game)), Boxed::new(memo))
}

pub fn misere(
    game: impl ImpartialGame<Position = u64> + 'static,
) -> Solver<Misere<Game>, Boxed<Sum<u64>, Knowledge>> {
    misere_on(game, HashMemo::default())
}

pub fn turns_on(
    turns: Turns<Game>,
    memo: impl Memo<Sum<u64>, Bounds> + 'static,
) -> Negamax<Turns<Game>, Boxed<Sum<u64>, Bounds>> {
    Negamax::with_memo(turns, Boxed::new(memo))
}

pub fn turns(turns: Turns<Game>) -> Negamax<Turns<Game>, Boxed<Sum<u64>, Bounds>> {
    turns_on(turns, HashMemo::default())
}

/// For a game with any type of position.
pub fn any_solver(game: impl ImpartialGame + 'static) -> Solver<AnyImpartial> {
    Solver::new(AnyImpartial::new(game.into()))
}

pub fn any_negamax(game: impl ScoredGame + 'static) -> Negamax<AnyScored> {
    Negamax::new(AnyScored::new(game.into()))
}

/// Moves in a sum, with their own type again.
pub fn typed<M: Value + 'static>(moves: impl IntoIterator<Item = (usize, Opaque)>) -> Vec<(usize, M)> {
    moves.into_iter().map(|(place, chosen)| (place, chosen.get::<M>().clone())).collect()
}

pub struct Boxed<K, V>(Box<dyn DynMemo<K, V>>);

impl<K, V: Default> Boxed<K, V> {
    fn new(memo: impl Memo<K, V> + 'static) -> Self {
        Self(Box::new(memo))
    }
}

trait DynMemo<K, V>: Send {
    fn find(&self, key: &K) -> Option<V>;
    fn find_each(&self, keys: &[K], found: &mut [V]);
    fn store(&mut self, key: &K, value: V, cost: u64);
    fn handle(&mut self) -> Option<Boxed<K, V>>;
    fn held(&self) -> Usage;
}

impl<K, V: Default, M: Memo<K, V> + 'static> DynMemo<K, V> for M {
    fn find(&self, key: &K) -> Option<V> {
        self.get(key)
    }
    fn find_each(&self, keys: &[K], found: &mut [V]) {
        self.get_each(keys, found);
    }
    fn store(&mut self, key: &K, value: V, cost: u64) {
        self.put(key, value, cost);
    }
    fn handle(&mut self) -> Option<Boxed<K, V>> {
        self.share().map(Boxed::new)
    }
    fn held(&self) -> Usage {
        self.usage()
    }
}

impl<K, V> Memo<K, V> for Boxed<K, V> {
    fn get(&self, key: &K) -> Option<V> {
        self.0.find(key)
    }
    fn get_each(&self, keys: &[K], found: &mut [V]) {
        self.0.find_each(keys, found);
    }
    fn put(&mut self, key: &K, value: V, cost: u64) {
        self.0.store(key, value, cost);
    }
    fn share(&mut self) -> Option<Self> {
        self.0.handle()
    }
    fn usage(&self) -> Usage {
        self.0.held()
    }
}
