use fearless_simd::dispatch;
use grundy::{DenseIndex, ImpartialGame, Nimber, Options};

use super::rules::Placement;
use crate::board::Bits;

impl<B: Bits> ImpartialGame for Placement<B> {
    type Position = B;
    type Move = B;

    fn moves(&self, &free: &B) -> impl Iterator<Item = B> {
        self.placements(free)
    }

    fn play(&self, &free: &B, covered: B) -> impl IntoIterator<Item = B> {
        [free ^ covered]
    }

    fn split(&self, free: B) -> impl IntoIterator<Item = B> {
        self.grid.regions(self.reduced(free))
    }

    fn canonical(&self, free: B) -> B {
        self.grid.least_congruent(free)
    }

    /// The second player wins a shape that is its own half turn by copying each move, provided that no
    /// placement overlaps its own copy.
    #[inline]
    fn known_value(&self, &free: &B) -> Option<Nimber> {
        let (first, end) = (free.first() % B::CELLS, free.end().max(1));
        let copy = |cells: B| cells.reversed().down(B::CELLS - end).up(first);
        // Reading the same backwards is necessary, and rules out nearly every shape quickly.
        let is_copied = copy(free) == free && {
            let [upright, turned] = self.grid.aligned([free, self.grid.half_turn(free)]);
            upright == turned && self.placements(free).all(|cells| (cells & copy(cells)).is_empty())
        };
        is_copied.then_some(Nimber::ZERO)
    }

    #[inline]
    fn difficulty(&self, &free: &B) -> u32 {
        self.stamps.iter().map(|stamp| stamp.fits(free).count()).sum()
    }

    fn expand(&self, &free: &B, options: &mut Options<B>) {
        dispatch!(self.level, simd => self.expand_on(simd, free, options));
    }
}

impl<B: Bits> DenseIndex<B> for Placement<B> {
    fn slots(&self) -> Option<usize> {
        1usize.checked_shl(self.grid.all().count())
    }

    #[inline]
    fn index(&self, &free: &B) -> usize {
        free.into() as usize
    }
}
