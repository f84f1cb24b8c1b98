use grundy::{Nimber, Score, ScoredGame, Solvable, Value};

use crate::suite::{Impartial, Scored};

/// A game of either kind, by its rules alone. `Kind` is always inferred. It is not for implementing elsewhere.
pub trait Playable<Kind> {
    /// The game's position.
    type Position: Value;
    /// A [`Nimber`] or a [`Score`].
    type Value: Copy;

    /// What each move leaves, part by part.
    #[doc(hidden)]
    fn successors(&self, position: &Self::Position) -> impl Iterator<Item = Self::Position>;

    /// A position's value, from those of its successors.
    #[doc(hidden)]
    fn value(
        &self,
        position: &Self::Position,
        value_of: impl FnMut(Self::Position) -> Result<Self::Value, grundy::Error>,
    ) -> Result<Self::Value, grundy::Error>;
}

impl<G: Solvable> Playable<Impartial<G>> for G {
    type Position = G::Position;
    type Value = Nimber;

    fn successors(&self, position: &G::Position) -> impl Iterator<Item = G::Position> {
        self.moves(position).flat_map(|chosen| self.play(position, chosen))
    }

    fn value(
        &self,
        position: &G::Position,
        mut value_of: impl FnMut(G::Position) -> Result<Nimber, grundy::Error>,
    ) -> Result<Nimber, grundy::Error> {
        let options = self
            .moves(position)
            .map(|chosen| self.play(position, chosen).into_iter().map(&mut value_of).sum());
        let values = options.collect::<Result<Vec<_>, _>>()?;
        Ok(if values.is_empty() { G::FINISHED } else { Nimber::mex(values) })
    }
}

impl<G: ScoredGame> Playable<Scored<G>> for G {
    type Position = G::Position;
    type Value = Score;

    fn successors(&self, position: &G::Position) -> impl Iterator<Item = G::Position> {
        self.moves(position).map(|chosen| self.play(position, chosen))
    }

    fn value(
        &self,
        position: &G::Position,
        mut value_of: impl FnMut(G::Position) -> Result<Score, grundy::Error>,
    ) -> Result<Score, grundy::Error> {
        let best = self.moves(position).try_fold(None, |best, chosen| {
            let points = i64::from(self.points(position, &chosen));
            Ok::<_, grundy::Error>(best.max(Some(points - i64::from(value_of(self.play(position, chosen))?))))
        })?;
        best.map_or_else(|| Ok(self.final_score(position)), Score::try_from)
            .map_err(|_| grundy::Error::Limit(grundy::Limit::Score))
    }
}
