//! Files that outlive a run. Checkpoints, certificates and whole-board tables share one container, which
//! carries a format version, the rules that it belongs to, and checksums.

mod checkpoint;
mod codec;
mod container;
mod error;
mod header;
mod loading;
mod prepared;
mod replacement;
mod sections;

pub use checkpoint::{Checkpoint, RESULTS};
pub use codec::{Codec, Serde};
pub use container::StoredFile;
pub use error::{FileError, FileFault};
pub use header::Kind;
pub use prepared::{Prepared, Resumable};
pub use replacement::Replacement;
pub(crate) use sections::Sections;
