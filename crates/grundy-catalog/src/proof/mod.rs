//! Certificates of any game's positions.

mod format_1;

use std::{
    fmt,
    path::{Path, PathBuf},
};

use grundy::{
    Control, attempt,
    file::{Codec, FileError, FileFault, Kind, Serde, StoredFile},
    proof::{self, Flaw, ScoreClaim},
};
use serde::{Deserialize, Serialize};

use crate::{
    catalog::Catalog,
    error::Error,
    position::Position,
    search::Oracle,
    solve::{Settings, Solver},
};

/// What a certificate is about, as it was written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Topic {
    /// The game's name and parameter.
    pub game: String,
    /// The position.
    pub position: String,
    /// Whether the player who cannot move wins.
    pub misere: bool,
}

/// What a certificate says of its position. It prints in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// Of its nimber.
    Nimber(proof::Claim),
    /// Of its misere value.
    Misere(proof::Claim),
    /// Of its score.
    Score(ScoreClaim),
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nimber(claim) => write!(f, "the nimber {claim}"),
            Self::Misere(claim) => write!(f, "the misere value {claim}"),
            Self::Score(claim) => write!(f, "the score {claim}"),
        }
    }
}

/// A certificate that has been written or checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// What it is about.
    pub topic: Topic,
    /// What it says.
    pub claim: Claim,
    /// How long it is.
    pub steps: usize,
    /// Why it proves nothing, if it does not.
    pub flaw: Option<Flaw>,
}

/// A certificate that is ready for its file.
#[must_use = "nothing is written until `save`"]
pub struct Draft {
    proof: Proof,
    path: PathBuf,
    rules: String,
    body: Vec<u8>,
}

impl Draft {
    /// Writes it, atomically.
    pub fn save(self) -> Result<Proof, Error> {
        StoredFile::write(&self.path, Kind::Certificate, &self.rules, &self.proof.topic, &self.body)?;
        Ok(self.proof)
    }
}

impl Catalog {
    /// Finds a position's value, or only who wins, with a certificate for this path. A path that cannot take it is
    /// refused before the work.
    pub fn prove(
        &self,
        topic: Topic,
        outcome_only: bool,
        settings: Settings,
        path: &Path,
    ) -> Result<Draft, Error> {
        let position = self.read(&topic)?;
        let rules = position.setting.to_string();
        StoredFile::check_writable(path, Kind::Certificate, &rules)?;
        if outcome_only
            && StoredFile::open_if_written(path)?.is_some_and(|old| self.has_value_of(&old, &position))
        {
            let cause = "it proves this position's value, so it will not be overwritten by a proof of the outcome alone";
            return Err(FileError::of(path, FileFault::HoldsMore(cause)).into());
        }
        let ((claim, steps), body) = Solver::new(settings).with_search(&position, |search| {
            attempt(|| match search.oracle() {
                Oracle::Nimbers(solver) => solver.prove(&position, outcome_only),
                Oracle::Scores(engine) => engine.prove(&position, outcome_only),
            })
        })??;
        let unstorable = || {
            Error::NotApplicable(format!(
                "a position of {rules} does not read back as itself, so it cannot be stored"
            ))
        };
        let body = body.ok_or_else(unstorable)?;
        Ok(Draft { proof: Proof { topic, claim, steps, flaw: None }, path: path.into(), rules, body })
    }

    /// Checks a certificate, without search.
    pub fn check(&self, path: &Path, control: &Control) -> Result<Proof, Error> {
        let file = StoredFile::open(path)?;
        file.expect(Kind::Certificate, file.rules())?;
        let (topic, position) = self.subject_of(&file)?;
        match position.setting.searchable().check(&position, &file, control)? {
            (_, Err(Flaw::Unfinished(error))) => Err(error.into()),
            ((claim, steps), verdict) => Ok(Proof { topic, claim, steps, flaw: verdict.err() }),
        }
    }

    fn read(&self, topic: &Topic) -> Result<Position, Error> {
        self.find(&topic.game)?.with_misere(topic.misere)?.read(&topic.position)
    }

    /// What a certificate is about, as it was written and as it reads.
    fn subject_of(&self, file: &StoredFile) -> Result<(Topic, Position), Error> {
        let unknown = || {
            file.refuse(format!(
                "it is a certificate for {}, a game that this program does not have; check it with the program that wrote it",
                file.rules()
            ))
        };
        let topic = file.details().map_err(|_| unknown())?;
        let topic = if file.version() == 1 { self.respelled(topic) } else { topic };
        let game = self.find(&topic.game).map_err(|_| unknown())?;
        match game.with_misere(topic.misere).and_then(|game| game.read(&topic.position)) {
            Ok(position) => Ok((topic, position)),
            Err(Error::UnknownGame { .. }) => Err(unknown().into()),
            Err(error) => Err(file.refuse(error).into()),
        }
    }

    /// Whether a certificate for this position's rules is about it, and says more than who wins.
    fn has_value_of(&self, file: &StoredFile, position: &Position) -> bool {
        let Ok((proved, mut body)) = self.subject_of(file).and_then(|(_, proved)| Ok((proved, file.body()?)))
        else {
            return false;
        };
        let says_more = match position.is_scored() {
            true => Serde.decode(&mut body).is_some_and(|claim: ScoreClaim| {
                claim.at_least == claim.at_most && claim.at_least != Some(0)
            }),
            false => matches!(Serde.decode(&mut body), Some(proof::Claim::Is(1..))),
        };
        says_more && proved.to_string() == position.to_string()
    }
}
