use std::{fmt::Debug, hash::Hash, marker::PhantomData, thread};

use ahash::AHashMap;
use grundy::memo::{Memo, Packed};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed, TestRunner},
};

use crate::failure::{Check, Failure, Law};

/// Enough that a hash cut to 32 bits collides.
const KEYS: u64 = 300_000;
const THREADS: u64 = 4;

/// The tests for a memo of your own: it may forget, but must never lie, even when threads share it.
///
/// ```
/// use grundy::{Bounds, memo::HashMemo};
/// use grundy_testkit::MemoSuite;
///
/// MemoSuite::new(HashMemo::<String, Bounds>::default, |number| number.to_string()).assert();
/// ```
#[must_use = "a suite does nothing until `assert` or `run`"]
pub struct MemoSuite<K, V, M> {
    make: Box<dyn Fn() -> M>,
    key: Box<dyn Fn(u64) -> K>,
    seed: u64,
    value: PhantomData<V>,
}

impl<
    K: Clone + Debug + Eq + Hash + Sync,
    V: Packed + Copy + Debug + Default + PartialEq + Sync,
    M: Memo<K, V>,
> MemoSuite<K, V, M>
{
    /// `make` gives an empty memo, and `key` turns any number into a key that it accepts.
    pub fn new(make: impl Fn() -> M + 'static, key: impl Fn(u64) -> K + 'static) -> Self {
        Self { make: Box::new(make), key: Box::new(key), seed: 0, value: PhantomData }
    }

    /// Uses other keys. The default seed is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Runs the suite, and panics with the report if the memo lies.
    #[track_caller]
    pub fn assert(self) {
        if let Err(failure) = self.run() {
            panic!("{failure}");
        }
    }

    /// Runs the suite.
    pub fn run(self) -> Result<(), Box<Failure>> {
        let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(self.seed), ..Config::default() });
        // Random keys, small ones, and ones that differ only in their high bits.
        let mut number = || match runner.rng().random::<(u8, u64)>() {
            (0..32, any) => any % 4096,
            (32..64, any) => (any % 4096).reverse_bits(),
            (_, any) => any,
        };
        let mut values = AHashMap::new();
        let entries: Vec<_> = (0..KEYS)
            .map(|count| {
                let key = (self.key)(number());
                let word = (count + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - V::BITS.clamp(1, 64));
                (key.clone(), *values.entry(key).or_insert_with(|| V::unpack(&vec![word; V::WORDS])))
            })
            .collect();
        let alone = exercise(&mut (self.make)(), entries.iter());
        let checked = alone.and_then(|()| {
            let mut memo = (self.make)();
            thread::scope(|scope| {
                let handles = (0..THREADS)
                    .map_while(|thread| Some((memo.share()?, entries.iter().skip(thread as usize * 7))));
                let workers: Vec<_> = handles
                    .map(|(mut memo, entries)| scope.spawn(move || exercise(&mut memo, entries)))
                    .collect();
                workers.into_iter().try_for_each(|worker| {
                    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
            })
        });
        checked.map_err(|broken| Box::new(broken.without_play(self.seed)))
    }
}

/// Each key has one true value, so any other answer is a lie, whoever stored what.
fn exercise<'a, K: Clone + Debug + 'a, V: Copy + Debug + Default + PartialEq + 'a>(
    memo: &mut impl Memo<K, V>,
    entries: impl Iterator<Item = &'a (K, V)> + Clone,
) -> Check {
    let check = |found: Option<V>, (key, value): &(K, V)| {
        Law::MemoNeverLies.require(found.is_none_or(|found| found == *value), || {
            format!("it gives {found:?} for {key:?}, which was never stored there")
        })
    };
    for (entry, cost) in entries.clone().zip((0..100).cycle()) {
        memo.prefetch(&entry.0);
        check(memo.get(&entry.0), entry)?;
        memo.put(&entry.0, entry.1, cost);
        check(memo.get(&entry.0), entry)?;
    }
    let keys: Vec<_> = entries.clone().map(|(key, _)| key.clone()).collect();
    let mut found = vec![V::default(); keys.len()];
    keys.chunks(100).zip(found.chunks_mut(100)).for_each(|(keys, found)| memo.get_each(keys, found));
    entries.zip(found).try_for_each(|(entry, found)| {
        check(Some(found).filter(|&found| found != V::default()), entry).and(check(memo.get(&entry.0), entry))
    })
}
