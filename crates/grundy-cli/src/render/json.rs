use std::io::{self, BufWriter, IntoInnerError, Write};

use grundy::{Outcome, Stats};
use grundy_catalog::{Answer, GameValue};
use serde::Serialize;

/// JavaScript, and any other reader that holds numbers as doubles, may round one past this.
const MAX_SAFE: u64 = (1 << 53) - 1;

/// One object on one line.
pub fn json(out: &mut dyn Write, object: &impl Serialize) -> io::Result<()> {
    // Buffered again, because serde writes in pieces too small for a call through `dyn`.
    let mut line = BufWriter::with_capacity(1024, out);
    serde_json::to_writer(&mut line, object)?;
    line.write_all(b"\n")?;
    line.into_inner().map(drop).map_err(IntoInnerError::into_error)
}

pub fn json_answer(
    out: &mut dyn Write,
    position: &str,
    reading: Option<&str>,
    answer: &Answer,
    with_moves: bool,
    stats: Stats,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Line<'a> {
        position: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        read_as: Option<&'a str>,
        outcome: Outcome,
        #[serde(flatten)]
        value: Option<GameValue>,
        #[serde(skip_serializing_if = "Option::is_none")]
        exact: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        best_moves: Option<&'a [String]>,
        stats: Stats,
    }
    json(
        out,
        &Line {
            position,
            read_as: reading,
            outcome: answer.outcome,
            value: answer.value,
            exact: match answer.value {
                Some(GameValue::Nimber(value) | GameValue::Misere(value)) if value.0 > MAX_SAFE => {
                    Some(value.to_string())
                }
                _ => None,
            },
            best_moves: with_moves.then_some(&answer.moves),
            stats,
        },
    )
}

pub fn json_error(out: &mut dyn Write, position: &str, error: &str) -> io::Result<()> {
    #[derive(Serialize)]
    struct Line<'a> {
        position: &'a str,
        error: &'a str,
    }
    json(out, &Line { position, error })
}
