use std::time::{Duration, Instant};

use super::report::{Measurement, Report, Row, recommend};
use crate::{control::Control, error::Error, game::Hooks, memo::Backend, memory::Bytes, sorting};

const BUDGETS: [usize; 3] = [256 << 10, 4 << 20, 64 << 20];
/// A quick job is repeated until this has passed, up to `MAX_REPEATS` times.
const REPEAT_FOR: Duration = Duration::from_millis(100);
const MAX_REPEATS: usize = 25;

/// The answers to one job, and the figures that apply, but for the time.
pub type Solved<T> = Result<(Vec<T>, Measurement), Error>;

/// Times ways to do some jobs, and checks that their answers agree. It knows nothing of games:
/// [`Comparison`](super::Comparison) is the usual way in.
pub struct Trials<T> {
    jobs: usize,
    control: Control,
    time_limit: Option<Duration>,
    rows: Vec<Row>,
    answers: Option<Vec<T>>,
    agree: bool,
    failure: Option<Error>,
}

/// A backend and its budget, or no memo at all.
pub type MemoChoice = Option<(Backend, Option<usize>)>;

/// The memos that are usually compared, by name.
pub fn usual_memos() -> Vec<(String, MemoChoice)> {
    let whole = [("dense", Backend::Dense), ("hash", Backend::Hash), ("bounded", Backend::Bounded)];
    let mut memos = vec![("auto".into(), Some((Backend::Auto, None))), ("no memo".into(), None)];
    memos.extend(whole.map(|(name, backend)| (name.into(), Some((backend, None)))));
    memos.extend(
        BUDGETS.map(|budget| {
            (format!("bounded {}", Bytes::from(budget)), Some((Backend::Bounded, Some(budget))))
        }),
    );
    memos
}

impl<T: Clone + Eq> Trials<T> {
    /// For this many jobs, on the control's threads. `time_limit` is for one run of them all. Without one, the first
    /// strategy to finish sets it: ten times its own time, and at least a quarter of a second.
    pub fn new(jobs: usize, control: Control, time_limit: Option<Duration>) -> Self {
        Self { jobs, control, time_limit, rows: Vec::new(), answers: None, agree: true, failure: None }
    }

    pub(super) fn with_limits(self, control: Control, time_limit: Option<Duration>) -> Self {
        Self { control, time_limit, ..self }
    }

    /// Adds a row for one strategy. `solve` does the job of a number, under a control.
    pub fn measure(&mut self, name: &str, hooks: Hooks, solve: &dyn Fn(usize, &Control) -> Solved<T>) {
        let (measured, note) = match self.repeat(solve) {
            Ok((answers, measured)) => {
                let agrees = *self.answers.get_or_insert_with(|| answers.clone()) == answers;
                self.agree &= agrees;
                self.time_limit.get_or_insert(Duration::from_secs_f64((10.0 * measured.seconds).max(0.25)));
                (Some(measured), (!agrees).then(|| "its answers differ from the first row's".into()))
            }
            Err(error) => {
                if matches!(error, Error::Game(_) | Error::Cycle) {
                    self.failure = Some(error.clone());
                }
                (None, Some(error.to_string()))
            }
        };
        self.rows.push(Row { strategy: name.into(), hooks, measured, note });
    }

    /// An error of the game's own, which is no fault of a strategy, if any met one.
    pub fn failure(&self) -> Option<Error> {
        self.failure.clone()
    }

    /// The rows so far, and a recommendation.
    pub fn report(self) -> Report {
        Report { recommendation: recommend(&self.rows, self.agree), rows: self.rows, agree: self.agree }
    }

    fn repeat(&self, solve: &dyn Fn(usize, &Control) -> Solved<T>) -> Solved<T> {
        let (start, mut runs) = (Instant::now(), Vec::new());
        let is_affordable =
            |runs: usize| start.elapsed() < REPEAT_FOR || (runs < 3 && start.elapsed() < 20 * REPEAT_FOR);
        while runs.is_empty() || (runs.len() < MAX_REPEATS && is_affordable(runs.len())) {
            match self.run_once(solve) {
                Err(Error::TimeLimit) if !runs.is_empty() => break,
                run => runs.push(run?),
            }
        }
        let by_time = sorting::order_by(runs.len(), &|a, b| runs[a].1.seconds.total_cmp(&runs[b].1.seconds));
        Ok(runs.swap_remove(by_time[(runs.len() - 1) / 2]))
    }

    fn run_once(&self, solve: &dyn Fn(usize, &Control) -> Solved<T>) -> Solved<T> {
        let control = self.time_limit.into_iter().fold(self.control.clone(), Control::with_time_limit);
        let (start, mut answers, mut total) = (Instant::now(), Vec::new(), Measurement::default());
        for job in 0..self.jobs {
            let (found, measured) = solve(job, &control)?;
            answers.extend(found);
            total.nodes += measured.nodes;
            total.hit_rate += measured.hit_rate * measured.nodes as f64;
            total.entries += measured.entries;
            total.bytes = total.bytes.max(measured.bytes);
            total.evictions += measured.evictions;
        }
        let (seconds, hit_rate) = (start.elapsed().as_secs_f64(), total.hit_rate / total.nodes.max(1) as f64);
        Ok((answers, Measurement { seconds, hit_rate, ..total }))
    }
}
