use super::{knowledge::Knowledge, parts::Parts, search::SpragueGrundy};
use crate::{
    error::{Error, Limit},
    game::{ImpartialGame, Solvable},
    memo::{HashMemo, Memo},
    nimber::Nimber,
    score::Outcome,
    search::Engine,
};

/// The Sprague-Grundy solver: nimbers, outcomes and winning moves of an [`ImpartialGame`] and its sums.
///
/// For misere play, give it a [`Misere`](crate::Misere) game. It then solves a sum whole.
pub type Solver<G, M = HashMemo<PositionOf<G>, Knowledge>> = Engine<SpragueGrundy<G>, M>;

/// The most moves in one position that are examined for a list of the winning ones.
const MAX_WINNING: usize = 1 << 24;

type PositionOf<G> = <G as ImpartialGame<<G as Solvable>::Convention>>::Position;

impl<G: Solvable, M: Memo<G::Position, Knowledge>> Solver<G, M> {
    /// The nimber of a position.
    pub fn nimber(&mut self, position: &G::Position) -> Result<Nimber, Error> {
        self.nimber_of_sum(std::slice::from_ref(position))
    }

    /// The nimber of a sum of positions.
    pub fn nimber_of_sum(&mut self, sum: &[G::Position]) -> Result<Nimber, Error> {
        let parts = self.prepared_parts(&G::addends(sum))?;
        self.together(|solver| solver.run(|solver| parts.iter().map(|part| solver.value_of_part(part)).sum()))
    }

    /// Whether the mover wins a sum of positions. It is often much quicker than finding the nimber.
    pub fn outcome(&mut self, sum: &[G::Position]) -> Result<Outcome, Error> {
        let sum = &*G::addends(sum);
        // A game that names its few winning moves may know who wins without knowing the nimber.
        if let [position] = sum
            && self.names_few_moves(position, Nimber::ZERO)
            && self.remembered_win(sum).is_some()
        {
            return Ok(Outcome::Win);
        }
        let parts = self.prepared_parts(sum)?;
        let is_lost = self.together(|solver| solver.run(|solver| solver.has_value(&parts, Nimber::ZERO)))?;
        Ok(if is_lost { Outcome::Loss } else { Outcome::Win })
    }

    /// Every winning move in a sum, each with the place of the position that it is made in.
    pub fn winning_moves(&mut self, sum: &[G::Position]) -> Result<Vec<(usize, G::Move)>, Error> {
        let moves = self.every_win(&G::addends(sum))?;
        Ok(moves.into_iter().map(|chosen| G::locate(sum, chosen)).collect())
    }

    /// One winning move in a sum, if there is any. After [`outcome`](Self::outcome) it costs next to nothing.
    pub fn winning_move(&mut self, sum: &[G::Position]) -> Result<Option<(usize, G::Move)>, Error> {
        Ok(self.any_win(&G::addends(sum))?.map(|chosen| G::locate(sum, chosen)))
    }

    fn every_win(&mut self, sum: &[G::Position]) -> Result<Vec<(usize, G::Move)>, Error> {
        self.together(|solver| {
            let mut winning = Vec::new();
            for (place, target) in solver.targets(sum)?.into_iter().enumerate() {
                let game = solver.game.clone();
                if !solver.names_few_moves(&sum[place], target) {
                    solver.prepared_parts(&sum[place..=place])?;
                }
                if game.moves_toward(&sum[place], target).nth(MAX_WINNING).is_some() {
                    return Err(Error::Limit(Limit::WinningMoves(MAX_WINNING)));
                }
                for chosen in game.moves_toward(&sum[place], target) {
                    if solver.leaves(&sum[place], chosen.clone(), target)? {
                        winning.push((place, chosen));
                    }
                }
            }
            Ok(winning)
        })
    }

    fn any_win(&mut self, sum: &[G::Position]) -> Result<Option<(usize, G::Move)>, Error> {
        self.together(|solver| {
            if solver.outcome(sum)? == Outcome::Loss {
                return Ok(None);
            }
            if let Some(remembered) = solver.remembered_win(sum) {
                return Ok(Some(remembered));
            }
            let game = solver.game.clone();
            for (place, target) in solver.targets(sum)?.into_iter().enumerate() {
                // Each smaller value is some option's, whereas a larger one may be sought in vain for long.
                if sum.len() == 1 || target < solver.nimber(&sum[place])? {
                    for chosen in game.moves_toward(&sum[place], target) {
                        if solver.leaves(&sum[place], chosen.clone(), target)? {
                            return Ok(Some((place, chosen)));
                        }
                    }
                }
            }
            Ok(None)
        })
    }

    fn names_few_moves(&self, position: &G::Position, value: Nimber) -> bool {
        self.game.moves_toward(position, value).size_hint().1.is_some_and(|moves| moves <= 4)
    }

    fn prepared_parts(&self, sum: &[G::Position]) -> Result<Parts<G::Position>, Error> {
        let parts = self.canonical_parts(sum.iter().cloned());
        let mut unknown = parts.iter().filter(|part| self.game.known_value(part).is_none());
        unknown.try_for_each(|part| self.game.prepare(part, &self.control))?;
        Ok(parts)
    }

    /// The value of canonical parts, if it takes no search.
    pub(crate) fn remembered_value(&self, parts: &[G::Position]) -> Option<Nimber> {
        parts.iter().map(|part| self.game.known_value(part).or_else(|| self.recall(part).value())).sum()
    }

    fn remembered_win(&self, sum: &[G::Position]) -> Option<(usize, G::Move)> {
        const GLANCE: usize = 1 << 12;
        let value = |positions: Vec<_>| self.remembered_value(&self.canonical_parts(positions));
        (0..sum.len().min(8)).find_map(|place| {
            let target = value([&sum[..place], &sum[place + 1..]].concat())?;
            let leaves =
                |chosen: &G::Move| value(self.game.play(&sum[place], chosen.clone()).into_iter().collect());
            let mut moves = self.game.moves_toward(&sum[place], target).take(GLANCE);
            Some((place, moves.find(|chosen| leaves(chosen) == Some(target))?))
        })
    }

    /// For each position of a sum, the value that a winning move must leave it with: that of all the others.
    fn targets(&mut self, sum: &[G::Position]) -> Result<Vec<Nimber>, Error> {
        if sum.len() == 1 {
            return Ok(vec![Nimber::ZERO]);
        }
        let values = sum.iter().map(|position| self.nimber(position)).collect::<Result<Vec<_>, _>>()?;
        let total: Nimber = values.iter().copied().sum();
        Ok(values.into_iter().map(|value| value + total).collect())
    }

    fn leaves(&mut self, position: &G::Position, chosen: G::Move, value: Nimber) -> Result<bool, Error> {
        self.control.check()?;
        let parts =
            self.prepared_parts(&self.game.play(position, chosen).into_iter().collect::<Parts<_>>())?;
        self.run(|solver| solver.has_value(&parts, value))
    }
}
