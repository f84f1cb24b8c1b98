use std::collections::BTreeSet;

use grundy::{
    compare::{Hooks, Measurement, Report, Row},
    memory::Bytes,
};
use plotters::{coord::Shift, prelude::*};

use super::as_xml_allows;
use crate::{error::Error, sequence::Listing};

const SIZE: (u32, u32) = (900, 520);
const FONT: &str = "sans-serif";
/// Paul Tol's bright and muted colours, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0x44, 0x77, 0xaa),
    RGBColor(0xee, 0x66, 0x77),
    RGBColor(0x22, 0x88, 0x33),
    RGBColor(0xcc, 0xbb, 0x44),
    RGBColor(0x66, 0xcc, 0xee),
    RGBColor(0xaa, 0x33, 0x77),
    RGBColor(0x33, 0x22, 0x88),
    RGBColor(0x88, 0x88, 0x88),
];

type Drawn = Result<(), Box<dyn std::error::Error>>;

fn to_svg(draw: impl FnOnce(&DrawingArea<SVGBackend, Shift>) -> Drawn) -> Result<String, Error> {
    let mut svg = String::new();
    let drawn = {
        let area = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
        area.fill(&WHITE).map_err(Into::into).and_then(|()| draw(&area)).and_then(|()| Ok(area.present()?))
    };
    drawn
        .map(|()| as_xml_allows(&svg))
        .map_err(|error| Error::NotApplicable(format!("cannot draw the plot: {error}")))
}

/// Nimbers against heaps, with the first period shaded.
pub fn sequence_svg(listing: &Listing) -> Result<String, Error> {
    let Listing { game, sequence, computed_to, max_value, .. } = listing;
    let (last, top) = ((*computed_to).min(sequence.computed_to().max(100_000)).max(1), max_value.0 + 1);
    let period = sequence.period();
    let title = period.map_or(format!("{game}: no period proved"), |period| {
        format!("{game}: period {} from heap {}", period.length, period.start)
    });
    // Points that would fall on the same few pixels are drawn once, which bounds the size of the file.
    let (across, up) = (last.div_ceil(400), top.div_ceil(150));
    let points: BTreeSet<_> = (0..=last)
        .filter_map(|heap| Some((heap / across * across, sequence.get(heap)?.0 / up * up)))
        .collect();
    to_svg(|area| {
        let mut chart = ChartBuilder::on(area);
        chart
            .caption(title, (FONT, 22))
            .margin(16)
            .margin_right(36)
            .x_label_area_size(44)
            .y_label_area_size(56);
        let mut chart = chart.build_cartesian_2d(0..last, 0..top)?;
        chart
            .configure_mesh()
            // With no light lines at all, the library searches for ever for a step that gives none.
            .max_light_lines(1)
            .light_line_style(TRANSPARENT)
            .bold_line_style(BLACK.mix(0.08))
            .label_style((FONT, 15))
            .x_desc("heap")
            .y_desc("nimber")
            .draw()?;
        if let Some(period) = period {
            let band = [(period.start, 0), ((period.start + period.length).min(last), top)];
            chart.draw_series([
                Rectangle::new(band, COLOURS[1].mix(0.2).filled()),
                Rectangle::new(band, COLOURS[1]),
            ])?;
        }
        let radius = if points.len() < 500 { 3 } else { 1 };
        chart.draw_series(points.into_iter().map(|point| Circle::new(point, radius, COLOURS[0].filled())))?;
        Ok(())
    })
}

/// Time against memory: a colour for each strategy, a large dot with all hooks and rings without, and a line
/// through the budgets of a sweep.
pub fn comparison_svg(title: &str, report: &Report) -> Result<String, Error> {
    if !report.has_figures() {
        return Err(Error::NotApplicable("no strategy finished, so there is nothing to plot".into()));
    }
    let points: Vec<_> = report.rows.iter().filter_map(|row| Some((row, row.measured?))).collect();
    let place = |&(row, measured): &(&Row, Measurement)| {
        ((row.budget.unwrap_or(measured.bytes) as f64).max(1024.0).log2(), measured.seconds.max(1e-7).log10())
    };
    let span = |pick: fn((f64, f64)) -> f64, pad: f64| {
        let values = || points.iter().map(|point| pick(place(point)));
        values().fold(f64::MAX, f64::min) - pad..values().fold(f64::MIN, f64::max) + pad
    };
    let (memory, time) = (span(|point| point.0, 1.0), span(|point| point.1, 0.3));
    let ticks = |range: &std::ops::Range<f64>, step: f64| {
        ((range.start / step).ceil() as i32..=(range.end / step).floor() as i32)
            .map(|tick| f64::from(tick) * step)
            .collect::<Vec<_>>()
    };
    to_svg(|area| {
        let (plot, legend) = area.split_horizontally(SIZE.0 - 210);
        let mut chart = ChartBuilder::on(&plot);
        chart
            .caption(title.chars().take(60).collect::<String>(), (FONT, 22))
            .margin(16)
            .x_label_area_size(44)
            .y_label_area_size(76);
        let mut chart = chart.build_cartesian_2d(memory.clone(), time.clone())?;
        chart
            .configure_mesh()
            .disable_mesh()
            .x_labels(0)
            .y_labels(0)
            .label_style((FONT, 15))
            .x_desc("memory")
            .y_desc("time")
            .draw()?;
        for tick in ticks(&memory, 2.0) {
            chart.draw_series(LineSeries::new([(tick, time.start), (tick, time.end)], BLACK.mix(0.08)))?;
            let (x, y) = chart.backend_coord(&(tick, time.start));
            area.draw(&Text::new(Bytes(1 << tick as u32).to_string(), (x - 22, y + 6), (FONT, 15)))?;
        }
        for tick in ticks(&time, 0.5) {
            // Half a power of ten is labelled as three.
            let seconds = 10f64.powf(tick.floor()) * if tick.fract() == 0.0 { 1.0 } else { 3.0 };
            chart.draw_series(LineSeries::new(
                [(memory.start, seconds.log10()), (memory.end, seconds.log10())],
                BLACK.mix(0.08),
            ))?;
            let (x, y) = chart.backend_coord(&(memory.start, seconds.log10()));
            area.draw(&Text::new(
                format!("{:.0?}", std::time::Duration::from_secs_f64(seconds)),
                (x - 52, y - 6),
                (FONT, 15),
            ))?;
        }
        let strategies = points.chunk_by(|a, b| a.0.strategy == b.0.strategy);
        let mut line = 0;
        let mut key = |style: ShapeStyle, radius: i32, label: &str| {
            line += 1;
            legend.draw(
                &(EmptyElement::at((12, 40 + 26 * line))
                    + Circle::new((0, 0), radius, style)
                    + Text::new(label.to_string(), (14, -6), (FONT, 16))),
            )
        };
        for (rows, colour) in strategies.zip(COLOURS.iter().chain([&BLACK]).cycle()) {
            let swept = rows.iter().filter(|(row, _)| row.budget.is_some());
            chart.draw_series(LineSeries::new(swept.map(place), colour.stroke_width(2)))?;
            chart.draw_series(rows.iter().map(|point| match point.0.hooks {
                Hooks::ALL => Circle::new(place(point), 7, colour.mix(0.8).filled()),
                _ => Circle::new(place(point), 4, colour.stroke_width(2)),
            }))?;
            key(colour.filled(), 7, &rows[0].0.strategy)?;
        }
        if points.iter().any(|(row, _)| row.hooks != Hooks::ALL) {
            key(BLACK.stroke_width(2), 4, "with a hook switched off")?;
        }
        Ok(())
    })
}
