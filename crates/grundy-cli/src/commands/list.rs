use std::io::Write;

use clap_complete::Shell;
use grundy_catalog::Catalog;

use crate::{
    args,
    exit::{Exit, Status},
    render,
};

pub fn games(json: bool, catalog: &Catalog, out: &mut dyn Write) -> Result<Status, Exit> {
    for entry in catalog.entries() {
        if json {
            render::json(out, &entry)?;
            continue;
        }
        writeln!(out, "{}", format!("{:18} {}", entry.game, entry.rules.unwrap_or_default()).trim_end())?;
        let notes = [
            entry.positions.map(|text| format!(" position: {text}")),
            entry.example.map(|text| format!(" (example: {text})")),
        ];
        if notes.iter().any(Option::is_some) {
            writeln!(out, "{:18}{}", "", notes.into_iter().flatten().collect::<String>())?;
        }
    }
    Ok(Status::Done)
}

pub fn completions(shell: Shell, catalog: &Catalog, out: &mut dyn Write) -> Result<Status, Exit> {
    // The generator panics if its writer fails, as a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut args::grammar(catalog), args::program(), &mut script);
    out.write_all(&script)?;
    Ok(Status::Done)
}
