use grundy::{Notation, ParseError};

use super::rules::Placement;
use crate::board::{Bits, Drawing};

/// A position is a size such as `5x7`, or rows of `.` and `#`. A move lists its cells, as in `a1-b1-b2`.
impl<B: Bits> Notation<B, B> for Placement<B> {
    fn parse(&self, text: &str) -> Result<(Self, B), ParseError> {
        let Drawing { grid, marked: [covered, _] } = Drawing::<B>::parse(text, "#")?;
        let free = grid.all() ^ covered;
        Ok((Self::on(self.pieces.clone(), grid), free))
    }

    fn show(&self, free: &B) -> String {
        self.draw(free).join("/")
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
        ["3x4", "4x4", "1x9", "7x2", "..#../...../#...#/..#.."].map(String::from).into()
    }

    fn draw(&self, &free: &B) -> Vec<String> {
        self.grid.draw_free(free)
    }

    fn regions(&self, &free: &B) -> Vec<B> {
        self.grid.regions(self.coverable(free)).collect()
    }
}
