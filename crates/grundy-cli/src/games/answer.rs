use grundy::{Nimber, Outcome, Score};
use serde::Serialize;

/// What to find out, besides the outcome.
#[derive(Clone, Copy, Default)]
pub struct Wants {
    pub value: bool,
    pub one_move: bool,
    pub all_moves: bool,
    pub picture: bool,
}

pub struct Answer {
    pub outcome: Outcome,
    pub value: Option<Value>,
    /// The winning moves, or in a scored game the best: one or all, as was asked.
    pub moves: Vec<String>,
    /// Whether the moves are the best, and so need not win.
    pub are_best: bool,
    pub picture: Picture,
}

#[derive(Clone, Copy, Serialize)]
pub enum Value {
    #[serde(rename = "nimber")]
    Nimber(Nimber),
    #[serde(rename = "misere_value")]
    Misere(Nimber),
    #[serde(rename = "score")]
    Score(Score),
}

#[derive(Default)]
pub struct Picture {
    /// One for each term of a sum.
    pub boards: Vec<Board>,
    /// For each of the answer's moves, its board and the rows of that board after it.
    pub moves: Vec<(usize, Vec<String>)>,
}

pub struct Board {
    pub text: String,
    /// Empty if the game has no board.
    pub rows: Vec<String>,
    /// Whether moves name a column by its number, rather than a cell.
    pub has_numbered_columns: bool,
    pub nimber: Option<Nimber>,
    /// Each region as the board with only that region free, and its nimber.
    pub regions: Vec<(Vec<String>, Option<Nimber>)>,
}

impl Board {
    pub fn plain(text: String, rows: Vec<String>) -> Self {
        Self { text, rows, has_numbered_columns: false, nimber: None, regions: Vec::new() }
    }
}
