use super::{Hooks, MAX_MOVES, Value};
use crate::{
    control::Control,
    error::Error,
    score::{Bounds, Score},
};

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

    /// A result that took fewer nodes than this is kept only briefly, in the thread's own cache. Raise it for
    /// a game whose nodes cost less than a trip to main memory. It affects speed alone.
    const CHEAP_BELOW: u64 = 0;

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

    /// Computes what [`bounds`](Self::bounds) needs in order to know this position and its options, such as a
    /// [`Prepared`](crate::file::Prepared) table. The engine calls it before it seeks a score or an outcome.
    fn prepare(&self, _position: &Self::Position, _control: &Control) -> Result<(), Error> {
        Ok(())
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
        self.expand_plainly(position, Hooks::ALL, children);
    }

    // The rest are not hooks. They let a game behind `dyn` answer in one call what would otherwise take many.

    #[doc(hidden)]
    #[inline]
    fn prunes(&self) -> bool {
        Self::PRUNES
    }

    #[doc(hidden)]
    #[inline]
    fn cheap_below(&self) -> u64 {
        Self::CHEAP_BELOW
    }

    #[doc(hidden)]
    #[inline]
    fn has_moves(&self, position: &Self::Position) -> bool {
        self.moves(position).next().is_some()
    }

    #[doc(hidden)]
    #[inline]
    fn expand_plainly(
        &self,
        position: &Self::Position,
        hooks: Hooks,
        children: &mut Vec<Child<Self::Position>>,
    ) {
        self.sensible_moves(position).take(MAX_MOVES + 1).for_each(|chosen| {
            let (points, priority) = (self.points(position, &chosen), self.priority(position, &chosen));
            let position = self.play(position, chosen);
            let position = if hooks.symmetry { self.canonical(position) } else { position };
            children.push(Child { bounds: self.bounds(&position), position, points, priority });
        });
    }
}
