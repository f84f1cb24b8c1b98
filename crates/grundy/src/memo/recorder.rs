use super::{
    backend::{Fact, Memo, Usage},
    recording::Recording,
};
use crate::file::{Codec, Serde};

/// Cheap results are passed on this many at a time, so that threads seldom meet. A dear one goes at once.
const BATCH: usize = 256;
const DEAR: u64 = 128;

/// Copies the results stored in any memo to a [`Recording`], so that saving them needs no scan of the memo and
/// no pause in the search.
#[derive(Debug)]
pub struct Recorder<M, K, V> {
    memo: M,
    outbox: Option<Outbox<K, V>>,
}

#[derive(Debug)]
struct Outbox<K, V> {
    recording: Recording<K, V>,
    min_cost: u64,
    encoded: Vec<u8>,
    /// Where each result lies in `encoded`, and its cost.
    results: Vec<(std::ops::Range<usize>, u64)>,
}

impl<K, V> Outbox<K, V> {
    #[inline(never)]
    fn push(&mut self, key: &K, value: V, cost: u64)
    where
        V: Fact,
    {
        let start = self.encoded.len();
        let encoded = self.recording.codec.encode(key, &mut self.encoded);
        // What cannot be encoded cannot be saved, and a memo may forget.
        if encoded.and_then(|()| Serde.encode(&(value, cost), &mut self.encoded)).is_some() {
            self.results.push((start..self.encoded.len(), cost));
        }
        if self.results.len() >= BATCH || cost >= DEAR {
            self.send();
        }
    }

    #[inline(never)]
    fn send(&mut self) {
        self.min_cost = self.recording.log.add(&self.encoded, &self.results);
        self.results.clear();
        self.encoded.clear();
    }
}

impl<K, V> Drop for Outbox<K, V> {
    fn drop(&mut self) {
        self.send();
    }
}

impl<M, K, V> Recorder<M, K, V> {
    /// Wraps `memo`. With no recording it only passes calls on.
    pub fn new(memo: M, recording: Option<Recording<K, V>>) -> Self {
        let outbox = |recording| Outbox { recording, min_cost: 0, encoded: Vec::new(), results: Vec::new() };
        Self { memo, outbox: recording.map(outbox) }
    }

    /// The memo that it wraps. What is stored straight into that is not recorded.
    pub fn inner(&mut self) -> &mut M {
        &mut self.memo
    }

    /// Passes on the few cheap results that it holds back, and returns the recording.
    pub fn flush(&mut self) -> Option<&Recording<K, V>> {
        let outbox = self.outbox.as_mut()?;
        outbox.send();
        Some(&outbox.recording)
    }
}

impl<K, V: Fact, M: Memo<K, V>> Memo<K, V> for Recorder<M, K, V> {
    #[inline(always)]
    fn get(&self, key: &K) -> Option<V> {
        self.memo.get(key)
    }

    #[inline]
    fn put(&mut self, key: &K, value: V, cost: u64) {
        self.memo.put(key, value, cost);
        if let Some(outbox) = &mut self.outbox
            && cost >= outbox.min_cost
        {
            outbox.push(key, value, cost);
        }
    }

    #[inline(always)]
    fn prefetch(&self, key: &K) {
        self.memo.prefetch(key);
    }

    #[inline]
    fn get_each(&self, keys: &[K], found: &mut [V])
    where
        V: Default,
    {
        self.memo.get_each(keys, found);
    }

    fn share(&mut self) -> Option<Self> {
        Some(Self::new(self.memo.share()?, self.outbox.as_ref().map(|outbox| outbox.recording.clone())))
    }

    fn usage(&self) -> Usage {
        self.memo.usage()
    }

    fn peak_bytes(&self) -> u64 {
        self.memo.peak_bytes()
    }
}
