use std::io::Write;

use crate::{
    args::Compare,
    failure::{Failure, Status},
    games, render,
    watch::Watch,
};

pub fn compare(args: &Compare, out: &mut dyn Write) -> Result<Status, Failure> {
    let game = games::find(&args.rules.game)?.with_misere(args.rules.misere)?;
    let plot = args.plot.as_deref().map(render::SvgFile::new).transpose()?;
    let (watch, control) = Watch::new(args.limits.untimed(), false);
    let report = game.compare(&args.positions, control, args.limits.time_limit, args.limits.memory)?;
    watch.clear();
    let has_finished = report.has_figures();
    if args.json {
        render::json(out, &report)?;
    } else {
        writeln!(out, "{report}")?;
    }
    if let Some(plot) = plot.filter(|_| has_finished) {
        plot.save(&render::comparison_plot(
            &format!("{} {}", game.name, args.positions.join(" ")),
            &report,
        )?)?;
    }
    Ok(match (report.agree, has_finished) {
        (false, _) => Status::CheckFailed,
        (_, false) => Status::Limit,
        _ => Status::Done,
    })
}
