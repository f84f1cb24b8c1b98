use std::{marker::PhantomData, sync::Arc};

use super::keys::Holds;
use crate::{
    game::{DenseIndex, Value},
    memo::NoIndex,
};

/// Any [`DenseIndex`], on the keys `T` of an erased game. The default numbers nothing.
pub struct AnyIndex<T>(Arc<dyn DenseIndex<T> + Send + Sync>);

struct OnKeys<I, P, K>(Arc<I>, PhantomData<fn() -> (P, K)>);

impl<T> AnyIndex<T> {
    /// Erases an index of positions `P`, which `K` holds.
    pub fn new<K: Holds<P, Key = T>, P: Value + 'static>(
        index: Arc<impl DenseIndex<P> + Send + Sync + 'static>,
    ) -> Self {
        Self(Arc::new(OnKeys::<_, P, K>(index, PhantomData)))
    }
}

impl<T> Clone for AnyIndex<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Default for AnyIndex<T> {
    fn default() -> Self {
        Self(Arc::new(NoIndex))
    }
}

impl<I: DenseIndex<P>, P: Value, K: Holds<P>> DenseIndex<K::Key> for OnKeys<I, P, K> {
    fn slots(&self) -> Option<usize> {
        self.0.slots()
    }

    #[inline]
    fn index(&self, key: &K::Key) -> usize {
        self.0.index(&K::position(key))
    }

    fn is_compact(&self) -> bool {
        self.0.is_compact()
    }
}

#[deny(clippy::missing_trait_methods)]
impl<T> DenseIndex<T> for AnyIndex<T> {
    fn slots(&self) -> Option<usize> {
        self.0.slots()
    }

    fn index(&self, key: &T) -> usize {
        self.0.index(key)
    }

    fn index_each(&self, keys: &[T], indices: &mut [usize]) {
        self.0.index_each(keys, indices);
    }

    fn is_compact(&self) -> bool {
        self.0.is_compact()
    }
}
