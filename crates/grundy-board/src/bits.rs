use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::Simd;
use grundy::{Value, memo::Packed};
use serde::{Serialize, de::DeserializeOwned};

/// One set of cells, or a vector of them. Board logic that is written against this trait serves both.
pub trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// The set in one lane.
    type Bits: Bits;

    /// `bits` in every lane.
    fn splat(self, bits: Self::Bits) -> Self;
    /// Shifts toward the high bits, by less than the width.
    fn up(self, by: u32) -> Self;
    /// Shifts toward the low bits, by less than the width.
    fn down(self, by: u32) -> Self;
    /// The bits in the opposite order.
    fn reversed(self) -> Self;
    /// The sum as numbers, wrapping.
    fn plus(self, other: Self) -> Self;
    /// The lesser as numbers.
    fn least(self, other: Self) -> Self;
    /// How many bits are set.
    fn population(self) -> Self;
    /// `then` where this is empty, and `otherwise` elsewhere.
    fn if_empty(self, then: Self, otherwise: Self) -> Self;
    /// Whether every lane is empty.
    fn is_empty(self) -> bool;

    /// The cells that are also in `mask`.
    #[inline(always)]
    fn within(self, mask: Self::Bits) -> Self {
        self & self.splat(mask)
    }

    /// The lowest cell alone.
    #[inline(always)]
    fn lowest(self) -> Self {
        self & !self.plus(self.splat(!Self::Bits::EMPTY))
    }
}

/// A set of cells, one bit each: `u64`, which is faster, or `u128`.
pub trait Bits:
    Lanes<Bits = Self> + Value + Default + Packed + Serialize + DeserializeOwned + Into<u128> + 'static
{
    /// How many cells fit.
    const CELLS: u32;
    /// No cells.
    const EMPTY: Self;
    /// As many of these as the CPU handles at once.
    type Vector<S: Simd>: Batch<S, Bits = Self>;
    /// Twice as many, where that hides the wait for each step's result.
    type LongVector<S: Simd>: Batch<S, Bits = Self>;

    /// The low bits of a wider set.
    fn truncate(bits: u128) -> Self;
    /// The index of the lowest cell, or the width if there is none.
    fn first(self) -> u32;
    /// One more than the index of the highest cell.
    fn end(self) -> u32;

    /// One cell.
    #[inline(always)]
    fn cell(index: u32) -> Self {
        Self::truncate(1).up(index)
    }

    /// How many cells there are.
    #[inline(always)]
    fn count(self) -> u32 {
        self.population().into() as u32
    }

    /// Whether every cell of `other` is in this set.
    #[inline(always)]
    fn contains(self, other: Self) -> bool {
        self & other == other
    }

    /// The index of each cell, from the lowest.
    #[inline(always)]
    fn indices(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let index = (!self.is_empty()).then(|| self.first())?;
            self = self & self.plus(!Self::EMPTY);
            Some(index)
        })
    }
}

/// The most lanes that a [`Batch`] has.
pub const MAX_LANES: usize = 16;

/// A vector of boards.
pub trait Batch<S: Simd>: Lanes {
    /// How many boards it holds.
    const LANES: usize;
    /// Reads the first [`LANES`](Self::LANES) boards.
    fn load(simd: S, boards: &[Self::Bits]) -> Self;
    /// Writes over the first [`LANES`](Self::LANES) boards.
    fn store(self, boards: &mut [Self::Bits]);
}
