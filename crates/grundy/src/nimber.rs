//! Nimbers: the values of impartial games.

use std::{fmt, iter, ops};

use serde::{Deserialize, Serialize};

/// The size of the Nim heap that a position is equivalent to. `+` is the nim sum and `*` the nim product.
///
/// ```
/// use grundy::Nimber;
/// assert_eq!(Nimber(3) + Nimber(5), Nimber(6));
/// assert_eq!(Nimber(2) * Nimber(2), Nimber(3));
/// assert_eq!(Nimber::mex([0, 1, 3].map(Nimber)), Nimber(2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Nimber(pub u64);

impl Nimber {
    /// The value of a position that the player to move loses.
    pub const ZERO: Self = Self(0);

    /// The least nimber that is not among `values`.
    pub fn mex(values: impl IntoIterator<Item = Self, IntoIter: ExactSizeIterator>) -> Self {
        let values = values.into_iter();
        // The answer is at most the count, so larger values can share the last flag.
        let last = values.len() + 1;
        let mut seen = smallvec::SmallVec::<[bool; 256]>::from_elem(false, last + 1);
        let seen = &mut seen[..];
        values.for_each(|value| seen[value.0.min(last as u64) as usize] = true);
        Self(seen.iter().take_while(|&&seen| seen).count() as u64)
    }
}

/// The nim product of two values below `2^bits`, from the products of their halves (Conway, *On Numbers and
/// Games*, chapter 6): for a Fermat power F, F * F = F + F/2, and F times a smaller value is the ordinary product.
fn product(a: u64, b: u64, bits: u32) -> u64 {
    if a < 2 || b < 2 {
        return a * b;
    }
    let half = bits / 2;
    let halves = |value: u64| (value >> half, value & ((1 << half) - 1));
    let ((a_high, a_low), (b_high, b_low)) = (halves(a), halves(b));
    let low = product(a_low, b_low, half);
    let mixed = product(a_high ^ a_low, b_high ^ b_low, half);
    let carry = product(product(a_high, b_high, half), 1 << (half - 1), half);
    (mixed ^ low) << half | (low ^ carry)
}

impl ops::Add for Nimber {
    type Output = Self;
    #[expect(clippy::suspicious_arithmetic_impl, reason = "the nim sum is xor")]
    fn add(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl ops::AddAssign for Nimber {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl ops::Mul for Nimber {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self(product(self.0, other.0, u64::BITS))
    }
}

impl iter::Sum for Nimber {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::ZERO, ops::Add::add)
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn the_product_matches_its_definition_by_mex() {
        for (a, b) in (0..20).flat_map(|a| (0..20).map(move |b| (Nimber(a), Nimber(b)))) {
            let smaller = (0..a.0).flat_map(|x| (0..b.0).map(move |y| (Nimber(x), Nimber(y))));
            let options: Vec<_> = smaller.map(|(x, y)| x * b + a * y + x * y).collect();
            assert_eq!(a * b, Nimber::mex(options));
        }
    }

    #[test]
    fn mex_handles_no_values_and_huge_ones() {
        assert_eq!(Nimber::mex([]), Nimber(0));
        assert_eq!(Nimber::mex([u64::MAX, 0].map(Nimber)), Nimber(1));
        assert_eq!(Nimber::mex((0..300u32).map(|value| Nimber(value.into()))), Nimber(300));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn nimbers_form_a_field(values: [u64; 3]) {
            let [a, b, c] = values.map(Nimber);
            prop_assert_eq!(a * (b + c), a * b + a * c);
            prop_assert_eq!((a * b) * c, a * (b * c));
            // The field has 2^64 elements, so 64 squarings are the identity.
            prop_assert_eq!((0..64).fold(a, |power, _| power * power), a);
        }
    }
}
