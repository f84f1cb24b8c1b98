use std::io::Write;

use grundy::Error;
use grundy_testkit::Law;
use serde_json::json;

use crate::{
    args::Verify,
    failure::{Failure, Status},
    games, render,
};

pub fn verify(args: &Verify, out: &mut dyn Write) -> Result<Status, Failure> {
    let game = games::find(&args.game)?;
    let result = game.verify(args.seed);
    if result.as_ref().is_err_and(|failure| failure.law == Law::Coverage) {
        let cause =
            format!("{} has no position with a move within the limits of the plain solver", game.name);
        return Err(Error::Limit(cause.into()).into());
    }
    match (&result, args.json) {
        (_, true) => render::json(
            out,
            &json!({ "game": game.name, "passed": result.is_ok(), "summary": result.as_ref().ok(), "failure": result.as_ref().err() }),
        )?,
        (Ok(summary), _) => {
            let (name, positions, solved, seed) =
                (&game.name, summary.positions, summary.solved, summary.seed);
            writeln!(
                out,
                "{name} keeps every law on {positions} positions, {solved} of them checked by a plain solver (seed {seed})."
            )?;
        }
        (Err(failure), _) => writeln!(out, "{failure}")?,
    }
    Ok(if result.is_ok() { Status::Done } else { Status::CheckFailed })
}
