//! Files that outlive a run. Checkpoints, certificates and whole-board tables share one container, which
//! carries a format version, the rules that it belongs to, and checksums.

mod checkpoint;
mod container;
mod map;

pub use checkpoint::Checkpoint;
pub(crate) use container::encode;
pub use container::{FileError, Kind, StoredFile};
