//! What both engines share: the recursion's bookkeeping and threads.

mod batch;
mod crew;
mod engine;
mod path;

pub(crate) use engine::Halt;
pub use engine::{Algorithm, Engine, Stats};
