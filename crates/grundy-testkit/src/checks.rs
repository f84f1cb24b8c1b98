use std::{
    any::Any,
    cell::RefCell,
    panic::{AssertUnwindSafe, catch_unwind},
    rc::Rc,
    sync::Arc,
};

use grundy::{
    GameError,
    erased::{AnyGame, Opaque},
};
use proptest::{
    collection::vec,
    prelude::*,
    test_runner::{Config, RngSeed, TestCaseError, TestRunner},
};

use crate::{
    backends::Backend,
    failure::{Broken, Check, Failure, Law, Summary},
    plain::{self, Answer, LARGE_TREE, Plain, SMALL_TREE, Stop},
    playout::{Playout, Printer},
};

const LONGEST_PLAYOUT: usize = 120;

type Typed = Arc<dyn Any + Send + Sync>;
type PositionLaw = dyn Fn(&Rules, &Opaque) -> Check;

/// One set of rules, both as it was given and erased.
#[derive(Clone)]
pub(crate) struct Rules {
    pub(crate) game: AnyGame,
    typed: Typed,
    erase: Rc<dyn Fn(Typed) -> AnyGame>,
}

impl Rules {
    pub(crate) fn typed<G: Any + Send + Sync>(&self) -> Arc<G> {
        self.typed.clone().downcast().expect("a suite has one type of game")
    }

    /// Other rules of the same type.
    pub(crate) fn like(&self, game: impl Any + Send + Sync) -> Self {
        let typed: Typed = Arc::new(game);
        Self { game: (self.erase)(typed.clone()), typed, erase: self.erase.clone() }
    }
}

/// What a [`Suite`](crate::Suite) runs, on an [erased](grundy::erased) game, so that it is compiled once. Use it
/// only for a game that [`suite!`](crate::suite!) cannot take, because its kind is not known until it runs.
#[must_use = "checks do nothing until `run`"]
pub struct Checks {
    pub(crate) rules: Rules,
    pub(crate) starts: Vec<(Rules, Opaque)>,
    pub(crate) printer: Printer,
    pub(crate) backends: Vec<Backend>,
    pub(crate) known: Vec<(Rules, Opaque, Answer)>,
    laws: Vec<Box<PositionLaw>>,
    /// Chooses the random games.
    pub seed: u64,
    /// How many games to play.
    pub cases: u32,
}

/// Hooks are checked on every playout before any engine runs, so that a failure names its cause.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Hooks,
    Engines,
}

impl Checks {
    /// The checks that any game gets. `erase` gives the moves of these rules, or of others of their type.
    pub fn new<G: Any + Send + Sync>(game: G, erase: fn(Arc<G>) -> AnyGame) -> Self {
        let erase =
            Rc::new(move |typed: Typed| erase(typed.downcast().expect("a suite has one type of game")));
        Self::of(Arc::new(game), erase)
    }

    fn of(typed: Typed, erase: Rc<dyn Fn(Typed) -> AnyGame>) -> Self {
        Self {
            rules: Rules { game: erase(typed.clone()), typed, erase },
            starts: Vec::new(),
            printer: Printer {
                position: |_, position| format!("{position:?}"),
                chosen: |_, _, chosen| format!("{chosen:?}"),
            },
            backends: vec![Backend::Hash { is_tiny: false }, Backend::Hash { is_tiny: true }],
            known: Vec::new(),
            laws: Vec::new(),
            seed: 0,
            cases: 96,
        }
    }

    /// Plays from this position too, under its own rules, which have the game's type.
    pub fn start_at(&mut self, rules: impl Any + Send + Sync, position: Opaque) {
        self.starts.push((self.rules.like(rules), position));
    }

    pub(crate) fn add_law(&mut self, law: impl Fn(&Rules, &Opaque) -> Check + 'static) {
        self.laws.push(Box::new(law));
    }

    /// Runs them.
    pub fn run(self) -> Result<Summary, Box<Failure>> {
        let uncovered = |detail: &str| Box::new(Broken(Law::Coverage, detail.into()).without_play(self.seed));
        if self.starts.is_empty() {
            return Err(uncovered("there is no start position: pass some to suite!, or implement Notation"));
        }
        let plain = RefCell::new(self.starts.iter().map(|(rules, _)| plain::solver(&rules.game)).collect());
        let summary = self.run_phase(Phase::Hooks, &plain)?;
        if summary.solved == 0 {
            return Err(uncovered("no unfinished position was small enough: start from smaller ones"));
        }
        self.run_phase(Phase::Engines, &plain)?;
        for (rules, position, value) in &self.known {
            let who = format!("the solver on {}", (self.printer.position)(rules, position));
            let found = plain::solver(&rules.game).search(&self.backends[0], rules, position);
            Law::KnownAnswer
                .expect(&who, found.expect("a hash memo suits all rules"), *value)
                .map_err(|broken| broken.without_play(self.seed))?;
        }
        Ok(summary)
    }

    fn run_phase(&self, phase: Phase, plain: &RefCell<Vec<Box<dyn Plain>>>) -> Result<Summary, Box<Failure>> {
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
            let mut playout = Playout::new(&self.starts[start]);
            let checked = catch_unwind(AssertUnwindSafe(|| {
                self.check(phase, &mut playout, &choices, &mut *plain.borrow_mut()[start])
            }));
            let checked = checked.unwrap_or_else(|panic| {
                // The plain solver was cut off, with positions still marked as being solved.
                plain.borrow_mut()[start] = plain::solver(&self.starts[start].0.game);
                Err(Broken(Law::NoPanic, message(&*panic)))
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
        playout: &mut Playout,
        choices: &[u16],
        plain: &mut dyn Plain,
    ) -> Result<u64, Broken> {
        let rules = playout.rules;
        let show = |position: &Opaque| (self.printer.position)(rules, position);
        playout.play(choices, |position| match phase {
            Phase::Hooks => self
                .laws
                .iter()
                .try_for_each(|law| law(rules, position))
                .and_then(|()| plain.check_moves(position, &show)),
            Phase::Engines => Ok(()),
        })?;
        // From the end, each position is solved from the last, until they become too large.
        let mut solved = Vec::new();
        for (step, position) in playout.positions().into_iter().rev() {
            playout.focus = step;
            match affordable(plain.solve(&position))? {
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
                earliest(if backend.is_forgetful() { SMALL_TREE } else { LARGE_TREE })
            {
                playout.focus = *step;
                let found = plain.search(backend, rules, position);
                found.map_or(Ok(()), |found| Law::Backends.expect(&backend.name(), found, *answer))?;
            }
        }
        if let Some(((step, position, ..), (_, other, ..))) = earliest(LARGE_TREE).zip(earliest(40)) {
            playout.focus = *step;
            affordable(plain.check_engines(position, other))?;
        }
        Ok(solved.iter().filter(|&&(.., size)| size > 1).count() as u64)
    }
}

fn message(panic: &dyn Any) -> String {
    let failure = panic.downcast_ref().map(GameError::to_string);
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    failure.unwrap_or_else(|| text.unwrap_or("a panic").into())
}

/// A check that is too large is passed over.
fn affordable<T>(result: Result<T, Stop>) -> Result<Option<T>, Broken> {
    match result {
        Ok(found) => Ok(Some(found)),
        Err(Stop::TooLarge) => Ok(None),
        Err(Stop::Broken(broken)) => Err(broken),
    }
}
