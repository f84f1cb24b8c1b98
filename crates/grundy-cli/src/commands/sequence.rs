use std::io::Write;

use grundy::{Nimber, heap::Sequence};
use serde::Serialize;

use crate::{
    args,
    failure::{Failure, Status},
    games, render,
    watch::Watch,
};

/// Without `--to`, this many values are listed.
const LISTED: u64 = 100;
/// With it, all are, unless they pass this many.
const MOST_LISTED: u64 = 10_000;

#[derive(Serialize)]
struct Found<'a> {
    game: &'a str,
    period: Option<u64>,
    preperiod: Option<u64>,
    max_value: Nimber,
    computed_to: u64,
    /// From the empty heap on.
    values: Vec<Nimber>,
}

pub fn sequence(args: &args::Sequence, out: &mut dyn Write) -> Result<Status, Failure> {
    let game = games::find(&args.game)?;
    let rules = game.heap_rules.ok_or_else(|| {
        Failure::input(format!("sequence is for kayles, grundys-game, octal:CODE and subtraction:SET, not {}; a Nim heap is its own value", game.name))
    })?;
    let (watch, control) = Watch::new(args.limits.control(), false);
    let mut sequence = Sequence::new(rules);
    let reached = match args.to {
        Some(last) => sequence.extend_to(last, &control),
        None => sequence.find_period(&control).map(drop),
    };
    watch.clear();
    let period = sequence.seek_period();
    let computed_to = args.to.filter(|_| reached.is_ok()).unwrap_or(sequence.computed_to());
    let listed = if args.to.is_some() && computed_to <= MOST_LISTED {
        computed_to
    } else {
        computed_to.min(LISTED - 1)
    };
    let found = Found {
        game: &game.name,
        period: period.map(|period| period.length),
        preperiod: period.map(|period| period.start),
        max_value: sequence.max_value(),
        computed_to,
        values: (0..=listed).filter_map(|heap| sequence.get(heap)).collect(),
    };
    if args.json {
        render::json(out, &found)?
    } else {
        print(&found, out)?
    }
    if let Some(path) = &args.plot {
        render::save_svg(path, &render::sequence_plot(&game.name, &sequence, computed_to)?)?;
    }
    Ok(reached.map(|()| Status::Done)?)
}

fn print(found: &Found, out: &mut dyn Write) -> std::io::Result<()> {
    let (label, width) = (found.values.len().to_string().len(), found.max_value.to_string().len());
    writeln!(out, "Nimbers of {}, by heap:", found.game)?;
    for (row, values) in found.values.chunks(20).enumerate() {
        writeln!(
            out,
            "  {:>label$}:{}",
            20 * row,
            values.iter().map(|value| format!(" {value:>width$}")).collect::<String>()
        )?;
    }
    writeln!(out, "Computed to heap {}. The largest value is {}.", found.computed_to, found.max_value)?;
    match found.period.zip(found.preperiod) {
        Some((period, start)) => writeln!(out, "The period is {period} from heap {start} on, proved."),
        None => writeln!(out, "No period is proved."),
    }
}
