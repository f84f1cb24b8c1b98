use std::{
    io::{self, Write},
    ops::Range,
};

use anstream::{AutoStream, ColorChoice, adapter::strip_str};
use comfy_table::{CellAlignment, Table, presets};

const WIDTH: usize = 78;

/// Prints text whose colours are dropped unless standard output is a terminal and `NO_COLOR` is unset.
pub fn print_styled(out: &mut dyn Write, text: &str) -> io::Result<()> {
    match AutoStream::choice(&io::stdout()) {
        ColorChoice::Never => write!(out, "{}", strip_str(text)),
        _ => out.write_all(text.as_bytes()),
    }
}

/// Words on indented lines that fit a terminal.
pub fn wrapped(words: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + 2 + word.len() <= WIDTH => line.extend(["  ", word]),
            _ => lines.push(format!("  {word}")),
        }
    }
    lines.join("\n")
}

/// A table without rules, whose columns in `numeric` are aligned to the right.
pub fn columns<const N: usize>(
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
    numeric: Range<usize>,
) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header).add_rows(rows);
    table
        .column_iter_mut()
        .skip(numeric.start)
        .take(numeric.len())
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table.trim_fmt()
}
