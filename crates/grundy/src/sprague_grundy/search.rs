//! The pruned search: ask "is this part's nimber n?" rather than computing every option's nimber.
//!
//! After Lemoine and Viennot, *Nimbers are inevitable*, and Beling and Rogalski, *On pruning search trees of
//! impartial games*. A nimber is n when no option has the value n and each smaller value is ruled out. An
//! option of several parts is reduced to a question about its hardest part by solving the others.

use std::ops::Range;

use super::{knowledge::Knowledge, scan::Scan};
use crate::{
    error::Error,
    game::{ImpartialGame, MAX_MOVES, too_many_moves},
    memo::{Fact, Memo},
    nimber::Nimber,
    search::{Algorithm, Engine, Findings, Halt},
};

/// x
pub static TUNE: [std::sync::atomic::AtomicU64; 8] = [const { std::sync::atomic::AtomicU64::new(0) }; 8];
fn tune(i: usize) -> u64 { TUNE[i].load(std::sync::atomic::Ordering::Relaxed) }

/// The [`Algorithm`] of a [`Solver`](super::Solver).
pub struct SpragueGrundy<G: ImpartialGame> {
    scan: Scan<G::Position>,
    /// The stacks hold a run of entries for each node on the path.
    candidates: Vec<Candidate<G::Position>>,
    /// Parts that wait to be solved, each with the place of the candidate or value that it belongs to.
    pending: Vec<(G::Position, u32)>,
    values: Vec<Nimber>,
    /// For each option of the last scan, its place among the candidates.
    places: Vec<u32>,
}

/// An option that may have the value sought.
#[derive(Clone)]
struct Candidate<P> {
    hardest: P,
    /// The nim sum of the solved parts.
    solved: Nimber,
    /// Lower is tried first.
    order: u32,
    /// The place that its pending parts name, if it has any.
    label: u32,
}

const NONE: u32 = u32::MAX;

/// `Some(n)` asks whether the nimber is n, and `None` asks what it is.
pub(super) type Question = Option<Nimber>;

impl<G: ImpartialGame> Algorithm for SpragueGrundy<G> {
    type Game = G;
    type Position = G::Position;
    type Fact = Knowledge;
    type Answer = Nimber;
    type Question = Question;

    fn solve<M: Memo<G::Position, Knowledge>>(engine: &mut Engine<Self, M>, position: &G::Position) -> Result<Nimber, Error> {
        engine.nimber(position)
    }

    fn new() -> Self {
        Self { scan: Scan::new(), candidates: Vec::new(), pending: Vec::new(), values: Vec::new(), places: Vec::new() }
    }

    fn buffered_bytes(&self) -> usize {
        // A vector may have twice the room that it uses.
        2 * (size_of_val(&self.candidates[..]) + size_of_val(&self.pending[..]) + size_of_val(&self.values[..]))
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

impl<G: ImpartialGame, M: Memo<G::Position, Knowledge>> Engine<SpragueGrundy<G>, M> {
    /// Splits positions into canonical parts, less pairs of equal parts, which cancel. The hardest is last.
    pub(crate) fn canonical_parts(&self, positions: impl IntoIterator<Item = G::Position>) -> Vec<G::Position> {
        let parts = positions.into_iter().flat_map(|position| self.game.split(position));
        let mut parts: Vec<_> = parts.map(|part| self.game.canonical(part)).collect();
        parts.sort_unstable();
        let unpaired = parts.chunk_by(|a, b| a == b).filter(|equal| equal.len() % 2 == 1);
        let mut parts: Vec<_> = unpaired.map(|equal| equal[0].clone()).collect();
        parts.sort_by_cached_key(|part| self.game.difficulty(part));
        parts
    }

    pub(crate) fn value_of_part(&mut self, part: &G::Position) -> Result<Nimber, Halt> {
        match self.game.known_value(part) {
            Some(value) => Ok(value),
            None => Ok(self.ask(part, None, Knowledge::default())?.least()),
        }
    }

    /// Whether the sum of canonical parts has this value.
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

    /// Rules out values until the question is answered. The value asked about goes first, because it is
    /// usually wrong, and that is the cheapest thing to show.
    #[inline]
    fn narrow(&mut self, position: &G::Position, question: Question, mut known: Knowledge) -> Result<Knowledge, Halt> {
        if !G::PRUNES && question != Some(Nimber::ZERO) {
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
                self.control.note(|| Findings::RuledOut(values.filter(|&value| known.rules_out(value)).collect()));
            }
        }
        self.solve_every_option(position)
    }

    /// Lists the options and looks them up. It stops short of closed forms if `target` is already ruled out.
    fn scan(&mut self, position: &G::Position, target: Question) -> Result<Knowledge, Halt> {
        let options = &mut self.buffers.scan.options;
        options.clear();
        self.game.expand(position, options);
        if options.count > MAX_MOVES {
            return Err(self.fail(too_many_moves()));
        }
        self.count_node(self.buffers.scan.options.parts.len())?;
        let scan = &mut self.buffers.scan;
        scan.look_up(&self.memo);
        let known = scan.conclusion::<G>();
        let is_done = SpragueGrundy::<G>::answers(known, target) || !scan.apply_closed_forms(&*self.game);
        Ok(if is_done { known } else { scan.conclusion::<G>() })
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
        pending[first_pending..].sort_by_key(|(part, _)| self.game.difficulty(part));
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

    /// Looks for an option whose value is `target`. The result rules `target` out if there is one.
    #[inline]
    fn seek(&mut self, position: &G::Position, target: Nimber) -> Result<Knowledge, Halt> {
        let mut known = self.scan(position, Some(target))?;
        if SpragueGrundy::<G>::answers(known, Some(target)) {
            return Ok(known);
        }
        let (first, first_pending) = (self.buffers.candidates.len(), self.buffers.pending.len());
        self.gather_candidates(target);
        let pending = first_pending..self.buffers.pending.len();
        self.buffers.candidates[first..].sort_unstable_by_key(|candidate| candidate.order);
        if self.buffers.candidates.len() - first >= tune(0) as usize {
            for place in first..self.buffers.candidates.len() {
                let (part, solved) = self.reduce(place, pending.clone())?;
                let (found, order) = self.look_ahead(&part, target + solved)?;
                known = known.merge(seen(found, solved));
                if known.rules_out(target) {
                    return Ok(known);
                }
                self.buffers.candidates[place].order = order;
            }
            self.buffers.candidates[first..].sort_by_key(|candidate| candidate.order);
        }
        let (mut next, end) = (first, self.buffers.candidates.len());
        while next < self.buffers.candidates.len() && !known.rules_out(target) {
            let (part, solved) = self.reduce(next, pending.clone())?;
            if next < end && self.is_taken(&part) {
                self.buffers.candidates.extend_from_within(next..=next);
            } else {
                known = known.merge(seen(self.ask(&part, Some(target + solved), Knowledge::default())?, solved));
            }
            next += 1;
        }
        self.buffers.candidates.truncate(first);
        Ok(known)
    }

    /// Pushes a candidate for each option of the last scan that may have the value `target`.
    #[inline(never)]
    fn gather_candidates(&mut self, target: Nimber) {
        let SpragueGrundy { scan, candidates, pending, places, .. } = &mut self.buffers;
        places.clear();
        places.resize(scan.tallies.len(), NONE);
        for &place in &scan.unsolved {
            let owner = scan.options.owners[place as usize];
            let tally = &scan.tallies[owner as usize];
            if !tally.is_open(target) {
                continue;
            }
            let mut part = scan.options.parts[place as usize].clone();
            let order = self.game.difficulty(&part);
            if let Some(candidate) = candidates.get_mut(places[owner as usize] as usize) {
                if order > candidate.order {
                    std::mem::swap(&mut candidate.hardest, &mut part);
                }
                (candidate.order, candidate.label) = (candidate.order.max(order), owner);
                pending.push((part, owner));
            } else {
                places[owner as usize] = candidates.len() as u32;
                candidates.push(Candidate { hardest: part, solved: tally.solved, order, label: NONE });
            }
        }
    }

    /// Solves a candidate's pending parts. Returns its hardest part and the nim sum of the others.
    #[inline]
    fn reduce(&mut self, place: usize, pending: Range<usize>) -> Result<(G::Position, Nimber), Halt> {
        let label = std::mem::replace(&mut self.buffers.candidates[place].label, NONE);
        if label != NONE {
            for waiting in pending {
                if self.buffers.pending[waiting].1 == label {
                    let part = self.buffers.pending[waiting].0.clone();
                    let value = self.ask(&part, None, Knowledge::default())?.least();
                    self.buffers.candidates[place].solved += value;
                }
            }
        }
        let candidate = &self.buffers.candidates[place];
        Ok((candidate.hardest.clone(), candidate.solved))
    }

    /// Scans a part without going deeper. Returns what that shows, and an estimate of the work left in
    /// proving that its value is `target`.
    #[inline(never)]
    fn look_ahead(&mut self, part: &G::Position, target: Nimber) -> Result<(Knowledge, u32), Halt> {
        let before = self.recall(part);
        if SpragueGrundy::<G>::answers(before, Some(target)) {
            return Ok((before, 0));
        }
        let known = before.merge(self.scan(part, Some(target))?);
        if known != before {
            self.memo.put(part, known, 1);
        }
        if SpragueGrundy::<G>::answers(known, Some(target)) {
            return Ok((known, 0));
        }
        let open = self.buffers.scan.tallies.iter().filter(|tally| tally.is_open(target)).count();
        Ok((known, open as u32))
    }
}

/// What an option says of its parent, given what is known of its last part and the sum of the others.
#[inline]
fn seen(last: Knowledge, others: Nimber) -> Knowledge {
    Knowledge::excluding(last.value().map_or(0, |value| Knowledge::bit(value + others)))
}
