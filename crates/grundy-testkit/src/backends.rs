//! Memos behind one type, so that each engine is compiled once for all games.

use std::any::Any;

use grundy::{
    erased::{AnyIndex, Opaque},
    memo::{BoundedMemo, DenseMemo, Fact, HashMemo, Memo, Packed},
};

use crate::checks::Rules;

const MAX_DENSE_BYTES: usize = 32 << 20;

/// The longest key that a bounded memo takes.
pub(crate) type Words = [u64; 16];

trait Object<V>: Send {
    fn get(&self, key: &Opaque) -> Option<V>;
    fn put(&mut self, key: &Opaque, value: V, cost: u64);
    fn share(&mut self) -> Option<AnyMemo<V>>;
}

/// A memo, and the way to its keys.
impl<K: 'static, V, M: Memo<K, V> + 'static> Object<V> for (M, fn(&Opaque) -> K) {
    fn get(&self, key: &Opaque) -> Option<V> {
        self.0.get(&self.1(key))
    }

    fn put(&mut self, key: &Opaque, value: V, cost: u64) {
        self.0.put(&self.1(key), value, cost);
    }

    fn share(&mut self) -> Option<AnyMemo<V>> {
        Some(AnyMemo::new(self.0.share()?, self.1))
    }
}

pub(crate) struct AnyMemo<V>(Box<dyn Object<V>>);

impl<V> AnyMemo<V> {
    pub(crate) fn new<K: 'static>(memo: impl Memo<K, V> + 'static, key: fn(&Opaque) -> K) -> Self {
        Self(Box::new((memo, key)))
    }
}

impl<V> Memo<Opaque, V> for AnyMemo<V> {
    fn get(&self, key: &Opaque) -> Option<V> {
        self.0.get(key)
    }

    fn put(&mut self, key: &Opaque, value: V, cost: u64) {
        self.0.put(key, value, cost);
    }

    fn share(&mut self) -> Option<Self> {
        self.0.share()
    }
}

/// Makes an [`AnyMemo`] of the engine's facts.
type MakeOwn = Box<dyn Fn(&Rules) -> Box<dyn Any>>;

/// A kind of memo to solve with.
pub(crate) enum Backend {
    Hash { is_tiny: bool },
    Bounded { is_tiny: bool, pack: fn(&Opaque) -> Words },
    Dense(fn(&Rules) -> AnyIndex<Opaque>),
    Own(String, MakeOwn),
}

impl Backend {
    pub(crate) fn name(&self) -> String {
        let size = if self.is_forgetful() { "tiny " } else { "" };
        match self {
            Self::Hash { .. } => format!("the {size}hash memo"),
            Self::Bounded { .. } => format!("the {size}bounded memo"),
            Self::Dense(_) => "the dense memo".into(),
            Self::Own(name, _) => format!("the {name} memo"),
        }
    }

    /// Whether it may hold so little that a search visits the whole game tree.
    pub(crate) fn is_forgetful(&self) -> bool {
        matches!(self, Self::Hash { is_tiny: true } | Self::Bounded { is_tiny: true, .. } | Self::Own(..))
    }

    /// Gives `None` for rules that it does not suit.
    pub(crate) fn make<V: Fact + Packed>(&self, rules: &Rules) -> Option<AnyMemo<V>> {
        Some(match self {
            Self::Hash { is_tiny } => AnyMemo::new(HashMemo::new(is_tiny.then_some(0)), Opaque::clone),
            &Self::Bounded { is_tiny, pack } => {
                AnyMemo::new(BoundedMemo::new(Some(if is_tiny { 4 << 10 } else { 16 << 20 })).ok()?, pack)
            }
            Self::Dense(index) => {
                AnyMemo::new(DenseMemo::new(index(rules), Some(MAX_DENSE_BYTES)).ok()?, Opaque::clone)
            }
            Self::Own(_, make) => {
                *make(rules).downcast().expect("the suite's type ties a memo to its engine")
            }
        })
    }
}

pub(crate) fn hash<V: Fact>() -> AnyMemo<V> {
    AnyMemo::new(HashMemo::default(), Opaque::clone)
}
