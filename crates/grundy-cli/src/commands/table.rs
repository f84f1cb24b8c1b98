use std::io::Write;

use blockgame::{Placement, TableBuilder, TableKind, board::parse_size};
use grundy::memory::Bytes;
use serde_json::json;

use crate::{
    args::Table,
    failure::{Failure, Status},
    games, render, signals,
    watch::Watch,
};

pub fn table(args: &Table, out: &mut dyn Write) -> Result<Status, Failure> {
    let (rows, columns) = parse_size(&args.size)?;
    let game = Placement::<u128>::new(games::find(&args.rules.game)?.table_pieces()?, rows, columns)?;
    let kind = TableKind { misere: args.rules.misere, nimbers: args.nimbers };
    let rules = kind.rules(&game);
    if let Some(path) = &args.out {
        kind.check_writable(path, &game)?;
    }
    let (watch, control) = Watch::new(args.limits.control(), false);
    let built =
        TableBuilder { kind, budget: args.limits.memory, control, ..TableBuilder::default() }.build(&game);
    watch.clear();
    let table = built?;
    if let Some(path) = &args.out {
        signals::uninterrupted(|| table.save(path))?;
    }
    let (positions, losing) = (table.positions(), table.losing()?);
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
