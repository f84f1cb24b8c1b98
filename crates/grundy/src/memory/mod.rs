//! How much memory the process may use, and how the memos share it.

mod allowance;
mod cgroup;
mod owned;
mod size;
mod system;

pub use allowance::{Allowance, budget, unclaimed};
pub(crate) use allowance::{NEGLIGIBLE, unaccounted, working_room};
pub(crate) use owned::owned_bytes;
pub use size::{Bytes, Usage};
pub use system::available;
pub(crate) use system::{counts_reservations, growth, most_threads};
