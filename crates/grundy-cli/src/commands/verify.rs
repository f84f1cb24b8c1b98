use std::io::Write;

use grundy_catalog::Catalog;
use serde_json::json;

use crate::{
    args::Verify,
    exit::{Exit, Status},
    render,
};

pub fn verify(args: &Verify, catalog: &Catalog, out: &mut dyn Write) -> Result<Status, Exit> {
    let game = catalog.find(&args.game)?;
    let result = game.verify(&args.positions, args.seed)?;
    match (&result, args.json) {
        (_, true) => render::json(
            out,
            &json!({ "game": game.name(), "passed": result.is_ok(), "summary": result.as_ref().ok(), "failure": result.as_ref().err() }),
        )?,
        (Ok(summary), _) => {
            let (name, positions, solved, seed) =
                (game.name(), summary.positions, summary.solved, summary.seed);
            writeln!(
                out,
                "{name} keeps every law on {positions} positions, {solved} of them checked by a plain solver (seed {seed})."
            )?;
        }
        (Err(failure), _) => writeln!(out, "{failure}")?,
    }
    Ok(if result.is_ok() { Status::Done } else { Status::CheckFailed })
}
