//! What the memo alone says of a position's options. Most nodes end here.

use std::hint::select_unpredictable;

use super::knowledge::Knowledge;
use crate::{
    control::Control,
    game::{Hooks, Options, Solvable, Value},
    memo::{HASHER, Memo},
    nimber::Nimber,
};

const KEPT: usize = 128;
const MOST_KEPT_PARTS: usize = 1024;

/// The options of the position scanned last, and what is known of each.
pub(super) struct Scan<P> {
    pub(super) options: Options<P>,
    pub(super) tallies: Vec<Tally>,
    /// The places in `options` of the parts whose values are unknown.
    pub(super) unsolved: Vec<u32>,
    found: Vec<Knowledge>,
    /// The options of positions that a scan did not settle, which are soon scanned again.
    kept: Vec<(Option<P>, Options<P>)>,
}

/// What is known of one option.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    /// The nim sum of its solved parts.
    pub(super) solved: Nimber,
    /// How many parts are unsolved.
    pub(super) unsolved: u32,
    /// If there is one such part, the values ruled out for it.
    pub(super) ruled_out: u32,
}

impl Tally {
    #[inline(always)]
    fn of(part: Knowledge) -> Self {
        let (value, ruled_out) = part.value_and_set();
        Self { solved: Nimber(value.into()), unsolved: part.value().is_none().into(), ruled_out }
    }

    /// Whether more search is needed to tell if the option's value is `target`.
    #[inline]
    pub(super) fn is_open(&self, target: Nimber) -> bool {
        let is_refuted = (self.unsolved == 1) & (self.ruled_out & Knowledge::bit(target + self.solved) != 0);
        (self.unsolved != 0) & !is_refuted
    }
}

impl<P: Value> Scan<P> {
    pub(super) fn new() -> Self {
        Self {
            options: Options::default(),
            tallies: Vec::new(),
            unsolved: Vec::new(),
            found: Vec::new(),
            kept: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn list_options(
        &mut self,
        game: &impl Solvable<Position = P>,
        position: &P,
        hooks: Hooks,
        control: &Control,
    ) {
        match self.kept.get_mut(HASHER.hash_one(position) as usize % KEPT) {
            Some((owner, options)) if owner.as_ref() == Some(position) => {
                *owner = None;
                std::mem::swap(&mut self.options, options);
            }
            _ => {
                self.options.clear();
                self.options.control.get_or_insert_with(|| Box::new(control.clone()));
                match hooks {
                    Hooks::ALL => game.expand(position, &mut self.options),
                    _ => self.expand_with_some(game, position, hooks),
                }
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn expand_with_some(&mut self, game: &impl Solvable<Position = P>, position: &P, hooks: Hooks) {
        game.expand_plainly(position, hooks, &mut self.options);
    }

    /// Sets aside the options, which must be those of `position` and not be needed again before a scan.
    #[inline]
    pub(super) fn keep_options(&mut self, position: &P) {
        if self.options.parts.capacity() <= MOST_KEPT_PARTS {
            self.kept.resize_with(KEPT, Default::default);
            let (owner, options) = &mut self.kept[HASHER.hash_one(position) as usize % KEPT];
            *owner = Some(position.clone());
            std::mem::swap(&mut self.options, options);
        }
    }

    #[inline]
    pub(super) fn look_up(&mut self, memo: &impl Memo<P, Knowledge>) {
        let Options { count, parts, owners, .. } = &self.options;
        self.found.resize(parts.len(), Knowledge::default());
        memo.get_each(parts, &mut self.found);
        self.tallies.clear();
        self.tallies.resize(*count, Tally::default());
        for (&known, &owner) in self.found.iter().zip(owners) {
            let (tally, part) = (&mut self.tallies[owner as usize], Tally::of(known));
            *tally = Tally {
                solved: tally.solved + part.solved,
                unsolved: tally.unsolved + part.unsolved,
                ruled_out: tally.ruled_out | part.ruled_out,
            };
        }
    }

    /// Lists the parts that the memo has no value for.
    #[inline]
    pub(super) fn list_unsolved(&mut self) {
        self.unsolved.resize(self.found.len(), 0);
        let (places, mut unsolved) = (&mut self.unsolved[..], 0);
        for (place, known) in self.found.iter().enumerate() {
            places[unsolved] = place as u32;
            unsolved += usize::from(known.value().is_none());
        }
        self.unsolved.truncate(unsolved);
    }

    /// Solves the parts that have a closed form, and says whether there were any.
    #[inline]
    pub(super) fn apply_closed_forms(&mut self, game: &impl Solvable<Position = P>) -> bool {
        let Options { parts, owners, .. } = &self.options;
        let (mut next, mut kept, all) = (0, 0, self.unsolved.len());
        while let Some((passed, value)) = game.first_known(parts, &self.unsolved[next..]) {
            let tally = &mut self.tallies[owners[self.unsolved[next + passed] as usize] as usize];
            // A memo that was filled without closed forms may have added this part's set to the tally.
            *tally = Tally { solved: tally.solved + value, unsolved: tally.unsolved - 1, ruled_out: 0 };
            if passed > 0 && kept < next {
                self.unsolved.copy_within(next..next + passed, kept);
            }
            (next, kept) = (next + passed + 1, kept + passed);
        }
        if kept < next {
            self.unsolved.drain(kept..next);
        }
        self.unsolved.len() < all
    }

    /// About how many different parts stand between the position and a proof that no option has the value
    /// `target`. Equal parts set the same bit of a small table, and so count once.
    pub(super) fn open_parts(&self, target: Nimber) -> u32 {
        let mut table = [0u64; 8];
        for &place in &self.unsolved {
            let is_open = self.tallies[self.options.owners[place as usize] as usize].is_open(target);
            let hash = HASHER.hash_one(&self.options.parts[place as usize]) as usize;
            table[hash / 64 % table.len()] |= u64::from(is_open) << (hash % 64);
        }
        table.iter().map(|bits| bits.count_ones()).sum()
    }

    /// What the solved options say of the position itself.
    #[inline]
    pub(super) fn conclusion<G: Solvable>(&self) -> Knowledge {
        if self.tallies.is_empty() {
            return Knowledge::exactly(G::FINISHED);
        }
        let is_complete = self.tallies.iter().fold(0, |unsolved, tally| unsolved | tally.unsolved) == 0;
        if is_complete {
            return Knowledge::exactly(Nimber::mex(self.tallies.iter().map(|tally| tally.solved)));
        }
        let solved =
            |tally: &Tally| select_unpredictable(tally.unsolved == 0, Knowledge::bit(tally.solved), 0);
        Knowledge::excluding(self.tallies.iter().fold(0, |seen, tally| seen | solved(tally)))
    }
}
