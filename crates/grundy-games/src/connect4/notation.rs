use blockgame::board::{Bits, Drawing, parse_size};
use grundy::{Notation, ParseError, ScoredGame};

use super::board::Connect4;
use crate::sides::{by_turn, mark, mover_first};

impl<B: Bits> Connect4<B> {
    fn cell(&self, row_from_top: u32, column: u32) -> B {
        B::cell(column * (self.rows + 1) + self.rows - 1 - row_from_top)
    }

    fn parse_drawing(text: &str) -> Result<(Self, B), ParseError> {
        let Drawing { grid, marked } = Drawing::<B>::parse(text, "xo")?;
        let game = Self::new(grid.rows().into(), grid.columns().into())?;
        let cell = |index: u32| game.cell(index / grid.columns(), index % grid.columns());
        let [x, o] =
            marked.map(|marks| marks.indices().map(cell).fold(B::EMPTY, |stones, cell| stones | cell));
        if !(x | o).contains((x | o).down(1) & game.cells) {
            return Err(ParseError::new("impossible position: a stone has a free cell under it"));
        }
        let position = game.position(mover_first([x, o], |stones| !game.fours(stones).is_empty())?);
        Ok((game, position))
    }
}

/// A position is the columns played, as in `4453`; that after a size, as in `5x6` or `5x6:334`; or rows of
/// `x`, `o` and `.`, where x began.
impl<B: Bits> Notation<B, u32> for Connect4<B> {
    const MOVES_ARE_COLUMNS: bool = true;

    fn parse(&self, text: &str) -> Result<(Self, B), ParseError> {
        if text.trim_start().starts_with(['.', 'x', 'o', 'X', 'O', '|', '/']) {
            return Self::parse_drawing(text);
        }
        let (size, played) = match text.split_once(':') {
            Some((size, played)) => (parse_size(size)?, played),
            None if text.contains(['x', 'X', '×']) => (parse_size(text)?, ""),
            None => ((6, 7), text),
        };
        let game = if size == (self.rows.into(), self.columns.into()) {
            self.clone()
        } else {
            Self::new(size.0, size.1)?
        };
        let mut moves = played.chars().filter(|column| !column.is_whitespace()).zip(1..);
        let position = moves.try_fold(game.bottom, |position, (column, number)| {
            let column = game.parse_move(&position, column.encode_utf8(&mut [0; 4]));
            Ok(game
                .play(&position, column.map_err(|cause| ParseError::new(format!("move {number}: {cause}")))?))
        })?;
        Ok((game, position))
    }

    fn show(&self, position: &B) -> String {
        self.draw(position).join("/")
    }

    fn parse_move(&self, &position: &B, text: &str) -> Result<u32, ParseError> {
        let column =
            u32::from_str_radix(text.trim(), 36).ok().filter(|column| (1..=self.columns).contains(column));
        let last = || self.show_move(&position, &(self.columns - 1));
        let column = column
            .ok_or_else(|| ParseError::expected(&format!("a column from 1 to {}", last()), text.trim()))?
            - 1;
        let stones = self.stones(position);
        if !self.fours(stones[1]).is_empty() {
            return Err(ParseError::new("the game is already won"));
        }
        match (self.playable(stones) & self.column(column)).is_empty() {
            true => Err(ParseError::new(format!("column {} is full", text.trim()))),
            false => Ok(column),
        }
    }

    fn show_move(&self, _: &B, column: &u32) -> String {
        char::from_digit(column + 1, 36).into_iter().collect()
    }

    fn samples(&self) -> Vec<String> {
        ["4x4", "5x4", "3x6", "4x5", "6x7"].map(String::from).into()
    }

    fn draw(&self, &position: &B) -> Vec<String> {
        let stones = by_turn(self.stones(position));
        (0..self.rows)
            .map(|row| (0..self.columns).map(|column| mark(stones, self.cell(row, column))).collect())
            .collect()
    }
}
