use std::{any::Any, ops::ControlFlow, path::Path};

use grundy::{Control, ParseError, Score, Stats, file::StoredFile, memo::Backend, proof::Flaw};
use serde::{Deserialize, Serialize};

use super::answer::{Answer, Board, Wants};
use crate::{failure::Failure, watch::Watch};

/// How to search.
#[derive(Clone)]
pub struct Settings<'a> {
    pub backend: Backend,
    pub memory: Option<usize>,
    pub control: Control,
    pub checkpoint: Option<(&'a Path, &'a Watch)>,
}

/// What a certificate is about, as the user gave it.
#[derive(Serialize, Deserialize)]
pub struct Subject {
    pub game: String,
    pub position: String,
    pub misere: bool,
}

/// What a certificate claims, in words, and its number of steps.
pub struct Proof {
    pub claim: String,
    pub steps: usize,
}

/// A position with its rules.
pub trait Case: Any + Send + Sync {
    /// The name of the rules in files.
    fn rules(&self) -> String;
    fn rules_hash(&self) -> u64;
    fn has_rules_of(&self, other: &dyn Case) -> bool;
    fn open(&self, settings: &Settings) -> Result<Box<dyn Session>, Failure>;

    fn boards(&self) -> Vec<Board>;
    fn text(&self) -> Vec<String> {
        self.boards().into_iter().map(|board| board.text).collect()
    }
    fn moves(&self, most: usize) -> Vec<String>;
    /// The case after a move, and the points that it scores.
    fn after(&self, chosen: &str) -> Result<(Box<dyn Case>, Score), ParseError>;
    /// Whether it matters how much one wins by.
    fn is_scored(&self) -> bool;

    fn prove(
        &self,
        settings: &Settings,
        outcome_only: bool,
        subject: &Subject,
        out: &Path,
    ) -> Result<Proof, Failure>;
    fn check(&self, file: &StoredFile, control: &Control) -> Result<(Proof, Result<(), Flaw>), Failure>;
    /// Whether a certificate for these rules claims a value, and so more than who wins.
    fn is_value_in(&self, file: &StoredFile) -> bool;
}

/// Receives the answer to the case at a place.
pub type Deliver<'a> = dyn FnMut(usize, Result<Answer, Failure>, Stats) -> ControlFlow<()> + 'a;

/// An engine and its memo, for one set of rules.
pub trait Session: Send {
    fn suits(&self, case: &dyn Case) -> bool;
    /// Answers cases that it suits, in order.
    fn solve(&mut self, cases: &[&dyn Case], wants: Wants, deliver: &mut Deliver);
    fn bytes(&self) -> u64;
}
