use std::{fmt, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{game::Hooks, memory::Bytes, search::Stats};

/// What a [`Comparison`](super::Comparison) found. It prints as a table, with the advice under it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// Each strategy, in the order that it was run.
    pub rows: Vec<Row>,
    /// Whether all strategies that finished gave the same answers.
    pub agree: bool,
    /// One line of advice.
    pub recommendation: String,
}

/// One strategy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// The memo, or the method.
    pub strategy: String,
    /// The hooks that it used.
    #[serde(flatten)]
    pub hooks: Hooks,
    /// Its figures, if it finished.
    #[serde(flatten)]
    pub measured: Option<Measurement>,
    /// Why it has no figures, or that its answers differ.
    pub note: Option<String>,
}

/// The figures of one strategy, for all the positions together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Measurement {
    /// The median time of the repeats, with making and dropping the memo.
    pub seconds: f64,
    /// Times that a position's options were listed.
    pub nodes: u64,
    /// The share of lookups that found an entry, from 0 to 1.
    pub hit_rate: f64,
    /// Entries held at the end.
    pub entries: u64,
    /// Memory in use at the end.
    pub bytes: u64,
    /// Entries dropped to make room.
    pub evictions: u64,
}

impl Measurement {
    /// The figures of an engine that has done its work, but for the time.
    pub fn of(Stats { nodes, memo }: Stats, hit_rate: f64) -> Self {
        Self {
            seconds: 0.0,
            nodes,
            hit_rate,
            entries: memo.entries,
            bytes: memo.bytes,
            evictions: memo.evictions,
        }
    }
}

impl Report {
    /// Whether any strategy finished.
    pub fn has_figures(&self) -> bool {
        self.rows.iter().any(|row| row.measured.is_some())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = "strategy symmetry splitting time nodes hits entries memory evictions ".split(' ');
        let rows: Vec<Vec<_>> = [header.map(String::from).collect()]
            .into_iter()
            .chain(self.rows.iter().map(Row::cells))
            .collect();
        for row in &rows {
            let cell = |(column, text): (usize, &String)| {
                let width = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
                if (3..9).contains(&column) {
                    format!(" {text:>width$} ")
                } else {
                    format!(" {text:width$} ")
                }
            };
            writeln!(f, "{}", row.iter().enumerate().map(cell).collect::<String>().trim_end())?;
        }
        let agreement = if self.agree && self.has_figures() { "All answers agree.\n" } else { "" };
        write!(f, "\n{agreement}{}", self.recommendation)
    }
}

impl Row {
    fn cells(&self) -> Vec<String> {
        let used = |is_used| if is_used { "yes" } else { "no" }.to_string();
        let figures = self.measured.map_or_else(Default::default, |measured| {
            [
                format!("{:.1?}", Duration::from_secs_f64(measured.seconds)),
                measured.nodes.to_string(),
                format!("{:.0}%", 100.0 * measured.hit_rate),
                measured.entries.to_string(),
                Bytes(measured.bytes.into()).to_string(),
                measured.evictions.to_string(),
            ]
        });
        let names = [self.strategy.clone(), used(self.hooks.symmetry), used(self.hooks.splitting)];
        [&names[..], &figures, &[self.note.clone().unwrap_or_default()]].concat()
    }

    /// The strategy, with any hook that it went without.
    pub fn label(&self) -> String {
        let without = match (self.hooks.symmetry, self.hooks.splitting) {
            (true, true) => "",
            (false, true) => " without symmetry",
            (true, false) => " without splitting",
            (false, false) => " without symmetry or splitting",
        };
        format!("{}{without}", self.strategy)
    }
}

/// Times that differ by less than this factor are not worth a choice.
const CLOSE: f64 = 1.25;

pub(super) fn recommend(rows: &[Row], agree: bool) -> String {
    let finished = || rows.iter().filter_map(|row| Some((row, row.measured?)));
    let Some((fastest, best)) = finished().min_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds)) else {
        return "No strategy finished: raise the time limit.".into();
    };
    if !agree {
        return "Trust none of these: the answers differ, so a hook or a memo breaks its law.".into();
    }
    let close = || finished().filter(|(_, measured)| measured.seconds <= CLOSE * best.seconds);
    let (smallest, least) = close().min_by_key(|(_, measured)| measured.bytes).unwrap_or((fastest, best));
    let choice = match close().any(|(row, _)| row.label() == "auto") {
        true => format!("Keep auto: it is within {CLOSE}x of the fastest"),
        false => format!("Use {}: it is the fastest", fastest.label()),
    };
    format!(
        "{choice}; {} is about as fast in the least memory, {}.",
        smallest.label(),
        Bytes(least.bytes.into())
    )
}
