//! What both engines share: the recursion's bookkeeping, limits, progress and threads.

mod batch;
mod control;
mod crew;
mod engine;
mod path;

pub use control::{Control, Findings, MAX_THREADS, Progress};
pub(crate) use engine::Halt;
pub use engine::{Algorithm, Engine, Stats};
