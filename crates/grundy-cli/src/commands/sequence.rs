use std::{cell::OnceCell, io::Write};

use grundy::{
    Control, Error, ImpartialGame, Knowledge, Nimber, file::Checkpoint, heap::Sequence, memo::HashMemo,
};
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
const VALUES_PER_CHECK: u64 = 1 << 16;
const ROW: usize = 20;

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
    control: &'a Control,
    /// Why the list was cut short.
    stop: OnceCell<Error>,
}

impl Values<'_> {
    /// What has been computed is listed even when the time is up.
    fn iter(&self) -> impl Iterator<Item = Nimber> {
        let goes_on = |&heap: &u64| {
            heap % VALUES_PER_CHECK != 0
                || heap <= self.sequence.computed_to()
                || self.control.check().map_err(|error| self.stop.set(error)).is_ok()
        };
        (0..=self.last).take_while(goes_on).map_while(|heap| self.sequence.get(heap))
    }
}

impl Serialize for Values<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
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
    // A checkpoint may hold more than was asked for.
    let max_value = (0..=computed_to.min(sequence.computed_to()))
        .filter_map(|heap| sequence.get(heap))
        .max()
        .unwrap_or_default();
    let found = Found {
        game: &game.name,
        period: period.map(|period| period.length),
        preperiod: period.map(|period| period.start),
        max_value,
        computed_to,
        values: Values {
            sequence: &sequence,
            last: computed_to.min(args.to.unwrap_or(LISTED - 1)),
            control: &control,
            stop: OnceCell::new(),
        },
    };
    if args.json {
        render::json(out, &found)?
    } else {
        print(&found, out)?
    }
    if let Some(plot) = plot {
        plot.save(&render::sequence_plot(&game.name, &sequence, computed_to, max_value)?)?;
    }
    saved?;
    reached?;
    found.values.stop.into_inner().map_or(Ok(Status::Done), |error| Err(error.into()))
}

fn print(found: &Found, out: &mut dyn Write) -> std::io::Result<()> {
    let (label, width) = ((found.values.last + 1).to_string().len(), found.max_value.to_string().len());
    let cells: Vec<_> = (0..=found.max_value.0).map(|value| format!(" {value:>width$}")).collect();
    writeln!(out, "Nimbers of {}, by heap:", found.game)?;
    let mut values = found.values.iter().peekable();
    for first in (0..).step_by(ROW) {
        let row: String = values.by_ref().take(ROW).map(|value| &*cells[value.0 as usize]).collect();
        writeln!(out, "  {first:>label$}:{row}")?;
        if values.peek().is_none() {
            break;
        }
    }
    writeln!(out, "Computed to heap {}. The largest value is {}.", found.computed_to, found.max_value)?;
    match found.period.zip(found.preperiod) {
        Some((period, start)) => writeln!(out, "The period is {period} from heap {start} on, proved."),
        None => writeln!(out, "No period is proved."),
    }
}
