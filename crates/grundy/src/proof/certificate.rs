use std::{fmt, path::Path};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::file::{FileError, Kind, StoredFile, encode};

/// A statement about a nimber.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Claim {
    /// The nimber is this.
    Is(u64),
    /// The nimber is not this. `IsNot(0)` says that the mover wins.
    IsNot(u64),
}

/// A statement about a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ScoreClaim {
    /// The score is this or more.
    pub at_least: Option<i64>,
    /// The score is this or less.
    pub at_most: Option<i64>,
}

/// A claim about one position, and the steps that prove it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Certificate<P, C> {
    /// What is proved.
    pub claim: C,
    /// Claims about canonical positions. Each follows from those after it.
    pub steps: Vec<(P, C)>,
}

impl<P: Serialize + DeserializeOwned, C: Serialize + DeserializeOwned> Certificate<P, C> {
    /// Writes it to a file, atomically. `subject` says what it is about, for whoever checks it to read back
    /// with [`StoredFile::details`]. Only a certificate for the same rules is ever replaced.
    pub fn save(&self, path: &Path, rules: &str, subject: &impl Serialize) -> Result<(), FileError> {
        StoredFile::write(path, Kind::Certificate, rules, subject, &encode(path, self)?)
    }

    /// Reads a certificate for these rules. It still has to be checked.
    pub fn load(file: &StoredFile, rules: &str) -> Result<Self, FileError> {
        file.expect(Kind::Certificate, rules)?;
        file.decode(file.body()?)
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Is(value) => write!(f, "is {value}"),
            Self::IsNot(value) => write!(f, "is not {value}"),
        }
    }
}

impl fmt::Display for ScoreClaim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.at_least, self.at_most) {
            (Some(least), Some(most)) if least == most => write!(f, "is {least}"),
            (Some(least), Some(most)) => write!(f, "is from {least} to {most}"),
            (Some(least), None) => write!(f, "is at least {least}"),
            (None, Some(most)) => write!(f, "is at most {most}"),
            (None, None) => f.write_str("exists"),
        }
    }
}
