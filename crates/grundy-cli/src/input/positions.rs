use super::lines::{Lines, MAX_LINE};
use crate::failure::Failure;

/// One position as the user wrote it.
pub struct Entry {
    pub text: String,
    /// Where it begins, if it came from a file.
    pub line: Option<u64>,
}

/// A file of one position a line, where rows drawn one under another are one board.
pub struct Positions {
    lines: Lines,
    /// Whether this game has boards. In a game without, `o` or `x` may be a whole position.
    has_boards: bool,
    /// Whether the line read last still waits to be used.
    is_held: bool,
}

impl Positions {
    pub fn new(lines: Lines, has_boards: bool) -> Self {
        Self { lines, has_boards, is_held: false }
    }

    pub fn is_ready(&self) -> bool {
        self.is_held || self.lines.is_ready()
    }

    pub fn next(&mut self) -> Result<Option<Entry>, Failure> {
        if !std::mem::take(&mut self.is_held) && !self.lines.advance_to_text()? {
            return Ok(None);
        }
        let mut entry = Entry { text: self.lines.text().into(), line: Some(self.lines.number) };
        if self.is_row(&entry.text) {
            while self.lines.advance()? && !self.lines.text().is_empty() {
                self.is_held = !self.is_row(&self.lines.text());
                if self.is_held {
                    break;
                }
                entry.text.truncate(entry.text.trim_end_matches('|').len());
                entry.text.extend(["/", self.lines.text().trim_matches('|')]);
                if entry.text.len() > MAX_LINE {
                    return Err(self
                        .lines
                        .fail(format_args!("the board passes the limit of {} MiB of text", MAX_LINE >> 20)));
                }
            }
        }
        Ok(Some(entry))
    }

    /// A line with a mistyped cell is still a row, so that it spoils its board and does not cut it in two.
    fn is_row(&self, text: &str) -> bool {
        let is_size_or_moves =
            text.starts_with(|first: char| first.is_ascii_digit()) && !text.contains(['.', '#']);
        self.has_boards && !is_size_or_moves && !text.trim_matches('|').contains(['/', '|', '+'])
    }
}
