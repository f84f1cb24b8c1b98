//! Drops cells that add no distinct move, which keeps the game tree and makes more positions equal.

use super::rules::{Placement, Reduction};
use crate::board::{
    Bits,
    Direction::{Down, Left, Right, Up},
    Lanes,
};

impl<B: Bits> Placement<B> {
    #[inline(always)]
    pub(super) fn reduced<L: Lanes<Bits = B>>(&self, free: L) -> L {
        match self.reduction {
            Reduction::BesideLeaves => self.without_cells_beside_leaves(free),
            Reduction::Lone => free & self.grid.neighbours(free),
            Reduction::Uncovered => self.coverable(free),
        }
    }

    /// The cells that some placement covers.
    #[inline(always)]
    pub(super) fn coverable<L: Lanes<Bits = B>>(&self, free: L) -> L {
        let mut covered = free.splat(B::EMPTY);
        for stamp in &self.stamps {
            let anchors = stamp.fits(free);
            for offset in stamp.cells.indices() {
                covered = covered | anchors.up(offset);
            }
        }
        covered
    }

    /// A *leaf* has one neighbour, its *hub*. Each hub keeps one leaf. Any other cell whose neighbours are
    /// all hubs can go: a domino on it and a hub does what a domino on that hub and its leaf does.
    #[inline(always)]
    fn without_cells_beside_leaves<L: Lanes<Bits = B>>(&self, free: L) -> L {
        let grid = &self.grid;
        let (a, b, c, d) =
            (grid.step(free, Right), grid.step(free, Left), grid.step(free, Down), grid.step(free, Up));
        let leaves = free & (a ^ b ^ c ^ d) & !(a & b | c & d);
        let (mut plain, mut kept) = (free, free.splat(B::EMPTY));
        for (toward, back) in [(Right, Left), (Left, Right), (Down, Up), (Up, Down)] {
            let hubs = grid.step(leaves, toward) & plain;
            (plain, kept) = (plain ^ hubs, kept | grid.step(hubs, back));
        }
        kept | free & grid.neighbours(plain)
    }
}
