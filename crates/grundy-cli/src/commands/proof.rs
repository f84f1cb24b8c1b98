use std::io::Write;

use grundy::Control;
use grundy_catalog::{Catalog, Proof, Topic};
use serde_json::json;

use crate::{
    args::{Check, Prove},
    exit::{Exit, Status},
    render, signals,
    watch::Watch,
};

pub fn prove(args: &Prove, catalog: &Catalog, out: &mut dyn Write) -> Result<Status, Exit> {
    let topic = Topic {
        game: args.rules.game.trim().into(),
        position: args.position.trim().into(),
        misere: args.rules.misere,
    };
    let (watch, settings) = Watch::new(args.search.settings(), None);
    let drafted = catalog.prove(topic, args.outcome, settings, &args.out);
    watch.clear();
    print(out, args.json, "Proved", drafted.and_then(|draft| signals::uninterrupted(|| draft.save()))?)
}

pub fn check(args: &Check, catalog: &Catalog, out: &mut dyn Write) -> Result<Status, Exit> {
    let control = args.time_limit.into_iter().fold(Control::default(), Control::with_time_limit);
    print(out, args.json, "Checked", catalog.check(&args.file, &control)?)
}

fn print(out: &mut dyn Write, json: bool, done: &str, proof: Proof) -> Result<Status, Exit> {
    let Proof { topic: Topic { game, position, misere }, claim, steps, flaw } = proof;
    let (claim, flaw) = (claim.to_string(), flaw.map(|flaw| flaw.to_string()));
    if json {
        let valid = flaw.is_none();
        render::json(
            out,
            &json!({ "game": game, "position": position, "misere": misere, "claim": claim, "steps": steps, "valid": valid, "flaw": flaw }),
        )?;
    } else if let Some(flaw) = &flaw {
        writeln!(out, "Not proved that in {game} {position} {claim}: {flaw}.")?;
    } else {
        writeln!(out, "{done} in {steps} steps: in {game} {position}, {claim}.")?;
    }
    Ok(if flaw.is_none() { Status::Done } else { Status::CheckFailed })
}
