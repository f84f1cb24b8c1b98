use std::io::Write;

use grundy::{ImpartialGame, Knowledge, Nimber, file::Checkpoint, heap::Sequence, memo::HashMemo};
use grundy_games::Heaps;
use serde::{Serialize, Serializer};

use crate::{
    args,
    failure::{Failure, Status},
    games, render,
    watch::Watch,
};

/// Without `--to`, this many values are listed.
const LISTED: u64 = 100;
const MAX_LISTED: u64 = 1_000_000_000;
const ROW: u64 = 20;

#[derive(Serialize)]
struct Found<'a> {
    game: &'a str,
    period: Option<u64>,
    preperiod: Option<u64>,
    max_value: Nimber,
    computed_to: u64,
    values: Values<'a>,
}

/// The nimbers from the empty heap to the last. They are written as they are read, since a period gives any number.
struct Values<'a> {
    sequence: &'a Sequence,
    last: u64,
}

impl Values<'_> {
    fn from(&self, first: u64) -> impl Iterator<Item = Nimber> {
        (first..=self.last).map_while(|heap| self.sequence.get(heap))
    }
}

impl Serialize for Values<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.from(0))
    }
}

pub fn sequence(args: &args::Sequence, out: &mut dyn Write) -> Result<Status, Failure> {
    let game = games::find(&args.game)?;
    let heaps = Heaps::new(game.heap_rules()?);
    if args.to.is_some_and(|last| last > MAX_LISTED) {
        return Err(Failure::input(format!(
            "--to lists every value, and has a limit of {MAX_LISTED}; solve gives the value of one heap"
        )));
    }
    let plot = args.plot.as_deref().map(render::SvgFile::new).transpose()?;
    let (watch, mut control) = Watch::new(args.limits.control(), args.checkpoint.is_some());
    if let Some(path) = &args.checkpoint {
        // The same file serves `solve`, whose results are kept too.
        let memo = None::<HashMemo<u64, Knowledge>>;
        control = watch.keep(Checkpoint::open(path, &heaps.to_string(), memo, None)?.0, control);
    }
    let reached = args.to.map_or_else(|| heaps.find_period(&control), |last| heaps.prepare(&last, &control));
    watch.clear();
    let saved = watch.save();
    let mut sequence = heaps.sequence().read().clone();
    let period = sequence.seek_period();
    let computed_to = args.to.filter(|_| reached.is_ok()).unwrap_or(sequence.computed_to());
    let found = Found {
        game: &game.name,
        period: period.map(|period| period.length),
        preperiod: period.map(|period| period.start),
        max_value: sequence.max_value(),
        computed_to,
        values: Values { sequence: &sequence, last: computed_to.min(args.to.unwrap_or(LISTED - 1)) },
    };
    if args.json {
        render::json(out, &found)?
    } else {
        print(&found, out)?
    }
    if let Some(plot) = plot {
        plot.save(&render::sequence_plot(&game.name, &sequence, computed_to)?)?;
    }
    saved?;
    Ok(reached.map(|()| Status::Done)?)
}

fn print(found: &Found, out: &mut dyn Write) -> std::io::Result<()> {
    let (label, width) = ((found.values.last + 1).to_string().len(), found.max_value.to_string().len());
    let cells: Vec<_> = (0..=found.max_value.0).map(|value| format!(" {value:>width$}")).collect();
    writeln!(out, "Nimbers of {}, by heap:", found.game)?;
    for first in (0..=found.values.last).step_by(ROW as usize) {
        let row = found.values.from(first).take(ROW as usize).map(|value| &*cells[value.0 as usize]);
        writeln!(out, "  {first:>label$}:{}", row.collect::<String>())?;
    }
    writeln!(out, "Computed to heap {}. The largest value is {}.", found.computed_to, found.max_value)?;
    match found.period.zip(found.preperiod) {
        Some((period, start)) => writeln!(out, "The period is {period} from heap {start} on, proved."),
        None => writeln!(out, "No period is proved."),
    }
}
