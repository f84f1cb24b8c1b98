use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use super::{
    report::{Measurement, Report, Row, recommend},
    stripped::{Hooks, Stripped},
};
use crate::{
    control::Control,
    error::Error,
    game::{ScoredGame, Solvable},
    memo::{Backend, Counted, Memo},
    memory::Bytes,
    negamax::AlphaBeta,
    search::{Algorithm, Engine},
    sprague_grundy::SpragueGrundy,
};

const BUDGETS: [usize; 3] = [256 << 10, 4 << 20, 64 << 20];
/// A quick job is repeated until this has passed, up to `MAX_REPEATS` times.
const REPEAT_FOR: Duration = Duration::from_millis(100);
const MAX_REPEATS: usize = 25;

/// Positions to solve, and the strategies measured on them so far.
///
/// Each run starts with an empty memo for each set of rules. Every memo is wrapped in a [`Counted`].
pub struct Comparison<G, A: Algorithm> {
    jobs: Vec<(Arc<G>, Vec<A::Position>)>,
    hooks: Vec<Hooks>,
    control: Control,
    time_limit: Option<Duration>,
    rows: Vec<Row>,
    answers: Option<Vec<A::Answer>>,
    agree: bool,
}

impl<G: Solvable> Comparison<G, SpragueGrundy<Stripped<G>>>
where
    Stripped<G>: Solvable<Convention = G::Convention, Position = G::Position>,
{
    /// Compares ways to find nimbers, with and without symmetry and splitting. Each job is a set of rules
    /// and its positions.
    pub fn impartial(jobs: impl IntoIterator<Item = (G, Vec<G::Position>)>) -> Self {
        Self::new(jobs, &[true, false])
    }
}

impl<G: ScoredGame> Comparison<G, AlphaBeta<Stripped<G>>> {
    /// Compares ways to find scores, with and without symmetry. Each job is a set of rules and its positions.
    pub fn scored(jobs: impl IntoIterator<Item = (G, Vec<G::Position>)>) -> Self {
        Self::new(jobs, &[true])
    }
}

impl<G, A: Algorithm<Game = Stripped<G>>> Comparison<G, A> {
    fn new(jobs: impl IntoIterator<Item = (G, Vec<A::Position>)>, splitting: &[bool]) -> Self {
        Self {
            jobs: jobs.into_iter().map(|(game, positions)| (Arc::new(game), positions)).collect(),
            hooks: splitting
                .iter()
                .flat_map(|&splitting| [true, false].map(|symmetry| Hooks { symmetry, splitting }))
                .collect(),
            control: Control::default(),
            time_limit: None,
            rows: Vec::new(),
            answers: None,
            agree: true,
        }
    }

    /// Sets the threads, and the time that one run may take. Without a limit, the first strategy to finish
    /// sets it: ten times its own time, and at least a quarter of a second.
    pub fn with_limits(self, control: Control, time_limit: Option<Duration>) -> Self {
        Self { control, time_limit, ..self }
    }

    /// Measures each memo with these choices of hooks, rather than with every choice.
    pub fn with_hooks(self, choices: &[Hooks]) -> Self {
        Self { hooks: choices.into(), ..self }
    }

    /// Measures auto, no memo, dense, hash, and bounded at several budgets. `make` builds a backend within a
    /// budget, as [`AnyMemo::new`](crate::memo::AnyMemo::new) does.
    pub fn backends<M: Memo<A::Position, A::Fact>>(
        &mut self,
        make: impl Fn(&G, Backend, Option<usize>) -> Result<M, Error>,
    ) {
        let fixed = [("dense", Backend::Dense), ("hash", Backend::Hash), ("bounded", Backend::Bounded)];
        let fixed = fixed.map(|(name, backend)| (name.to_string(), Some((backend, None))));
        let small = BUDGETS.map(|budget| {
            (format!("bounded {}", Bytes::from(budget)), Some((Backend::Bounded, Some(budget))))
        });
        let first = [("auto".to_string(), Some((Backend::Auto, None))), ("no memo".to_string(), None)];
        for (name, choice) in first.into_iter().chain(fixed).chain(small) {
            // One type for every row, so that the engine is compiled once.
            self.memo(&name, |game| choice.map(|(backend, budget)| make(game, backend, budget)).transpose());
        }
    }

    /// Measures one memo, with each choice of hooks.
    pub fn memo<M: Memo<A::Position, A::Fact>>(&mut self, name: &str, make: impl Fn(&G) -> Result<M, Error>) {
        for hooks in self.hooks.clone() {
            self.measure(name, hooks, &|game, positions, control| {
                let stripped = Stripped { game: game.clone(), hooks };
                let mut engine = Engine::<A, _>::with_memo(stripped, Counted::new(make(game)?))
                    .with_control(control.clone());
                let answers = positions
                    .iter()
                    .map(|position| A::solve(&mut engine, position))
                    .collect::<Result<_, _>>()?;
                let (stats, hit_rate) = (engine.stats(), engine.memo().hit_rate());
                let (entries, bytes, evictions) =
                    (stats.memo.entries, stats.memo.bytes, stats.memo.evictions);
                Ok((
                    answers,
                    Measurement { seconds: 0.0, nodes: stats.nodes, hit_rate, entries, bytes, evictions },
                ))
            });
        }
    }

    /// Measures a method that is not a search, such as a whole-board table. `solve` returns the answers and
    /// whichever figures apply; the time is filled in.
    pub fn method(
        &mut self,
        name: &str,
        solve: impl Fn(&G, &[A::Position], &Control) -> Result<(Vec<A::Answer>, Measurement), Error>,
    ) {
        self.measure(name, Hooks::ALL, &|game, positions, control| solve(game, positions, control));
    }

    /// The rows so far, and a recommendation.
    pub fn report(self) -> Report {
        Report { recommendation: recommend(&self.rows, self.agree), rows: self.rows, agree: self.agree }
    }

    fn measure(&mut self, name: &str, hooks: Hooks, solve: &Solve<G, A>) {
        let (measured, note) = match self.repeat(solve) {
            Ok((answers, measured)) => {
                let agrees = *self.answers.get_or_insert_with(|| answers.clone()) == answers;
                self.agree &= agrees;
                self.time_limit.get_or_insert(Duration::from_secs_f64((10.0 * measured.seconds).max(0.25)));
                (Some(measured), (!agrees).then(|| "its answers differ from the first row's".into()))
            }
            Err(error) => (None, Some(error.to_string())),
        };
        self.rows.push(Row { strategy: name.into(), hooks, measured, note });
    }

    fn repeat(&self, solve: &Solve<G, A>) -> Result<(Vec<A::Answer>, Measurement), Error> {
        let (start, mut runs) = (Instant::now(), Vec::new());
        let is_affordable =
            |runs: usize| start.elapsed() < REPEAT_FOR || (runs < 3 && start.elapsed() < 20 * REPEAT_FOR);
        while runs.is_empty() || (runs.len() < MAX_REPEATS && is_affordable(runs.len())) {
            match self.run_once(solve) {
                Err(Error::TimeLimit) if !runs.is_empty() => break,
                run => runs.push(run?),
            }
        }
        runs.sort_unstable_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds));
        Ok(runs.swap_remove((runs.len() - 1) / 2))
    }

    fn run_once(&self, solve: &Solve<G, A>) -> Result<(Vec<A::Answer>, Measurement), Error> {
        let control = self.time_limit.into_iter().fold(self.control.clone(), Control::with_time_limit);
        let (start, mut answers, mut total) = (Instant::now(), Vec::new(), Measurement::default());
        for (game, positions) in &self.jobs {
            let (found, measured) = solve(game, positions, &control)?;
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

type Solve<'a, G, A> = dyn Fn(
        &Arc<G>,
        &[<A as Algorithm>::Position],
        &Control,
    ) -> Result<(Vec<<A as Algorithm>::Answer>, Measurement), Error>
    + 'a;
