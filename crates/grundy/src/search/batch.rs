//! Runs jobs on one thread while they are short, and on a crew once they are not.

use std::{
    collections::BTreeMap,
    ops::ControlFlow,
    sync::{Arc, atomic::Ordering::Relaxed, mpsc},
    thread,
};

use super::{
    crew::{Crew, Seat},
    engine::{Algorithm, Engine, Role, Stats},
};
use crate::{error::Error, memo::Memo};

/// About a millisecond of search, which is ten times what it costs to start a thread.
const POLLS_ALONE: u64 = 40;
const WORKER_STACK: usize = 1 << 20;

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
            self.role = Role::Alone(POLLS_ALONE);
        }
        let (mut next, mut nodes_before) = (0, self.nodes);
        while let Some(job) = jobs.get(next) {
            let result = work(self, job);
            if is_outermost && matches!((&self.role, &result), (Role::Alone(0), Err(Error::Interrupted))) {
                let head_start = self.nodes - nodes_before;
                let work = |engine: &mut Self, job| work(engine, &jobs[next + job]);
                let mut deliver = |job, result, stats| deliver(next + job, result, stats);
                if self.muster(jobs.len() - next, head_start, &work, &mut deliver) {
                    break;
                }
                self.role = Role::Alone(u64::MAX);
                continue;
            }
            let stats = Stats { nodes: self.nodes - nodes_before, memo: self.memo.usage() };
            if deliver(next, result, stats).is_break() {
                break;
            }
            (next, nodes_before) = (next + 1, self.nodes);
        }
        if is_outermost {
            self.role = Role::Idle;
        }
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
        if self.control.threads() == 1 || self.has_gone_deep() {
            return false;
        }
        let crew = Arc::new(Crew::new(jobs));
        crew.jobs[0].nodes.store(head_start, Relaxed);
        let (sender, results) = mpsc::channel();
        thread::scope(|scope| {
            // A thread that the system refuses is simply done without.
            let workers: Vec<_> = (0..self.control.threads())
                .map_while(|_| {
                    let worker = Self::assemble(self.game.clone(), self.memo.share()?, self.control.clone());
                    let (crew, sender) = (crew.clone(), sender.clone());
                    let builder = thread::Builder::new().stack_size(WORKER_STACK);
                    builder.spawn_scoped(scope, move || worker.serve(&crew, work, &sender)).ok()
                })
                .collect();
            drop(sender);
            let (mut waiting, mut next) = (BTreeMap::new(), 0);
            'delivery: for (job, result) in &results {
                waiting.insert(job, result);
                while let Some(result) = waiting.remove(&next) {
                    let stats = Stats { nodes: crew.jobs[next].nodes.load(Relaxed), memo: self.memo.usage() };
                    if deliver(next, result, stats).is_break() {
                        break 'delivery;
                    }
                    next += 1;
                }
            }
            crew.dismiss();
            let has_worked = !workers.is_empty();
            for worker in workers {
                self.absorb(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            has_worked
        })
    }

    /// Takes jobs until none is left, and returns the nodes that it searched.
    fn serve<R>(
        mut self,
        crew: &Arc<Crew>,
        work: &(dyn Fn(&mut Self, usize) -> Result<R, Error> + Sync),
        results: &mpsc::Sender<(usize, Result<R, Error>)>,
    ) -> u64 {
        while let Some(job) = crew.take_job() {
            self.role = Role::Seated(Seat { crew: crew.clone(), job });
            let result = work(&mut self, job);
            self.report();
            if !crew.jobs[job].is_done.swap(true, Relaxed) {
                // The receiver outlives every worker.
                let _ = results.send((job, result));
            }
        }
        self.nodes
    }
}
