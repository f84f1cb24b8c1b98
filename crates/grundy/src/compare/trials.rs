use std::time::{Duration, Instant};

use super::{
    advice::recommend,
    report::{Measurement, Report, Row},
};
use crate::{
    control::Control,
    error::Error,
    game::Hooks,
    memo::{Backend, Eviction},
    sorting,
};

const EVICTIONS: [(&str, Eviction); 3] = [
    ("evict cheapest", Eviction::Cheapest),
    ("evict oldest", Eviction::Oldest),
    ("evict newest", Eviction::Newest),
];
/// A sweep ends at this budget, or once a job takes this many times as long as with all the memory.
const LEAST_BUDGET: u64 = 1 << 10;
const MOST_SLOWDOWN: f64 = 3.0;
/// A quick job is repeated until this has passed, up to `MAX_REPEATS` times. Any job of a few seconds runs thrice.
const REPEAT_FOR: Duration = Duration::from_millis(100);
const MAX_REPEATS: usize = 25;

/// The answers to one job, and the figures that apply, but for the time.
pub type Solved<T> = Result<Run<T>, Error>;
type Run<T> = (Vec<T>, Measurement);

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

/// The memos that are usually compared, by name.
pub const USUAL_MEMOS: [(&str, Backend); 4] = [
    ("auto", Backend::Auto),
    ("dense", Backend::Dense),
    ("hash", Backend::Hash),
    ("bounded", Backend::Bounded),
];

type Solve<'a, T> = dyn Fn(usize, &Control) -> Solved<T> + 'a;
type SolveWithin<'a, T> = dyn Fn(usize, &Control, Option<usize>, Eviction) -> Solved<T> + 'a;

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
    pub fn measure(&mut self, name: &str, hooks: Hooks, solve: &Solve<T>) {
        self.add_row(name, hooks, None, solve);
    }

    /// Adds a row for a memo with all the memory that it wants, and then rows for budgets that halve from there until
    /// the jobs are slow. `solve` gets the budget too, and each [`Eviction`] in turn if the memo `has_evictions`.
    pub fn sweep(&mut self, has_evictions: bool, solve: &SolveWithin<T>) {
        let unlimited = |job, control: &_| solve(job, control, None, Eviction::default());
        let Some(best) =
            self.add_row("no limit", Hooks::ALL, None, &unlimited).filter(|best| best.entries > 0)
        else {
            return;
        };
        for &(name, eviction) in
            if has_evictions { &EVICTIONS[..] } else { &[("evict half", Eviction::Cheapest)] }
        {
            let budgets =
                std::iter::successors(Some(best.bytes.next_power_of_two()), |budget| Some(budget / 2));
            for budget in budgets.take_while(|&budget| budget >= LEAST_BUDGET) {
                let within = |job, control: &_| solve(job, control, Some(budget as usize), eviction);
                let measured = self.add_row(name, Hooks::ALL, Some(budget), &within);
                if measured.is_none_or(|measured| measured.seconds > MOST_SLOWDOWN * best.seconds) {
                    break;
                }
            }
        }
    }

    fn add_row(
        &mut self,
        name: &str,
        hooks: Hooks,
        budget: Option<u64>,
        solve: &Solve<T>,
    ) -> Option<Measurement> {
        let mut row = Row { strategy: name.into(), hooks, budget, spread: None, measured: None, note: None };
        match self.repeat(solve) {
            Ok(((answers, measured), spread)) => {
                let agrees = *self.answers.get_or_insert_with(|| answers.clone()) == answers;
                self.agree &= agrees;
                self.time_limit.get_or_insert(Duration::from_secs_f64((10.0 * measured.seconds).max(0.25)));
                (row.measured, row.spread) = (Some(measured), spread);
                row.note = (!agrees).then(|| "its answers differ from the first row's".into());
            }
            Err(error) => {
                row.note = Some(error.to_string());
                if matches!(error, Error::Game(_) | Error::Cycle) {
                    self.failure = Some(error);
                }
            }
        }
        self.rows.push_mut(row).measured
    }

    /// An error of the game's own, which is no fault of a strategy, if any met one.
    pub fn failure(&self) -> Option<Error> {
        self.failure.clone()
    }

    /// The rows so far, and a recommendation.
    pub fn report(self) -> Report {
        Report { recommendation: recommend(&self.rows, self.agree), rows: self.rows, agree: self.agree }
    }

    /// The median run, and the spread of the times.
    fn repeat(&self, solve: &Solve<T>) -> Result<(Run<T>, Option<f64>), Error> {
        let (start, mut runs) = (Instant::now(), Vec::new());
        let is_affordable =
            |runs: usize| start.elapsed() < REPEAT_FOR || (runs < 3 && start.elapsed() < 100 * REPEAT_FOR);
        while runs.is_empty() || (runs.len() < MAX_REPEATS && is_affordable(runs.len())) {
            match self.run_once(solve) {
                Err(Error::TimeLimit) if !runs.is_empty() => break,
                run => runs.push(run?),
            }
        }
        let by_time = sorting::order_by(runs.len(), &|a, b| runs[a].1.seconds.total_cmp(&runs[b].1.seconds));
        let [quick, slow] =
            [runs.len() / 4, runs.len() - 1 - runs.len() / 4].map(|rank| runs[by_time[rank]].1.seconds);
        let spread = (runs.len() >= 3).then_some((slow - quick) / 2.0);
        Ok((runs.swap_remove(by_time[(runs.len() - 1) / 2]), spread))
    }

    fn run_once(&self, solve: &Solve<T>) -> Solved<T> {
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
