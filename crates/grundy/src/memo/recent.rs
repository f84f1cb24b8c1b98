//! One thread's passing results. They stay in its core's own cache, and cause no traffic between cores.

use super::bucket::scaled;

pub(super) const RECENT_BYTES: usize = 512 << 10;

/// Slots of a key and then its value. A store replaces whatever its slot held.
#[derive(Default)]
pub(super) struct Recent(Box<[u64]>);

impl Recent {
    pub(super) fn new() -> Self {
        Self(vec![0; RECENT_BYTES / 8].into())
    }

    /// The default has no room.
    #[inline(always)]
    pub(super) fn has_room(&self) -> bool {
        !self.0.is_empty()
    }

    #[inline(always)]
    fn slot(key: &[u64], hash: u64) -> std::ops::Range<usize> {
        let width = key.len() + 1;
        let first = scaled(hash, RECENT_BYTES / 8 / width) * width;
        first..first + width
    }

    /// The value under `key`, or zero.
    #[inline(always)]
    pub(super) fn find(&self, key: &[u64], hash: u64) -> u64 {
        let Some((&value, held)) = self.0.get(Self::slot(key, hash)).and_then(<[u64]>::split_last) else {
            return 0;
        };
        let difference = held.iter().zip(key).fold(0, |difference, (held, word)| difference | held ^ word);
        std::hint::select_unpredictable(difference == 0, value, 0)
    }

    #[inline]
    pub(super) fn store(&mut self, key: &[u64], hash: u64, value: u64) {
        let slot = &mut self.0[Self::slot(key, hash)];
        slot[..key.len()].copy_from_slice(key);
        slot[key.len()] = value;
    }
}
