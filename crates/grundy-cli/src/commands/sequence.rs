use std::io::Write;

use grundy_catalog::{Catalog, Listing, picture::sequence_svg};

use crate::{
    args::Sequence,
    exit::{Exit, Status},
    render,
    watch::Watch,
};

const ROW: usize = 20;

pub fn sequence(args: &Sequence, catalog: &Catalog, out: &mut dyn Write) -> Result<Status, Exit> {
    let game = catalog.find(&args.game)?;
    let plot = args.plot.as_deref().map(render::SvgFile::new).transpose()?;
    let (watch, settings) = Watch::new(args.limits.settings(), args.checkpoint.as_deref());
    let listing = game.sequence(args.to, &settings)?;
    let saved = watch.finish();
    if args.json {
        render::json(out, &listing)?
    } else {
        print(&listing, out)?
    }
    if let Some(plot) = plot {
        plot.save(&sequence_svg(&listing)?)?;
    }
    saved.and(listing.finish())?;
    Ok(Status::Done)
}

fn print(listing: &Listing, out: &mut dyn Write) -> std::io::Result<()> {
    let (label, width) = ((listing.listed_to + 1).to_string().len(), listing.max_value.to_string().len());
    let cells: Vec<_> = (0..=listing.max_value.0).map(|value| format!(" {value:>width$}")).collect();
    writeln!(out, "Nimbers of {}, by heap:", listing.game)?;
    let mut values = listing.values().peekable();
    for first in (0..).step_by(ROW) {
        let row: String = values.by_ref().take(ROW).map(|value| &*cells[value.0 as usize]).collect();
        writeln!(out, "  {first:>label$}:{row}")?;
        if values.peek().is_none() {
            break;
        }
    }
    writeln!(out, "Computed to heap {}. The largest value is {}.", listing.computed_to, listing.max_value)?;
    match listing.sequence.period() {
        Some(period) => {
            writeln!(out, "The period is {} from heap {} on, proved.", period.length, period.start)
        }
        None => writeln!(out, "No period is proved."),
    }
}
