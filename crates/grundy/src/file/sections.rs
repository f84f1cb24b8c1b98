//! The named sections of a checkpoint: results of search, and tables that games prepare.

use std::{
    collections::BTreeMap,
    fmt,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

/// A section, in pieces that can each be decoded alone.
pub(crate) type Pieces = Vec<Arc<Vec<u8>>>;

type Encode = Box<dyn Fn() -> postcard::Result<Pieces> + Send>;

enum Section {
    /// As it was read. If this run has no use for it, it is written back unchanged.
    Stored(Pieces),
    /// In use, and encoded afresh for each save.
    Live(Encode),
}

#[derive(Default)]
pub(crate) struct Sections {
    by_name: Mutex<BTreeMap<String, Section>>,
    loading_micros: AtomicU64,
}

impl Sections {
    pub(super) fn insert(&self, name: String, pieces: Pieces) {
        self.lock().insert(name, Section::Stored(pieces));
    }

    pub(super) fn contains(&self, name: &str) -> bool {
        self.lock().contains_key(name)
    }

    /// Takes over a section, unless that has been done. `load` gets what it holds, if anything, and from then on
    /// `encode` gives its contents.
    pub(crate) fn adopt<E>(
        &self,
        name: &str,
        load: &mut dyn FnMut(&Pieces) -> Result<(), E>,
        encode: Encode,
    ) -> Result<(), E> {
        let mut sections = self.lock();
        match sections.get(name) {
            Some(Section::Live(_)) => return Ok(()),
            Some(Section::Stored(pieces)) => self.while_loading(|| load(pieces))?,
            None => {}
        }
        sections.insert(name.into(), Section::Live(encode));
        Ok(())
    }

    pub(super) fn contents(&self) -> postcard::Result<Vec<(String, Pieces)>> {
        let pieces = |section: &Section| match section {
            Section::Stored(pieces) => Ok(pieces.clone()),
            Section::Live(encode) => encode(),
        };
        self.lock().iter().map(|(name, section)| Ok((name.clone(), pieces(section)?))).collect()
    }

    pub(super) fn while_loading<T>(&self, load: impl FnOnce() -> T) -> T {
        let (start, loaded) = (Instant::now(), load());
        self.loading_micros.fetch_add(start.elapsed().as_micros() as u64, Relaxed);
        loaded
    }

    pub(crate) fn loading_time(&self) -> Duration {
        Duration::from_micros(self.loading_micros.load(Relaxed))
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<String, Section>> {
        self.by_name.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Sections {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.lock().keys()).finish()
    }
}
