//! The masks that a rectangle's geometry is computed from.

use super::bits::Bits;

/// The cells in the first `rows` rows and the first `columns` columns of a board `width` cells wide.
pub(super) fn corner<B: Bits>(width: u32, rows: u32, columns: u32) -> B {
    let line = B::truncate(u128::MAX.unbounded_shr(128 - columns));
    (0..rows).fold(B::EMPTY, |cells, row| cells | line.up(row * width))
}

/// Some cells, and a distance in bits.
pub(super) type Step<B> = (B, u32);

#[derive(Clone, Debug)]
pub(super) struct SymmetryMasks<B> {
    /// Strips along the top and the left. A set that misses a strip slides across it.
    pub(super) slides: Vec<Step<B>>,
    /// Those of them that move a set along the shorter side.
    pub(super) short_slides: Vec<Step<B>>,
    /// Swaps that mirror the board along its shorter side, which takes the fewest.
    pub(super) mirror: Vec<Step<B>>,
    /// Swaps that transpose the largest square in the top left corner.
    pub(super) transpose: Vec<Step<B>>,
    pub(super) outside_square: B,
    pub(super) unused_bits: u32,
}

impl<B: Bits> SymmetryMasks<B> {
    #[cold]
    pub(super) fn new(rows: u32, columns: u32) -> Self {
        let (side, corner) = (rows.min(columns), |height, width| corner::<B>(columns, height, width));
        let halvings =
            |length: u32| (0..7).rev().map(|power| 1 << power).filter(move |&width| width < length);
        let upward = halvings(rows).map(|height| (corner(height, columns), height * columns));
        let leftward = halvings(columns).map(|width| (corner(rows, width), width));
        let (line, step) = if rows <= columns { (corner(1, columns), columns) } else { (corner(rows, 1), 1) };
        let diagonal = |offset| {
            (0..side - offset).fold(B::EMPTY, |cells, row| cells | B::cell(row * columns + row + offset))
        };
        Self {
            short_slides: if rows <= columns { upward.clone().collect() } else { leftward.clone().collect() },
            slides: upward.chain(leftward).collect(),
            mirror: (0..side / 2)
                .map(|place| (line.up(place * step), (side - 1 - 2 * place) * step))
                .collect(),
            transpose: (1..side).map(|offset| (diagonal(offset), offset * (columns - 1))).collect(),
            outside_square: !corner(side, side),
            unused_bits: B::CELLS - rows * columns,
        }
    }
}
