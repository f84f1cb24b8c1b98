//! Turning, mirroring and sliding sets of cells, by masks and shifts alone so that vectors can do it too.

use super::{
    bits::{Bits, Lanes},
    grid::Grid,
};

/// Some cells, and a distance in bits.
type Step<B> = (B, u32);

#[derive(Clone, Debug)]
pub(super) struct Symmetry<B> {
    /// Strips along the top and the left. A set that misses a strip slides across it.
    slides: Vec<Step<B>>,
    /// Those of them that move a set along the shorter side.
    short_slides: Vec<Step<B>>,
    /// Swaps that mirror the board along its shorter side, which takes the fewest.
    mirror: Vec<Step<B>>,
    /// Swaps that transpose the largest square in the top left corner.
    transpose: Vec<Step<B>>,
    outside_square: B,
    unused_bits: u32,
}

impl<B: Bits> Symmetry<B> {
    pub(super) fn none() -> Self {
        Self {
            slides: Vec::new(),
            short_slides: Vec::new(),
            mirror: Vec::new(),
            transpose: Vec::new(),
            outside_square: B::EMPTY,
            unused_bits: 0,
        }
    }

    pub(super) fn of(grid: &Grid<B>) -> Self {
        let (rows, columns) = (grid.rows(), grid.columns());
        let side = rows.min(columns);
        let halvings =
            |length: u32| (0..7).rev().map(|power| 1 << power).filter(move |&width| width < length);
        let upward = halvings(rows).map(|height| (grid.corner(height, columns), height * columns));
        let leftward = halvings(columns).map(|width| (grid.corner(rows, width), width));
        let (line, step) =
            if rows <= columns { (grid.corner(1, columns), columns) } else { (grid.corner(rows, 1), 1) };
        let diagonal = |offset| {
            (offset..side).fold(B::EMPTY, |cells, column| cells | grid.cell(column - offset, column))
        };
        Self {
            short_slides: if rows <= columns { upward.clone().collect() } else { leftward.clone().collect() },
            slides: upward.chain(leftward).collect(),
            mirror: (0..side / 2)
                .map(|place| (line.up(place * step), (side - 1 - 2 * place) * step))
                .collect(),
            transpose: (1..side).map(|offset| (diagonal(offset), offset * (columns - 1))).collect(),
            outside_square: !grid.corner(side, side),
            unused_bits: B::CELLS - rows * columns,
        }
    }
}

/// For each step, swaps its cells with those that lie its distance above them.
#[inline(always)]
fn swap<L: Lanes>(cells: L, steps: &[Step<L::Bits>]) -> L {
    let mut swapped = cells;
    for &(low, distance) in steps {
        let differing = (cells ^ cells.down(distance)).within(low);
        swapped = swapped ^ differing ^ differing.up(distance);
    }
    swapped
}

#[inline(always)]
fn slide<L: Lanes, const N: usize>(mut sets: [L; N], steps: &[Step<L::Bits>]) -> [L; N] {
    for &(strip, distance) in steps {
        for cells in &mut sets {
            *cells = cells.within(strip).if_empty(cells.down(distance), *cells);
        }
    }
    sets
}

impl<B: Bits> Grid<B> {
    /// The cells turned by half a turn about the board's centre.
    #[inline(always)]
    pub fn half_turn<L: Lanes<Bits = B>>(&self, cells: L) -> L {
        cells.reversed().down(self.symmetry.unused_bits)
    }

    /// The four images that any rectangle has: as it is, half turned, and mirrored each way.
    #[inline(always)]
    pub fn images<L: Lanes<Bits = B>>(&self, cells: L) -> [L; 4] {
        let mirrored = swap(cells, &self.symmetry.mirror);
        [cells, self.half_turn(cells), mirrored, self.half_turn(mirrored)]
    }

    /// Swaps rows with columns in the largest square at the top left, which must hold all the cells.
    #[inline(always)]
    pub fn transposed<L: Lanes<Bits = B>>(&self, cells: L) -> L {
        swap(cells, &self.symmetry.transpose)
    }

    /// Slides each set as far up and to the left as it goes.
    #[inline(always)]
    pub fn aligned<L: Lanes<Bits = B>, const N: usize>(&self, sets: [L; N]) -> [L; N] {
        slide(sets, &self.symmetry.slides)
    }

    /// The least of the shape's four [`images`](Self::images), aligned.
    #[inline(always)]
    pub fn least_image<L: Lanes<Bits = B>>(&self, cells: L) -> L {
        let [a, b] = self.aligned([cells, self.half_turn(cells)]);
        let [c, d] = slide(
            [swap(a, &self.symmetry.mirror), swap(b, &self.symmetry.mirror)],
            &self.symmetry.short_slides,
        );
        a.least(b).least(c.least(d))
    }

    /// The least of all the ways to turn, mirror and slide a shape that keep it on the board.
    #[inline(always)]
    pub fn least_congruent<L: Lanes<Bits = B>>(&self, cells: L) -> L {
        let least = self.least_image(cells);
        let overhang = least.within(self.symmetry.outside_square);
        let nothing = cells ^ cells;
        if overhang.if_empty(least, nothing).is_empty() {
            return least;
        }
        overhang.if_empty(least.least(self.least_image(self.transposed(least))), least)
    }
}
