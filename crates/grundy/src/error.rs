//! Why a search or a parser gave no answer.

use crate::memory::{self, Bytes};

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
    /// The job is past one of the stated limits, which the text names.
    #[error("{0}")]
    Limit(String),
    /// The request does not apply to this game, and the text says why.
    #[error("{0}")]
    Unsupported(String),
}

/// Why some text is not a game, a position or a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(String);

impl ParseError {
    /// An error that gives this cause.
    pub fn new(cause: impl Into<String>) -> Self {
        Self(cause.into())
    }

    /// An error of the form "`text` is not `expected`", with a long text cut short.
    pub fn expected(expected: &str, text: &str) -> Self {
        Self(format!("{} is not {expected}", quoted(text)))
    }

    /// An error of the form "`text` could be `one` or `other`".
    pub fn ambiguous(text: &str, one: &str, other: &str) -> Self {
        Self(format!("{} could be {one} or {other}", quoted(text)))
    }
}

fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(40).collect();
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
