use std::{fmt, hash::Hash};

use grundy::ParseError;

use super::{
    bits::{Bits, Lanes},
    masks::{SymmetryMasks, corner},
    names::{cell_name, parse_cell},
};

/// A way to step from a cell to its neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// To the next column.
    Right,
    /// To the column before.
    Left,
    /// To the next row.
    Down,
    /// To the row before.
    Up,
}

/// The geometry of a rectangle. The cell in row `r` and column `c` is bit `r * columns + c`.
#[derive(Clone, Debug)]
pub struct Grid<B> {
    rows: u32,
    columns: u32,
    all: B,
    /// For each direction, the cells that a step can arrive at.
    arrivals: [B; 4],
    /// The shift from one row to the next; zero on a single row, where it could pass the width.
    row_step: u32,
    pub(super) masks: SymmetryMasks<B>,
}

impl<B: Bits> Grid<B> {
    /// A rectangle of at least one cell, and of no more than `B` holds.
    pub fn new(rows: u64, columns: u64) -> Result<Self, ParseError> {
        if rows == 0 || columns == 0 {
            return Err(ParseError::new("a board needs at least one row and one column"));
        }
        if rows.saturating_mul(columns) > B::CELLS.into() {
            return Err(ParseError::new(format!(
                "a {rows}x{columns} board passes the limit of {} cells",
                B::CELLS
            )));
        }
        let (rows, columns) = (rows as u32, columns as u32);
        let (narrower, shorter): (B, B) =
            (corner(columns, rows, columns - 1), corner(columns, rows - 1, columns));
        let row_step = if rows > 1 { columns } else { 0 };
        Ok(Self {
            rows,
            columns,
            all: corner(columns, rows, columns),
            arrivals: [narrower.up(1), narrower, shorter.up(row_step), shorter],
            row_step,
            masks: SymmetryMasks::new(rows, columns),
        })
    }

    /// How many rows it has.
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// How many columns it has.
    pub fn columns(&self) -> u32 {
        self.columns
    }

    /// Every cell.
    #[inline(always)]
    pub fn all(&self) -> B {
        self.all
    }

    /// One cell, which must be on the board.
    pub fn cell(&self, row: u32, column: u32) -> B {
        B::cell(row * self.columns + column)
    }

    /// The cells in the first `rows` rows and the first `columns` columns.
    pub fn corner(&self, rows: u32, columns: u32) -> B {
        corner(self.columns, rows, columns)
    }

    /// The names of these cells, such as `a1-b1`.
    pub fn name(&self, cells: B) -> String {
        let names = cells.indices().map(|index| cell_name(index / self.columns, index % self.columns));
        names.collect::<Vec<_>>().join("-")
    }

    /// Reads names such as `a1-b1`, in any order, of cells that must be among `free`.
    pub fn parse_free_cells(&self, names: &str, free: B) -> Result<B, ParseError> {
        names.split(['-', ',', ' ']).filter(|name| !name.is_empty()).try_fold(B::EMPTY, |cells, name| {
            let (row, column) = parse_cell(name)?;
            if row >= self.rows || column >= self.columns {
                return Err(ParseError::new(format!("{name} is off the {self} board")));
            }
            match free.contains(self.cell(row, column)) {
                true => Ok(cells | self.cell(row, column)),
                false => Err(ParseError::new(format!("{name} is not free"))),
            }
        })
    }

    /// The rows of the board, with the mark that `mark` gives for each cell.
    pub fn draw(&self, mark: impl Fn(B) -> char) -> Vec<String> {
        (0..self.rows)
            .map(|row| (0..self.columns).map(|column| mark(self.cell(row, column))).collect())
            .collect()
    }

    /// The rows of the board, with `.` for these cells and `#` for the others.
    pub fn draw_free(&self, free: B) -> Vec<String> {
        self.draw(|cell| if free.contains(cell) { '.' } else { '#' })
    }

    /// Moves each cell one step, and drops those that leave the board.
    #[inline(always)]
    pub fn step<L: Lanes<Bits = B>>(&self, cells: L, direction: Direction) -> L {
        let moved = match direction {
            Direction::Right => cells.up(1),
            Direction::Left => cells.down(1),
            Direction::Down => cells.up(self.row_step),
            Direction::Up => cells.down(self.row_step),
        };
        moved.within(self.arrivals[direction as usize])
    }

    /// Every cell that shares an edge with one of these.
    #[inline(always)]
    pub fn neighbours<L: Lanes<Bits = B>>(&self, cells: L) -> L {
        (self.step(cells, Direction::Right) | self.step(cells, Direction::Left))
            | (self.step(cells, Direction::Down) | self.step(cells, Direction::Up))
    }

    /// The connected region of `cells` that holds the lowest of them.
    #[inline(always)]
    pub fn first_region<L: Lanes<Bits = B>>(&self, cells: L) -> L {
        let (mut region, joined) = (cells.lowest(), cells & self.step(cells, Direction::Left));
        loop {
            let filled =
                self.grown(self.grown(self.grown(region, cells, joined), cells, joined), cells, joined);
            region = self.grown(filled, cells, joined);
            if (region ^ filled).if_empty(cells.splat(B::EMPTY), region ^ cells).is_empty() {
                return region;
            }
        }
    }

    /// `joined` holds the cells that have one to their right. A carry runs through those to the end of each run.
    #[inline(always)]
    fn grown<L: Lanes<Bits = B>>(&self, region: L, cells: L, joined: L) -> L {
        let region = region | (region & joined).plus(joined) ^ joined;
        region | (region.up(self.row_step) | region.down(self.row_step)) & cells | region.down(1) & joined
    }

    /// Each connected region of `cells`.
    pub fn regions(&self, mut cells: B) -> impl Iterator<Item = B> {
        std::iter::from_fn(move || {
            let region = (!cells.is_empty()).then(|| self.first_region(cells))?;
            cells = cells ^ region;
            Some(region)
        })
    }
}

impl<B> PartialEq for Grid<B> {
    fn eq(&self, other: &Self) -> bool {
        (self.rows, self.columns) == (other.rows, other.columns)
    }
}

impl<B> Eq for Grid<B> {}

impl<B> Hash for Grid<B> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.rows, self.columns).hash(state);
    }
}

impl<B> fmt::Display for Grid<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
