use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::{
    args::Cli,
    failure::{Failure, Status},
    games::CATALOG,
    render,
};

pub fn games(json: bool, out: &mut dyn Write) -> Result<Status, Failure> {
    for entry in CATALOG {
        if json {
            render::json(out, entry)?;
        } else {
            writeln!(
                out,
                "{:18} {}\n{:18} position: {} (example: {})",
                entry.game, entry.rules, "", entry.positions, entry.example
            )?;
        }
    }
    Ok(Status::Done)
}

pub fn completions(shell: Shell, out: &mut dyn Write) -> Result<Status, Failure> {
    // The generator panics if its writer fails, as a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "grundy", &mut script);
    out.write_all(&script)?;
    Ok(Status::Done)
}
