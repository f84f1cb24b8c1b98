//! Memos behind one type, so that each engine is compiled once for a game.

use std::hash::Hash;

use grundy::memo::{HashMemo, Memo};

trait Object<K, V>: Send {
    fn get(&self, key: &K) -> Option<V>;
    fn put(&mut self, key: &K, value: V, cost: u64);
    fn share(&mut self) -> Option<Boxed<K, V>>;
}

impl<K, V, M: Memo<K, V> + 'static> Object<K, V> for M {
    fn get(&self, key: &K) -> Option<V> {
        Memo::get(self, key)
    }

    fn put(&mut self, key: &K, value: V, cost: u64) {
        Memo::put(self, key, value, cost);
    }

    fn share(&mut self) -> Option<Boxed<K, V>> {
        Memo::share(self).map(Boxed::new)
    }
}

pub struct Boxed<K, V>(Box<dyn Object<K, V>>);

impl<K, V> Boxed<K, V> {
    pub(crate) fn new(memo: impl Memo<K, V> + 'static) -> Self {
        Self(Box::new(memo))
    }
}

impl<K, V> Memo<K, V> for Boxed<K, V> {
    fn get(&self, key: &K) -> Option<V> {
        Object::get(&*self.0, key)
    }

    fn put(&mut self, key: &K, value: V, cost: u64) {
        Object::put(&mut *self.0, key, value, cost);
    }

    fn share(&mut self) -> Option<Self> {
        Object::share(&mut *self.0)
    }
}

type Make<G, K, V> = dyn Fn(&G) -> Option<Boxed<K, V>>;

/// A kind of memo to solve with.
pub struct Backend<G, K, V> {
    pub(crate) name: String,
    /// Whether it may hold so little that a search visits the whole game tree.
    pub(crate) is_forgetful: bool,
    /// Gives `None` for rules that it does not suit.
    pub(crate) make: Box<Make<G, K, V>>,
}

impl<G, K, V> Backend<G, K, V> {
    pub(crate) fn new<M: Memo<K, V> + 'static>(
        name: &str,
        is_forgetful: bool,
        make: impl Fn(&G) -> Option<M> + 'static,
    ) -> Self {
        Self {
            name: format!("the {name} memo"),
            is_forgetful,
            make: Box::new(move |game| make(game).map(Boxed::new)),
        }
    }
}

pub(crate) fn hash<K: Clone + Eq + Hash + Send + 'static, V: Copy + Send + 'static>() -> Boxed<K, V> {
    Boxed::new(HashMemo::default())
}
