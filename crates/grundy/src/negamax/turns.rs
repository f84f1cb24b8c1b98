use crate::{
    game::{ImpartialGame, ScoredGame},
    score::{Bounds, Score},
    sum::Sum,
};

/// Any impartial game as a [`ScoredGame`] that scores 1 for a win and -1 for a loss.
///
/// It searches a sum as one position and uses no nimbers, so the two engines can check each other.
#[derive(Clone, Debug)]
pub struct Turns<G> {
    game: G,
    /// The score of the player who cannot move.
    stuck: Score,
}

impl<G> Turns<G> {
    /// The player who cannot move loses.
    pub fn normal(game: G) -> Self {
        Self { game, stuck: -1 }
    }

    /// The player who cannot move wins.
    pub fn misere(game: G) -> Self {
        Self { game, stuck: 1 }
    }
}

impl<G: ImpartialGame> ScoredGame for Turns<G> {
    type Position = Sum<G::Position>;
    type Move = (usize, G::Move);

    fn moves(&self, sum: &Self::Position) -> impl Iterator<Item = Self::Move> {
        sum.moves(&self.game)
    }

    fn play(&self, sum: &Self::Position, chosen: Self::Move) -> Self::Position {
        sum.after(&self.game, chosen)
    }

    fn final_score(&self, _: &Self::Position) -> Score {
        self.stuck
    }

    fn canonical(&self, sum: Self::Position) -> Self::Position {
        sum.canonical(&self.game)
    }

    fn bounds(&self, _: &Self::Position) -> Bounds {
        Bounds::new(-1, 1)
    }
}
