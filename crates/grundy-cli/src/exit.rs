//! How a command ends.

use std::{
    fmt,
    io::{self, Write},
    process::ExitCode,
};

use grundy_catalog::Error;

use crate::args::program;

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

/// Why a command, or its work on one position, ended early.
#[derive(Clone, Debug)]
pub struct Exit {
    pub status: Status,
    pub message: String,
}

impl Exit {
    pub fn usage(message: impl fmt::Display) -> Self {
        Self { status: Status::BadInput, message: message.to_string() }
    }

    /// Says where it happened.
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    pub fn report(&self) -> Status {
        if !self.message.is_empty() {
            // There is nowhere left to say that this failed too.
            let _ = writeln!(io::stderr(), "{}: {}", program(), self.message);
        }
        self.status
    }
}

impl<E: Into<Error>> From<E> for Exit {
    fn from(error: E) -> Self {
        match error.into() {
            // A reader that has seen enough is not an error.
            Error::Output(io::ErrorKind::BrokenPipe, _) => {
                Self { status: Status::Done, message: String::new() }
            }
            error if error.is_limit() => Self { status: Status::Limit, message: error.to_string() },
            error => Self::usage(error),
        }
    }
}
