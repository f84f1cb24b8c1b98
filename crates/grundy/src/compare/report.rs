use serde::{Deserialize, Serialize};

use super::stripped::Hooks;
use crate::memory::Bytes;

/// What a [`Comparison`](super::Comparison) found.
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

impl Row {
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
