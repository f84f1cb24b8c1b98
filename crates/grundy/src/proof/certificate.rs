use std::{fmt, path::Path};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::file::{Codec, FileError, Kind, Serde, StoredFile};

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
        let body =
            self.to_bytes(&Serde).ok_or_else(|| FileError::new(path, "a position cannot be encoded"))?;
        StoredFile::write(path, Kind::Certificate, rules, subject, &body)
    }

    /// Reads a certificate for these rules. It still has to be checked.
    pub fn load(file: &StoredFile, rules: &str) -> Result<Self, FileError> {
        Self::load_with(file, rules, &Serde)
    }
}

impl<P, C: Serialize + DeserializeOwned> Certificate<P, C> {
    /// The body of its file, with the positions stored by this codec, if it can store them all.
    #[inline(never)]
    pub fn to_bytes(&self, codec: &dyn Codec<P>) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        Serde.encode(&self.claim, &mut bytes).and(Serde.encode(&self.steps.len(), &mut bytes))?;
        for (position, claim) in &self.steps {
            codec.encode(position, &mut bytes).and(Serde.encode(claim, &mut bytes))?;
        }
        Some(bytes)
    }

    /// [`load`](Self::load), for positions that were stored by this codec.
    #[inline(never)]
    pub fn load_with(file: &StoredFile, rules: &str, codec: &dyn Codec<P>) -> Result<Self, FileError> {
        file.expect(Kind::Certificate, rules)?;
        let decode = |mut bytes: &[u8]| {
            let (claim, count): (C, usize) = Serde.decode(&mut bytes)?;
            let step = |_| Some((codec.decode(&mut bytes)?, Serde.decode(&mut bytes)?));
            Some(Self { claim, steps: (0..count).map(step).collect::<Option<_>>()? })
                .filter(|_| bytes.is_empty())
        };
        decode(file.body()?).ok_or_else(|| file.refuse_contents())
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
