//! What to make of the figures. It names no winner that noise could have picked.

use super::report::{Measurement, Row};
use crate::{game::Hooks, memory::Bytes};

/// Beyond their spreads, times must differ by this factor and by these seconds to be worth a choice.
const FACTOR: f64 = 1.15;
const SECONDS: f64 = 1e-4;
/// The spread that is assumed of a job that was too long to repeat.
const USUAL_SPREAD: f64 = 0.1;
/// How much slower a search may be in a budget that is called enough.
const ENOUGH: f64 = 1.25;

type Finished<'a> = (&'a Row, Measurement);

fn ties((row, measured): Finished, (other, quicker): Finished) -> bool {
    let spread = |row: &Row, seconds| row.spread.unwrap_or(USUAL_SPREAD * seconds);
    measured.seconds - spread(row, measured.seconds)
        <= FACTOR * (quicker.seconds + spread(other, quicker.seconds)) + SECONDS
}

pub(super) fn recommend(rows: &[Row], agree: bool) -> String {
    let finished: Vec<_> = rows.iter().filter_map(|row| Some((row, row.measured?))).collect();
    if finished.is_empty() {
        "No strategy finished: raise the time limit.".into()
    } else if !agree {
        "Trust none of these: the answers differ, so a hook or a memo breaks its law.".into()
    } else if finished.iter().all(|(_, measured)| measured.nodes == 0 && measured.entries == 0) {
        "These positions take no search, so no memo is better than another.".into()
    } else if finished.iter().any(|(row, _)| row.budget.is_some()) {
        least_budget(&finished)
    } else {
        fastest(&finished)
    }
}

/// Rows without a hook are there to show what it saves, so they compete only if there are no others.
fn fastest(finished: &[Finished]) -> String {
    let with_all: Vec<_> = finished.iter().copied().filter(|(row, _)| row.hooks == Hooks::ALL).collect();
    let rivals = if with_all.is_empty() { finished } else { &with_all };
    let best = *rivals.iter().min_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds)).expect("one has finished");
    let tied: Vec<_> = rivals.iter().filter(|&&row| ties(row, best)).collect();
    let names: Vec<_> = tied.iter().map(|(row, _)| row.label()).collect();
    let (smallest, least) =
        tied.iter().min_by_key(|(_, measured)| measured.bytes).expect("the best ties with itself");
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!(
            "A tie for the fastest: {} and {last}. {}The least memory among them is {}, for {}.",
            others.join(", "),
            if names.iter().any(|name| name == "auto") { "Keep auto. " } else { "" },
            Bytes(least.bytes.into()),
            smallest.label()
        ),
        _ => format!("The fastest is {}.", best.0.label()),
    }
}

/// A budget is enough if neither it nor any larger one is much slower than the first row, which had no limit.
fn least_budget(finished: &[Finished]) -> String {
    let is_enough = |(_, measured): &&Finished| measured.seconds <= ENOUGH * finished[0].1.seconds + SECONDS;
    let sweeps = finished.chunk_by(|a, b| a.0.strategy == b.0.strategy);
    let enough = sweeps.filter_map(|rows| rows.iter().take_while(is_enough).last());
    let least = enough.filter(|(row, _)| row.budget.is_some()).min_by_key(|(row, _)| row.budget);
    least.map_or("Every budget that was tried costs time.".into(), |(row, _)| {
        format!("The least memory that stays within {ENOUGH}x of the time with no limit: {}.", row.label())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn advice(rows: &[(&str, Option<u64>, f64, Option<f64>)]) -> String {
        let row = |&(name, budget, seconds, spread): &(&str, _, _, _)| Row {
            strategy: name.into(),
            hooks: Hooks::ALL,
            budget,
            spread,
            measured: Some(Measurement {
                seconds,
                nodes: 1,
                bytes: 9 - name.len() as u64,
                ..Measurement::default()
            }),
            note: None,
        };
        recommend(&rows.iter().map(row).collect::<Vec<_>>(), true)
    }

    #[test]
    fn a_difference_within_the_spreads_is_a_tie() {
        let against_dense =
            |seconds, spread| advice(&[("auto", None, seconds, spread), ("dense", None, 1.0, spread)]);
        let tie = "A tie for the fastest: auto and dense. Keep auto. The least memory among them is 4 B, for dense.";
        assert_eq!([against_dense(1.5, Some(0.2)), against_dense(1.3, None)], [tie; 2]);
        assert_eq!([against_dense(1.3, Some(0.01)), against_dense(1.5, None)], ["The fastest is dense."; 2]);
    }

    #[test]
    fn a_small_budget_that_was_quick_by_luck_is_not_advised() {
        let sweep = [(None, 1.0), (Some(4096), 1.0), (Some(2048), 3.0), (Some(1024), 1.0)];
        assert!(
            advice(&sweep.map(|(budget, seconds)| ("memo", budget, seconds, None)))
                .ends_with("memo in 4 KiB.")
        );
    }
}
