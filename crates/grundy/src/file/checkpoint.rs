use std::{
    hash::Hash,
    path::{Path, PathBuf},
    sync::Mutex,
    time::{Duration, Instant},
};

use serde::{Serialize, de::DeserializeOwned};

use super::{FileError, Kind, StoredFile, encode};
use crate::{
    memo::{Fact, Memo, Recorder, Recording, Snapshot},
    memory,
};

/// A result that took fewer nodes is quicker to find again than to record and save.
const MIN_COST: u64 = 128;
const MAX_ENTRIES: usize = 1 << 21;
const FIRST_INTERVAL: Duration = Duration::from_secs(1);
const LONGEST_INTERVAL: Duration = Duration::from_secs(60);
/// The search runs at least this many times as long as the last save took.
const WORK_PER_SAVE: u32 = 50;

/// The dearest results of a search, kept in a file so that a later run can go on from them.
///
/// ```
/// # use grundy::{ImpartialGame, Solver, file::Checkpoint, memo::HashMemo};
/// # struct Takeaway;
/// # impl ImpartialGame for Takeaway {
/// #     type Position = u32;
/// #     type Move = u32;
/// #     fn moves(&self, &n: &u32) -> impl Iterator<Item = u32> { 1..=n.min(3) }
/// #     fn play(&self, &n: &u32, take: u32) -> impl IntoIterator<Item = u32> { [n - take] }
/// # }
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("job");
/// for run in ["first", "second"] {
///     let (checkpoint, memo) = Checkpoint::open(&path, "take 1 to 3", HashMemo::default(), None)?;
///     let mut solver = Solver::with_memo(Takeaway, memo);
///     solver.nimber(&1000)?;
///     checkpoint.save()?;
///     assert_eq!(solver.stats().nodes == 0, run == "second");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Checkpoint<K, V> {
    path: PathBuf,
    rules: String,
    recording: Recording<K, V>,
    opened: Instant,
    next_save: Mutex<Instant>,
}

impl<K, V> Checkpoint<K, V>
where
    K: Clone + Eq + Hash + Send + Serialize + DeserializeOwned,
    V: Fact + Serialize + DeserializeOwned,
{
    /// Loads the file into `memo` if it exists, and returns the memo to search with.
    ///
    /// `rules` names everything that values depend on, such as the board's size. A file for other rules is
    /// refused. The recording takes at most a quarter of `budget`, whose default is [`memory::budget`].
    pub fn open<M: Memo<K, V>>(
        path: &Path,
        rules: &str,
        memo: M,
        budget: Option<usize>,
    ) -> Result<(Self, Recorder<M, K, V>), FileError> {
        // An entry stands in the map, which may be half empty, and twice more while it is being saved.
        let room = memory::budget(budget) / 4 / (4 * size_of::<(K, V, u64)>());
        let recording = Recording::new(MIN_COST, room.clamp(256, MAX_ENTRIES));
        let mut memo = Recorder::new(memo, Some(recording.clone()));
        if let Some(file) = StoredFile::open_if_written(path)? {
            file.expect(Kind::Checkpoint, rules)?;
            if file.details::<String>()? != V::NAME {
                return Err(file.refuse("it was written by the other engine"));
            }
            let snapshot = Snapshot::new(rules, file.decode::<Vec<_>>(file.body()?)?);
            snapshot.merge_into(&mut memo, rules).map_err(|error| file.refuse(error))?;
        }
        StoredFile::check_writable(path, Kind::Checkpoint, rules)?;
        let opened = Instant::now();
        let next_save = Mutex::new(opened + FIRST_INTERVAL);
        Ok((Self { path: path.into(), rules: rules.into(), recording, opened, next_save }, memo))
    }

    /// Saves now. The search may be running.
    pub fn save(&self) -> Result<(), FileError> {
        let mut next_save = self.next_save.lock().expect("saving does not panic");
        let start = Instant::now();
        let body = encode(&self.path, &self.recording.snapshot(&self.rules).entries())?;
        let saved = StoredFile::write(&self.path, Kind::Checkpoint, &self.rules, &V::NAME, &body);
        let interval = self.opened.elapsed().clamp(FIRST_INTERVAL, LONGEST_INTERVAL);
        *next_save = Instant::now() + interval.max(WORK_PER_SAVE * start.elapsed());
        saved
    }

    /// Saves if it is time to: after a second, then at doubling intervals up to a minute, but never so often
    /// that it slows the search. Call it from a [`Control`](crate::Control)'s observer.
    pub fn save_if_due(&self) -> Result<(), FileError> {
        let is_due = Instant::now() >= *self.next_save.lock().expect("saving does not panic");
        if is_due { self.save() } else { Ok(()) }
    }
}
