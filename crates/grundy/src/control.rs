//! Limits and progress, for any long job.

use std::{
    num::NonZeroUsize,
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use crate::{
    error::Error,
    file::{Checkpoint, Sections},
    memory::{self, Usage},
    nimber::Nimber,
    score::Bounds,
};

/// The most threads that a search starts.
pub const MAX_THREADS: usize = 1024;
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// Threads, a time limit, interruption and progress reports. Clones share the interruption and the observer.
#[derive(Clone, Default)]
pub struct Control {
    threads: Option<NonZeroUsize>,
    deadline: Option<Instant>,
    interrupted: Arc<AtomicBool>,
    observer: Option<Arc<Observer>>,
    sections: Option<Arc<Sections>>,
}

struct Observer {
    nodes: AtomicU64,
    findings: Mutex<Findings>,
    next_report: Mutex<Instant>,
    report: Box<dyn Fn(&Progress) + Send + Sync>,
}

/// How far a search has come.
#[derive(Clone, Debug)]
pub struct Progress {
    /// Nodes so far, on all threads.
    pub nodes: u64,
    /// How full the memo is.
    pub memo: Usage,
    /// What is known of the position being solved.
    pub findings: Findings,
}

/// What is known so far of the position being solved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Findings {
    /// Nothing yet.
    #[default]
    Nothing,
    /// Its nimber is none of these.
    RuledOut(Vec<Nimber>),
    /// Its score lies within these.
    Between(Bounds),
    /// This many steps of a total are done, in a job that is not a search.
    Steps(u64, u64),
}

impl Control {
    /// Uses this many threads, from 1 to [`MAX_THREADS`]. The default is one for each core.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads.clamp(1, MAX_THREADS)), ..self }
    }

    /// Stops with [`Error::TimeLimit`] once this much time has passed from now.
    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(limit), ..self }
    }

    /// Calls `report` about ten times a second, from a thread that is working.
    pub fn with_observer(self, report: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        let next_report = Mutex::new(Instant::now() + REPORT_EVERY);
        let observer =
            Observer { nodes: 0.into(), findings: Mutex::default(), next_report, report: Box::new(report) };
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// Keeps the tables that a game has [`Prepared`](crate::file::Prepared) in this checkpoint. The time taken to
    /// load it does not count against the time limit, so that even a short run gets further than the last.
    pub fn with_checkpoint<K, V>(self, checkpoint: &Checkpoint<K, V>) -> Self {
        Self { sections: Some(checkpoint.sections.clone()), ..self }
    }

    /// Makes all work under this control or a clone of it stop with [`Error::Interrupted`].
    pub fn interrupt(&self) {
        self.interrupted.store(true, Relaxed);
    }

    /// Undoes [`interrupt`](Self::interrupt), so that work can be asked for again.
    pub fn clear_interrupt(&self) {
        self.interrupted.store(false, Relaxed);
    }

    /// The threads to use: fewer than were asked for, if a limit on the address space leaves no room for them.
    pub fn threads(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from));
        self.threads.map_or_else(cores, usize::from).min(memory::most_threads())
    }

    /// Fails if the time is up or the work was interrupted.
    pub fn check(&self) -> Result<(), Error> {
        if self.interrupted.load(Relaxed) {
            return Err(Error::Interrupted);
        }
        let loading = self.sections().map_or(Duration::ZERO, Sections::loading_time);
        match self.deadline.and_then(|deadline| deadline.checked_add(loading)) {
            Some(deadline) if Instant::now() >= deadline => Err(Error::TimeLimit),
            _ => Ok(()),
        }
    }

    /// Reports that `done` steps of `total` are done, then does a [`check`](Self::check).
    pub fn step(&self, done: u64, total: u64) -> Result<(), Error> {
        self.note(|| Findings::Steps(done, total));
        self.advance(0, &Usage::default);
        self.check()
    }

    pub(crate) fn sections(&self) -> Option<&Sections> {
        self.sections.as_deref()
    }

    pub(crate) fn note(&self, findings: impl FnOnce() -> Findings) {
        if let Some(observer) = &self.observer {
            *observer.findings.lock().expect("noting does not panic") = findings();
        }
    }

    pub(crate) fn advance(&self, nodes: u64, usage: &dyn Fn() -> Usage) {
        let Some(observer) = &self.observer else { return };
        let nodes = observer.nodes.fetch_add(nodes, Relaxed) + nodes;
        // A report that panicked is no reason to make no more.
        if observer.next_report.is_poisoned() {
            observer.next_report.clear_poison();
        }
        if let Ok(mut next_report) = observer.next_report.try_lock()
            && Instant::now() >= *next_report
        {
            let findings = observer.findings.lock().expect("noting does not panic").clone();
            (observer.report)(&Progress { nodes, memo: usage(), findings });
            *next_report = Instant::now() + REPORT_EVERY;
        }
    }
}
