//! Looks for an option with a given value, trying first those that promise the shortest proof.

use std::ops::Range;

use super::{
    knowledge::Knowledge,
    search::{Candidate, SpragueGrundy},
};
use crate::{
    game::Solvable,
    memo::{Fact, Memo},
    nimber::Nimber,
    search::{Algorithm, Engine, Halt},
};

/// With fewer candidates than this, scanning them ahead costs more than the better order saves.
const WIDE: usize = 16;
/// One of the first few candidates usually ends the search, so every thread helps with those.
const UNSPLIT_MOVES: usize = 2;
const NONE: u32 = u32::MAX;

impl<G: Solvable, M: Memo<G::Position, Knowledge>> Engine<SpragueGrundy<G>, M> {
    /// The result rules `target` out if and only if some option has that value, or the nimber is exact.
    #[inline]
    pub(super) fn seek(&mut self, position: &G::Position, target: Nimber) -> Result<Knowledge, Halt> {
        let mut known = self.scan(position, Some(target))?;
        if SpragueGrundy::<G>::answers(known, Some(target)) {
            return Ok(known);
        }
        let (first, first_pending) = (self.buffers.candidates.len(), self.buffers.pending.len());
        self.gather_candidates(target);
        if !self.is_on_trial() && known.least() < target {
            self.buffers.scan.keep_options(position);
        }
        let (end, pending) = (self.buffers.candidates.len(), first_pending..self.buffers.pending.len());
        // The best of a pool of scanned candidates goes next. The wider the node, the more its choice matters.
        let pool =
            (end - first).checked_sub(WIDE).filter(|_| !self.is_on_trial()).map_or(0, |extra| 2 + extra / 2);
        let (mut next, mut scanned, mut tried) = (first, first, 0);
        while next < self.buffers.candidates.len() && !known.rules_out(target) {
            if pool > 0 && scanned < end.min(next + pool) {
                let (part, solved) = self.reduce(scanned, pending.clone())?;
                let (found, order) = self.look_ahead(&part, target + solved)?;
                known = known.merge(seen(found, solved));
                self.buffers.candidates[scanned].order = order;
                let pool = &mut self.buffers.candidates[next..=scanned];
                let rank = pool[..scanned - next].partition_point(|other| other.order <= order);
                pool[rank..].rotate_right(1);
                (next, scanned) = (next + usize::from(order == 0), scanned + 1);
                continue;
            }
            let (part, solved) = self.reduce(next, pending.clone())?;
            if tried >= UNSPLIT_MOVES && next < end && self.is_taken(&part) {
                self.buffers.candidates.extend_from_within(next..=next);
            } else {
                tried += 1;
                known =
                    known.merge(seen(self.ask(&part, Some(target + solved), Knowledge::default())?, solved));
            }
            next += 1;
        }
        self.buffers.candidates.truncate(first);
        Ok(known)
    }

    /// Pushes a candidate for each option of the last scan that may have the value `target`, easiest first.
    #[inline(never)]
    fn gather_candidates(&mut self, target: Nimber) {
        let SpragueGrundy { scan, candidates, pending, places, .. } = &mut self.buffers;
        let first = candidates.len();
        places.clear();
        places.resize(scan.tallies.len(), NONE);
        for &place in &scan.unsolved {
            let owner = scan.options.owners[place as usize];
            let tally = &scan.tallies[owner as usize];
            if !tally.is_open(target) {
                continue;
            }
            let mut part = scan.options.parts[place as usize].clone();
            let unproved = Knowledge::excluding(tally.ruled_out).open_below(target + tally.solved);
            let order = self.game.difficulty(&part).saturating_add(2 * unproved);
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
        candidates[first..].sort_unstable_by_key(|candidate| candidate.order);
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
    /// proving that its value is `target`: zero if the question is answered.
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
        // Each smaller value that no option is known to have makes the proof both longer and less likely.
        let doubt = 3u32.saturating_pow(known.open_below(target));
        let open = self.buffers.scan.open_parts(target);
        self.buffers.scan.keep_options(part);
        Ok((known, (2 * open + 1).saturating_mul(doubt)))
    }
}

/// What an option says of its parent, given what is known of its last part and the sum of the others.
#[inline]
fn seen(last: Knowledge, others: Nimber) -> Knowledge {
    Knowledge::excluding(last.value().map_or(0, |value| Knowledge::bit(value + others)))
}
