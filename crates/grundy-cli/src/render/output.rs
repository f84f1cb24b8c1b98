use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice, adapter::strip_str};

const WIDTH: usize = 78;

/// Prints text whose colours are dropped unless standard output is a terminal and `NO_COLOR` is unset.
pub fn print_styled(out: &mut dyn Write, text: &str) -> io::Result<()> {
    match AutoStream::choice(&io::stdout()) {
        ColorChoice::Never => write!(out, "{}", strip_str(text)),
        _ => out.write_all(text.as_bytes()),
    }
}

/// Words on indented lines that fit a terminal.
pub fn wrapped(words: &[impl AsRef<str>]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words.iter().map(AsRef::as_ref) {
        match lines.last_mut() {
            Some(line) if line.len() + 2 + word.len() <= WIDTH => line.extend(["  ", word]),
            _ => lines.push(format!("  {word}")),
        }
    }
    lines.join("\n")
}
