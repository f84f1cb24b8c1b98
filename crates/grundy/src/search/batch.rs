//! Runs jobs on one thread while they are short, and on a crew once they are not.

use std::{
    ops::ControlFlow,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use super::{
    crew::{Crew, Seat, Worker},
    engine::{Algorithm, Engine, Role, Stats},
};
use crate::{error::Error, memo::Memo};

/// About a millisecond of search, which is ten times what it costs to start a thread.
const SPRINT_POLLS: u64 = 60;

type Work<'a, E> = dyn Fn(&mut E, usize) -> bool + Sync + 'a;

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
        let is_outermost = matches!(self.role, Role::Idle);
        if is_outermost {
            self.role = Role::Sprinting(SPRINT_POLLS);
        }
        let run_jobs = || {
            let (mut next, mut nodes_before) = (0, self.nodes);
            while let Some(job) = jobs.get(next) {
                let result = work(self, job);
                match (&self.role, &result) {
                    (Role::Sprinting(0), Err(Error::Interrupted)) if is_outermost => {
                        let head_start = self.nodes - nodes_before;
                        let work = |engine: &mut Self, job| work(engine, &jobs[next + job]);
                        let mut deliver = |job, result, stats| deliver(next + job, result, stats);
                        if self.muster(jobs.len() - next, head_start, &work, &mut deliver) {
                            break;
                        }
                        self.role = Role::Alone;
                        continue;
                    }
                    (Role::Deep, _) if is_outermost => self.role = Role::Sprinting(SPRINT_POLLS),
                    _ => {}
                }
                let stats = Stats { nodes: self.nodes - nodes_before, memo: self.memo.usage() };
                if deliver(next, result, stats).is_break() {
                    break;
                }
                (next, nodes_before) = (next + 1, self.nodes);
            }
        };
        // The caller may catch a panic in the game's code, and go on with this engine.
        let ran = catch_unwind(AssertUnwindSafe(run_jobs));
        if is_outermost {
            self.role = Role::Idle;
        }
        ran.unwrap_or_else(|panic| resume_unwind(panic));
    }

    /// Does one job, on all threads if it is long.
    pub(crate) fn together<R: Send>(
        &mut self,
        work: impl Fn(&mut Self) -> Result<R, Error> + Sync,
    ) -> Result<R, Error> {
        if !matches!(self.role, Role::Idle) {
            return work(self);
        }
        let mut answer = Err(Error::Interrupted);
        self.batch(
            &[()],
            |engine, ()| work(engine),
            |_, result, _| {
                answer = result;
                ControlFlow::Break(())
            },
        );
        answer
    }

    /// Does the jobs on a crew, or returns false if there is to be none.
    fn muster<R: Send>(
        &mut self,
        jobs: usize,
        head_start: u64,
        work: &(dyn Fn(&mut Self, usize) -> Result<R, Error> + Sync),
        deliver: &mut dyn FnMut(usize, Result<R, Error>, Stats) -> ControlFlow<()>,
    ) -> bool {
        let results: Vec<_> = (0..jobs).map(|_| Mutex::new(None)).collect();
        let result = |job: usize| results[job].lock().expect("moving a result does not panic");
        self.run_crew(
            jobs,
            head_start,
            &|engine, job| {
                let found = work(engine, job);
                engine.finish_job().then(|| *result(job) = Some(found)).is_some()
            },
            &mut |job, stats| deliver(job, result(job).take().expect("a claimed job has its result"), stats),
        )
    }

    /// Knows nothing of results, so that it is compiled once for each engine. `work` says whether it
    /// was the first to finish the job.
    fn run_crew(
        &mut self,
        jobs: usize,
        head_start: u64,
        work: &Work<Self>,
        deliver: &mut dyn FnMut(usize, Stats) -> ControlFlow<()>,
    ) -> bool {
        if self.memo.share().is_none() || self.control.threads() == 1 {
            return false;
        }
        let (crew, nodes) = (Arc::new(Crew::new(jobs)), AtomicU64::new(0));
        crew.jobs[0].nodes.store(head_start, Relaxed);
        let mut workers = Vec::<Worker>::new();
        while workers.len() < self.control.threads()
            && let Some(memo) = self.memo.share()
        {
            let (engine, crew, nodes) =
                (Self::assemble(self.game.clone(), memo, self.control.clone()), &crew, &nodes);
            workers.push(Box::new(move |finished| {
                _ = nodes.fetch_add(engine.serve(crew, work, finished), Relaxed)
            }));
        }
        let stats = |job: usize| Stats { nodes: crew.jobs[job].nodes.load(Relaxed), memo: self.memo.usage() };
        let has_worked = crew.run(workers, &mut |job| deliver(job, stats(job)));
        self.absorb(nodes.into_inner());
        has_worked
    }

    /// Whether this thread is the first to finish its job.
    fn finish_job(&mut self) -> bool {
        self.report();
        matches!(&self.role, Role::Seated(seat) if !seat.crew.jobs[seat.job].is_done.swap(true, Relaxed))
    }

    /// Takes jobs until none is left, and returns the nodes that it searched.
    fn serve(mut self, crew: &Arc<Crew>, work: &Work<Self>, finished: &dyn Fn(usize)) -> u64 {
        while let Some(job) = crew.take_job() {
            self.role = Role::Seated(Seat { crew: crew.clone(), job });
            if work(&mut self, job) {
                finished(job);
            }
        }
        self.nodes
    }
}
