use std::{fmt, hash::Hash};

use fearless_simd::Level;
use grundy::ParseError;

use crate::{
    board::{Bits, Grid, Lanes},
    pieces::Pieces,
};

/// The game in which players take turns to place [`Pieces`] on the free cells of a rectangle.
///
/// A position is the set of free cells and a move is the set that it covers. `B` is `u64` for boards of up
/// to 64 cells, or `u128`.
#[derive(Clone, Debug)]
pub struct Placement<B = u64> {
    pub(super) pieces: Pieces,
    pub(super) grid: Grid<B>,
    pub(super) stamps: Vec<Stamp<B>>,
    pub(super) reduction: Reduction,
    pub(super) level: Level,
}

/// One orientation of a piece, and all its placements.
#[derive(Clone, Debug)]
pub(super) struct Stamp<B> {
    /// The piece in the top left corner. Shifting it by the index of an anchor places it.
    pub(super) cells: B,
    /// Where the corner of its bounding box can go.
    anchors: B,
}

impl<B: Bits> Stamp<B> {
    /// The anchors at which it lies on free cells.
    #[inline(always)]
    pub(super) fn fits<L: Lanes<Bits = B>>(&self, free: L) -> L {
        let mut anchors = free.splat(self.anchors);
        for offset in self.cells.indices() {
            anchors = anchors & free.down(offset);
        }
        anchors
    }
}

/// The strongest way to drop useless cells that is sound for a set of pieces.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reduction {
    /// With dominoes alone.
    BesideLeaves,
    /// With dominoes among other pieces, only a lone cell is useless.
    Lone,
    /// Otherwise, the cells that no placement covers.
    Uncovered,
}

impl Reduction {
    fn of(pieces: &Pieces) -> Self {
        let sizes = || pieces.shapes().iter().map(|shape| shape.0.len());
        match (sizes().min(), sizes().max()) {
            (Some(2), Some(2)) => Self::BesideLeaves,
            (Some(2), _) => Self::Lone,
            _ => Self::Uncovered,
        }
    }
}

impl Placement {
    /// Algospot's BLOCKGAME: dominoes and L-trominoes on 5x5.
    pub fn blockgame() -> Self {
        Self::new(Pieces::blockgame(), 5, 5).expect("25 cells fit")
    }
}

impl<B: Bits> Placement<B> {
    /// These pieces on a board of this size. It fails if the board has no cells or more than `B` holds.
    pub fn new(pieces: Pieces, rows: u64, columns: u64) -> Result<Self, ParseError> {
        Ok(Self::on(pieces, Grid::new(rows, columns)?))
    }

    pub(super) fn on(pieces: Pieces, grid: Grid<B>) -> Self {
        let stamps = pieces.shapes().iter().filter_map(|shape| {
            let (height, width) = shape.size();
            let anchors =
                grid.corner(grid.rows().checked_sub(height)? + 1, grid.columns().checked_sub(width)? + 1);
            let cells = shape.0.iter().fold(B::EMPTY, |cells, &(row, column)| cells | grid.cell(row, column));
            Some(Stamp { cells, anchors })
        });
        Self {
            stamps: stamps.collect(),
            reduction: Reduction::of(&pieces),
            pieces,
            grid,
            level: Level::new(),
        }
    }

    /// The pieces.
    pub fn pieces(&self) -> &Pieces {
        &self.pieces
    }

    /// The board.
    pub fn grid(&self) -> &Grid<B> {
        &self.grid
    }

    /// The position with nothing placed.
    pub fn empty_board(&self) -> B {
        self.grid.all()
    }

    /// No game on this board has more moves.
    pub(crate) fn longest_game(&self) -> u32 {
        self.stamps.first().map_or(0, |smallest| self.grid.all().count() / smallest.cells.count())
    }

    /// Every placement on these free cells.
    #[inline]
    pub(crate) fn placements(&self, free: B) -> impl Iterator<Item = B> {
        self.stamps
            .iter()
            .flat_map(move |stamp| stamp.fits(free).indices().map(|anchor| stamp.cells.up(anchor)))
    }
}

impl<B> PartialEq for Placement<B> {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid && self.pieces == other.pieces
    }
}

impl<B> Eq for Placement<B> {}

impl<B> Hash for Placement<B> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.grid.hash(state);
    }
}

impl<B> fmt::Display for Placement<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.pieces, self.grid)
    }
}
