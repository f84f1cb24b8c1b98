use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use super::header::{Kind, VERSION};

/// A file that could not be used, by name, and why. The file is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong.
    pub fault: FileFault,
}

/// What is wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileFault {
    /// The system could not read or write it, and said this.
    #[error("{1}")]
    Io(io::ErrorKind, String),
    /// Some other program wrote it.
    #[error("it is not a grundy file")]
    Foreign,
    /// A later release wrote it, in this version of the format.
    #[error("its format version {0} is newer than {VERSION}, the latest that this release reads")]
    Newer(u32),
    /// It is cut short or corrupt, as the text says.
    #[error("{0}")]
    Damaged(String),
    /// It is of another kind, or for other rules.
    #[error("it is a {} for {}, not a {} for {}", found.0, found.1, expected.0, expected.1)]
    Mismatch {
        /// Its kind and rules.
        found: (Kind, String),
        /// Those that were asked for.
        expected: (Kind, String),
    },
    /// It is not a whole file of the kind and rules that would be written over it.
    #[error("{0}, so it will not be overwritten")]
    NotOverwritten(Box<FileFault>),
    /// It holds more than what would be written over it, as the text says.
    #[error("{0}")]
    HoldsMore(&'static str),
    /// The text says what.
    #[error("{0}")]
    Other(String),
}

impl From<io::Error> for FileFault {
    fn from(error: io::Error) -> Self {
        Self::Io(error.kind(), error.to_string())
    }
}

impl FileError {
    /// Refuses the file at `path` for this cause.
    pub fn new(path: &Path, cause: impl fmt::Display) -> Self {
        Self::of(path, FileFault::Other(cause.to_string()))
    }

    /// Refuses the file at `path` for this fault, or this error of the system's.
    pub fn of(path: &Path, fault: impl Into<FileFault>) -> Self {
        Self { path: path.into(), fault: fault.into() }
    }
}
