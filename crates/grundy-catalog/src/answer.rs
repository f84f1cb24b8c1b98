use std::fmt;

use grundy::{Nimber, Outcome, Score};
use serde::Serialize;

/// What to find out, besides the outcome. The default is nothing more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wants {
    /// The value, which often takes much longer.
    pub value: bool,
    /// The winning moves, or in a scored game the best.
    pub moves: Moves,
    /// The boards, and the values of their parts.
    pub picture: bool,
}

impl Wants {
    /// The value alone.
    pub const VALUE: Self = Self { value: true, moves: Moves::None, picture: false };
    /// The value, every best move, and the picture.
    pub const EVERYTHING: Self = Self { value: true, moves: Moves::All, picture: true };
}

/// How many moves are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Moves {
    #[default]
    None,
    One,
    All,
}

/// The result of best play, for the player to move. It prints who wins, and the value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Answer {
    /// Who wins.
    pub outcome: Outcome,
    /// The value, if it was wanted and can be had.
    pub value: Option<GameValue>,
    /// The winning moves, or in a scored game the best: as many as were wanted.
    pub moves: Vec<String>,
    /// Whether the moves are the best, and so need not win.
    pub are_best: bool,
    /// Empty unless it was wanted.
    pub picture: Picture,
}

/// A position's exact value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum GameValue {
    /// The Nim heap that it equals.
    #[serde(rename = "nimber")]
    Nimber(Nimber),
    /// The Nim heap beside which it is a misere loss.
    #[serde(rename = "misere_value")]
    Misere(Nimber),
    /// The mover's points less the other's.
    #[serde(rename = "score")]
    Score(Score),
}

/// What there is to draw. [`picture`](crate::picture) draws it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Picture {
    /// One for each term of a sum.
    pub boards: Vec<Board>,
    /// The first few of the answer's moves that are made on a board.
    pub moves: Vec<DrawnMove>,
}

/// One term of a position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Board {
    /// How it is written.
    pub text: String,
    /// A character for each cell. Empty if the game has no board.
    pub rows: Vec<String>,
    /// Whether moves name a column by its number, rather than a cell.
    pub has_numbered_columns: bool,
    /// Its nimber, unless that was not needed.
    pub nimber: Option<Nimber>,
    /// Each region as the board with only that region free, and its nimber.
    pub regions: Vec<(Vec<String>, Option<Nimber>)>,
}

/// A move on a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DrawnMove {
    /// Its place among the answer's moves.
    pub place: usize,
    /// Its board's place in the picture.
    pub board: usize,
    /// The rows of that board after it.
    pub rows: Vec<String>,
}

impl Answer {
    /// What to call its moves: `best` or `winning`.
    pub fn kind_of_moves(&self) -> &'static str {
        if self.are_best { "best" } else { "winning" }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.outcome {
            Outcome::Win => "the player to move wins",
            Outcome::Loss => "the player to move loses",
            Outcome::Draw => "a draw",
        })?;
        match self.value {
            Some(GameValue::Nimber(value)) => write!(f, ", nimber {value}"),
            Some(GameValue::Misere(value)) => write!(f, ", misere value {value}"),
            Some(GameValue::Score(score)) => write!(f, ", score {score}"),
            None => Ok(()),
        }
    }
}
