use std::{
    cell::RefCell,
    panic::{AssertUnwindSafe, catch_unwind},
};

use grundy::{
    Notation,
    memo::{HashMemo, Memo},
};
use proptest::{
    collection::vec,
    prelude::*,
    test_runner::{Config, RngSeed, TestCaseError, TestRunner},
};

use crate::{
    backends::{Backend, hash},
    failure::{Broken, Check, Failure, Law, Summary},
    playout::{Playout, Printer},
    subject::{BackendOf, LARGE_TREE, SMALL_TREE, Stop, Subject},
};

const LONGEST_PLAYOUT: usize = 120;

type PositionLaw<S> = dyn Fn(&<S as Subject>::Game, &<S as Subject>::Position) -> Check;

/// The tests for one game. Make it with [`suite!`](crate::suite!).
#[must_use = "a suite does nothing until `assert` or `run`"]
pub struct Suite<S: Subject> {
    pub(crate) game: S::Game,
    pub(crate) starts: Vec<(S::Game, S::Position)>,
    pub(crate) printer: Printer<S>,
    pub(crate) backends: Vec<BackendOf<S>>,
    laws: Vec<Box<PositionLaw<S>>>,
    known: Vec<(S::Game, S::Position, S::Answer)>,
    seed: u64,
    cases: u32,
}

/// Hooks are checked on every playout before any engine runs, so that a failure names its cause.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Hooks,
    Engines,
}

impl<S: Subject> Suite<S> {
    pub(crate) fn new(game: S::Game, starts: Vec<S::Position>) -> Self {
        Self {
            starts: starts.into_iter().map(|start| (game.clone(), start)).collect(),
            game,
            printer: Printer {
                position: |_, position| format!("{position:?}"),
                chosen: |_, _, chosen| format!("{chosen:?}"),
            },
            backends: vec![
                Backend::new("hash", false, |_| Some(HashMemo::default())),
                Backend::new("tiny hash", true, |_| Some(HashMemo::new(Some(0)))),
            ],
            laws: Vec::new(),
            known: Vec::new(),
            seed: 0,
            cases: 96,
        }
    }

    pub(crate) fn with_law(mut self, law: impl Fn(&S::Game, &S::Position) -> Check + 'static) -> Self {
        self.laws.push(Box::new(law));
        self
    }

    /// Plays other games. The default seed is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays this many games. The default is 96.
    pub fn cases(self, cases: u32) -> Self {
        Self { cases, ..self }
    }

    /// Also solves with a memo of your own.
    pub fn memo<M: Memo<S::Position, S::Fact> + 'static>(
        mut self,
        name: &str,
        make: impl Fn(&S::Game) -> M + 'static,
    ) -> Self {
        self.backends.push(Backend::new(name, true, move |game| Some(make(game))));
        self
    }

    /// Requires a position to have this nimber or score, known from elsewhere.
    pub fn known(mut self, position: S::Position, value: S::Answer) -> Self {
        self.known.push((self.game.clone(), position, value));
        self
    }

    /// Like [`known`](Self::known), for a position in the game's notation. It panics if that does not parse.
    pub fn known_text(mut self, text: &str, value: S::Answer) -> Self
    where
        S::Game: Notation<S::Position, S::Move>,
    {
        let (game, position) =
            self.game.parse(text).unwrap_or_else(|error| panic!("{text} does not parse: {error}"));
        self.known.push((game, position, value));
        self
    }

    /// Runs the suite, and panics with the report if a law is broken.
    #[track_caller]
    pub fn assert(self) {
        if let Err(failure) = self.run() {
            panic!("{failure}");
        }
    }

    /// Runs the suite.
    pub fn run(self) -> Result<Summary, Box<Failure>> {
        let uncovered = |detail: &str| Box::new(Broken(Law::Coverage, detail.into()).without_play(self.seed));
        if self.starts.is_empty() {
            return Err(uncovered("there is no start position: pass some to suite!, or implement Notation"));
        }
        let plain = RefCell::new(self.starts.iter().map(|(game, _)| S::new(game.clone())).collect());
        let summary = self.run_phase(Phase::Hooks, &plain)?;
        if summary.solved == 0 {
            return Err(uncovered("no unfinished position was small enough: start from smaller ones"));
        }
        self.run_phase(Phase::Engines, &plain)?;
        for (game, position, value) in &self.known {
            let who = format!("the solver on {}", (self.printer.position)(game, position));
            Law::KnownAnswer
                .expect(&who, S::solve(game, hash(), position), *value)
                .map_err(|broken| broken.without_play(self.seed))?;
        }
        Ok(summary)
    }

    fn run_phase(&self, phase: Phase, plain: &RefCell<Vec<S>>) -> Result<Summary, Box<Failure>> {
        let cases = if phase == Phase::Hooks { self.cases } else { self.cases.div_ceil(2) };
        let config = Config {
            cases,
            rng_seed: RngSeed::Fixed(self.seed),
            failure_persistence: None,
            max_shrink_iters: 2000,
            ..Config::default()
        };
        let outcome = RefCell::new(Ok(Summary { seed: self.seed, ..Summary::default() }));
        let playouts = (0..self.starts.len(), vec(any::<u16>(), 0..=LONGEST_PLAYOUT));
        // Shrinking tries ever smaller cases, so the last failure seen is the one to report.
        let _ = TestRunner::new(config).run(&playouts, |(start, choices)| {
            let mut playout = Playout::<S>::new(&self.starts[start]);
            let checked = catch_unwind(AssertUnwindSafe(|| {
                self.check(phase, &mut playout, &choices, &mut plain.borrow_mut()[start])
            }));
            let checked = checked.unwrap_or_else(|panic| {
                // The plain solver was cut off, with positions still marked as being solved.
                plain.borrow_mut()[start] = S::new(self.starts[start].0.clone());
                let message = panic
                    .downcast_ref::<String>()
                    .map(String::as_str)
                    .or(panic.downcast_ref::<&str>().copied());
                Err(Broken(Law::NoPanic, message.unwrap_or("a panic").into()))
            });
            match (checked, &mut *outcome.borrow_mut()) {
                (Ok(solved), Ok(summary)) => {
                    (summary.positions, summary.solved) =
                        (summary.positions + playout.len() as u64, summary.solved + solved)
                }
                (Ok(_), Err(_)) => {}
                (Err(broken), outcome) => {
                    *outcome = Err(Box::new(playout.report(&self.printer, broken.without_play(self.seed))));
                    return Err(TestCaseError::fail("a law is broken"));
                }
            }
            Ok(())
        });
        outcome.into_inner()
    }

    /// Checks one playout, and returns how many of its positions the plain solver could solve.
    fn check(
        &self,
        phase: Phase,
        playout: &mut Playout<S>,
        choices: &[u16],
        plain: &mut S,
    ) -> Result<u64, Broken> {
        let game = playout.game;
        let show = |position: &S::Position| (self.printer.position)(game, position);
        playout.play(choices, |position| match phase {
            Phase::Hooks => self
                .laws
                .iter()
                .try_for_each(|law| law(game, position))
                .and_then(|()| S::check_moves(game, position, &show)),
            Phase::Engines => Ok(()),
        })?;
        // From the end, each position is solved from the last, until they become too large.
        let mut solved = Vec::new();
        for (step, position) in playout.positions().into_iter().rev() {
            playout.focus = step;
            match affordable(plain.plain(&position))? {
                Some((answer, size)) => solved.push((step, position, answer, size)),
                None => break,
            }
        }
        solved.reverse();
        if phase == Phase::Hooks {
            for (step, position, ..) in &solved {
                playout.focus = *step;
                affordable(plain.check_hooks(position, &show))?;
            }
        }
        let earliest = |limit| solved.iter().find(|&&(.., size)| size <= limit && phase == Phase::Engines);
        for backend in &self.backends {
            if let Some((step, position, answer, _)) =
                earliest(if backend.is_forgetful { SMALL_TREE } else { LARGE_TREE })
                && let Some(memo) = (backend.make)(game)
            {
                playout.focus = *step;
                Law::Backends.expect(&backend.name, S::solve(game, memo, position), *answer)?;
            }
        }
        if let Some(((step, position, ..), (_, other, ..))) = earliest(LARGE_TREE).zip(earliest(40)) {
            playout.focus = *step;
            affordable(plain.check_engines(position, other))?;
        }
        Ok(solved.iter().filter(|&&(.., size)| size > 1).count() as u64)
    }
}

/// A check that is too large is passed over.
fn affordable<T>(result: Result<T, Stop>) -> Result<Option<T>, Broken> {
    match result {
        Ok(found) => Ok(Some(found)),
        Err(Stop::TooLarge) => Ok(None),
        Err(Stop::Broken(broken)) => Err(broken),
    }
}
