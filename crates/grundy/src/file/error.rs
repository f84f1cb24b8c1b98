use std::{
    fmt,
    path::{Path, PathBuf},
};

/// A file that could not be used, by name, and why. The file is left as it was.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    path: PathBuf,
    pub(super) cause: String,
}

impl FileError {
    /// Refuses the file at `path` for this cause.
    pub fn new(path: &Path, cause: impl fmt::Display) -> Self {
        Self { path: path.into(), cause: cause.to_string() }
    }
}
