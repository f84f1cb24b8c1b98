use grundy::text::Layout;

use super::lines::{Lines, MAX_LINE};
use crate::{error::Error, game::Game};

/// A file is solved this many positions, or this much text, at a time.
const CHUNK_POSITIONS: usize = 4096;
const CHUNK_BYTES: usize = 256 << 10;

/// One position as the user wrote it.
pub struct Written {
    /// Its lines.
    pub text: String,
    /// Where it begins, if it came from a file.
    pub line: Option<u64>,
}

/// A file of one position a line, where the rows of a board or the edges of a graph may stand one under another.
pub struct Positions {
    lines: Lines,
    game: Game,
    layout: Layout,
    /// The position that may go on in the next line.
    open: Option<Written>,
    has_begun: bool,
}

impl Positions {
    /// Reads positions of this game.
    pub fn new(lines: Lines, game: &Game) -> Self {
        Self { lines, game: game.clone(), layout: game.layout(), open: None, has_begun: false }
    }

    /// The next positions, and whether the input goes on after them. Once it has any, it does not wait for more,
    /// since whoever writes the input may be waiting for their answers.
    pub fn next_chunk(&mut self) -> (Vec<Written>, Result<bool, Error>) {
        let (mut entries, mut bytes) = (Vec::new(), 0);
        while entries.is_empty()
            || (self.lines.has_line() && entries.len() < CHUNK_POSITIONS && bytes < CHUNK_BYTES)
        {
            match self.read_line(&mut entries) {
                Ok(Some(length)) => bytes += length,
                end => return (entries, end.map(|_| false)),
            }
        }
        (entries, Ok(true))
    }

    /// Adds the positions that the next line ends, and returns its length, or `None` at the end of the input.
    fn read_line(&mut self, entries: &mut Vec<Written>) -> Result<Option<usize>, Error> {
        let has_line = self.lines.advance()?;
        let (raw, layout) = (self.lines.untrimmed(), self.layout);
        let line = layout.trimmed(&raw);
        if let Some(open) = &mut self.open
            && !line.is_empty()
            && layout.continues(&open.text, &line)
        {
            open.text.extend(["\n", &line]);
            if open.text.len() > MAX_LINE {
                return Err(self
                    .lines
                    .fail(format_args!("the position passes the limit of {} MiB of text", MAX_LINE >> 20)));
            }
            return Ok(Some(line.len()));
        }
        entries.extend(self.open.take().filter(|open| !layout.is_blank(&open.text)));
        let is_open = !line.is_empty() && layout.is_open(&line);
        let is_skipped = match layout.is_blank(&line) {
            // Commas alone may be a row of free cells.
            true => !is_open || layout == Layout::Graph,
            false => !std::mem::replace(&mut self.has_begun, true) && layout.is_header(&line),
        };
        let stands_alone = (is_open || is_skipped) && !line.is_empty() && self.game.takes_as_it_stands(&line);
        let (is_open, is_skipped) = (is_open && !stands_alone, is_skipped && !stands_alone);
        let entry = (!is_skipped).then(|| Written { text: line.to_string(), line: Some(self.lines.number) });
        if is_open {
            self.open = entry
        } else {
            entries.extend(entry)
        }
        Ok(has_line.then_some(line.len()))
    }
}
