use grundy::memo::Packed;
use serde::{Deserialize, Serialize};

/// A position of [`Lines`](super::Lines).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Part<P> {
    /// One that is not a line.
    Other(P),
    /// A strip or a path of this length.
    Open(u64),
    /// A cycle of this length, which is at least 3.
    Ring(u64),
    /// The line as it was written, with its covered cells or its own names for the vertices.
    Written,
}

/// A move of [`Lines`](super::Lines).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LineMove<M> {
    /// One in a position that is not a line.
    Other(M),
    /// The first cell or the vertex that is chosen, from 0, and how many are.
    Choose(u64, u64),
}

impl<P: Packed> Packed for Part<P> {
    const BITS: usize = 64 + 64 * if P::WORDS > 1 { P::WORDS } else { 1 };

    fn pack(&self, words: &mut [u64]) {
        match self {
            Self::Other(position) => position.pack(&mut words[1..=P::WORDS]),
            Self::Open(length) => words[..2].copy_from_slice(&[1, *length]),
            Self::Ring(length) => words[..2].copy_from_slice(&[2, *length]),
            Self::Written => words[0] = 3,
        }
    }

    fn unpack(words: &[u64]) -> Self {
        match words[0] {
            0 => Self::Other(P::unpack(&words[1..=P::WORDS])),
            1 => Self::Open(words[1]),
            2 => Self::Ring(words[1]),
            _ => Self::Written,
        }
    }
}
