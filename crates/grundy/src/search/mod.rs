//! What both engines share: the recursion's bookkeeping and threads.

mod batch;
mod engine;
mod path;
mod pool;

pub(crate) use engine::Halt;
pub use engine::{Algorithm, Engine, Stats};
