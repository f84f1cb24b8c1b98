//! Questions about sums of canonical parts, which the public queries and the prover are built from.

use super::{knowledge::Knowledge, search::SpragueGrundy};
use crate::{
    error::Error,
    game::{Solvable, for_each_part},
    memo::Memo,
    nimber::Nimber,
    search::{Engine, Halt},
    sorting,
};

/// Canonical parts, less pairs of equal ones, which cancel. The hardest is last.
pub(crate) type Parts<P> = smallvec::SmallVec<[P; 2]>;

impl<G: Solvable, M: Memo<G::Position, Knowledge>> Engine<SpragueGrundy<G>, M> {
    /// Splits positions into canonical parts.
    #[inline(never)]
    pub(crate) fn canonical_parts(
        &self,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> Parts<G::Position> {
        let mut parts = Parts::new();
        for position in positions {
            for_each_part(&*self.game, position, self.hooks, |part| parts.push(part));
        }
        self.unpaired(parts)
    }

    #[inline(never)]
    fn unpaired(&self, mut parts: Parts<G::Position>) -> Parts<G::Position> {
        if parts.len() < 2 {
            return parts;
        }
        sorting::sort(&mut parts);
        let unpaired = parts.chunk_by(|a, b| a == b).filter(|equal| equal.len() % 2 == 1);
        let mut parts: Parts<_> = unpaired.map(|equal| equal[0].clone()).collect();
        sorting::sort_by_key(&mut parts, |part| self.game.difficulty(part));
        parts
    }

    /// A canonical part's options: all of them, or those whose value is known without search to be `value`.
    #[inline(never)]
    pub(crate) fn options_of(
        &mut self,
        part: &G::Position,
        value: Option<Nimber>,
    ) -> Result<Vec<Parts<G::Position>>, Error> {
        self.run(|solver| solver.scan(part, None))?;
        let Self { buffers: SpragueGrundy { scan, places, .. }, .. } = self;
        let mut options = Vec::new();
        places.clear();
        places.extend(scan.tallies.iter().map(|tally| {
            if value.is_some_and(|value| tally.unsolved > 0 || tally.solved != value) {
                return u32::MAX;
            }
            options.push(Parts::new());
            options.len() as u32 - 1
        }));
        for (part, &owner) in scan.options.parts.iter().zip(&scan.options.owners) {
            if let Some(option) = options.get_mut(places[owner as usize] as usize) {
                option.push(part.clone());
            }
        }
        Ok(options.into_iter().map(|parts| self.unpaired(parts)).collect())
    }

    #[inline(never)]
    pub(crate) fn value_of_part(&mut self, part: &G::Position) -> Result<Nimber, Halt> {
        match self.game.known_value(part) {
            Some(value) => Ok(value),
            None => Ok(self.ask(part, None, Knowledge::default())?.least()),
        }
    }

    /// Whether the sum of canonical parts has this value.
    #[inline(never)]
    pub(crate) fn has_value(&mut self, parts: &[G::Position], mut value: Nimber) -> Result<bool, Halt> {
        let Some((hardest, others)) = parts.split_last() else { return Ok(value == Nimber::ZERO) };
        for part in others {
            value += self.value_of_part(part)?;
        }
        match self.game.known_value(hardest) {
            Some(known) => Ok(known == value),
            None => Ok(!self.ask(hardest, Some(value), Knowledge::default())?.rules_out(value)),
        }
    }
}
