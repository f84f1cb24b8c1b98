use grundy::memo::Packed;
use serde::{Deserialize, Serialize};

/// A position of [`Lines`](super::Lines).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Part {
    /// A strip or a path of this length.
    Open(u64),
    /// A cycle of this length, which is at least 3.
    Ring(u64),
    /// The line as it was written, with its covered cells or its own names for the vertices.
    Written,
}

impl Packed for Part {
    const BITS: usize = 128;

    fn pack(&self, words: &mut [u64]) {
        words.copy_from_slice(&match *self {
            Self::Open(length) => [0, length],
            Self::Ring(length) => [1, length],
            Self::Written => [2, 0],
        });
    }

    fn unpack(words: &[u64]) -> Self {
        match words[0] {
            0 => Self::Open(words[1]),
            1 => Self::Ring(words[1]),
            _ => Self::Written,
        }
    }
}
