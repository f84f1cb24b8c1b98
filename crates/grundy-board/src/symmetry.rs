//! Turning, mirroring and sliding sets of cells, by masks and shifts alone so that vectors can do it too.

use super::{
    bits::{Bits, Lanes},
    grid::Grid,
    masks::Step,
};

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
        cells.reversed().down(self.masks.unused_bits)
    }

    /// The four images that any rectangle has: as it is, half turned, and mirrored each way.
    #[inline(always)]
    pub fn images<L: Lanes<Bits = B>>(&self, cells: L) -> [L; 4] {
        let mirrored = swap(cells, &self.masks.mirror);
        [cells, self.half_turn(cells), mirrored, self.half_turn(mirrored)]
    }

    /// Swaps rows with columns in the largest square at the top left, which must hold all the cells.
    #[inline(always)]
    pub fn transposed<L: Lanes<Bits = B>>(&self, cells: L) -> L {
        swap(cells, &self.masks.transpose)
    }

    /// Slides each set as far up and to the left as it goes.
    #[inline(always)]
    pub fn aligned<L: Lanes<Bits = B>, const N: usize>(&self, sets: [L; N]) -> [L; N] {
        slide(sets, &self.masks.slides)
    }

    /// The least of the shape's four [`images`](Self::images), aligned.
    #[inline(always)]
    pub fn least_image<L: Lanes<Bits = B>>(&self, cells: L) -> L {
        let [a, b] = self.aligned([cells, self.half_turn(cells)]);
        let [c, d] =
            slide([swap(a, &self.masks.mirror), swap(b, &self.masks.mirror)], &self.masks.short_slides);
        a.least(b).least(c.least(d))
    }

    /// The least of all the ways to turn, mirror and slide a shape that keep it on the board.
    #[inline(always)]
    pub fn least_congruent<L: Lanes<Bits = B>>(&self, cells: L) -> L {
        let least = self.least_image(cells);
        let overhang = least.within(self.masks.outside_square);
        let nothing = cells.splat(B::EMPTY);
        if overhang.if_empty(least, nothing).is_empty() {
            return least;
        }
        overhang.if_empty(least.least(self.least_image(self.transposed(least))), least)
    }
}
