use serde::{Deserialize, Serialize};

use crate::{
    memo::{Fact, Packed},
    nimber::Nimber,
};

/// What the solver knows of a nimber: its exact value, or which small values it is not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Knowledge(u32);

/// With this bit, the others are the value. Without it, they are the set of values ruled out.
const EXACT: u32 = 1 << Knowledge::SMALL;

impl Knowledge {
    /// Only values below this can be ruled out one by one.
    pub(crate) const SMALL: u64 = 31;

    /// A searched value is at most the number of moves, so it always fits.
    #[inline]
    pub(super) fn exactly(value: Nimber) -> Self {
        debug_assert!(value.0 < EXACT.into());
        Self(EXACT | value.0 as u32)
    }

    /// The nimber, if it is known.
    #[inline]
    pub fn value(self) -> Option<Nimber> {
        (self.0 & EXACT != 0).then_some(Nimber((self.0 ^ EXACT).into()))
    }

    /// Whether the nimber is known not to be `value`.
    #[inline]
    pub fn rules_out(self, value: Nimber) -> bool {
        self.value().map_or(self.0 & Self::bit(value) != 0, |exact| exact != value)
    }

    /// The set that holds `value`, or the empty set if it is not small.
    #[inline]
    pub(super) fn bit(value: Nimber) -> u32 {
        1 << value.0.min(Self::SMALL) & !EXACT
    }

    #[inline]
    pub(super) fn excluding(set: u32) -> Self {
        Self(set)
    }

    /// The exact value and the set ruled out, with zero for the one that does not apply.
    #[inline]
    pub(super) fn value_and_set(self) -> (u32, u32) {
        let exact = (self.0 as i32 >> Self::SMALL) as u32;
        (self.0 & exact & !EXACT, self.0 & !exact)
    }

    /// How many values below `value` are not ruled out, of a nimber that is not known.
    #[inline]
    pub(super) fn open_below(self, value: Nimber) -> u32 {
        if value == Nimber::ZERO { 0 } else { (!self.0 & Self::bit(value).wrapping_sub(1)).count_ones() }
    }

    /// The least value that is not ruled out.
    #[inline]
    pub(super) fn least(self) -> Nimber {
        self.value().unwrap_or(Nimber(self.0.trailing_ones().into()))
    }
}

impl Fact for Knowledge {
    const NAME: &str = "nimber knowledge";

    #[inline]
    fn merge(self, other: Self) -> Self {
        let both = self.0 | other.0;
        Self(if both & EXACT == 0 { both } else { self.0.max(other.0) })
    }

    #[inline]
    fn checked_merge(self, other: Self) -> Option<Self> {
        let denies = |a: Self, b: Self| b.value().is_some_and(|value| a.rules_out(value));
        (!denies(self, other) && !denies(other, self)).then(|| self.merge(other))
    }
}

/// The flag goes lowest, so that a small value or a set of small values is a small word.
impl Packed for Knowledge {
    const BITS: usize = 32;

    #[inline]
    fn pack(&self, words: &mut [u64]) {
        self.0.rotate_left(1).pack(words);
    }

    #[inline]
    fn unpack(words: &[u64]) -> Self {
        Self(u32::unpack(words).rotate_right(1))
    }
}
