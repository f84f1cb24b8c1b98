use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use grundy::{
    Control,
    compare::Hooks,
    file::{Checkpoint, FileError, Prepared},
    memo::{Backend, Eviction},
};

use super::witness::{self, Witnesses};
use crate::{
    error::Error,
    position::Position,
    search::{Record, Setup},
};

/// How to search. The default uses every core and a safe share of the memory.
#[derive(Clone, Default)]
pub struct Settings {
    /// Where results are kept.
    pub backend: Backend,
    /// The most bytes for the memos of one position, or for a table.
    pub memory: Option<usize>,
    /// What a full bounded memo forgets.
    pub eviction: Eviction,
    /// Threads, the time limit, interruption and progress.
    pub control: Control,
    /// Where progress is kept.
    pub checkpoint: Option<CheckpointFile>,
    /// Keeps the results that took at least this many nodes, for [`Solver::export`](super::Solver::export). With a
    /// checkpoint, all are kept.
    pub export_from: Option<u64>,
}

impl Settings {
    pub(crate) fn setup(&self) -> Setup<'static> {
        let (backend, budget, eviction, control) =
            (self.backend, self.memory, self.eviction, self.control.clone());
        Setup {
            backend,
            budget,
            eviction,
            control,
            hooks: Hooks::ALL,
            counts_hits: false,
            record: Record::Nowhere,
        }
    }
}

/// A checkpoint, which is opened for the rules of the first position that needs it. Clones share it, so one can save
/// it while a search runs.
#[derive(Clone, Debug)]
pub struct CheckpointFile {
    path: PathBuf,
    open: Arc<OnceLock<Result<(String, Checkpoint), Error>>>,
    witnesses: Prepared<Witnesses>,
}

impl CheckpointFile {
    /// One that goes on from the file at this path, if there is any.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), open: Arc::default(), witnesses: Prepared::default() }
    }

    /// Saves now, if it has been opened.
    pub fn save(&self) -> Result<(), Error> {
        Ok(self.opened().map_or(Ok(()), Checkpoint::save)?)
    }

    /// Saves if [it is time to](Checkpoint::save_if_due). Call it from the control's observer.
    pub fn save_if_due(&self) -> Result<(), Error> {
        Ok(self.opened().map_or(Ok(()), Checkpoint::save_if_due)?)
    }

    fn opened(&self) -> Option<&Checkpoint> {
        Some(&self.open.get()?.as_ref().ok()?.1)
    }

    /// Refuses a file that is open for this position, if it was written before its game was edited.
    pub(super) fn confirm_rules(&self, position: &Position) -> Result<(), Error> {
        let edited = || {
            let rules = &position.setting;
            FileError::new(
                &self.path,
                format!(
                    "the rules or hooks of {rules} have changed since it was written, so its results may be false; remove it, or use another file"
                ),
            )
        };
        let agrees =
            self.opened().map_or(Ok(true), |file| witness::agree(&self.witnesses, file, position))?;
        if agrees { Ok(()) } else { Err(edited().into()) }
    }

    pub(crate) fn open(&self, rules: &str, facts: &'static str) -> Result<&Checkpoint, Error> {
        match self.open.get_or_init(|| Ok((rules.into(), Checkpoint::read(&self.path, rules, facts)?))) {
            Ok((own, checkpoint)) if own == rules => Ok(checkpoint),
            Ok(_) => {
                let cause = format!(
                    "a checkpoint is for one set of rules, so {rules} needs a run and a file of its own"
                );
                Err(Error::OtherRules(self.path.clone(), cause))
            }
            Err(error) => Err(error.clone()),
        }
    }
}
