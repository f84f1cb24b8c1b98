use std::fmt;

use grundy::ParseError;
use grundy_board::{Bits, Lanes, MAX_LANES};

use crate::sides::Sides;

/// Three diagonal steps must be a shift of less than 64 bits.
const MAX_ROWS: u64 = 19;
/// Columns are written 1 to 9, then a to w.
const MAX_COLUMNS: u64 = 32;

/// Drop stones into columns; the first with four in a line wins. The default board has 6 rows and 7 columns.
///
/// A win scores 1 if it is made with the player's last possible stone, and one more for each stone to spare,
/// as in Pons' solver. Each column takes one bit more than its height: the mover's stones from the bottom,
/// then a 1 just above the top stone. A move is a column, from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Connect4<B = u64> {
    pub(super) rows: u32,
    pub(super) columns: u32,
    pub(super) bottom: B,
    pub(super) cells: B,
    /// The top row and every second row below it.
    pub(super) upper_cells: B,
    /// Each column's cells, then enough empty sets to fill a vector.
    pub(super) by_column: Vec<B>,
    /// For shifts of 1, 2, 4, 8 and 16, the bits that can be reached from higher in the same column.
    pub(super) below: Vec<B>,
    pub(super) sides: Sides,
}

impl<B: Bits> Default for Connect4<B> {
    fn default() -> Self {
        Self::new(6, 7).expect("49 bits fit")
    }
}

impl<B: Bits> Connect4<B> {
    /// A board of this size. Its columns, each with one spare cell, must fit in `B`.
    pub fn new(rows: u64, columns: u64) -> Result<Self, ParseError> {
        if !(1..=MAX_ROWS).contains(&rows)
            || !(1..=MAX_COLUMNS).contains(&columns)
            || (rows + 1) * columns > B::CELLS.into()
        {
            let limits = format!(
                "1 to {MAX_ROWS} rows, 1 to {MAX_COLUMNS} columns, and {} cells with a spare row",
                B::CELLS
            );
            return Err(ParseError::new(format!("a {rows}x{columns} board passes the limit of {limits}")));
        }
        let (rows, columns) = (rows as u32, columns as u32);
        let in_each = |pattern: u32| {
            (0..columns)
                .fold(B::EMPTY, |all, column| all | B::truncate(pattern.into()).up(column * (rows + 1)))
        };
        let column = (1 << rows) - 1;
        Ok(Self {
            rows,
            columns,
            sides: Sides::default(),
            bottom: in_each(1),
            cells: in_each(column),
            upper_cells: in_each(0xaaaa_aaaa >> (32 - rows)),
            by_column: (0..columns)
                .map(|place| B::truncate(column.into()).up(place * (rows + 1)))
                .chain([B::EMPTY; MAX_LANES])
                .collect(),
            below: (0..=rows.ilog2()).map(|power| in_each(column >> ((1 << power) - 1))).collect(),
        })
    }

    /// One column's cells.
    #[inline(always)]
    pub(super) fn column(&self, column: u32) -> B {
        self.by_column[column as usize]
    }

    /// The mover's stones and the opponent's.
    #[inline(always)]
    pub(super) fn stones<L: Lanes<Bits = B>>(&self, position: L) -> [L; 2] {
        let mut filled = position;
        for (power, &below) in self.below.iter().enumerate() {
            filled = filled | filled.down(1 << power).within(below);
        }
        let taken = filled.down(1).within(self.cells);
        [position & taken, !position & taken]
    }

    #[inline(always)]
    pub(super) fn position<L: Lanes<Bits = B>>(&self, [mover, opponent]: [L; 2]) -> L {
        mover | (mover | opponent).plus(mover.splat(self.bottom))
    }

    /// The lowest free cell of each column.
    #[inline(always)]
    pub(super) fn playable<L: Lanes<Bits = B>>(&self, [mover, opponent]: [L; 2]) -> L {
        (mover | opponent).plus(mover.splat(self.bottom)).within(self.cells)
    }

    #[inline(always)]
    pub(super) fn least_mirror<L: Lanes<Bits = B>>(&self, position: L) -> L {
        let mut mirrored = position;
        for left in 0..self.columns / 2 {
            let distance = (self.columns - 1 - 2 * left) * (self.rows + 1);
            let differing =
                (position ^ position.down(distance)).within(self.column(left) | self.column(left).up(1));
            mirrored = mirrored ^ differing ^ differing.up(distance);
        }
        position.least(mirrored)
    }

    /// One cell of each line of four among these cells.
    #[inline(always)]
    pub(super) fn fours<L: Lanes<Bits = B>>(&self, cells: L) -> L {
        let mut fours = cells.splat(B::EMPTY);
        for step in [1, self.rows, self.rows + 1, self.rows + 2] {
            let pairs = cells & cells.down(step);
            fours = fours | pairs & pairs.down(2 * step);
        }
        fours
    }

    /// The cells, free or not, that would give these stones four in a line.
    #[inline(always)]
    pub(super) fn completions<L: Lanes<Bits = B>>(&self, stones: L) -> L {
        let mut cells = stones.up(1) & stones.up(2) & stones.up(3);
        for step in [self.rows, self.rows + 1, self.rows + 2] {
            let (before, after) = (stones.up(step), stones.down(step));
            cells = cells | before & stones.up(2 * step) & (stones.up(3 * step) | after);
            cells = cells | after & stones.down(2 * step) & (stones.down(3 * step) | before);
        }
        cells
    }
}

impl<B> fmt::Display for Connect4<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "connect4 {}x{}", self.rows, self.columns)
    }
}
