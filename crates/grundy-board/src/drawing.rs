use grundy::{
    ParseError,
    text::{Board, Marks},
};

use super::{bits::Bits, grid::Grid};

/// A board as it was written: a size such as `5x7`, or its rows.
#[derive(Clone, Debug)]
pub struct Drawing<B> {
    /// Its shape.
    pub grid: Grid<B>,
    /// The cells that bear each of the two marks.
    pub marked: [B; 2],
}

impl<B: Bits> Drawing<B> {
    /// Reads a board whose cells are free or bear one of up to two marks, as [`Marks::read`] does.
    pub fn parse<'a>(text: &str, marks: impl Into<Marks<'a>>) -> Result<Self, ParseError> {
        let marks = marks.into();
        let rows = match marks.read(text)? {
            Board::Size(rows, columns) => {
                return Ok(Self { grid: Grid::new(rows, columns)?, marked: [B::EMPTY; 2] });
            }
            Board::Rows(rows) => rows,
        };
        let columns = rows.first().map_or(0, Vec::len);
        if let Some(place) = rows.iter().position(|row| row.len() != columns) {
            let (number, width) = (place + 1, rows[place].len());
            return Err(ParseError::new(format!("row {number} has {width} cells, but row 1 has {columns}")));
        }
        let grid = Grid::new(rows.len() as u64, columns as u64)?;
        let bearing = |kind: usize| {
            let cells = rows
                .iter()
                .flatten()
                .zip(0..)
                .filter(|&(mark, _)| marks.marks.as_bytes().get(kind) == Some(mark));
            cells.fold(B::EMPTY, |cells, (_, index)| cells | B::cell(index))
        };
        Ok(Self { grid, marked: [0, 1].map(bearing) })
    }
}
