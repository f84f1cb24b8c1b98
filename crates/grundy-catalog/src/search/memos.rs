//! The memos that a type of key can have.

use grundy::{
    Error, Knowledge, Sum, Unsupported, Value,
    erased::AnyIndex,
    memo::{AnyMemo, Backend, Fact, Memo, Packed, SharedMemo, SumMemo},
};
use grundy_testkit::Checks;

use super::Setup;

pub(crate) trait Memos<K>: 'static {
    const IS_PACKED: bool;
    type OfPositions<V: Fact + Packed>: Memo<K, V> + 'static;
    type OfSums: Memo<Sum<K>, Knowledge> + 'static;

    fn of_positions<V: Fact + Packed>(
        setup: &Setup,
        index: AnyIndex<K>,
    ) -> Result<Self::OfPositions<V>, Error>;
    fn of_sums(setup: &Setup, index: AnyIndex<K>) -> Result<Self::OfSums, Error>;
    fn add_checks(checks: &mut Checks);
}

/// For any key. One table serves as the hash memo and as the bounded one.
pub(crate) struct Hashed;

fn shared<K: Value, V>(setup: &Setup) -> Result<SharedMemo<K, V>, Error> {
    match setup.backend {
        Backend::Dense => Err(Error::Unsupported(Unsupported::NoDenseIndex)),
        _ => Ok(SharedMemo::new(setup.budget)),
    }
}

impl<K: Value + 'static> Memos<K> for Hashed {
    const IS_PACKED: bool = false;
    type OfPositions<V: Fact + Packed> = SharedMemo<K, V>;
    type OfSums = SharedMemo<Sum<K>, Knowledge>;

    fn of_positions<V: Fact + Packed>(setup: &Setup, _: AnyIndex<K>) -> Result<SharedMemo<K, V>, Error> {
        shared(setup)
    }

    fn of_sums(setup: &Setup, _: AnyIndex<K>) -> Result<Self::OfSums, Error> {
        shared(setup)
    }

    fn add_checks(_: &mut Checks) {}
}

/// For keys that are [`Packed`].
pub(crate) struct Every;

impl<K: Value + Packed + 'static> Memos<K> for Every {
    const IS_PACKED: bool = true;
    type OfPositions<V: Fact + Packed> = AnyMemo<AnyIndex<K>, K, V>;
    type OfSums = SumMemo<AnyIndex<K>, K, Knowledge>;

    fn of_positions<V: Fact + Packed>(
        setup: &Setup,
        index: AnyIndex<K>,
    ) -> Result<Self::OfPositions<V>, Error> {
        Ok(AnyMemo::new(setup.backend, index, setup.budget)?.with_eviction(setup.eviction))
    }

    fn of_sums(setup: &Setup, index: AnyIndex<K>) -> Result<Self::OfSums, Error> {
        Ok(SumMemo::new(setup.backend, index, setup.budget)?.with_eviction(setup.eviction))
    }

    fn add_checks(checks: &mut Checks) {
        checks.packing::<K>();
    }
}
