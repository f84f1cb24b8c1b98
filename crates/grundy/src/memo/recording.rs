use std::{
    fmt,
    marker::PhantomData,
    ops::Range,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use serde::{Serialize, de::DeserializeOwned};

use super::{
    backend::Fact,
    snapshot::{Snapshot, decode_results},
};
use crate::{
    file::{Codec, Serde},
    memory::Allowance,
};

/// Results stand in pieces of this size, so that saving shares them and growing copies none.
const PIECE: usize = 256 << 10;

/// The results of a search, gathered by a [`Recorder`](super::Recorder) in the form that they are saved in.
/// Clones share them.
pub struct Recording<K, V> {
    pub(crate) log: SharedLog,
    pub(crate) codec: Arc<dyn Codec<K>>,
    fact: PhantomData<fn() -> V>,
}

#[derive(Clone, Debug)]
pub(crate) struct SharedLog(Arc<Mutex<Log>>);

#[derive(Debug)]
struct Log {
    /// By the number of bits in the cost.
    classes: Vec<Class>,
    entries: usize,
    bytes: usize,
    min_cost: u64,
    max_entries: usize,
    allowance: Allowance,
}

#[derive(Debug, Default)]
struct Class {
    entries: usize,
    full: Vec<Arc<Vec<u8>>>,
    open: Vec<u8>,
}

impl<K, V> Clone for Recording<K, V> {
    fn clone(&self) -> Self {
        Self { log: self.log.clone(), codec: self.codec.clone(), fact: PhantomData }
    }
}

impl<K, V> fmt::Debug for Recording<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.log.fmt(f)
    }
}

impl<K, V> Recording<K, V> {
    /// Keeps results that cost at least `min_cost` nodes, and raises that to stay within `max_entries` and
    /// within the memory.
    pub fn new(min_cost: u64, max_entries: usize) -> Self
    where
        K: Serialize + DeserializeOwned,
    {
        Self::with_codec(min_cost, max_entries, None, Arc::new(Serde))
    }

    /// The same within `budget` bytes, for positions that are stored by this codec.
    pub fn with_codec(
        min_cost: u64,
        max_entries: usize,
        budget: Option<usize>,
        codec: Arc<dyn Codec<K>>,
    ) -> Self {
        Self { log: SharedLog::new(min_cost, max_entries, budget), codec, fact: PhantomData }
    }

    /// A copy of the results so far, which are for these rules. It may be taken while the search runs.
    pub fn snapshot(&self, rules: &str) -> Snapshot<K, V>
    where
        V: Fact,
    {
        Snapshot::new(rules, decode_results(&self.to_bytes(), &*self.codec).flatten())
    }

    /// The same results as they are stored, for [`Snapshot::from_bytes`].
    pub fn to_bytes(&self) -> Vec<u8> {
        self.log.pieces().iter().flat_map(|piece| piece.iter().copied()).collect()
    }
}

impl SharedLog {
    fn new(min_cost: u64, max_entries: usize, budget: Option<usize>) -> Self {
        let (classes, allowance) =
            ((0..=u64::BITS).map(|_| Class::default()).collect(), Allowance::new(budget));
        Self(Arc::new(Mutex::new(Log { classes, entries: 0, bytes: 0, min_cost, max_entries, allowance })))
    }

    /// The encoded results, dearest first.
    pub(crate) fn pieces(&self) -> Vec<Arc<Vec<u8>>> {
        let pieces = |class: &Class| [&class.full[..], &[Arc::new(class.open.clone())]].concat();
        self.log().classes.iter().rev().flat_map(pieces).filter(|piece| !piece.is_empty()).collect()
    }

    /// Records results that are encoded already, each with its place and its cost. It returns the least cost now worth recording.
    pub(crate) fn add(&self, encoded: &[u8], results: &[(Range<usize>, u64)]) -> u64 {
        let log = &mut *self.log();
        for (encoded, cost) in results
            .iter()
            .filter(|(_, cost)| *cost >= log.min_cost)
            .map(|(place, cost)| (&encoded[place.clone()], *cost))
        {
            let class = &mut log.classes[bits(cost)];
            if class.open.len() + encoded.len() > PIECE {
                class.full.push(Arc::new(std::mem::replace(&mut class.open, Vec::with_capacity(PIECE))));
            }
            class.open.extend_from_slice(encoded);
            (class.entries, log.entries, log.bytes) =
                (class.entries + 1, log.entries + 1, log.bytes + encoded.len());
        }
        log.thin()
    }

    /// Records a piece that was saved, which holds `entries` results of about this cost.
    pub(crate) fn add_piece(&self, piece: Arc<Vec<u8>>, entries: usize, cost: u64) {
        let log = &mut *self.log();
        if cost >= log.min_cost && entries > 0 {
            (log.entries, log.bytes) = (log.entries + entries, log.bytes + piece.len());
            log.classes[bits(cost)].entries += entries;
            log.classes[bits(cost)].full.push(piece);
            log.thin();
        }
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn bits(cost: u64) -> usize {
    (u64::BITS - cost.leading_zeros()) as usize
}

impl Log {
    /// Keeps within the limits, and returns the least cost now worth recording.
    fn thin(&mut self) -> u64 {
        while self.entries > self.max_entries || !self.allowance.resize(self.bytes) {
            self.drop_cheapest();
        }
        self.min_cost
    }

    fn drop_cheapest(&mut self) {
        let bits =
            self.classes.iter().position(|class| class.entries > 0).expect("nothing is within any limit");
        let Class { entries, full, open } = std::mem::take(&mut self.classes[bits]);
        self.entries -= entries;
        self.bytes -= open.len() + full.iter().map(|piece| piece.len()).sum::<usize>();
        self.min_cost = 1u64.checked_shl(bits as u32).unwrap_or(u64::MAX);
    }
}
