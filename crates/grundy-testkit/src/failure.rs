use std::fmt;

use serde::Serialize;

/// Something that must hold of every game or memo. It prints in plain words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is spelled out in `Display`")]
pub enum Law {
    NoPanic,
    PlayEnds,
    Equality,
    Reference,
    KnownAnswer,
    Notation,
    Packing,
    DenseIndex,
    Split,
    Canonical,
    KnownValue,
    Bounds,
    CandidateMoves,
    Expand,
    Backends,
    Engines,
    Sums,
    WinningMoves,
    MemoNeverLies,
    Coverage,
}

impl fmt::Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoPanic => "the game does not panic or fail",
            Self::PlayEnds => "play ends: no position can follow itself",
            Self::Equality => "positions that are equal as keys play the same",
            Self::Reference => "the game plays in step with its reference",
            Self::KnownAnswer => "the solver finds the known values",
            Self::Notation => "positions and moves survive printing and parsing",
            Self::Packing => "a packed position unpacks to itself",
            Self::DenseIndex => "dense indices are distinct",
            Self::Split => "the parts of a split play the same as the whole",
            Self::Canonical => "a canonical form plays the same, and is its own canonical form",
            Self::KnownValue => "a closed form gives the value that search finds",
            Self::Bounds => "the score lies within its bounds",
            Self::CandidateMoves => "a shortlist of moves is legal and misses no move that it needs",
            Self::Expand => "expand gives the options that the other hooks give",
            Self::Backends => "every memo gives the plain solver's answer",
            Self::Engines => "both engines agree with the plain solver, in normal and misere play",
            Self::Sums => "the value of a sum is the nim sum",
            Self::WinningMoves => "the moves reported as best are exactly the best",
            Self::MemoNeverLies => "a memo may forget, but never lies",
            Self::Coverage => "random play reaches positions small enough to check",
        })
    }
}

/// A broken law, with the shortest way found to break it.
#[derive(Clone, PartialEq, Eq, Serialize)]
pub struct Failure {
    /// The law.
    pub law: Law,
    /// What was found instead.
    pub detail: String,
    /// Where play began.
    pub start: String,
    /// The moves from there.
    pub moves: Vec<String>,
    /// The position that they reach.
    pub position: String,
    /// The seed that finds it again.
    pub seed: u64,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "broken law: {}\n  found:    {}", self.law, self.detail)?;
        if !self.start.is_empty() {
            let moves = if self.moves.is_empty() { "none".into() } else { self.moves.join(", ") };
            writeln!(f, "  start:    {}\n  moves:    {moves}\n  position: {}", self.start, self.position)?;
        }
        write!(f, "  seed:     {}", self.seed)
    }
}

/// The same text, so that `unwrap` reads well.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}

/// What a passing run covered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Summary {
    /// Positions reached by random play.
    pub positions: u64,
    /// Unfinished positions among them that were small enough for the plain solver.
    pub solved: u64,
    /// The seed.
    pub seed: u64,
}

/// A broken law, before it is known how play got there.
#[derive(Debug)]
pub(crate) struct Broken(pub(crate) Law, pub(crate) String);

pub(crate) type Check = Result<(), Broken>;

impl Broken {
    pub(crate) fn without_play(self, seed: u64) -> Failure {
        Failure {
            law: self.0,
            detail: self.1,
            start: String::new(),
            moves: Vec::new(),
            position: String::new(),
            seed,
        }
    }
}

impl Law {
    pub(crate) fn require(self, holds: bool, detail: impl FnOnce() -> String) -> Check {
        if holds { Ok(()) } else { Err(Broken(self, detail())) }
    }

    /// Requires an engine's answer to be the expected one.
    pub(crate) fn expect<T: PartialEq + fmt::Debug>(
        self,
        who: &str,
        found: Result<T, grundy::Error>,
        expected: T,
    ) -> Check {
        let found = found.map_err(|error| Broken(self, format!("{who} fails: {error}")))?;
        self.require(found == expected, || format!("{who} gives {found:?}, but it should be {expected:?}"))
    }
}
