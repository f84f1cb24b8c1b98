//! What the threads of one batch know of each other.
//!
//! Threads on the same job walk the same tree and share results through the memo. Each marks the positions
//! that it has been inside for a while, and the others leave those until last (Weill's ABDADA). A mark is
//! only a hash, but it affects only the order of moves.

use std::{
    hash::Hash,
    ops::ControlFlow,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    thread,
};

use crate::{error::Error, memo::HASHER};

const MARKS: usize = 2048;
const WORKER_STACK: usize = 1 << 20;

/// One thread's work. It calls the function with each job that it is the first to finish.
pub(super) type Worker<'a> = Box<dyn FnOnce(&dyn Fn(usize)) + Send + 'a>;

pub(super) struct Pool {
    marks: [AtomicU64; MARKS],
    pub(super) jobs: Vec<Job>,
    next_job: AtomicUsize,
}

#[derive(Default)]
pub(super) struct Job {
    pub(super) is_done: AtomicBool,
    pub(super) nodes: AtomicU64,
    pub(super) workers: AtomicUsize,
    /// Why the first thread to finish it has no result.
    pub(super) error: OnceLock<Error>,
}

/// The job that one thread of a pool is on.
pub(super) struct Task {
    pub(super) pool: Arc<Pool>,
    pub(super) job: usize,
}

impl Pool {
    pub(super) fn new(jobs: usize) -> Self {
        let jobs = (0..jobs).map(|_| Job::default()).collect();
        Self { marks: [const { AtomicU64::new(0) }; MARKS], jobs, next_job: 0.into() }
    }

    /// A job that nobody has begun or, when none is left, the first that is unfinished.
    pub(super) fn take_job(&self) -> Option<usize> {
        let fresh = Some(self.next_job.fetch_add(1, Relaxed)).filter(|&job| job < self.jobs.len());
        let job = fresh.or_else(|| self.jobs.iter().position(|job| !job.is_done.load(Relaxed)))?;
        self.jobs[job].workers.fetch_add(1, Relaxed);
        Some(job)
    }

    /// Delivers the jobs in order until that breaks. It returns false if no thread could be started.
    pub(super) fn run(
        &self,
        workers: Vec<Worker>,
        deliver: &mut dyn FnMut(usize) -> ControlFlow<()>,
    ) -> bool {
        let (sender, finished) = mpsc::channel();
        thread::scope(|scope| {
            // A thread that the system refuses is simply done without. The receiver outlives every sender.
            let threads: Vec<_> = workers
                .into_iter()
                .zip(std::iter::repeat(sender))
                .map_while(|(worker, sender)| {
                    let builder = thread::Builder::new().stack_size(WORKER_STACK);
                    let work = move || {
                        let worked = catch_unwind(AssertUnwindSafe(|| worker(&|job| _ = sender.send(job))));
                        worked.inspect_err(|_| self.cancel())
                    };
                    builder.spawn_scoped(scope, work).ok()
                })
                .collect();
            let (mut is_ready, mut next) = (vec![false; self.jobs.len()], 0);
            let _ = finished.iter().try_for_each(|job| {
                is_ready[job] = true;
                while is_ready.get(next) == Some(&true) {
                    deliver(next)?;
                    next += 1;
                }
                ControlFlow::Continue(())
            });
            self.cancel();
            let has_started = !threads.is_empty();
            threads
                .into_iter()
                .for_each(|thread| thread.join().flatten().unwrap_or_else(|panic| resume_unwind(panic)));
            has_started
        })
    }

    fn cancel(&self) {
        self.next_job.store(self.jobs.len(), Relaxed);
        self.jobs.iter().for_each(|job| job.is_done.store(true, Relaxed));
    }

    #[inline]
    fn place(&self, position: &impl Hash) -> (&AtomicU64, u64) {
        let hash = HASHER.hash_one(position);
        (&self.marks[hash as usize % MARKS], hash)
    }

    pub(super) fn mark(&self, position: &impl Hash) {
        let (mark, hash) = self.place(position);
        mark.store(hash, Relaxed);
    }

    pub(super) fn unmark(&self, position: &impl Hash) {
        let (mark, hash) = self.place(position);
        let _ = mark.compare_exchange(hash, 0, Relaxed, Relaxed);
    }

    #[inline]
    pub(super) fn is_marked(&self, position: &impl Hash) -> bool {
        let (mark, hash) = self.place(position);
        mark.load(Relaxed) == hash
    }
}
