use std::collections::BTreeSet;

use grundy::{Notation, ParseError, text::Layout};

use super::rules::Placement;
use crate::{
    board::{Bits, Drawing},
    pieces::Shape,
};

/// A position is a size such as `5x7`, or rows of `.` and `#`. A move lists its cells, as in `a1-b1-b2`.
impl<B: Bits> Notation<B, B> for Placement<B> {
    fn parse(&self, text: &str) -> Result<(Self, B), ParseError> {
        let Drawing { grid, marked: [covered, _] } = Drawing::<B>::parse(text, self.pieces.marks())?;
        let free = grid.all() ^ covered;
        Ok((Self::on(self.pieces.clone(), grid), free))
    }

    fn layout(&self) -> Layout {
        Layout::Board(self.pieces.marks())
    }

    fn show(&self, free: &B) -> String {
        self.pieces.marks().join(&self.draw(free))
    }

    fn parse_move(&self, &free: &B, text: &str) -> Result<B, ParseError> {
        let cells = self.grid.parse_free_cells(text, free)?;
        match self.placements(free).any(|placement| placement == cells) {
            true => Ok(cells),
            false => Err(ParseError::new(format!("no piece has the shape of {}", self.grid.name(cells)))),
        }
    }

    fn show_move(&self, _: &B, &cells: &B) -> String {
        self.grid.name(cells)
    }

    fn samples(&self) -> Vec<String> {
        let usual = ["3x4", "4x4", "1x9", "7x2", "..#../...../#...#/..#.."].map(String::from);
        // A piece that fits on none of those gets a board of its own, with a spare row if that fits.
        let sizes = self
            .pieces
            .shapes()
            .iter()
            .map(Shape::size)
            .filter(|&(rows, columns)| rows <= columns && columns > 4);
        let roomy = sizes.filter_map(|(rows, columns)| {
            [rows + 1, rows]
                .into_iter()
                .find(|rows| rows * columns <= B::CELLS)
                .map(|rows| format!("{rows}x{columns}"))
        });
        usual.into_iter().chain(roomy.collect::<BTreeSet<_>>()).collect()
    }

    fn draw(&self, &free: &B) -> Vec<String> {
        self.grid.draw_free(free)
    }

    fn regions(&self, &free: &B) -> Vec<B> {
        self.grid.regions(self.coverable(free)).collect()
    }
}
