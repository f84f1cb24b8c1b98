//! Why a search or a parser gave no answer.

use crate::{
    game::{GameError, MAX_MOVES},
    memory::{self, Bytes},
    score::Score,
};

/// Why a search gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A position can follow itself, so play need not end.
    #[error("the game has a cycle: a position can be reached from itself")]
    Cycle,
    /// The time limit passed.
    #[error("the time limit was reached")]
    TimeLimit,
    /// [`Control::interrupt`](crate::Control::interrupt) was called.
    #[error("interrupted")]
    Interrupted,
    /// Something that cannot be forgotten does not fit in memory.
    #[error("{what} needs {needed}, over the memory limit of {allowed}")]
    Memory {
        /// What did not fit.
        what: &'static str,
        /// Its size.
        needed: Bytes,
        /// The size that it may take.
        allowed: Bytes,
    },
    /// The job is past one of the stated limits.
    #[error("{0}")]
    Limit(Limit),
    /// The request does not apply to this game.
    #[error("{0}")]
    Unsupported(Unsupported),
    /// The game's own code called [`fail`](crate::fail).
    #[error("{0}")]
    Game(GameError),
}

/// A limit that a job has passed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// [`MAX_MOVES`].
    #[error("a position has more moves than the limit of {MAX_MOVES}")]
    Moves,
    /// The moves that one position may have examined for a list of the winning ones.
    #[error("the moves that may win pass the limit of {0}")]
    WinningMoves(usize),
    /// The nodes allowed by [`Engine::within`](crate::Engine::within).
    #[error("the limit of nodes was reached")]
    Nodes,
    /// The range of a [`Score`].
    #[error("a score passes the limit of ±{}", Score::MAX - 1)]
    Score,
    /// A heap game has no proved period, and the job needs one. The text says how far it was sought.
    #[error("{0}")]
    NoPeriod(String),
    /// One that a game sets, and names in this text.
    #[error("{0}")]
    Other(String),
}

/// Why a request does not apply to a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsupported {
    /// It has no [`DenseIndex`](crate::DenseIndex), or one that is too long.
    #[error("a dense memo cannot number these positions")]
    NoDenseIndex,
    /// A hook that the engine trusts, and the checker does not, is wrong.
    #[error("the search's answer has no proof: a hook of this game breaks its law")]
    BrokenHook,
    /// The text says why.
    #[error("{0}")]
    Other(String),
}

macro_rules! from_text {
    ($($error:ty),*) => {$(
        impl<T: Into<String>> From<T> for $error {
            fn from(text: T) -> Self {
                Self::Other(text.into())
            }
        }
    )*};
}
from_text!(Limit, Unsupported);

/// Why some text is not a game, a position or a move. A long text is kept only in part.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// It is not what is wanted there.
    #[error("{} is not {expected}", quoted(text))]
    Unexpected {
        /// What was written.
        text: Box<str>,
        /// What is wanted.
        expected: Box<str>,
    },
    /// It can mean two things.
    #[error("{} could be {} or {}", quoted(text), readings[0], readings[1])]
    Ambiguous {
        /// What was written.
        text: Box<str>,
        /// What it can mean.
        readings: Box<[String; 2]>,
    },
    /// This is the cause.
    #[error("{0}")]
    Other(String),
}

const QUOTED_LETTERS: usize = 40;

impl ParseError {
    /// An error that gives this cause.
    pub fn new(cause: impl Into<String>) -> Self {
        Self::Other(cause.into())
    }

    /// An error of the form "`text` is not `expected`".
    pub fn expected(expected: &str, text: &str) -> Self {
        Self::Unexpected { text: text.chars().take(QUOTED_LETTERS + 1).collect(), expected: expected.into() }
    }

    /// An error of the form "`text` could be `one` or `other`".
    pub fn ambiguous(text: &str, one: &str, other: &str) -> Self {
        let readings = Box::new([one.into(), other.into()]);
        Self::Ambiguous { text: text.chars().take(QUOTED_LETTERS + 1).collect(), readings }
    }
}

fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(QUOTED_LETTERS).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}

impl Error {
    /// Fails if `what`, which cannot be forgotten, would not fit beside the memos.
    pub(crate) fn check_working_set(what: &'static str, bytes: usize) -> Result<(), Self> {
        let allowed = if bytes <= memory::NEGLIGIBLE { bytes } else { memory::working_room() };
        if bytes > allowed {
            return Err(Self::Memory { what, needed: bytes.into(), allowed: allowed.into() });
        }
        Ok(())
    }
}
