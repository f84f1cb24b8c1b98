//! Where a search keeps what it has learned. Either engine runs on any of these.
//!
//! | backend | keys | threads | when full |
//! | --- | --- | --- | --- |
//! | [`HashMemo`] | any | one | drops half of its entries |
//! | [`SharedMemo`] | any | shared | drops half of its entries |
//! | [`DenseMemo`] | a [`DenseIndex`](crate::DenseIndex) | shared | is refused at the start |
//! | [`BoundedMemo`] | [`Packed`] | shared | drops what was cheapest to compute |
//!
//! [`AnyMemo`] chooses among them at run time. [`Counted`], [`Recorder`] and [`SumMemo`] wrap a backend.

mod any;
mod backend;
mod bounded;
mod bucket;
mod column;
mod counted;
mod dense;
mod hash;
#[cfg(test)]
mod model;
mod packed;
mod pages;
mod recent;
mod recorder;
mod recording;
mod shared;
mod snapshot;
mod sums;
mod table;

/// What `bucket` and `table` synchronise with. `model` compiles them again, with `loom`'s in their place.
mod sync {
    pub(super) use std::{sync::atomic::*, thread::yield_now};
}

pub use any::{AnyMemo, Backend, NoIndex};
pub(crate) use backend::HASHER;
pub use backend::{Fact, Memo, Usage};
pub use bounded::BoundedMemo;
pub use bucket::Eviction;
pub use counted::Counted;
pub use dense::DenseMemo;
pub use hash::HashMemo;
pub use packed::Packed;
pub use recorder::Recorder;
pub use recording::Recording;
pub use shared::SharedMemo;
pub(crate) use snapshot::decode_results;
pub use snapshot::{MergeError, Snapshot};
pub use sums::SumMemo;
