use grundy::{
    Notation, ParseError, ScoredGame,
    text::{Layout, Marks},
};
use grundy_board::{Bits, Drawing};

use super::{board::Connect4, record::Record};
use crate::sides::Sides;

const MARKS: Marks = Marks { marks: "xo", usual_size: Some((6, 7)), least_side: Some(4) };

impl<B: Bits> Connect4<B> {
    fn cell(&self, row_from_top: u32, column: u32) -> B {
        B::cell(column * (self.rows + 1) + self.rows - 1 - row_from_top)
    }

    fn parse_drawing(text: &str) -> Result<(Self, B), ParseError> {
        let Drawing { grid, marked } = Drawing::<B>::parse(text, MARKS)?;
        let game = Self::new(grid.rows().into(), grid.columns().into())?;
        let cell = |index: u32| game.cell(index / grid.columns(), index % grid.columns());
        let [x, o] =
            marked.map(|marks| marks.indices().map(cell).fold(B::EMPTY, |stones, cell| stones | cell));
        if !(x | o).contains((x | o).down(1) & game.cells) {
            return Err(ParseError::new("impossible position: a stone has a free cell under it"));
        }
        let (sides, stones) = Sides::of([x, o], |stones| !game.fours(stones).is_empty())?;
        let position = game.position(stones);
        Ok((Self { sides, ..game }, position))
    }

    fn replay(&self, (rows, columns): (u64, u64), moves: &str) -> Result<(Self, B), ParseError> {
        let is_own_size = (rows, columns) == (self.rows.into(), self.columns.into());
        let game = if is_own_size {
            Self { sides: Sides::default(), ..self.clone() }
        } else {
            Self::new(rows, columns)?
        };
        let position = moves.chars().zip(1..).try_fold(game.bottom, |position, (column, number)| {
            let column = game.parse_move(&position, column.encode_utf8(&mut [0; 4]));
            Ok(game
                .play(&position, column.map_err(|cause| ParseError::new(format!("move {number}: {cause}")))?))
        })?;
        Ok((game, position))
    }

    fn rows(&self, position: B, sides: Sides) -> Vec<String> {
        let stones = self.stones(position);
        let row = |row| (0..self.columns).map(|column| sides.mark(stones, self.cell(row, column))).collect();
        (0..self.rows).map(row).collect()
    }
}

fn is_drawing(text: &str) -> bool {
    let has_digits = text.contains(|mark: char| mark.is_ascii_digit());
    text.trim().contains('\n')
        || text.trim_start().starts_with(['.', 'x', 'o', 'X', 'O', '|', '/'])
        || !has_digits && !text.trim().is_empty()
}

/// A position is the columns played, as in `4453`, and perhaps a score; that after a size, as in `5x6` or
/// `5x6:334`; or rows of `x`, `o` and `.`. With as many of each, x is to move.
impl<B: Bits> Notation<B, u32> for Connect4<B> {
    const MOVES_ARE_COLUMNS: bool = true;

    fn parse(&self, text: &str) -> Result<(Self, B), ParseError> {
        if is_drawing(text) {
            return Self::parse_drawing(text);
        }
        let Record { size, moves, .. } = Record::parse(text)?;
        self.replay(size.unwrap_or((6, 7)), &moves).map_err(|cause| match size {
            Some((rows, columns)) if self.replay((columns, rows), &moves).is_ok() => ParseError::new(
                format!("{cause}; a size is rows by columns, and as {columns}x{rows} this is a position"),
            ),
            _ => cause,
        })
    }

    fn layout(&self) -> Layout {
        Layout::Board(MARKS)
    }

    fn reading(&self, text: &str) -> Option<String> {
        if is_drawing(text) {
            return self.layout().reading(text);
        }
        let Record { size, moves, score } = Record::parse(text).ok()?;
        score.map(|_| size.map(|(rows, columns)| format!("{rows}x{columns}:")).unwrap_or_default() + &moves)
    }

    /// The marks are those of a game that x began, since a text cannot always say otherwise.
    fn show(&self, &position: &B) -> String {
        MARKS.join(&self.rows(position, Sides::default()))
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
        self.rows(position, self.sides)
    }
}
