//! Writes the proof of a nimber, with the solver and its memo as an oracle.

use super::{
    certificate::{Certificate, Claim},
    steps::{Steps, broken_hook},
};
use crate::{
    error::Error,
    game::ImpartialGame,
    memo::Memo,
    nimber::Nimber,
    score::Outcome,
    sprague_grundy::{Knowledge, Parts, Solver},
};

impl<G: ImpartialGame, M: Memo<G::Position, Knowledge>> Solver<G, M> {
    /// Finds the nimber of a sum of positions, with a proof for [`check_nimber`](super::check_nimber).
    pub fn prove_nimber(&mut self, sum: &[G::Position]) -> Result<Certificate<G::Position, Claim>, Error> {
        let nimber = self.nimber_of_sum(sum)?;
        self.certify(sum, Claim::Is(nimber.0))
    }

    /// Finds who wins a sum of positions, with a proof for [`check_nimber`](super::check_nimber).
    pub fn prove_outcome(&mut self, sum: &[G::Position]) -> Result<Certificate<G::Position, Claim>, Error> {
        let claim = if self.outcome(sum)? == Outcome::Loss { Claim::Is(0) } else { Claim::IsNot(0) };
        self.certify(sum, claim)
    }

    fn certify(
        &mut self,
        sum: &[G::Position],
        claim: Claim,
    ) -> Result<Certificate<G::Position, Claim>, Error> {
        let parts = self.canonical_parts(sum.iter().cloned());
        let mut prover = Prover { solver: self, steps: Steps::new() };
        match claim {
            Claim::Is(_) => prover.prove_values(&parts).map(drop)?,
            Claim::IsNot(value) => prover.prove_other_than(&parts, Nimber(value))?,
        }
        Ok(Certificate { claim, steps: prover.steps.finish() })
    }
}

struct Prover<'a, G: ImpartialGame, M> {
    solver: &'a mut Solver<G, M>,
    steps: Steps<G::Position, Claim>,
}

impl<G: ImpartialGame, M: Memo<G::Position, Knowledge>> Prover<'_, G, M> {
    fn proved_value(&self, part: &G::Position) -> Option<Nimber> {
        self.steps
            .about(part)
            .iter()
            .find_map(|&claim| if let Claim::Is(value) = claim { Some(Nimber(value)) } else { None })
    }

    /// Proves the value of each part, and returns their sum.
    fn prove_values(&mut self, parts: &[G::Position]) -> Result<Nimber, Error> {
        parts.iter().map(|part| self.proved_value(part).map_or_else(|| self.prove_value(part), Ok)).sum()
    }

    fn prove_value(&mut self, part: &G::Position) -> Result<Nimber, Error> {
        let value = self.solver.run(|solver| solver.value_of_part(part))?;
        Steps::add(
            self,
            |prover| &mut prover.steps,
            (part, Claim::Is(value.0)),
            |prover| {
                let options = prover.solver.options_of(part, None)?;
                for smaller in (0..value.0).map(Nimber).take_while(|_| !options.is_empty()) {
                    let witness = prover.find_option(part, smaller)?.ok_or_else(broken_hook)?;
                    prover.prove_values(&witness)?;
                }
                options.iter().try_for_each(|option| prover.prove_other_than(option, value))
            },
        )?;
        Ok(value)
    }

    /// Proves the values of all parts but one, and that the last does not make up the difference.
    fn prove_other_than(&mut self, parts: &[G::Position], value: Nimber) -> Result<(), Error> {
        let unproved = (0..parts.len()).filter(|&place| self.proved_value(&parts[place]).is_none());
        let is_unknown =
            |place: usize| parts.len() > 1 && self.solver.remembered_value(&parts[place..=place]).is_none();
        let Some(last) = unproved.max_by_key(|&place| is_unknown(place)) else {
            return if self.prove_values(parts)? == value { Err(broken_hook()) } else { Ok(()) };
        };
        let value = value + self.prove_values(&parts[..last])? + self.prove_values(&parts[last + 1..])?;
        let (part, claim) = (&parts[last], Claim::IsNot(value.0));
        if self.steps.about(part).contains(&claim) {
            return Ok(());
        }
        let witness = if self.proved_value(part).is_none() { self.find_option(part, value)? } else { None };
        match witness {
            Some(witness) => Steps::add(
                self,
                |prover| &mut prover.steps,
                (part, claim),
                |prover| prover.prove_values(&witness).map(drop),
            ),
            None if self.prove_values(&parts[last..=last])? == value => Err(broken_hook()),
            None => Ok(()),
        }
    }

    /// An option with this value: the one with the least left to prove among those that the memo knows, or
    /// else one found by search. It gives up when the part's own value is the shorter argument.
    fn find_option(
        &mut self,
        part: &G::Position,
        value: Nimber,
    ) -> Result<Option<Parts<G::Position>>, Error> {
        let remembered = self.solver.options_of(part, Some(value))?;
        let left_to_prove = |option: &Parts<G::Position>| {
            let unproved = option.iter().filter(|part| self.proved_value(part).is_none());
            unproved.map(|part| 1 + u64::from(self.solver.game().difficulty(part))).max()
        };
        if let Some(best) = remembered.into_iter().min_by_key(left_to_prove) {
            return Ok(Some(best));
        }
        if self.solver.remembered_value(std::slice::from_ref(part)).is_some_and(|own| own < value) {
            return Ok(None);
        }
        let mut options = self.solver.options_of(part, None)?;
        options
            .sort_by_cached_key(|option| option.last().map(|hardest| self.solver.game().difficulty(hardest)));
        for option in options {
            if self.solver.run(|solver| solver.has_value(&option, value))? {
                return Ok(Some(option));
            }
        }
        Ok(None)
    }
}
