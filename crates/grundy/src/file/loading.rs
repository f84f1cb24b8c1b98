//! Puts a checkpoint's results into a memo. Threads found them, so threads load them.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use super::codec::Codec;
use crate::memo::{Fact, Memo, Recording, decode_results};

/// Results whose cache misses overlap.
const BATCH: usize = 64;
const BYTES_PER_THREAD: usize = 1 << 20;

pub(super) fn load_results<K, V: Fact, M: Memo<K, V>>(
    pieces: &[Arc<Vec<u8>>],
    memo: &mut M,
    recording: &Recording<K, V>,
    threads: usize,
) -> Result<(), &'static str> {
    let next = AtomicUsize::new(0);
    let work = |memo: &mut M| {
        std::iter::from_fn(|| pieces.get(next.fetch_add(1, Relaxed))).try_for_each(|piece| {
            let (entries, dearest) = load_piece(piece, &*recording.codec, memo)?;
            recording.log.add_piece(piece.clone(), entries, dearest);
            Ok(())
        })
    };
    let threads = threads.min(pieces.iter().map(|piece| piece.len()).sum::<usize>() / BYTES_PER_THREAD);
    let helpers =
        (1..threads).map_while(|_| memo.share()).map(|mut memo| Box::new(move || work(&mut memo)) as Helper);
    with_helpers(helpers.collect(), &mut || work(memo))
}

type Helper<'a> = Box<dyn FnOnce() -> Result<(), &'static str> + Send + 'a>;

fn with_helpers(
    helpers: Vec<Helper>,
    own: &mut dyn FnMut() -> Result<(), &'static str>,
) -> Result<(), &'static str> {
    thread::scope(|scope| {
        let start = |helper| thread::Builder::new().spawn_scoped(scope, helper).ok();
        let helpers: Vec<_> = helpers.into_iter().map_while(start).collect();
        helpers.into_iter().fold(own(), |result, helper| {
            result.and(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}

/// Returns how many results it held, and the greatest cost.
fn load_piece<K, V: Fact>(
    piece: &[u8],
    codec: &dyn Codec<K>,
    memo: &mut impl Memo<K, V>,
) -> Result<(usize, u64), &'static str> {
    let (mut results, mut batch) =
        (decode_results::<K, V>(piece, codec).peekable(), Vec::with_capacity(BATCH));
    let (mut entries, mut dearest) = (0, 0);
    while results.peek().is_some() {
        for result in results.by_ref().take(BATCH) {
            batch.push(result.ok_or("its results are not those of this game")?);
        }
        batch.iter().for_each(|(key, ..)| memo.prefetch(key));
        for (key, fact, cost) in batch.drain(..) {
            let known = memo.get(&key).unwrap_or_default().checked_merge(fact);
            memo.put(&key, known.ok_or("its results contradict each other, or the memo")?, cost);
            (entries, dearest) = (entries + 1, dearest.max(cost));
        }
    }
    Ok((entries, dearest))
}
