//! The `grundy` command: it reads, calls the libraries, and prints.

mod args;
mod commands;
mod failure;
mod games;
mod input;
mod judge;
mod render;
mod signals;
mod watch;

use std::{
    io::{BufWriter, Write},
    process::ExitCode,
};

use args::{Cli, Command};
use failure::{Failure, Status};

fn main() -> ExitCode {
    let command = Cli::from_environment().command;
    let mut out = BufWriter::with_capacity(64 << 10, std::io::stdout().lock());
    let result = run(command, &mut out);
    // The answers so far go out before the reason that there are no more.
    let flushed = out.flush().map_err(Failure::from);
    match result.and_then(|status| flushed.map(|()| status)) {
        Ok(status) => status.into(),
        Err(failure) => failure.report().into(),
    }
}

fn run(command: Command, out: &mut impl Write) -> Result<Status, Failure> {
    match command {
        Command::Judge(args) => judge::run(&args, out),
        Command::Solve(args) => commands::solve(&args, out),
        Command::Sequence(args) => commands::sequence(&args, out),
        Command::Table(args) => commands::table(&args, out),
        Command::Compare(args) => commands::compare(&args, out),
        Command::Verify(args) => commands::verify(&args, out),
        Command::Prove(args) => commands::prove(&args, out),
        Command::Check(args) => commands::check(&args, out),
        Command::Play(args) => commands::play(&args, out),
        Command::Games { json } => commands::games(json, out),
        Command::Completions { shell } => commands::completions(shell, out),
    }
}
