//! The engines behind `dyn`. This is all that is compiled for each type of key; the rest of the crate is compiled once.

mod codecs;
mod engine;
mod impartial;
mod joint;
mod memos;
mod scored;

use std::{any::Any, sync::Arc};

use grundy::{
    Control, Nimber, Outcome, Score, Stats,
    compare::{Hooks, Measurement},
    erased::{AnyGame, AnyIndex, Opaque},
    file::{Checkpoint, FileError, StoredFile},
    memo::{Backend, Eviction},
    proof::Flaw,
};
use grundy_testkit::Checks;
pub(crate) use impartial::{impartial, indexed_impartial};
pub(crate) use memos::Hashed;
pub(crate) use scored::{indexed_scored, scored};

use crate::{
    answer::Answer,
    error::Error,
    position::{Position, Setting},
    proof::Claim,
};

type Found<T> = Result<T, grundy::Error>;

/// A game on its own type of key.
pub(crate) trait Searchable: Any + Send + Sync {
    fn game(&self) -> AnyGame;
    fn index(&self) -> AnyIndex<Opaque>;
    fn is_packed(&self) -> bool;
    /// Adds the laws of its keys.
    fn add_checks(&self, checks: &mut Checks);
    fn open(&self, setting: &Setting, setup: &Setup) -> Result<Box<dyn Search>, Error>;
    /// Reads a certificate about this position, and checks it.
    fn check(&self, position: &Position, file: &StoredFile, control: &Control) -> Checked;
}

type Checked = Result<(Summary, Result<(), Flaw>), FileError>;

/// What a certificate claims, and its number of steps.
type Summary = (Claim, usize);

/// How to search.
pub(crate) struct Setup<'a> {
    pub(crate) backend: Backend,
    pub(crate) budget: Option<usize>,
    pub(crate) eviction: Eviction,
    pub(crate) control: Control,
    pub(crate) hooks: Hooks,
    pub(crate) counts_hits: bool,
    pub(crate) record: Record<'a>,
}

/// Where results go, besides the memo.
pub(crate) enum Record<'a> {
    Nowhere,
    /// Those that cost at least this many nodes are kept for export.
    Above(u64),
    /// A section of a checkpoint.
    In(&'a Checkpoint, String),
}

/// An engine and its memo, for one [`Setting`].
pub(crate) trait Search: Send {
    fn oracle(&mut self) -> Oracle<'_>;
    /// Answers in order, on threads if that pays.
    fn batch(&mut self, positions: &[&Position], answer: &Explain, deliver: &mut Delivery);
    /// Whether the question was answered within these nodes.
    fn within(&mut self, nodes: u64, question: &mut dyn FnMut(Oracle) -> Found<()>) -> Found<bool>;
    fn stats(&self) -> Stats;
    fn measurement(&mut self) -> Measurement;
    /// Brings the record up to date.
    fn flush(&mut self);
    /// What has been recorded, if anything is.
    fn export(&mut self) -> Option<Vec<u8>>;
    fn merge(&mut self, results: &[u8]) -> Result<(), Error>;
}

pub(crate) type Explain<'a> = dyn Fn(Oracle, &Position) -> Found<Answer> + Sync + 'a;
pub(crate) type Delivery<'a> = dyn FnMut(usize, Found<Answer>, Stats) -> std::ops::ControlFlow<()> + 'a;

/// What can be asked of an engine.
pub(crate) enum Oracle<'a> {
    Nimbers(&'a mut dyn Prover),
    Scores(&'a mut dyn Scores),
}

/// Whatever knows the values of sums of [keys](Position::key): a solver, several, or a table.
pub(crate) trait Nimbers<E = grundy::Error> {
    /// `None` if it knows only outcomes.
    fn value(&mut self, sum: &[Opaque]) -> Result<Option<Nimber>, E>;
    fn has_value(&mut self, sum: &[Opaque], value: Nimber) -> Result<bool, E>;
    /// One move that leaves this value, or all, each with the place of its term.
    fn moves_to(&mut self, sum: &[Opaque], value: Nimber, all: bool) -> Result<Vec<(usize, Opaque)>, E>;
}

/// A certificate, with its body unless a position cannot be stored.
pub(crate) type Proved = (Summary, Option<Vec<u8>>);

pub(crate) trait Prover: Nimbers {
    fn prove(&mut self, position: &Position, outcome_only: bool) -> Found<Proved>;
}

pub(crate) trait Scores {
    fn score(&mut self, position: &Opaque) -> Found<Score>;
    fn outcome(&mut self, position: &Opaque) -> Found<Outcome>;
    fn is_at_least(&mut self, position: &Opaque, score: Score) -> Found<bool>;
    /// One move that gets at least this score, or all.
    fn moves_that_get(&mut self, position: &Opaque, score: i64, all: bool) -> Found<Vec<Opaque>>;
    fn prove(&mut self, position: &Position, outcome_only: bool) -> Found<Proved>;
}

impl Setting {
    /// An engine that takes all of its rules as one game.
    pub(crate) fn open(&self, setup: &Setup) -> Result<Box<dyn Search>, Error> {
        #[cfg(feature = "builtin")]
        if let [_, _, ..] = self.rules[..]
            && let Some(packed) = joint::packed(&self.rules)
        {
            return packed.open(self, setup);
        }
        self.searchable().open(self, setup)
    }

    /// All of its rules as one game.
    pub(crate) fn searchable(&self) -> Arc<dyn Searchable> {
        match &self.rules[..] {
            [rules] => rules.text().searchable(),
            several => joint::of(several),
        }
    }
}
