//! What the memo alone says of a position's options. Most nodes end here.

use super::knowledge::Knowledge;
use crate::{
    game::{ImpartialGame, Options},
    memo::Memo,
    nimber::Nimber,
};

/// The options of the position scanned last, and what is known of each.
pub(super) struct Scan<P> {
    pub(super) options: Options<P>,
    pub(super) tallies: Vec<Tally>,
    /// The places in `options` of the parts whose values are unknown.
    pub(super) unsolved: Vec<u32>,
}

/// What is known of one option.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    /// The nim sum of its solved parts.
    pub(super) solved: Nimber,
    /// How many parts are unsolved.
    pub(super) unsolved: u32,
    /// If there is one such part, the values ruled out for it.
    ruled_out: u32,
}

impl Tally {
    /// Whether more search is needed to tell if the option's value is `target`.
    #[inline]
    pub(super) fn is_open(&self, target: Nimber) -> bool {
        let is_refuted = (self.unsolved == 1) & (self.ruled_out & Knowledge::bit(target + self.solved) != 0);
        (self.unsolved != 0) & !is_refuted
    }
}

impl<P> Scan<P> {
    pub(super) fn new() -> Self {
        Self { options: Options::default(), tallies: Vec::new(), unsolved: Vec::new() }
    }

    /// Looks up every part. All are prefetched first, so that the cache misses overlap.
    #[inline]
    pub(super) fn look_up(&mut self, memo: &impl Memo<P, Knowledge>) {
        let Options { count, parts, owners } = &self.options;
        parts.iter().for_each(|part| memo.prefetch(part));
        self.tallies.clear();
        self.tallies.resize(*count, Tally::default());
        self.unsolved.resize(parts.len(), 0);
        let (tallies, places, mut unsolved) = (&mut self.tallies[..], &mut self.unsolved[..], 0);
        for (place, (part, &owner)) in parts.iter().zip(owners).enumerate() {
            let known = memo.get(part).unwrap_or_default();
            let ((value, ruled_out), is_unsolved) = (known.value_and_set(), known.value().is_none());
            let tally = &mut tallies[owner as usize];
            tally.solved += Nimber(value.into());
            tally.unsolved += u32::from(is_unsolved);
            tally.ruled_out |= ruled_out;
            places[unsolved] = place as u32;
            unsolved += usize::from(is_unsolved);
        }
        self.unsolved.truncate(unsolved);
    }

    /// Solves the parts that have a closed form, and says whether there were any. The memo holds nothing
    /// about such parts, since they are never searched.
    #[inline]
    pub(super) fn apply_closed_forms(&mut self, game: &impl ImpartialGame<Position = P>) -> bool {
        let before = self.unsolved.len();
        self.unsolved.retain(|&place| {
            let Some(value) = game.known_value(&self.options.parts[place as usize]) else { return true };
            let tally = &mut self.tallies[self.options.owners[place as usize] as usize];
            // Facts loaded from a search without closed forms may have been mixed into the set.
            *tally = Tally { solved: tally.solved + value, unsolved: tally.unsolved - 1, ruled_out: 0 };
            false
        });
        self.unsolved.len() < before
    }

    /// What the solved options say of the position itself.
    #[inline]
    pub(super) fn conclusion<G: ImpartialGame>(&self) -> Knowledge {
        if self.tallies.is_empty() {
            return Knowledge::exactly(G::FINISHED);
        }
        let solved = |tally: &Tally| if tally.unsolved == 0 { Knowledge::bit(tally.solved) } else { 0 };
        let seen = Knowledge::excluding(self.tallies.iter().fold(0, |seen, tally| seen | solved(tally)));
        match self.unsolved.is_empty() {
            false => seen,
            true if seen.least().0 < Knowledge::SMALL => Knowledge::exactly(seen.least()),
            true => Knowledge::exactly(Nimber::mex(self.tallies.iter().map(|tally| tally.solved))),
        }
    }
}
