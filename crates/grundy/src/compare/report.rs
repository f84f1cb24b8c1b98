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
    /// The most memory that it was allowed, in a sweep.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub budget: Option<u64>,
    /// Half the distance in seconds between the quartiles of its times, if it was run three times or more.
    #[serde(default)]
    pub spread: Option<f64>,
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
    /// The most memory that the memo held at once.
    pub bytes: u64,
    /// Entries dropped to make room.
    pub evictions: u64,
}

impl Measurement {
    /// The figures of an engine that has done its work, but for the time.
    pub fn of(Stats { nodes, memo }: Stats, hit_rate: f64, peak_bytes: u64) -> Self {
        Self {
            seconds: 0.0,
            nodes,
            hit_rate,
            entries: memo.entries,
            bytes: peak_bytes,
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
        let header = "strategy,time,spread,nodes,hits,entries,peak memory,evictions,".split(',');
        let rows: Vec<Vec<_>> = [header.map(String::from).collect()]
            .into_iter()
            .chain(self.rows.iter().map(Row::cells))
            .collect();
        for row in &rows {
            let cell = |(column, text): (usize, &String)| {
                let width = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
                if (1..8).contains(&column) {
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
        let figures = self.measured.map_or_else(Default::default, |measured| {
            [
                format!("{:.1?}", Duration::from_secs_f64(measured.seconds)),
                self.spread
                    .map(|spread| format!("±{:.0}%", 100.0 * spread / measured.seconds))
                    .unwrap_or_default(),
                measured.nodes.to_string(),
                format!("{:.0}%", 100.0 * measured.hit_rate),
                measured.entries.to_string(),
                Bytes(measured.bytes.into()).to_string(),
                measured.evictions.to_string(),
            ]
        });
        [&[self.label()][..], &figures, &[self.note.clone().unwrap_or_default()]].concat()
    }

    /// The strategy, with its budget and any hook that it went without.
    pub fn label(&self) -> String {
        let without = match (self.hooks.symmetry, self.hooks.splitting) {
            (true, true) => "",
            (false, true) => " without symmetry",
            (true, false) => " without splitting",
            (false, false) => " without symmetry or splitting",
        };
        let budget = self.budget.map(|bytes| format!(" in {}", Bytes(bytes.into()))).unwrap_or_default();
        format!("{}{budget}{without}", self.strategy)
    }
}
