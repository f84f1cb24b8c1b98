use std::{
    marker::PhantomData,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use serde::{Serialize, de::DeserializeOwned};

use super::{
    Codec, FileError, Kind, Replacement, Serde, StoredFile, container::encode, loading::load_results,
    sections::Sections,
};
use crate::{
    control::Control,
    memo::{Fact, Memo, Recorder, Recording},
    memory,
};

/// The section that [`Checkpoint::open`] keeps results in.
pub const RESULTS: &str = "results";
const FIRST_INTERVAL: Duration = Duration::from_secs(1);
const LONG_INTERVAL: Duration = Duration::from_secs(60);
/// The search runs this many times as long as the last save took: at least, and once intervals stop doubling.
const WORK_PER_SAVE: [u32; 2] = [4, 50];

/// The results of a search, and the tables that its game has [`Prepared`](super::Prepared), kept in a file so
/// that a later run can go on from them.
///
/// ```
/// # use grundy::{Control, ImpartialGame, Solver, file::Checkpoint, memo::HashMemo};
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
///     let mut solver = Solver::with_memo(Takeaway, memo).with_control(Control::default().with_checkpoint(&checkpoint));
///     solver.nimber(&1000)?;
///     checkpoint.save()?;
///     assert_eq!(solver.stats().nodes == 0, run == "second");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Checkpoint<K = (), V = ()> {
    path: PathBuf,
    rules: String,
    facts: &'static str,
    pub(crate) sections: Arc<Sections>,
    opened: Instant,
    next_save: Mutex<Instant>,
    results: PhantomData<fn() -> (K, V)>,
}

impl Checkpoint {
    /// Reads the file as [`open`](Self::open) does, but loads nothing yet. It may then [`record`](Self::record)
    /// several searches, or none. `facts` is the [`Fact::NAME`] of what they store.
    pub fn read(path: &Path, rules: &str, facts: &'static str) -> Result<Self, FileError> {
        Self::begin(path, rules, facts)
    }
}

impl<K, V> Checkpoint<K, V> {
    /// Loads the file into `memo`, unless it is missing or empty, and returns the memo to search with.
    ///
    /// `rules` names everything that values depend on, such as the board's size. A file for other rules is
    /// refused. The recording takes at most a quarter of `budget`, whose default is [`memory::budget`].
    pub fn open<M: Memo<K, V>>(
        path: &Path,
        rules: &str,
        memo: M,
        budget: Option<usize>,
    ) -> Result<(Self, Recorder<M, K, V>), FileError>
    where
        K: Serialize + DeserializeOwned,
        V: Fact,
    {
        let checkpoint = Self::begin(path, rules, V::NAME)?;
        let memo = checkpoint.record(RESULTS, memo, Arc::new(Serde), budget, &Control::default())?;
        Ok((checkpoint, memo))
    }

    fn begin(path: &Path, rules: &str, facts: &'static str) -> Result<Self, FileError> {
        let (opened, sections) = (Instant::now(), Arc::new(Sections::default()));
        sections.while_loading(|| {
            StoredFile::open_if_written(path)?
                .map_or(Ok(()), |file| read_sections(&file, rules, facts, &sections))?;
            Replacement::open(path).map(drop)
        })?;
        let next_save = Mutex::new(opened + FIRST_INTERVAL);
        Ok(Self {
            path: path.into(),
            rules: rules.into(),
            facts,
            sections,
            opened,
            next_save,
            results: PhantomData,
        })
    }

    /// Whether it has a section of this name.
    pub fn has_section(&self, name: &str) -> bool {
        self.sections.contains(name)
    }

    /// Loads one section's results into `memo`, on the control's threads, and returns the memo to search with. A
    /// section serves one memo: any later one is neither loaded nor saved.
    #[cold]
    #[inline(never)]
    pub fn record<P, F: Fact, M: Memo<P, F>>(
        &self,
        section: &str,
        mut memo: M,
        codec: Arc<dyn Codec<P>>,
        budget: Option<usize>,
        control: &Control,
    ) -> Result<Recorder<M, P, F>, FileError> {
        // Dropping even the cheapest results makes a job that is often stopped take twice as long.
        let recording =
            Recording::with_codec(1, usize::MAX, Some((memory::budget(budget) / 4).max(4096)), codec);
        let log = recording.log.clone();
        let mut load = |pieces: &Vec<_>| load_results(pieces, &mut memo, &recording, control.threads());
        self.sections
            .adopt(section, &mut load, Box::new(move || Ok(log.pieces())))
            .map_err(|cause| FileError::new(&self.path, cause))?;
        Ok(Recorder::new(memo, Some(recording)))
    }

    /// Saves now. The search may be running.
    pub fn save(&self) -> Result<(), FileError> {
        let (mut next_save, start) = (self.next_save(), Instant::now());
        let saved = self.write();
        let [least, most] = WORK_PER_SAVE.map(|factor| factor * start.elapsed());
        *next_save =
            Instant::now() + self.opened.elapsed().clamp(least.max(FIRST_INTERVAL), most.max(LONG_INTERVAL));
        saved
    }

    /// Saves if it is time to: after a second, then at doubling intervals, up to a minute or to where saving takes
    /// a fiftieth of the time. Call it from a [`Control`]'s observer.
    pub fn save_if_due(&self) -> Result<(), FileError> {
        // Saving takes about as long as loading did.
        let has_worked = self.opened.elapsed() > (2 + WORK_PER_SAVE[0]) * self.sections.loading_time();
        let is_due = has_worked && Instant::now() >= *self.next_save() + self.sections.loading_time();
        if is_due { self.save() } else { Ok(()) }
    }

    fn write(&self) -> Result<(), FileError> {
        let contents = self.sections.contents().map_err(|error| FileError::new(&self.path, error))?;
        let lengths: Vec<(_, Vec<_>)> = contents
            .iter()
            .map(|(name, pieces)| (name, pieces.iter().map(|piece| piece.len()).collect()))
            .collect();
        let body: Vec<_> = contents.iter().flat_map(|(_, pieces)| pieces).map(|piece| &piece[..]).collect();
        let details = encode(&self.path, &(self.facts, lengths))?;
        StoredFile::write_pieces(&self.path, Kind::Checkpoint, &self.rules, details, &body)
    }

    fn next_save(&self) -> MutexGuard<'_, Instant> {
        self.next_save.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn read_sections(
    file: &StoredFile,
    rules: &str,
    expected: &str,
    sections: &Sections,
) -> Result<(), FileError> {
    file.expect(Kind::Checkpoint, rules)?;
    let (facts, contents, mut start): (String, Vec<(String, Vec<usize>)>, usize) = if file.version() == 1 {
        // The body was the results alone, after their count.
        let results =
            postcard::take_from_bytes::<u64>(file.body()?).map_err(|_| file.refuse_contents())?.1.len();
        (file.details()?, vec![(RESULTS.into(), vec![results])], file.body_len() - results)
    } else {
        file.details().map(|(facts, contents)| (facts, contents, 0))?
    };
    if facts != expected {
        return Err(file.refuse("it was written by the other engine"));
    }
    let mut read_piece = |length: usize| {
        let end = start.checked_add(length).filter(|&end| end <= file.body_len());
        let end = end.ok_or_else(|| file.refuse_contents())?;
        file.read(std::mem::replace(&mut start, end)..end).map(Arc::new)
    };
    for (name, lengths) in contents {
        sections.insert(name, lengths.into_iter().map(&mut read_piece).collect::<Result<_, _>>()?);
    }
    Ok(())
}
