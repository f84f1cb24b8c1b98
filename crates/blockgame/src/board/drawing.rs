use grundy::ParseError;

use super::{bits::Bits, grid::Grid, names::parse_size};

/// A board as it was written: a size such as `5x7`, or rows joined by `/` or `|`.
#[derive(Clone, Debug)]
pub struct Drawing<B> {
    /// Its shape.
    pub grid: Grid<B>,
    /// The cells that bear each of the two marks.
    pub marked: [B; 2],
}

impl<B: Bits> Drawing<B> {
    /// Reads a board whose cells are `.` or one of up to two `marks`, in either case. Spaces are ignored.
    pub fn parse(text: &str, marks: &str) -> Result<Self, ParseError> {
        if text.trim_start().starts_with(|first: char| first.is_ascii_digit()) {
            let (rows, columns) = parse_size(text)?;
            return Ok(Self { grid: Grid::new(rows, columns)?, marked: [B::EMPTY; 2] });
        }
        let (mut rows, mut columns, mut cells, mut marked) = (0, 0, 0, [B::EMPTY; 2]);
        for row in text.trim().trim_matches(['/', '|']).split(['/', '|']) {
            rows += 1;
            let start = cells;
            for mark in row.chars().filter(|mark| !mark.is_whitespace()) {
                match marks.find(mark.to_ascii_lowercase()) {
                    Some(kind) if cells < B::CELLS.into() => {
                        marked[kind] = marked[kind] | B::cell(cells as u32)
                    }
                    None if mark != '.' => {
                        let known: String = marks.chars().map(|mark| format!(" or '{mark}'")).collect();
                        return Err(ParseError::new(format!(
                            "row {rows} has {mark:?}, but a cell is '.'{known}"
                        )));
                    }
                    _ => {}
                }
                cells += 1;
            }
            if rows == 1 {
                columns = cells;
            } else if cells - start != columns {
                let width = cells - start;
                return Err(ParseError::new(format!(
                    "row {rows} has {width} cells, but row 1 has {columns}"
                )));
            }
        }
        Ok(Self { grid: Grid::new(rows, columns)?, marked })
    }
}
