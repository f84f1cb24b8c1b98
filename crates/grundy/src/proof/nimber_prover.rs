//! Writes the proof of a nimber, with the solver and its memo as an oracle.

use std::slice::from_ref;

use smallvec::SmallVec;

use super::{
    certificate::{Certificate, Claim},
    steps::{Steps, broken_hook},
};
use crate::{
    error::Error,
    game::{Solvable, attempt},
    memo::Memo,
    nimber::Nimber,
    score::Outcome,
    sorting,
    sprague_grundy::{Knowledge, Parts, Solver},
};

impl<G: Solvable, M: Memo<G::Position, Knowledge>> Solver<G, M> {
    /// Finds the nimber of a sum of positions, with a proof for [`check_nimber`](super::check_nimber).
    pub fn prove_nimber(&mut self, sum: &[G::Position]) -> Result<Certificate<G::Position, Claim>, Error> {
        let nimber = self.nimber_of_sum(sum)?;
        attempt(|| self.certify(sum, Claim::Is(nimber.0)))
    }

    /// Finds who wins a sum of positions, with a proof for [`check_nimber`](super::check_nimber).
    pub fn prove_outcome(&mut self, sum: &[G::Position]) -> Result<Certificate<G::Position, Claim>, Error> {
        let claim = if self.outcome(sum)? == Outcome::Loss { Claim::Is(0) } else { Claim::IsNot(0) };
        attempt(|| self.certify(sum, claim))
    }

    #[inline(never)]
    fn certify(
        &mut self,
        sum: &[G::Position],
        claim: Claim,
    ) -> Result<Certificate<G::Position, Claim>, Error> {
        let parts = self.canonical_parts(G::addends(sum).into_owned());
        let mut prover = Prover { solver: self, steps: Steps::new() };
        match claim {
            Claim::Is(_) => prover.prove_values(&parts).map(drop)?,
            Claim::IsNot(value) => prover.prove_other_than(&parts, Nimber(value))?,
        }
        Ok(Certificate { claim, steps: prover.steps.finish() })
    }
}

struct Prover<'a, G: Solvable, M> {
    solver: &'a mut Solver<G, M>,
    steps: Steps<G::Position, Claim>,
}

impl<G: Solvable, M: Memo<G::Position, Knowledge>> Prover<'_, G, M> {
    fn proved_value(&self, part: &G::Position) -> Option<Nimber> {
        self.steps
            .about(part)
            .find_map(|claim| if let Claim::Is(value) = claim { Some(Nimber(value)) } else { None })
    }

    /// Proves the value of each part, and returns their sum.
    #[inline(never)]
    fn prove_values(&mut self, parts: &[G::Position]) -> Result<Nimber, Error> {
        parts.iter().map(|part| self.proved_value(part).map_or_else(|| self.prove_value(part), Ok)).sum()
    }

    #[inline(never)]
    fn prove_value(&mut self, part: &G::Position) -> Result<Nimber, Error> {
        let value = self.solver.run(|solver| solver.value_of_part(part))?;
        self.add(part, Claim::Is(value.0), |prover| {
            let options = prover.solver.options_of(part, None)?;
            if options.is_empty() {
                return if value == G::FINISHED { Ok(()) } else { Err(broken_hook()) };
            }
            // Where the search needs every value, so does the proof, and one step for each position is fewest.
            if value.0 >= Knowledge::SMALL || (!prover.solver.game.prunes() && value != Nimber::ZERO) {
                let values = options
                    .iter()
                    .map(|option| prover.prove_values(option))
                    .collect::<Result<Vec<_>, _>>()?;
                return if Nimber::mex(values) == value { Ok(()) } else { Err(broken_hook()) };
            }
            for smaller in (0..value.0).map(Nimber) {
                let witness = prover.find_option(part, smaller)?.ok_or_else(broken_hook)?;
                prover.prove_values(&witness)?;
            }
            options.iter().try_for_each(|option| prover.prove_other_than(option, value))
        })?;
        Ok(value)
    }

    fn add(
        &mut self,
        part: &G::Position,
        claim: Claim,
        justify: impl Fn(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        Steps::add(self, |prover| &mut prover.steps, (part, claim), &justify)
    }

    /// Proves the values of all parts but one, and that the last does not make up the difference.
    #[inline(never)]
    fn prove_other_than(&mut self, parts: &[G::Position], mut value: Nimber) -> Result<(), Error> {
        let mut unproved = SmallVec::<[_; 4]>::new();
        for part in parts {
            match self.proved_value(part) {
                Some(proved) => value += proved,
                None => unproved.push(part),
            }
        }
        if unproved.len() > 1 {
            let is_unknown =
                |&place: &usize| self.solver.remembered_value(from_ref(unproved[place])).is_none();
            let last = unproved.len() - 1;
            let hardest = (0..=last).rfind(is_unknown).unwrap_or(last);
            unproved.swap(hardest, last);
        }
        let Some(part) = unproved.pop() else {
            return if value == Nimber::ZERO { Err(broken_hook()) } else { Ok(()) };
        };
        for other in unproved {
            value += self.prove_values(from_ref(other))?;
        }
        let claim = Claim::IsNot(value.0);
        if self.steps.about(part).any(|proved| proved == claim) {
            return Ok(());
        }
        let is_exact = self.proved_value(part).is_some();
        match if is_exact { None } else { self.find_option(part, value)? } {
            Some(witness) => self.add(part, claim, |prover| prover.prove_values(&witness).map(drop)),
            None if self.prove_values(from_ref(part))? == value => Err(broken_hook()),
            None => Ok(()),
        }
    }

    /// An option with this value: the one with the least left to prove among those that the memo knows, or
    /// else one found by search. It gives up when the part's own value is the shorter argument.
    #[inline(never)]
    fn find_option(
        &mut self,
        part: &G::Position,
        value: Nimber,
    ) -> Result<Option<Parts<G::Position>>, Error> {
        let mut remembered = self.solver.options_of(part, Some(value))?;
        if remembered.len() == 1 {
            return Ok(remembered.pop());
        }
        let left_to_prove = |option: &Parts<G::Position>| {
            let unproved = option.iter().filter(|part| self.proved_value(part).is_none());
            unproved.map(|part| 1 + u64::from(self.solver.game().difficulty(part))).max()
        };
        if let Some(best) = remembered.into_iter().min_by_key(left_to_prove) {
            return Ok(Some(best));
        }
        if self.solver.remembered_value(from_ref(part)).is_some_and(|own| own < value) {
            return Ok(None);
        }
        let mut options = self.solver.options_of(part, None)?;
        sorting::sort_by_key(&mut options, |option| {
            option.last().map_or(0, |hardest| self.solver.game().difficulty(hardest))
        });
        for option in options {
            if self.solver.run(|solver| solver.has_value(&option, value))? {
                return Ok(Some(option));
            }
        }
        Ok(None)
    }
}
