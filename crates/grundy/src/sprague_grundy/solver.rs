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
    #[inline(never)]
    pub fn nimber_of_sum(&mut self, sum: &[G::Position]) -> Result<Nimber, Error> {
        self.together(|solver| {
            let parts = solver.prepared_parts(&G::addends(sum))?;
            solver.run(|solver| parts.iter().map(|part| solver.value_of_part(part)).sum())
        })
    }

    /// Whether a sum of positions has this nimber. It is often much quicker than finding the nimber.
    #[inline(never)]
    pub fn has_nimber(&mut self, sum: &[G::Position], value: Nimber) -> Result<bool, Error> {
        let sum = &*G::addends(sum);
        self.together(|solver| {
            // A game that names its few winning moves may know who wins without knowing the nimber.
            if let [position] = sum
                && solver.names_few_moves(position, value)
                && solver.remembered_move(sum, value).is_some()
            {
                return Ok(false);
            }
            let parts = solver.prepared_parts(sum)?;
            solver.run(|solver| solver.has_value(&parts, value))
        })
    }

    /// Whether the mover wins a sum of positions, which is whether its nimber is not zero.
    pub fn outcome(&mut self, sum: &[G::Position]) -> Result<Outcome, Error> {
        Ok(if self.has_nimber(sum, Nimber::ZERO)? { Outcome::Loss } else { Outcome::Win })
    }

    /// Every winning move in a sum, each with the place of the position that it is made in.
    pub fn winning_moves(&mut self, sum: &[G::Position]) -> Result<Vec<(usize, G::Move)>, Error> {
        self.moves_to(sum, Nimber::ZERO)
    }

    /// One winning move in a sum, if there is any. After [`outcome`](Self::outcome) it costs next to nothing.
    pub fn winning_move(&mut self, sum: &[G::Position]) -> Result<Option<(usize, G::Move)>, Error> {
        self.move_to(sum, Nimber::ZERO)
    }

    /// Every move that leaves a sum with this nimber. Those are the moves here that win beside any other game of
    /// that nimber.
    pub fn moves_to(&mut self, sum: &[G::Position], value: Nimber) -> Result<Vec<(usize, G::Move)>, Error> {
        let moves = self.together(|solver| solver.every_move_to(&G::addends(sum), value))?;
        Ok(moves.into_iter().map(|chosen| G::locate(sum, chosen)).collect())
    }

    /// One of the [`moves_to`](Self::moves_to) this nimber, if there is any.
    pub fn move_to(&mut self, sum: &[G::Position], value: Nimber) -> Result<Option<(usize, G::Move)>, Error> {
        let found = self.together(|solver| solver.any_move_to(&G::addends(sum), value))?;
        Ok(found.map(|chosen| G::locate(sum, chosen)))
    }

    #[inline(never)]
    fn every_move_to(&mut self, sum: &[G::Position], value: Nimber) -> Result<Vec<(usize, G::Move)>, Error> {
        let (game, mut found) = (self.game.clone(), Vec::new());
        for (place, target) in self.targets(sum, value)?.into_iter().enumerate() {
            if !self.names_few_moves(&sum[place], target) {
                self.prepared_parts(&sum[place..=place])?;
            }
            if game.moves_toward(&sum[place], target).nth(MAX_WINNING).is_some() {
                return Err(Error::Limit(Limit::WinningMoves(MAX_WINNING)));
            }
            for chosen in game.moves_toward(&sum[place], target) {
                if self.leaves(&sum[place], chosen.clone(), target)? {
                    found.push((place, chosen));
                }
            }
        }
        Ok(found)
    }

    #[inline(never)]
    fn any_move_to(&mut self, sum: &[G::Position], value: Nimber) -> Result<Option<(usize, G::Move)>, Error> {
        if self.has_nimber(sum, value)? {
            return Ok(None);
        }
        if let Some(remembered) = self.remembered_move(sum, value) {
            return Ok(Some(remembered));
        }
        let (game, targets) = (self.game.clone(), self.targets(sum, value)?);
        // Each smaller value is some option's, whereas a larger one may be sought in vain for long.
        for wants_smaller in [true, false] {
            for (place, &target) in targets.iter().enumerate() {
                if wants_smaller == (sum.len() == 1 || target < self.nimber(&sum[place])?) {
                    for chosen in game.moves_toward(&sum[place], target) {
                        if self.leaves(&sum[place], chosen.clone(), target)? {
                            return Ok(Some((place, chosen)));
                        }
                    }
                }
            }
        }
        Ok(None)
    }

    #[inline(never)]
    fn names_few_moves(&self, position: &G::Position, value: Nimber) -> bool {
        self.game.moves_toward(position, value).size_hint().1.is_some_and(|moves| moves <= 4)
    }

    #[inline(never)]
    fn prepared_parts(&self, sum: &[G::Position]) -> Result<Parts<G::Position>, Error> {
        let parts = self.canonical_parts(sum.iter().cloned());
        let mut unknown = parts.iter().filter(|part| self.game.known_value(part).is_none());
        unknown.try_for_each(|part| self.game.prepare(part, &self.control))?;
        Ok(parts)
    }

    /// The value of canonical parts, if it takes no search.
    #[inline(never)]
    pub(crate) fn remembered_value(&self, parts: &[G::Position]) -> Option<Nimber> {
        parts.iter().map(|part| self.game.known_value(part).or_else(|| self.recall(part).value())).sum()
    }

    #[inline(never)]
    fn remembered_move(&self, sum: &[G::Position], goal: Nimber) -> Option<(usize, G::Move)> {
        const GLANCE: usize = 1 << 12;
        let value = |positions: Vec<_>| self.remembered_value(&self.canonical_parts(positions));
        (0..sum.len().min(8)).find_map(|place| {
            let target = goal + value([&sum[..place], &sum[place + 1..]].concat())?;
            let leaves =
                |chosen: &G::Move| value(self.game.play(&sum[place], chosen.clone()).into_iter().collect());
            let mut moves = self.game.moves_toward(&sum[place], target).take(GLANCE);
            Some((place, moves.find(|chosen| leaves(chosen) == Some(target))?))
        })
    }

    /// For each position of a sum, the value that a move there must leave if the whole is to have the value `goal`.
    #[inline(never)]
    fn targets(&mut self, sum: &[G::Position], goal: Nimber) -> Result<Vec<Nimber>, Error> {
        if sum.len() == 1 {
            return Ok(vec![goal]);
        }
        let values = sum.iter().map(|position| self.nimber(position)).collect::<Result<Vec<_>, _>>()?;
        let total: Nimber = values.iter().copied().sum();
        Ok(values.into_iter().map(|value| value + total + goal).collect())
    }

    #[inline(never)]
    fn leaves(&mut self, position: &G::Position, chosen: G::Move, value: Nimber) -> Result<bool, Error> {
        self.control.check()?;
        let left: Parts<_> = self.game.play(position, chosen).into_iter().collect();
        // A misere sum's closed form costs less than its canonical form, for which it is sorted.
        if let [sum] = &left[..]
            && G::FINISHED != Nimber::ZERO
            && let Some(known) = self.game.known_value(sum)
        {
            return Ok(known == value);
        }
        let parts = self.prepared_parts(&left)?;
        self.run(|solver| solver.has_value(&parts, value))
    }
}
