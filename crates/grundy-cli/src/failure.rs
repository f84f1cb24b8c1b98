//! How a command ends.

use std::{
    fmt,
    io::{self, Write},
    process::ExitCode,
};

use grundy::{Error, ParseError, file::FileError};

/// The exit status. Of several, the greatest is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    CheckFailed = 1,
    BadInput = 2,
    Limit = 3,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub status: Status,
    pub message: String,
}

impl Failure {
    pub fn input(message: impl fmt::Display) -> Self {
        Self { status: Status::BadInput, message: message.to_string() }
    }

    /// Says where it happened.
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    pub fn report(&self) -> Status {
        if !self.message.is_empty() {
            // There is nowhere left to say that this failed too.
            let _ = writeln!(io::stderr(), "grundy: {}", self.message);
        }
        self.status
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let is_limit = matches!(error, Error::TimeLimit | Error::Memory { .. } | Error::Limit(_));
        Self { status: if is_limit { Status::Limit } else { Status::BadInput }, message: error.to_string() }
    }
}

impl From<ParseError> for Failure {
    fn from(error: ParseError) -> Self {
        Self::input(error)
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::input(error)
    }
}

/// A failure to write the output. A reader that has seen enough is not an error.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self { status: Status::Done, message: String::new() },
            _ => Self::input(error).at("cannot write the output"),
        }
    }
}
