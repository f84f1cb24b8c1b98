//! Scores and outcomes: the values of two-player games.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

/// The mover's points minus the opponent's. The two extreme values mean "unbounded", and a search that
/// would reach them fails.
pub type Score = i32;

/// The result of best play, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The opponent wins.
    Loss,
    /// Neither wins.
    Draw,
    /// The mover wins.
    Win,
}

impl Outcome {
    /// The outcome that a score's sign stands for.
    pub fn of(score: Score) -> Self {
        match score.cmp(&0) {
            Ordering::Less => Self::Loss,
            Ordering::Equal => Self::Draw,
            Ordering::Greater => Self::Win,
        }
    }
}

/// What is known of a score: `lower <= score <= upper`. It is exact when they meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    /// The score is at least this.
    pub lower: Score,
    /// The score is at most this.
    pub upper: Score,
}

impl Bounds {
    /// No knowledge.
    pub const UNKNOWN: Self = Self::new(Score::MIN, Score::MAX);

    /// A score from `lower` to `upper`, inclusive.
    pub const fn new(lower: Score, upper: Score) -> Self {
        Self { lower, upper }
    }

    /// Exactly this score.
    pub const fn exact(score: Score) -> Self {
        Self::new(score, score)
    }
}

impl Default for Bounds {
    fn default() -> Self {
        Self::UNKNOWN
    }
}
