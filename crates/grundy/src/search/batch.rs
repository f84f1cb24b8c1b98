//! Runs jobs on one thread while they are short, and on a pool of threads once they are not.

use std::{
    ops::ControlFlow,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use super::{
    engine::{Algorithm, Engine, Mode, Stats},
    pool::{Pool, Task, Worker},
};
use crate::{
    error::{Error, Limit},
    game::attempt,
    memo::Memo,
};

/// About a millisecond of search, which is ten times what it costs to start a thread.
const TRIAL_POLLS: u64 = 60;

/// Jobs are numbers here, and results stay with the caller, so that this is compiled once for each engine.
type Work<'a, E> = dyn Fn(&mut E, usize) -> Result<(), Error> + Sync + 'a;
type Deliver<'a> = dyn FnMut(usize, Result<(), Error>, Stats) -> ControlFlow<()> + 'a;

/// Where a job's result waits. Any thread that finishes the job may fill it.
struct Slot<R>(Mutex<Option<R>>);

impl<R> Slot<R> {
    fn swap(&self, result: Option<R>) -> Option<R> {
        std::mem::replace(&mut self.0.lock().expect("moving a result does not panic"), result)
    }

    fn fill(&self, result: R) {
        self.swap(Some(result));
    }

    fn take(&self) -> R {
        self.swap(None).expect("a finished job has its result")
    }
}

impl<A: Algorithm, M: Memo<A::Position, A::Fact>> Engine<A, M> {
    /// Does `work` for each job, and passes the results to `deliver` in order until it breaks.
    ///
    /// Threads take a job each, and join forces on the last ones, so `work` may be begun more than once for
    /// a job. It must pass on the errors of the engine that it is given.
    pub fn batch<J: Sync, R: Send>(
        &mut self,
        jobs: &[J],
        work: impl Fn(&mut Self, &J) -> Result<R, Error> + Sync,
        mut deliver: impl FnMut(usize, Result<R, Error>, Stats) -> ControlFlow<()>,
    ) {
        let slots: Vec<_> = jobs.iter().map(|_| Slot(Mutex::new(None))).collect();
        self.run_jobs(
            jobs.len(),
            &|engine, job| work(engine, &jobs[job]).map(|result| slots[job].fill(result)),
            &mut |job, ended, stats| deliver(job, ended.map(|()| slots[job].take()), stats),
        );
    }

    /// Asks a question, and gives up with `None` at the first node past `nodes`. Each further thread may overshoot
    /// by a few hundred. What was learned stays in the memo, so asking again goes on from there.
    ///
    /// ```
    /// # use grundy::{ImpartialGame, Nimber, Solver};
    /// # struct Nim;
    /// # impl ImpartialGame for Nim {
    /// #     type Position = u32;
    /// #     type Move = u32;
    /// #     fn moves(&self, &heap: &u32) -> impl Iterator<Item = u32> { 0..heap }
    /// #     fn play(&self, _: &u32, left: u32) -> impl IntoIterator<Item = u32> { [left] }
    /// # }
    /// let (mut solver, mut other) = (Solver::new(Nim), Solver::new(Nim));
    /// assert_eq!(solver.within(10, |solver| solver.has_nimber(&[20], Nimber(20)))?, None);
    /// assert_eq!(solver.within(10_000, |solver| solver.has_nimber(&[20], Nimber(20)))?, Some(true));
    ///
    /// solver.memo().snapshot("nim").merge_into(other.memo_mut(), "nim")?;
    /// assert_eq!(other.within(0, |other| other.nimber(&20))?, Some(Nimber(20)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn within<R>(
        &mut self,
        nodes: u64,
        question: impl FnOnce(&mut Self) -> Result<R, Error>,
    ) -> Result<Option<R>, Error> {
        self.report();
        let outer = self.node_budget.replace(Arc::new(nodes.try_into().unwrap_or(i64::MAX).into()));
        self.report();
        let asked = catch_unwind(AssertUnwindSafe(|| question(self)));
        self.node_budget = outer;
        match asked.unwrap_or_else(|panic| resume_unwind(panic)) {
            Err(Error::Limit(Limit::Nodes)) => Ok(None),
            answer => answer.map(Some),
        }
    }

    /// Does one job, on all threads if it is long.
    pub(crate) fn together<R: Send>(
        &mut self,
        work: impl Fn(&mut Self) -> Result<R, Error> + Sync,
    ) -> Result<R, Error> {
        let slot = Slot(Mutex::new(None));
        self.run_job(&|engine, _| work(engine).map(|result| slot.fill(result))).map(|()| slot.take())
    }

    #[inline(never)]
    fn run_job(&mut self, work: &Work<Self>) -> Result<(), Error> {
        if !matches!(self.mode, Mode::Idle) {
            return attempt(|| work(self, 0));
        }
        let mut result = Err(Error::Interrupted);
        self.run_jobs(1, work, &mut |_, ended, _| {
            result = ended;
            ControlFlow::Break(())
        });
        result
    }

    #[inline(never)]
    fn run_jobs(&mut self, jobs: usize, work: &Work<Self>, deliver: &mut Deliver) {
        let is_outermost = matches!(self.mode, Mode::Idle);
        if is_outermost {
            self.mode = Mode::Trial(TRIAL_POLLS);
        }
        let run = || {
            let (mut next, mut nodes_before) = (0, self.nodes);
            while next < jobs {
                let ended = attempt(|| work(self, next));
                match (&self.mode, &ended) {
                    (Mode::Trial(0), Err(Error::Interrupted)) if is_outermost => {
                        let work = |engine: &mut Self, job| work(engine, next + job);
                        let mut deliver = |job, ended, stats| deliver(next + job, ended, stats);
                        if self.run_in_parallel(jobs - next, self.nodes - nodes_before, &work, &mut deliver) {
                            break;
                        }
                        self.mode = Mode::Sequential;
                        continue;
                    }
                    (Mode::Deep, _) if is_outermost => self.mode = Mode::Trial(TRIAL_POLLS),
                    _ => {}
                }
                let stats = Stats { nodes: self.nodes - nodes_before, memo: self.memo.usage() };
                if deliver(next, ended, stats).is_break() {
                    break;
                }
                (next, nodes_before) = (next + 1, self.nodes);
            }
        };
        // The caller may catch a panic in the game's code, and go on with this engine.
        let ran = catch_unwind(AssertUnwindSafe(run));
        if is_outermost {
            self.mode = Mode::Idle;
        }
        ran.unwrap_or_else(|panic| resume_unwind(panic));
    }

    /// Returns false if there are to be no threads. The first job has had `head_start` nodes already.
    #[cold]
    #[inline(never)]
    fn run_in_parallel(
        &mut self,
        jobs: usize,
        head_start: u64,
        work: &Work<Self>,
        deliver: &mut Deliver,
    ) -> bool {
        if self.memo.share().is_none() || self.control.threads() == 1 {
            return false;
        }
        self.report();
        let (pool, nodes) = (Arc::new(Pool::new(jobs)), AtomicU64::new(0));
        pool.jobs[0].nodes.store(head_start, Relaxed);
        let mut workers = Vec::<Worker>::new();
        while workers.len() < self.control.threads()
            && let Some(memo) = self.memo.share()
        {
            let (engine, pool, nodes) = (self.helper(memo), &pool, &nodes);
            workers.push(Box::new(move |finished| {
                _ = nodes.fetch_add(engine.serve(pool, work, finished), Relaxed)
            }));
        }
        let has_worked = pool.run(workers, &mut |number| {
            let job = &pool.jobs[number];
            let stats = Stats { nodes: job.nodes.load(Relaxed), memo: self.memo.usage() };
            deliver(number, job.error.get().cloned().map_or(Ok(()), Err), stats)
        });
        self.absorb(nodes.into_inner());
        has_worked
    }

    /// Takes jobs until none is left, and returns the nodes that it searched.
    #[cold]
    #[inline(never)]
    fn serve(mut self, pool: &Arc<Pool>, work: &Work<Self>, finished: &dyn Fn(usize)) -> u64 {
        while let Some(job) = pool.take_job() {
            self.mode = Mode::Parallel(Task { pool: pool.clone(), job });
            let ended = attempt(|| work(&mut self, job));
            self.report();
            if !pool.jobs[job].is_done.swap(true, Relaxed) {
                ended.unwrap_or_else(|error| _ = pool.jobs[job].error.set(error));
                finished(job);
            }
        }
        self.nodes
    }
}
