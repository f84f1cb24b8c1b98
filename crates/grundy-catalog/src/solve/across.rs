//! A sum across rules under normal play. Nimbers add, so each set of rules is searched apart, at its own best speed.

use grundy::{Error, Nimber, Stats, erased::Opaque};

use crate::{
    position::Term,
    search::{Nimbers, Oracle, Search},
};

/// A value that takes no more nodes than this is found before it is known to be needed.
const QUICK: u64 = 2000;

/// An engine for each set of rules.
pub(super) struct Across<'a, 'b>(pub(super) &'a mut [&'b mut dyn Search]);

/// The terms that have one set of rules, and their places in the sum.
struct Part {
    rules: usize,
    terms: Vec<Opaque>,
    places: Vec<usize>,
}

fn nimbers(oracle: Oracle<'_>) -> &mut dyn Nimbers {
    match oracle {
        Oracle::Nimbers(solver) => solver,
        Oracle::Scores(_) => unreachable!("only impartial games add"),
    }
}

impl Across<'_, '_> {
    pub(super) fn stats(&self) -> Stats {
        self.0.iter().map(|search| search.stats()).fold(Stats::default(), |all, one| Stats {
            nodes: all.nodes + one.nodes,
            memo: all.memo + one.memo,
        })
    }

    fn parts(&self, sum: &[Opaque]) -> Vec<Part> {
        let mut parts: Vec<_> =
            (0..self.0.len()).map(|rules| Part { rules, terms: Vec::new(), places: Vec::new() }).collect();
        for (place, (rules, position)) in sum.iter().map(Opaque::get::<Term>).enumerate() {
            parts[*rules as usize].terms.push(position.clone());
            parts[*rules as usize].places.push(place);
        }
        parts.retain(|part| !part.terms.is_empty());
        parts
    }

    fn value_of(&mut self, part: &Part) -> Result<Nimber, Error> {
        Ok(nimbers(self.0[part.rules].oracle()).value(&part.terms)?.expect("a solver knows values"))
    }

    /// It moves the part that looks hardest to the end, and returns the value of all the others.
    fn value_of_easier(&mut self, parts: &mut [Part]) -> Result<Nimber, Error> {
        let mut is_hard = |part: &Part| {
            self.0[part.rules].within(QUICK, &mut |oracle| nimbers(oracle).value(&part.terms).map(drop))
                != Ok(true)
        };
        let last = parts.len() - 1;
        if let Some(hard) = parts.iter().rposition(&mut is_hard) {
            parts.swap(hard, last);
        }
        parts[..last].iter().map(|part| self.value_of(part)).sum()
    }

    fn moves_in(&mut self, part: &Part, value: Nimber, all: bool) -> Result<Vec<(usize, Opaque)>, Error> {
        let moves = nimbers(self.0[part.rules].oracle()).moves_to(&part.terms, value, all)?;
        Ok(moves.into_iter().map(|(place, chosen)| (part.places[place], chosen)).collect())
    }
}

impl Nimbers for Across<'_, '_> {
    fn value(&mut self, sum: &[Opaque]) -> Result<Option<Nimber>, Error> {
        self.parts(sum).iter().map(|part| self.value_of(part)).sum::<Result<_, _>>().map(Some)
    }

    fn has_value(&mut self, sum: &[Opaque], value: Nimber) -> Result<bool, Error> {
        let mut parts = self.parts(sum);
        if parts.is_empty() {
            return Ok(value == Nimber::ZERO);
        }
        let (others, hardest) = (self.value_of_easier(&mut parts)?, &parts[parts.len() - 1]);
        nimbers(self.0[hardest.rules].oracle()).has_value(&hardest.terms, value + others)
    }

    fn moves_to(&mut self, sum: &[Opaque], value: Nimber, all: bool) -> Result<Vec<(usize, Opaque)>, Error> {
        let mut parts = self.parts(sum);
        if !all && !parts.is_empty() {
            // A move in the hardest part needs no value of it, and the search for the outcome has usually found one.
            let others = self.value_of_easier(&mut parts)?;
            let (hardest, mut found) = (&parts[parts.len() - 1], Vec::new());
            let mut seek = |oracle: Oracle| {
                nimbers(oracle).moves_to(&hardest.terms, value + others, false).map(|moves| found = moves)
            };
            if self.0[hardest.rules].within(QUICK, &mut seek) == Ok(true)
                && let Some((place, chosen)) = found.pop()
            {
                return Ok(vec![(hardest.places[place], chosen)]);
            }
        }
        let values = parts.iter().map(|part| self.value_of(part)).collect::<Result<Vec<_>, _>>()?;
        let (change, mut moves) = (value + values.iter().copied().sum(), Vec::new());
        // Each smaller value is some option's, whereas a larger one may be sought in vain for long.
        for wants_smaller in [true, false] {
            for (part, &own) in
                parts.iter().zip(&values).filter(|&(_, &own)| (own + change < own) == wants_smaller)
            {
                if all || moves.is_empty() {
                    moves.extend(self.moves_in(part, own + change, all)?);
                }
            }
        }
        moves.sort_by_key(|&(place, _)| place);
        Ok(moves)
    }
}
