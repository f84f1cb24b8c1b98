//! [`Case`] and [`Session`] for either engine, from the little that differs between them.

use std::{any::Any, fmt::Display, hash::Hash, path::Path};

use grundy::{
    Algorithm, Control, Engine, Error, ParseError, Score,
    file::{Checkpoint, RESULTS, StoredFile},
    memo::{Backend, Memo, Recorder},
    proof::{Certificate, Flaw},
};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    answer::{Answer, Board, Wants},
    case::{Case, Deliver, Proof, Session, Settings, Subject},
};
use crate::{failure::Failure, signals};

pub trait Stored: Serialize + DeserializeOwned + 'static {}
impl<T: Serialize + DeserializeOwned + 'static> Stored for T {}

/// Rules that can be told apart, and named in a file.
pub trait Named: Clone + Eq + Hash + Display + Send + Sync + 'static {}
impl<T: Clone + Eq + Hash + Display + Send + Sync + 'static> Named for T {}

type Key<P> = <<P as Problem>::Algorithm as Algorithm>::Position;
type Known<P> = <<P as Problem>::Algorithm as Algorithm>::Fact;
pub type EngineOf<P> = Engine<<P as Problem>::Algorithm, Recorder<<P as Problem>::Memo, Key<P>, Known<P>>>;

pub trait Problem: Sized + Send + Sync + 'static {
    type Game: Named;
    type Algorithm: Algorithm<Game = Self::Game, Position: Stored, Fact: Stored>;
    type Memo: Memo<Key<Self>, Known<Self>>;
    type Claim: Stored + Copy;

    fn game(&self) -> &Self::Game;
    /// The name of the rules in files, and the section of a checkpoint that holds the results.
    fn stored_as(&self) -> (String, &'static str) {
        (self.game().to_string(), RESULTS)
    }
    fn memo(&self, backend: Backend, budget: Option<usize>) -> Result<Self::Memo, Error>;
    fn answer(&self, engine: &mut EngineOf<Self>, wants: Wants) -> Result<Answer, Error>;

    fn boards(&self) -> Vec<Board>;
    fn moves(&self, most: usize) -> Vec<String>;
    fn after(&self, chosen: &str) -> Result<(Self, Score), ParseError>;
    fn is_scored(&self) -> bool;

    fn prove(
        &self,
        engine: &mut EngineOf<Self>,
        outcome_only: bool,
    ) -> Result<Certificate<Key<Self>, Self::Claim>, Error>;
    fn check(&self, certificate: &Certificate<Key<Self>, Self::Claim>, control: &Control)
    -> Result<(), Flaw>;
    /// Whether a claim says more than who wins.
    fn gives_value(claim: Self::Claim) -> bool;
    fn describe(claim: Self::Claim) -> String;
}

fn engine<P: Problem>(problem: &P, settings: &Settings) -> Result<EngineOf<P>, Failure> {
    let memo = problem.memo(settings.backend, settings.memory)?;
    let (memo, control) = match settings.checkpoint {
        None => (Recorder::new(memo, None), settings.control.clone()),
        Some((path, watch)) => {
            let (rules, section) = problem.stored_as();
            let checkpoint = Checkpoint::read(path, &rules, <Known<P> as grundy::memo::Fact>::NAME)?;
            let codec = std::sync::Arc::new(grundy::file::Serde);
            let memo = checkpoint.record(section, memo, codec, settings.memory, &settings.control)?;
            (memo, watch.keep(checkpoint, settings.control.clone()))
        }
    };
    Ok(Engine::with_memo(problem.game().clone(), memo).with_control(control))
}

fn downcast<P: Problem>(case: &dyn Case) -> Option<&P> {
    (case as &dyn Any).downcast_ref()
}

fn summary<P: Problem>(certificate: &Certificate<Key<P>, P::Claim>) -> Proof {
    Proof { claim: P::describe(certificate.claim), steps: certificate.steps.len() }
}

impl<P: Problem> Case for P {
    fn rules(&self) -> String {
        self.stored_as().0
    }

    fn rules_hash(&self) -> u64 {
        ahash::RandomState::with_seeds(1, 2, 3, 4).hash_one(self.game())
    }

    fn has_rules_of(&self, other: &dyn Case) -> bool {
        downcast::<P>(other).is_some_and(|other| other.game() == self.game())
    }

    fn open(&self, settings: &Settings) -> Result<Box<dyn Session>, Failure> {
        Ok(Box::new(Open::<P>(engine(self, settings)?)))
    }

    fn boards(&self) -> Vec<Board> {
        Problem::boards(self)
    }

    fn moves(&self, most: usize) -> Vec<String> {
        Problem::moves(self, most)
    }

    fn after(&self, chosen: &str) -> Result<(Box<dyn Case>, Score), ParseError> {
        Problem::after(self, chosen).map(|(next, points)| (Box::new(next) as _, points))
    }

    fn is_scored(&self) -> bool {
        Problem::is_scored(self)
    }

    fn prove(
        &self,
        settings: &Settings,
        outcome_only: bool,
        subject: &Subject,
        out: &Path,
    ) -> Result<Proof, Failure> {
        let certificate = Problem::prove(self, &mut engine(self, settings)?, outcome_only)?;
        signals::uninterrupted(|| certificate.save(out, &self.rules(), subject))?;
        Ok(summary::<P>(&certificate))
    }

    fn check(&self, file: &StoredFile, control: &Control) -> Result<(Proof, Result<(), Flaw>), Failure> {
        let certificate = Certificate::load(file, &self.rules())?;
        match Problem::check(self, &certificate, control) {
            Err(Flaw::Unfinished(error)) => Err(error.into()),
            verdict => Ok((summary::<P>(&certificate), verdict)),
        }
    }

    fn is_value_in(&self, file: &StoredFile) -> bool {
        Certificate::<Key<P>, P::Claim>::load(file, &self.rules())
            .is_ok_and(|proof| P::gives_value(proof.claim))
    }
}

struct Open<P: Problem>(EngineOf<P>);

impl<P: Problem> Session for Open<P> {
    fn suits(&self, case: &dyn Case) -> bool {
        downcast::<P>(case).is_some_and(|case| *case.game() == **self.0.game())
    }

    fn solve(&mut self, cases: &[&dyn Case], wants: Wants, deliver: &mut Deliver) {
        let work = |engine: &mut EngineOf<P>, case: &&dyn Case| {
            downcast::<P>(*case).expect("it suits the case").answer(engine, wants)
        };
        self.0
            .batch(cases, work, |place, answer, stats| deliver(place, answer.map_err(Failure::from), stats));
    }

    fn bytes(&self) -> u64 {
        self.0.stats().memo.bytes
    }
}
