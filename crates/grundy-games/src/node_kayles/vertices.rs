use std::array::from_fn;

use grundy::memo::Packed;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// A set of up to `64 * WORDS` vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vertices<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Vertices<WORDS> {
    pub(super) const NONE: Self = Self([0; WORDS]);

    #[inline]
    pub(super) fn with(mut self, vertex: usize) -> Self {
        self.0[vertex / 64 % WORDS] |= 1 << (vertex % 64);
        self
    }

    #[inline]
    pub(super) fn has(&self, vertex: usize) -> bool {
        self.0[vertex / 64] >> (vertex % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn union(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline]
    pub(super) fn without(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline]
    pub(super) fn common(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline]
    pub(super) fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub(super) fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    #[inline]
    pub(super) fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let vertex = self.first()?;
            self.0[vertex / 64 % WORDS] &= self.0[vertex / 64 % WORDS] - 1;
            Some(vertex)
        })
    }

    /// Lowers each vertex's number, and drops those that go below zero.
    #[inline]
    pub(super) fn lowered(self, by: usize) -> Self {
        let word = |place: usize| u128::from(self.0.get(place + by / 64).copied().unwrap_or(0));
        Self(from_fn(|place| ((word(place + 1) << 64 | word(place)) >> (by % 64)) as u64))
    }

    #[inline]
    pub(super) fn byte(&self, place: usize) -> usize {
        (self.0[place / 8 % WORDS] >> (place % 8 * 8)) as usize % 256
    }

    pub(super) fn low_word(&self) -> u64 {
        self.0[0]
    }
}

impl<const WORDS: usize> FromIterator<usize> for Vertices<WORDS> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(vertices: I) -> Self {
        vertices.into_iter().fold(Self::NONE, Self::with)
    }
}

impl<const WORDS: usize> Packed for Vertices<WORDS> {
    const BITS: usize = 64 * WORDS;

    #[inline]
    fn pack(&self, words: &mut [u64]) {
        self.0.pack(words);
    }

    fn unpack(words: &[u64]) -> Self {
        Self(Packed::unpack(words))
    }
}

/// Words up to the last that is not zero, so that a file does not depend on `WORDS`.
impl<const WORDS: usize> Serialize for Vertices<WORDS> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0[..self.0.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1)].serialize(serializer)
    }
}

impl<'de, const WORDS: usize> Deserialize<'de> for Vertices<WORDS> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (words, mut set) = (Vec::<u64>::deserialize(deserializer)?, Self::NONE);
        set.0
            .get_mut(..words.len())
            .ok_or_else(|| D::Error::custom("too many vertices"))?
            .copy_from_slice(&words);
        Ok(set)
    }
}
