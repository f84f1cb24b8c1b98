//! What each cell of a picture shows, for the terminal and for SVG alike.

use grundy::Nimber;

use crate::games::{Board, Picture};

/// The moves that get a board of their own. The rest are only listed.
pub const MOST_DRAWN: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    /// As the game draws it.
    Mark(char),
    /// A free cell of the region with this number, counted across all boards.
    Region(usize),
    /// Changed by a move.
    Played,
}

/// Rows of cells. An empty row stands between two boards.
pub type Cells = Vec<Vec<Cell>>;

fn map(rows: &[String], cell: impl Fn(usize, usize, u8) -> Option<Cell>) -> Cells {
    let row = |(row, marks): (usize, &String)| {
        marks
            .bytes()
            .enumerate()
            .map(|(column, mark)| cell(row, column, mark).unwrap_or(Cell::Mark(mark.into())))
            .collect()
    };
    rows.iter().enumerate().map(row).collect()
}

pub fn plain(board: &Board) -> Cells {
    map(&board.rows, |_, _, _| None)
}

/// Each board with its regions numbered.
pub fn with_regions(picture: &Picture) -> Vec<Cells> {
    let boards = picture.boards.iter().scan(0, |regions, board| {
        let first = std::mem::replace(regions, *regions + board.regions.len());
        let region = |row: usize, column: usize| {
            board.regions.iter().position(|(rows, _)| rows[row].as_bytes()[column] == b'.')
        };
        Some(map(&board.rows, |row, column, _| Some(Cell::Region(first + region(row, column)?))))
    });
    boards.collect()
}

/// The board of each move that is drawn, with the move's cells picked out.
pub fn with_moves(picture: &Picture) -> Vec<Cells> {
    let drawn = picture.moves.iter().take(MOST_DRAWN).filter(|(_, after)| !after.is_empty());
    drawn
        .map(|(board, after)| {
            map(&picture.boards[*board].rows, |row, column, mark| {
                (after[row].as_bytes()[column] != mark).then_some(Cell::Played)
            })
        })
        .collect()
}

pub fn region_values(picture: &Picture) -> impl Iterator<Item = Option<Nimber>> {
    picture.boards.iter().flat_map(|board| board.regions.iter().map(|&(_, nimber)| nimber))
}

pub fn region_letter(region: usize) -> char {
    let letters = ('A'..='Z').chain('a'..='z');
    letters.cycle().nth(region).expect("a cycle has no end")
}

pub fn column_name(column: usize, is_numbered: bool) -> String {
    match is_numbered {
        true => char::from_digit(column as u32 + 1, 36).into_iter().collect(),
        false => grundy_board::cell_name(0, column as u32).trim_end_matches('1').into(),
    }
}
