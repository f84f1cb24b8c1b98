use crate::{error::ParseError, text::Layout};

/// Reads and prints a game's positions `P` and moves `M`. [`text`](crate::text) has the readers to build it from.
pub trait Notation<P, M>: Sized {
    /// Whether a move is the number of a column, so that pictures number the columns rather than letter them.
    const MOVES_ARE_COLUMNS: bool = false;

    /// Reads a position, with the rules that it needs: these, or their like for another board size.
    ///
    /// **Law:** it reads what [`show`](Self::show) prints, as a position that plays the same.
    fn parse(&self, text: &str) -> Result<(Self, P), ParseError>;

    /// What kind of text a position is.
    fn layout(&self) -> Layout {
        Layout::Line
    }

    /// The usual spelling of a text that [`parse`](Self::parse) takes, if reading it took a choice that its writer
    /// should see.
    fn reading(&self, text: &str) -> Option<String> {
        self.layout().reading(text)
    }

    /// Prints a position on one line.
    fn show(&self, position: &P) -> String;

    /// Reads a move, or says why it is not legal here.
    ///
    /// **Law:** it reads what [`show_move`](Self::show_move) prints.
    fn parse_move(&self, position: &P, text: &str) -> Result<M, ParseError>;

    /// Prints a legal move.
    fn show_move(&self, position: &P, chosen: &M) -> String;

    /// A few start positions, for the test suite to play from.
    fn samples(&self) -> Vec<String>;

    /// The rows of a board, one character a cell, with `.` for a free one. Empty if the game has no board.
    fn draw(&self, _position: &P) -> Vec<String> {
        Vec::new()
    }

    /// The independent regions of a board, each in its place, for pictures.
    fn regions(&self, _position: &P) -> Vec<P> {
        Vec::new()
    }
}
