//! [`Lanes`] on the CPU's vectors. Every function here must be inlined into one that `dispatch!` calls:
//! otherwise it is compiled without the vector instructions, and runs ten times slower with no warning.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::{Simd, prelude::*};

use super::bits::{Batch, Lanes, MAX_LANES};

/// Boards of 64 bits.
#[derive(Clone, Copy)]
pub struct Narrow<S: Simd>(S::u64s);

/// Boards of 128 bits: a vector of low halves and one of high halves.
#[derive(Clone, Copy)]
pub struct Wide<S: Simd>(Narrow<S>, Narrow<S>);

/// Two vectors side by side. Each step of a flood fill waits for the last, so a second vector is nearly free.
#[derive(Clone, Copy)]
pub struct Pair<S: Simd>(Narrow<S>, Narrow<S>);

macro_rules! bitwise {
    ($($name:ident $method:ident),*) => {$(
        impl<S: Simd> $name for Narrow<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
        impl<S: Simd> $name for Wide<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
        impl<S: Simd> $name for Pair<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )*};
}
bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<S: Simd> Not for Narrow<S> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<S: Simd> Not for Wide<S> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}

impl<S: Simd> Lanes for Narrow<S> {
    type Bits = u64;
    #[inline(always)]
    fn splat(self, bits: u64) -> Self {
        Self(S::u64s::splat(self.0.token(), bits))
    }
    #[inline(always)]
    fn up(self, by: u32) -> Self {
        Self(self.0 << by)
    }
    #[inline(always)]
    fn down(self, by: u32) -> Self {
        Self(self.0 >> by)
    }
    #[inline(always)]
    fn reversed(self) -> Self {
        Self(self.0.reverse_bits())
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }
    #[inline(always)]
    fn population(self) -> Self {
        Self(self.0.count_ones())
    }
    #[inline(always)]
    fn if_empty(self, then: Self, otherwise: Self) -> Self {
        Self(self.0.simd_eq(0).select(then.0, otherwise.0))
    }
    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.simd_eq(0).all_true()
    }
}

impl<S: Simd> Batch<S> for Narrow<S> {
    const LANES: usize = S::u64s::LEN;
    #[inline(always)]
    fn load(simd: S, boards: &[u64]) -> Self {
        Self(S::u64s::from_slice(simd, &boards[..Self::LANES]))
    }
    #[inline(always)]
    fn store(self, boards: &mut [u64]) {
        self.0.store_slice(&mut boards[..Self::LANES]);
    }
}

impl<S: Simd> Lanes for Wide<S> {
    type Bits = u128;
    #[inline(always)]
    fn splat(self, bits: u128) -> Self {
        Self(self.0.splat(bits as u64), self.0.splat((bits >> 64) as u64))
    }
    #[inline(always)]
    fn up(self, by: u32) -> Self {
        match by.checked_sub(64) {
            Some(rest) => Self(self.0.splat(0), self.0.up(rest)),
            // In two steps, because a shift by 64 differs between CPUs.
            None => Self(self.0.up(by), self.1.up(by) | self.0.down(1).down(63 - by)),
        }
    }
    #[inline(always)]
    fn down(self, by: u32) -> Self {
        match by.checked_sub(64) {
            Some(rest) => Self(self.1.down(rest), self.0.splat(0)),
            None => Self(self.0.down(by) | self.1.up(1).up(63 - by), self.1.down(by)),
        }
    }
    #[inline(always)]
    fn reversed(self) -> Self {
        Self(self.1.reversed(), self.0.reversed())
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let low = self.0.plus(other.0);
        let carry = (self.0 & other.0 | (self.0 | other.0) & !low).down(63);
        Self(low, self.1.plus(other.1).plus(carry))
    }
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        let high = self.1.least(other.1);
        let if_first_wins = (other.1 ^ high).if_empty(self.0.least(other.0), self.0);
        Self((self.1 ^ high).if_empty(if_first_wins, other.0), high)
    }
    #[inline(always)]
    fn population(self) -> Self {
        Self(self.0.population().plus(self.1.population()), self.0.splat(0))
    }
    #[inline(always)]
    fn if_empty(self, then: Self, otherwise: Self) -> Self {
        let any = self.0 | self.1;
        Self(any.if_empty(then.0, otherwise.0), any.if_empty(then.1, otherwise.1))
    }
    #[inline(always)]
    fn is_empty(self) -> bool {
        (self.0 | self.1).is_empty()
    }
}

impl<S: Simd> Batch<S> for Wide<S> {
    const LANES: usize = S::u64s::LEN;
    #[inline(always)]
    fn load(simd: S, boards: &[u128]) -> Self {
        let (mut low, mut high) = ([0; MAX_LANES], [0; MAX_LANES]);
        for (lane, &board) in boards[..Self::LANES].iter().enumerate() {
            (low[lane], high[lane]) = (board as u64, (board >> 64) as u64);
        }
        Self(Narrow::load(simd, &low), Narrow::load(simd, &high))
    }
    #[inline(always)]
    fn store(self, boards: &mut [u128]) {
        for (lane, board) in boards[..Self::LANES].iter_mut().enumerate() {
            *board = u128::from(self.0.0[lane]) | u128::from(self.1.0[lane]) << 64;
        }
    }
}

impl<S: Simd> Not for Pair<S> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}

/// Methods that do the same to both halves, given the arguments for each.
macro_rules! on_both {
    ($($method:ident($($lanes:ident),*; $($shared:ident: $kind:ty),*)),*) => {$(
        #[inline(always)]
        fn $method(self, $($lanes: Self,)* $($shared: $kind),*) -> Self {
            Self(self.0.$method($($lanes.0,)* $($shared),*), self.1.$method($($lanes.1,)* $($shared),*))
        }
    )*};
}

impl<S: Simd> Lanes for Pair<S> {
    type Bits = u64;
    on_both!(splat(; bits: u64), up(; by: u32), down(; by: u32), reversed(;), population(;));
    on_both!(plus(other;), least(other;), if_empty(then, otherwise;));
    #[inline(always)]
    fn is_empty(self) -> bool {
        (self.0 | self.1).is_empty()
    }
}

impl<S: Simd> Batch<S> for Pair<S> {
    const LANES: usize = 2 * S::u64s::LEN;
    #[inline(always)]
    fn load(simd: S, boards: &[u64]) -> Self {
        Self(Narrow::load(simd, boards), Narrow::load(simd, &boards[S::u64s::LEN..]))
    }
    #[inline(always)]
    fn store(self, boards: &mut [u64]) {
        self.0.store(boards);
        self.1.store(&mut boards[S::u64s::LEN..]);
    }
}
