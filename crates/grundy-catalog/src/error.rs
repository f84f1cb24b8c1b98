use std::{io, path::PathBuf};

use grundy::{ParseError, file::FileError, memo::MergeError};

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The catalog has no such game.
    #[error(
        "{}; {}the games are: {}",
        ParseError::expected("a game", name),
        if name.contains('(') { "a sum is a position of the game sum; " } else { "" },
        games.join(" ")
    )]
    UnknownGame {
        /// What was asked for.
        name: String,
        /// Those that it has.
        games: Vec<String>,
    },
    /// A game's parameter is missing or wrong.
    #[error("{cause}; write it like {usage}")]
    Parameter {
        /// What is wrong.
        cause: ParseError,
        /// The game, with a parameter that is right.
        usage: String,
    },
    /// The text is not a position.
    #[error("{cause}{}", example.iter().map(|text| format!("; a position of {game} looks like {text}")).collect::<String>())]
    Position {
        /// What is wrong.
        cause: ParseError,
        /// The game's name.
        game: String,
        /// A position that is right.
        example: Option<String>,
    },
    /// The text is not a legal move, a board's size, or what else is due there.
    #[error(transparent)]
    Text(#[from] ParseError),
    /// The request does not apply to this game, and the text says why.
    #[error("{0}")]
    NotApplicable(String),
    /// The search stopped.
    #[error(transparent)]
    Search(#[from] grundy::Error),
    /// A file cannot be used at all.
    #[error(transparent)]
    File(#[from] FileError),
    /// The checkpoint or table at this path serves other positions, as the text says, but not this one.
    #[error("{}: {}", .0.display(), .1)]
    OtherRules(PathBuf, String),
    /// What was [`Learned`](crate::Learned) does not fit.
    #[error(transparent)]
    Merge(#[from] MergeError),
    /// The output could not be written, and the system said this.
    #[error("cannot write the output: {1}")]
    Output(io::ErrorKind, String),
    /// This line of the input, from 1, has this error.
    #[error("line {0}: {1}")]
    Line(u64, Box<Error>),
}

impl Error {
    /// Whether the job passed a limit of time, memory or size, rather than was asked wrongly.
    pub fn is_limit(&self) -> bool {
        use grundy::Error::{Limit, Memory, TimeLimit};
        match self {
            Self::Line(_, error) => error.is_limit(),
            _ => matches!(self, Self::Search(TimeLimit | Memory { .. } | Limit(_))),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Output(error.kind(), error.to_string())
    }
}
