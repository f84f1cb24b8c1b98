use std::io::Write;

use grundy_catalog::{Catalog, Vary, picture::comparison_svg};

use crate::{
    args::Compare,
    exit::{Exit, Status},
    render,
    watch::Watch,
};

pub fn compare(args: &Compare, catalog: &Catalog, out: &mut dyn Write) -> Result<Status, Exit> {
    let game = args.rules.find(catalog)?;
    let plot = args.plot.as_deref().map(render::SvgFile::new).transpose()?;
    let (watch, settings) = Watch::new(args.limits.untimed(), None);
    let vary = match (args.hooks, args.sweep) {
        (true, _) => Vary::Hooks,
        (_, true) => Vary::Budgets,
        _ => Vary::Memos,
    };
    let report = game.compare(&args.positions, vary, &settings, args.limits.time_limit)?;
    watch.clear();
    if args.json {
        render::json(out, &report)?
    } else {
        writeln!(out, "{report}")?
    }
    if let Some(plot) = plot.filter(|_| report.has_figures()) {
        plot.save(&comparison_svg(&format!("{} {}", game.name(), args.positions.join(" ")), &report)?)?;
    }
    Ok(match (report.agree, report.has_figures()) {
        (false, _) => Status::CheckFailed,
        (_, false) => Status::Limit,
        _ => Status::Done,
    })
}
