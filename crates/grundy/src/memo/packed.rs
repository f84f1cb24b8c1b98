use crate::score::{Bounds, Score};

/// A type that fits in a fixed number of 64-bit words, so that threads can share it without locks.
///
/// Integers, and pairs, triples and arrays of packed types, have it already. As a memo's *value*, a type
/// takes at most 64 bits, and the word zero means "not stored".
///
/// **Law:** unpacking what was packed gives an equal value.
pub trait Packed: Sized {
    /// The bits that it uses, counted from the lowest bit of the first word.
    const BITS: usize;
    /// The words that it takes.
    const WORDS: usize = Self::BITS.div_ceil(64);

    /// Writes it into [`WORDS`](Self::WORDS) zeroed words.
    fn pack(&self, words: &mut [u64]);

    /// Reads it back.
    fn unpack(words: &[u64]) -> Self;
}

#[inline]
pub(super) fn to_word<V: Packed>(value: &V) -> u64 {
    const { assert!(V::WORDS == 1, "a value in a dense or bounded memo takes at most 64 bits") };
    let mut word = [0];
    value.pack(&mut word);
    word[0]
}

#[inline]
pub(super) fn from_word<V: Packed>(word: u64) -> Option<V> {
    (word != 0).then(|| V::unpack(&[word]))
}

/// With no branch, since hits and misses follow no pattern.
#[inline(always)]
pub(super) fn from_word_or_default<V: Packed + Default>(word: u64) -> V {
    V::unpack(&[std::hint::select_unpredictable(word == 0, to_word(&V::default()), word)])
}

macro_rules! pack_integers {
    ($($integer:ty as $unsigned:ty),*) => {$(
        impl Packed for $integer {
            const BITS: usize = <$integer>::BITS as usize;
            #[inline]
            fn pack(&self, words: &mut [u64]) {
                words[0] = *self as $unsigned as u64;
            }
            #[inline]
            fn unpack(words: &[u64]) -> Self {
                words[0] as Self
            }
        }
    )*};
}
pack_integers!(u8 as u8, u16 as u16, u32 as u32, u64 as u64, usize as usize);
pack_integers!(i8 as u8, i16 as u16, i32 as u32, i64 as u64);

/// The high half goes first, so that it is ordered as its words are.
impl Packed for u128 {
    const BITS: usize = 128;
    #[inline]
    fn pack(&self, words: &mut [u64]) {
        (words[0], words[1]) = ((*self >> 64) as u64, *self as u64);
    }
    #[inline]
    fn unpack(words: &[u64]) -> Self {
        Self::from(words[0]) << 64 | Self::from(words[1])
    }
}

impl Packed for bool {
    const BITS: usize = 1;
    fn pack(&self, words: &mut [u64]) {
        words[0] = u64::from(*self);
    }
    fn unpack(words: &[u64]) -> Self {
        words[0] != 0
    }
}

/// Two small halves share one word; otherwise each starts a word of its own.
impl<A: Packed, B: Packed> Packed for (A, B) {
    const BITS: usize = if A::BITS + B::BITS <= 64 { A::BITS + B::BITS } else { 64 * A::WORDS + B::BITS };

    #[inline]
    fn pack(&self, words: &mut [u64]) {
        self.0.pack(&mut words[..A::WORDS]);
        if Self::WORDS == 1 {
            let mut second = [0];
            self.1.pack(&mut second);
            words[0] |= second[0].unbounded_shl(A::BITS as u32);
        } else {
            self.1.pack(&mut words[A::WORDS..]);
        }
    }

    fn unpack(words: &[u64]) -> Self {
        if Self::WORDS == 1 {
            let second = words[0].unbounded_shr(A::BITS as u32);
            (A::unpack(&[words[0] ^ second.unbounded_shl(A::BITS as u32)]), B::unpack(&[second]))
        } else {
            (A::unpack(&words[..A::WORDS]), B::unpack(&words[A::WORDS..]))
        }
    }
}

impl<A: Packed + Clone, B: Packed + Clone, C: Packed + Clone> Packed for (A, B, C) {
    const BITS: usize = <((A, B), C)>::BITS;

    fn pack(&self, words: &mut [u64]) {
        let (a, b, c) = self.clone();
        ((a, b), c).pack(words);
    }

    fn unpack(words: &[u64]) -> Self {
        let ((a, b), c) = Packed::unpack(words);
        (a, b, c)
    }
}

impl<T: Packed, const N: usize> Packed for [T; N] {
    const BITS: usize = 64 * T::WORDS * N;

    #[inline]
    fn pack(&self, words: &mut [u64]) {
        self.iter().zip(words.chunks_exact_mut(T::WORDS)).for_each(|(item, words)| item.pack(words));
    }

    fn unpack(words: &[u64]) -> Self {
        std::array::from_fn(|item| T::unpack(&words[item * T::WORDS..][..T::WORDS]))
    }
}

/// Each end is stored relative to its extreme, so that no knowledge is zero.
impl Packed for Bounds {
    const BITS: usize = 64;

    #[inline]
    fn pack(&self, words: &mut [u64]) {
        (self.lower ^ Score::MIN, self.upper ^ Score::MAX).pack(words);
    }

    #[inline]
    fn unpack(words: &[u64]) -> Self {
        Self::new(words[0] as Score ^ Score::MIN, (words[0] >> 32) as Score ^ Score::MAX)
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn survives<T: Packed + PartialEq>(value: T) -> bool {
        let mut words = vec![0; T::WORDS];
        value.pack(&mut words);
        T::unpack(&words) == value
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn packing_loses_nothing(small: (i8, bool, i32), wide: (u128, i64), array: [(u32, u64); 3], ends: (i32, i32)) {
            prop_assert!(survives(small) && survives(wide) && survives(array));
            prop_assert!(survives(Bounds::new(ends.0, ends.1)));
        }
    }

    #[test]
    fn small_tuples_take_one_word_and_no_knowledge_is_zero() {
        assert_eq!([<(u32, u32)>::WORDS, <(u32, u64)>::WORDS, <(u128, bool)>::WORDS], [1, 2, 3]);
        assert_eq!(to_word(&Bounds::UNKNOWN), 0);
    }
}
