//! The results, as a Markdown table.

use std::time::Duration;

pub fn header() {
    println!("| work | peer | peer's time | ours | ratio |\n| --- | --- | --- | --- | --- |");
}

/// Prints our times, on one thread and on two if there are two, and returns the ratios.
pub fn row(work: &str, peer: &str, theirs: Option<f64>, ours: &[f64]) -> Vec<f64> {
    let ratios: Vec<_> = ours.iter().filter_map(|ours| Some(theirs? / ours)).collect();
    let times: Vec<_> = ours.iter().copied().map(time).collect();
    println!(
        "| {work} | {peer} | {} | {} | {} |",
        theirs.map(time).unwrap_or_default(),
        times.join(", "),
        list(&ratios)
    );
    ratios
}

pub fn list(ratios: &[f64]) -> String {
    ratios
        .iter()
        .map(|&ratio| format!("{ratio:.*}x", usize::from(ratio < 100.0)))
        .collect::<Vec<_>>()
        .join(", ")
}

fn time(seconds: f64) -> String {
    let leading = if seconds < 1.0 { seconds * 1e3 } else { seconds };
    format!("{:.*?}", 2 - (leading.log10() as usize).min(2), Duration::from_secs_f64(seconds))
}
