//! [`Lanes`] and [`Bits`] on plain integers.

use fearless_simd::Simd;

use super::{
    bits::{Bits, Lanes},
    vector::{Narrow, Pair, Wide},
};

macro_rules! bits {
    ($integer:ty, $vector:ident, $long:ident) => {
        impl Lanes for $integer {
            type Bits = Self;
            #[inline(always)]
            fn splat(self, bits: Self) -> Self {
                bits
            }
            #[inline(always)]
            fn up(self, by: u32) -> Self {
                self << by
            }
            #[inline(always)]
            fn down(self, by: u32) -> Self {
                self >> by
            }
            #[inline(always)]
            fn reversed(self) -> Self {
                self.reverse_bits()
            }
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn least(self, other: Self) -> Self {
                self.min(other)
            }
            #[inline(always)]
            fn population(self) -> Self {
                self.count_ones().into()
            }
            #[inline(always)]
            fn if_empty(self, then: Self, otherwise: Self) -> Self {
                std::hint::select_unpredictable(self == 0, then, otherwise)
            }
            #[inline(always)]
            fn is_empty(self) -> bool {
                self == 0
            }
        }

        impl Bits for $integer {
            const CELLS: u32 = <$integer>::BITS;
            const EMPTY: Self = 0;
            type Vector<S: Simd> = $vector<S>;
            type LongVector<S: Simd> = $long<S>;
            #[inline(always)]
            fn truncate(bits: u128) -> Self {
                bits as Self
            }
            #[inline(always)]
            fn first(self) -> u32 {
                self.trailing_zeros()
            }
            #[inline(always)]
            fn end(self) -> u32 {
                Self::CELLS - self.leading_zeros()
            }
        }
    };
}
bits!(u64, Narrow, Pair);
bits!(u128, Wide, Wide);
