//! The commands that are only for built-in games.

use std::{io::Write, path::Path};

use grundy::memory::Bytes;
use grundy_catalog::{Catalog, Problem, WholeTable};
use serde_json::json;

use crate::{
    args::{Judge, JudgeProblem, Table},
    exit::{Exit, Status},
    render, signals,
    watch::Watch,
};

pub fn judge(args: &Judge, out: &mut dyn Write) -> Result<Status, Exit> {
    let problem = match args.problem {
        JudgeProblem::Blockgame => Problem::Blockgame,
        JudgeProblem::Tictactoe => Problem::Tictactoe,
        JudgeProblem::Numbergame => Problem::Numbergame,
    };
    grundy_catalog::judge(problem, super::lines(args.file.as_deref().unwrap_or(Path::new("-")))?, out)?;
    Ok(Status::Done)
}

pub fn table(args: &Table, catalog: &Catalog, out: &mut dyn Write) -> Result<Status, Exit> {
    let wanted = WholeTable::new(&args.rules.find(catalog)?, &args.size, args.nimbers)?;
    args.out.iter().try_for_each(|path| wanted.check_writable(path))?;
    let (watch, settings) = Watch::new(args.limits.settings(), None);
    let built = wanted.build(&settings);
    watch.clear();
    let table = built?;
    args.out.iter().try_for_each(|path| signals::uninterrupted(|| table.save(path)))?;
    let (rules, positions, losing) = (wanted.rules(), table.positions(), table.losing()?);
    if args.json {
        render::json(
            out,
            &json!({ "rules": rules, "positions": positions, "losing": losing, "bytes": table.size() }),
        )?;
    } else {
        writeln!(
            out,
            "{rules}: {positions} positions in {}; the player to move loses {losing}.",
            Bytes::from(table.size())
        )?;
    }
    Ok(Status::Done)
}
