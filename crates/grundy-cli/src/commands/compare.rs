use std::{io::Write, time::Duration};

use grundy::{compare::Row, memory::Bytes};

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
    let has_finished = report.rows.iter().any(|row| row.measured.is_some());
    if args.json {
        render::json(out, &report)?;
    } else {
        let header = [
            "strategy",
            "symmetry",
            "splitting",
            "time",
            "nodes",
            "hits",
            "entries",
            "memory",
            "evictions",
            "",
        ];
        writeln!(out, "{}\n", render::columns(header, report.rows.iter().map(cells), 3..9))?;
        if report.agree && has_finished {
            writeln!(out, "All answers agree.")?;
        }
        writeln!(out, "{}", report.recommendation)?;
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

fn cells(row: &Row) -> [String; 10] {
    let used = |is_used| if is_used { "yes" } else { "no" }.to_string();
    let [time, nodes, hits, entries, memory, evictions] =
        row.measured.map_or_else(Default::default, |measured| {
            [
                format!("{:.1?}", Duration::from_secs_f64(measured.seconds)),
                measured.nodes.to_string(),
                format!("{:.0}%", 100.0 * measured.hit_rate),
                measured.entries.to_string(),
                Bytes(measured.bytes.into()).to_string(),
                measured.evictions.to_string(),
            ]
        });
    let note = row.note.clone().unwrap_or_default();
    [
        row.strategy.clone(),
        used(row.hooks.symmetry),
        used(row.hooks.splitting),
        time,
        nodes,
        hits,
        entries,
        memory,
        evictions,
        note,
    ]
}
