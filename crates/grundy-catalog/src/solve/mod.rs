//! From a position to its answer.

mod across;
mod batch;
mod explain;
mod settings;
mod share;
mod solver;
mod witness;

pub use batch::Deliver;
pub(crate) use batch::group;
pub(crate) use explain::answer;
#[cfg(feature = "builtin")]
pub(crate) use explain::explain_sum;
pub use settings::{CheckpointFile, Settings};
pub use share::Learned;
pub use solver::Solver;
