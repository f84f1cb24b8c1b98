//! The pruned search: ask "is this part's nimber n?" rather than computing every option's nimber.
//!
//! After Lemoine and Viennot, *Nimbers are inevitable*, and Beling and Rogalski, *On pruning search trees of
//! impartial games*. A nimber is n when no option has the value n and each smaller value is ruled out. An
//! option of several parts is reduced to a question about its hardest part by solving the others.

use super::{knowledge::Knowledge, scan::Scan};
use crate::{
    control::Findings,
    error::{Error, Limit},
    game::{MAX_MOVES, Solvable},
    memo::{Fact, Memo},
    nimber::Nimber,
    search::{Algorithm, Engine, Halt},
    sorting,
};

const MANY_OPTIONS: usize = 1 << 16;

/// The [`Algorithm`] of a [`Solver`](super::Solver).
pub struct SpragueGrundy<G: Solvable> {
    pub(super) scan: Scan<G::Position>,
    /// The stacks hold a run of entries for each node on the path.
    pub(super) candidates: Vec<Candidate<G::Position>>,
    /// Parts that wait to be solved, each with the place of the candidate or value that it belongs to.
    pub(super) pending: Vec<(G::Position, u32)>,
    values: Vec<Nimber>,
    /// For each option of the last scan, its place among the candidates.
    pub(super) places: Vec<u32>,
}

/// An option that may have the value sought.
#[derive(Clone)]
pub(super) struct Candidate<P> {
    pub(super) hardest: P,
    /// The nim sum of the solved parts.
    pub(super) solved: Nimber,
    /// Lower is tried first.
    pub(super) order: u32,
    /// What its pending parts are labelled with, if it has any.
    pub(super) label: u32,
}

/// `Some(n)` asks whether the nimber is n, and `None` asks what it is.
pub(super) type Question = Option<Nimber>;

impl<G: Solvable> Algorithm for SpragueGrundy<G> {
    type Game = G;
    type Position = G::Position;
    type Move = G::Move;
    type Fact = Knowledge;
    type Answer = Nimber;
    type Question = Question;

    fn solve<M: Memo<G::Position, Knowledge>>(
        engine: &mut Engine<Self, M>,
        position: &G::Position,
    ) -> Result<Nimber, Error> {
        engine.nimber(position)
    }

    fn new() -> Self {
        Self {
            scan: Scan::new(),
            candidates: Vec::new(),
            pending: Vec::new(),
            values: Vec::new(),
            places: Vec::new(),
        }
    }

    fn buffered_bytes(&self, owned: usize) -> usize {
        // A vector may have twice the room that it uses.
        2 * (size_of_val(&self.candidates[..])
            + size_of_val(&self.pending[..])
            + size_of_val(&self.values[..]))
            + owned * (self.candidates.len() + self.pending.len())
    }

    #[inline]
    fn answers(known: Knowledge, question: Question) -> bool {
        known.value().is_some() || question.is_some_and(|value| known.rules_out(value))
    }

    #[inline]
    fn explore<M: Memo<G::Position, Knowledge>>(
        engine: &mut Engine<Self, M>,
        position: &G::Position,
        question: Question,
        known: Knowledge,
    ) -> Result<Knowledge, Halt> {
        let Self { candidates, pending, values, .. } = &engine.buffers;
        let heights = [candidates.len(), pending.len(), values.len()];
        let explored = engine.narrow(position, question, known);
        engine.buffers.candidates.truncate(heights[0]);
        engine.buffers.pending.truncate(heights[1]);
        engine.buffers.values.truncate(heights[2]);
        explored
    }
}

impl<G: Solvable, M: Memo<G::Position, Knowledge>> Engine<SpragueGrundy<G>, M> {
    /// Rules out values until the question is answered. The value asked about goes first, because it is
    /// usually wrong, and that is the cheapest thing to show.
    #[inline]
    fn narrow(
        &mut self,
        position: &G::Position,
        question: Question,
        mut known: Knowledge,
    ) -> Result<Knowledge, Halt> {
        if !self.game.prunes() && question != Some(Nimber::ZERO) {
            return self.solve_every_option(position);
        }
        let mut target = question.filter(|value| value.0 < Knowledge::SMALL).unwrap_or(known.least());
        let mut missing = None;
        while target.0 < Knowledge::SMALL {
            known = known.merge(self.seek(position, target)?);
            if SpragueGrundy::<G>::answers(known, question) {
                return Ok(known);
            }
            if !known.rules_out(target) {
                missing = Some(target);
            }
            target = known.least();
            if missing == Some(target) {
                return Ok(Knowledge::exactly(target));
            }
            if self.is_at_root() {
                let values = (0..Knowledge::SMALL).map(Nimber);
                self.control
                    .note(|| Findings::RuledOut(values.filter(|&value| known.rules_out(value)).collect()));
            }
        }
        self.solve_every_option(position)
    }

    /// Lists the options and looks them up. It stops short of closed forms if `target` is already ruled out.
    pub(super) fn scan(&mut self, position: &G::Position, target: Question) -> Result<Knowledge, Halt> {
        self.buffers.scan.list_options(&*self.game, position, self.hooks, &self.control);
        if let Some(error) = self.buffers.scan.options.failure.take() {
            return Err(self.fail(*error));
        }
        if self.buffers.scan.options.count > MAX_MOVES {
            return Err(self.fail(Error::Limit(Limit::Moves)));
        }
        self.count_node(self.buffers.scan.options.parts.len())?;
        let scan = &mut self.buffers.scan;
        scan.look_up(&self.memo);
        let known = scan.conclusion::<G>();
        if SpragueGrundy::<G>::answers(known, target) {
            return Ok(known);
        }
        // What follows takes as long again, which for millions of options is too long to go unchecked.
        if scan.options.count > MANY_OPTIONS
            && let Err(error) = self.control.check()
        {
            return Err(self.fail(error));
        }
        scan.list_unsolved();
        Ok(if scan.apply_closed_forms(&*self.game) { scan.conclusion::<G>() } else { known })
    }

    #[inline(never)]
    fn solve_every_option(&mut self, position: &G::Position) -> Result<Knowledge, Halt> {
        let known = self.scan(position, None)?;
        if known.value().is_some() {
            return Ok(known);
        }
        let SpragueGrundy { scan, pending, values, .. } = &mut self.buffers;
        let (first_value, first_pending) = (values.len(), pending.len());
        values.extend(scan.tallies.iter().map(|tally| tally.solved));
        let places = scan.unsolved.iter().map(|&place| place as usize);
        pending.extend(places.map(|place| (scan.options.parts[place].clone(), scan.options.owners[place])));
        // Easy parts first keeps the path short, since hard ones then find their options solved.
        if pending.len() - first_pending > MANY_OPTIONS
            && let Err(error) = self.control.check()
        {
            return Err(self.fail(error));
        }
        sorting::sort_by_key(&mut pending[first_pending..], |(part, _)| self.game.difficulty(part));
        let (mut next, end) = (first_pending, pending.len());
        while let Some((part, owner)) = self.buffers.pending.get(next).cloned() {
            if next < end && self.is_taken(&part) {
                self.buffers.pending.push((part, owner));
            } else {
                let value = self.ask(&part, None, Knowledge::default())?.least();
                self.buffers.values[first_value + owner as usize] += value;
            }
            next += 1;
        }
        Ok(Knowledge::exactly(Nimber::mex(self.buffers.values[first_value..].iter().copied())))
    }
}
