use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{MAX_MOVES, Value};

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

/// One option, as [`ScoredGame::expand`] reports it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Child<P> {
    /// The canonical form of the position after the move.
    pub position: P,
    /// The move's [`points`](ScoredGame::points).
    pub points: Score,
    /// The move's [`priority`](ScoredGame::priority).
    pub priority: i32,
    /// The [`bounds`](ScoredGame::bounds) of the position after the move.
    pub bounds: Bounds,
}

/// A two-player zero-sum game in which turns alternate. It may have draws, scores, or different moves for
/// each player.
///
/// Every score is from the side of the player to move, so a position must say who that is wherever it
/// matters. The first three methods are required. The hooks after [`points`](Self::points) buy speed, each
/// with a law that the `grundy-testkit` crate checks.
pub trait ScoredGame: Send + Sync {
    /// The state of play.
    type Position: Value;
    /// One move.
    type Move: Value;

    /// Whether alpha-beta cuts pay. Turn it off for a game with few positions and many possible scores,
    /// where solving each position once is cheaper. It affects speed alone.
    const PRUNES: bool = true;

    /// Every legal move: none when the game is over.
    fn moves(&self, position: &Self::Position) -> impl Iterator<Item = Self::Move>;

    /// The position after a legal move, with the other player to move.
    fn play(&self, position: &Self::Position, chosen: Self::Move) -> Self::Position;

    /// The score of a position with no move, for the player who would move next.
    fn final_score(&self, position: &Self::Position) -> Score;

    /// What the mover scores by making this move.
    fn points(&self, _position: &Self::Position, _chosen: &Self::Move) -> Score {
        0
    }

    /// One representative of a position's symmetric images.
    ///
    /// **Law:** it has the same score, and is its own canonical form.
    fn canonical(&self, position: Self::Position) -> Self::Position {
        position
    }

    /// What can be said of the score without search. **Law:** the score lies within them.
    fn bounds(&self, _position: &Self::Position) -> Bounds {
        Bounds::UNKNOWN
    }

    /// The moves worth searching: leave out those that lose at once, for instance.
    ///
    /// **Law:** they are legal, and include a best move if there is any move.
    fn sensible_moves(&self, position: &Self::Position) -> impl Iterator<Item = Self::Move> {
        self.moves(position)
    }

    /// How good a move looks. Higher is tried first.
    fn priority(&self, _position: &Self::Position, _chosen: &Self::Move) -> i32 {
        0
    }

    /// Appends a child for each sensible move. Override it to handle many moves at once.
    ///
    /// **Law:** it appends the same children as this default, in any order.
    fn expand(&self, position: &Self::Position, children: &mut Vec<Child<Self::Position>>) {
        self.sensible_moves(position).take(MAX_MOVES + 1).for_each(|chosen| {
            let (points, priority) = (self.points(position, &chosen), self.priority(position, &chosen));
            let position = self.canonical(self.play(position, chosen));
            children.push(Child { bounds: self.bounds(&position), position, points, priority });
        });
    }
}
