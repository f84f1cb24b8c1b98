use grundy::Nimber;

use crate::answer::{Board, DrawnMove, Picture};

/// What one cell of a board shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// The game's own mark.
    Mark(char),
    /// A free cell of the region with this number, counted across all boards.
    Region(usize),
    /// One that a move has changed.
    Played,
}

/// Rows of cells.
pub type Cells = Vec<Vec<Cell>>;

fn map(rows: &[String], cell: impl Fn(usize, usize, char) -> Option<Cell>) -> Cells {
    let row = |(row, marks): (usize, &String)| {
        marks
            .chars()
            .enumerate()
            .map(|(column, mark)| cell(row, column, mark).unwrap_or(Cell::Mark(mark)))
            .collect()
    };
    rows.iter().enumerate().map(row).collect()
}

fn mark(rows: &[String], row: usize, column: usize) -> Option<char> {
    rows.get(row)?.chars().nth(column)
}

impl Board {
    /// Its cells, as the game draws them.
    pub fn cells(&self) -> Cells {
        map(&self.rows, |_, _, _| None)
    }
}

impl Picture {
    /// Each board's cells, with its regions numbered.
    pub fn with_regions(&self) -> Vec<Cells> {
        let boards = self.boards.iter().scan(0, |regions, board| {
            let first = std::mem::replace(regions, *regions + board.regions.len());
            let region =
                |row, column| board.regions.iter().position(|(rows, _)| mark(rows, row, column) == Some('.'));
            Some(map(&board.rows, |row, column, _| Some(Cell::Region(first + region(row, column)?))))
        });
        boards.collect()
    }

    /// The cells of a move's board, with those that it changes picked out.
    pub fn with_move(&self, drawn: &DrawnMove) -> Cells {
        map(&self.boards[drawn.board].rows, |row, column, before| {
            (mark(&drawn.rows, row, column) != Some(before)).then_some(Cell::Played)
        })
    }

    /// The name and nimber of each term.
    pub fn part_values(&self) -> Vec<(String, Option<Nimber>)> {
        let name = |board: &Board, number| {
            if board.rows.is_empty() { board.text.clone() } else { format!("part {number}") }
        };
        self.boards.iter().zip(1..).map(|(board, number)| (name(board, number), board.nimber)).collect()
    }

    /// The name and nimber of each region, and of each term with none that counts toward the sum.
    pub fn region_values(&self) -> Vec<(String, Option<Nimber>)> {
        let regions = self.boards.iter().flat_map(|board| &board.regions).enumerate();
        let counts =
            |(board, _): &(&Board, _)| board.regions.is_empty() && board.nimber != Some(Nimber::ZERO);
        let others = self.boards.iter().zip(self.part_values()).filter(counts).map(|(_, part)| part);
        regions.map(|(region, &(_, nimber))| (region_letter(region).into(), nimber)).chain(others).collect()
    }

    /// Whether any board has a region.
    pub fn has_regions(&self) -> bool {
        self.boards.iter().any(|board| !board.regions.is_empty())
    }
}

/// Says how named values make a total.
pub fn nim_sum(parts: &[(String, Option<Nimber>)], total: Nimber) -> String {
    let part = |(name, value): &(String, Option<Nimber>)| {
        value.map_or(format!("{name} cancels with its twin"), |value| format!("{name} has nimber {value}"))
    };
    format!("{}; the nim sum is {total}", parts.iter().map(part).collect::<Vec<_>>().join(", "))
}

/// The letter that stands for a region.
pub fn region_letter(region: usize) -> char {
    let letters = ('A'..='Z').chain('a'..='z');
    letters.cycle().nth(region).expect("a cycle has no end")
}

/// What stands above a column.
pub fn column_name(column: usize, is_numbered: bool) -> String {
    match is_numbered {
        true => char::from_digit(column as u32 + 1, 36).into_iter().collect(),
        false => grundy_board::cell_name(0, column as u32).trim_end_matches('1').into(),
    }
}
