use std::{sync::Arc, time::Duration};

use super::{
    report::{Measurement, Report},
    trials::{Solved, Trials, USUAL_MEMOS},
};
use crate::{
    control::Control,
    error::Error,
    game::{Hooks, ScoredGame, Solvable},
    memo::{Backend, Counted, Eviction, Memo},
    negamax::AlphaBeta,
    search::{Algorithm, Engine},
    sprague_grundy::SpragueGrundy,
};

/// Positions to solve, and the strategies measured on them so far.
///
/// Each run starts with an empty memo for each set of rules. Every memo is wrapped in a [`Counted`].
pub struct Comparison<G, A: Algorithm> {
    jobs: Vec<(Arc<G>, Vec<A::Position>)>,
    hooks: Vec<Hooks>,
    has_chosen_hooks: bool,
    trials: Trials<A::Answer>,
}

impl<G: Solvable> Comparison<G, SpragueGrundy<G>> {
    /// Compares ways to find nimbers, with and without symmetry and splitting. Each job is a set of rules
    /// and its positions.
    pub fn impartial(jobs: impl IntoIterator<Item = (G, Vec<G::Position>)>) -> Self {
        Self::new(jobs, &Hooks::EVERY_CHOICE)
    }
}

impl<G: ScoredGame> Comparison<G, AlphaBeta<G>> {
    /// Compares ways to find scores, with and without symmetry. Each job is a set of rules and its positions.
    pub fn scored(jobs: impl IntoIterator<Item = (G, Vec<G::Position>)>) -> Self {
        Self::new(jobs, &Hooks::EVERY_CHOICE[..2])
    }
}

impl<G, A: Algorithm<Game = G>> Comparison<G, A> {
    fn new(jobs: impl IntoIterator<Item = (G, Vec<A::Position>)>, hooks: &[Hooks]) -> Self {
        let jobs: Vec<_> = jobs.into_iter().map(|(game, positions)| (Arc::new(game), positions)).collect();
        Self {
            trials: Trials::new(jobs.len(), Control::default(), None),
            jobs,
            hooks: hooks.into(),
            has_chosen_hooks: false,
        }
    }

    /// Sets the threads, and the time that one run may take. Without a limit, the first strategy to finish
    /// sets it: ten times its own time, and at least a quarter of a second.
    pub fn with_limits(self, control: Control, time_limit: Option<Duration>) -> Self {
        Self { trials: self.trials.with_limits(control, time_limit), ..self }
    }

    /// Measures each memo with these choices of hooks, rather than with every choice.
    pub fn with_hooks(self, choices: &[Hooks]) -> Self {
        Self { hooks: choices.into(), has_chosen_hooks: true, ..self }
    }

    /// Measures auto, dense, hash and bounded, with all hooks unless [others](Self::with_hooks) were chosen. `make`
    /// builds a backend within a budget, as [`AnyMemo::new`](crate::memo::AnyMemo::new) does.
    pub fn backends<M: Memo<A::Position, A::Fact>>(
        &mut self,
        make: impl Fn(&G, Backend, Option<usize>) -> Result<M, Error>,
    ) {
        let choices = if self.has_chosen_hooks { &self.hooks[..] } else { &[Hooks::ALL] };
        for (name, backend) in USUAL_MEMOS {
            for &hooks in choices {
                let search = |job, control: &_| {
                    Self::search(&self.jobs[job], &|game| make(game, backend, None), hooks, control)
                };
                self.trials.measure(name, hooks, &search);
            }
        }
    }

    /// Measures one memo, with each choice of hooks.
    pub fn memo<M: Memo<A::Position, A::Fact>>(&mut self, name: &str, make: impl Fn(&G) -> Result<M, Error>) {
        for &hooks in &self.hooks {
            self.trials
                .measure(name, hooks, &|job, control| Self::search(&self.jobs[job], &make, hooks, control));
        }
    }

    /// Measures a memo under each [`Eviction`], at budgets that halve until the search is three times as slow.
    pub fn sweep<M: Memo<A::Position, A::Fact>>(
        &mut self,
        make: impl Fn(&G, Option<usize>, Eviction) -> Result<M, Error>,
    ) {
        self.trials.sweep(true, &|job, control, budget, eviction| {
            Self::search(&self.jobs[job], &|game| make(game, budget, eviction), Hooks::ALL, control)
        });
    }

    fn search<M: Memo<A::Position, A::Fact>>(
        (game, positions): &(Arc<G>, Vec<A::Position>),
        make: &dyn Fn(&G) -> Result<M, Error>,
        hooks: Hooks,
        control: &Control,
    ) -> Solved<A::Answer> {
        let mut engine = Engine::<A, _>::assemble(game.clone(), Counted::new(make(game)?), control.clone())
            .with_hooks(hooks);
        let answers =
            positions.iter().map(|position| A::solve(&mut engine, position)).collect::<Result<_, _>>()?;
        Ok((answers, Measurement::of(engine.stats(), engine.memo().hit_rate(), engine.memo().peak_bytes())))
    }

    /// Measures a method that is not a search, such as a whole-board table. `solve` returns the answers and
    /// whichever figures apply; the time is filled in.
    pub fn method(&mut self, name: &str, solve: impl Fn(&G, &[A::Position], &Control) -> Solved<A::Answer>) {
        self.trials
            .measure(name, Hooks::ALL, &|job, control| solve(&self.jobs[job].0, &self.jobs[job].1, control));
    }

    /// The rows so far, and a recommendation.
    pub fn report(self) -> Report {
        self.trials.report()
    }
}
