use std::{panic::resume_unwind, thread};

/// Does each job but the first on a thread of its own, unless the system refuses one.
pub(crate) fn side_by_side<R: Send>(jobs: usize, work: &(dyn Fn(usize) -> R + Sync)) -> Vec<R> {
    thread::scope(|scope| {
        let spawn =
            |job| (job > 0).then(|| thread::Builder::new().spawn_scoped(scope, move || work(job)).ok())?;
        let threads: Vec<_> = (0..jobs).map(spawn).collect();
        let finish = |(job, thread): (_, Option<thread::ScopedJoinHandle<_>>)| match thread {
            Some(thread) => thread.join().unwrap_or_else(|panic| resume_unwind(panic)),
            None => work(job),
        };
        threads.into_iter().enumerate().map(finish).collect()
    })
}
