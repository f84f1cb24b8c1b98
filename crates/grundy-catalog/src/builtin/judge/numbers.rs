//! Whole numbers, however they are spread over lines.

use grundy::{Score, text::parse_list};
use grundy_games::NumberGame;

use crate::{error::Error, input::Lines};

#[derive(Default)]
pub(super) struct Numbers {
    /// The rest of the present line, last first.
    waiting: Vec<Score>,
}

impl Numbers {
    pub(super) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Takes up the numbers in part of the present line.
    pub(super) fn load(&mut self, lines: &Lines, text: &str) -> Result<(), Error> {
        if !text.trim().is_empty() {
            self.waiting = parse_list(text, "a whole number").map_err(|cause| lines.fail(cause))?;
            self.waiting.reverse();
        }
        Ok(())
    }

    fn next(&mut self, lines: &mut Lines) -> Result<Option<Score>, Error> {
        if self.is_empty() && lines.advance_to_text()? {
            self.load(lines, &lines.text())?;
        }
        Ok(self.waiting.pop())
    }

    /// A length and that many numbers, or `None` at the end of the input.
    pub(super) fn row(&mut self, lines: &mut Lines) -> Result<Option<Vec<Score>>, Error> {
        let Some(length) = self.next(lines)? else { return Ok(None) };
        let is_length_alone = self.is_empty();
        let length = usize::try_from(length)
            .map_err(|_| lines.fail(format_args!("a row cannot have {length} numbers")))?;
        NumberGame::check_length(length).map_err(|cause| lines.fail(cause))?;
        let mut row = Vec::with_capacity(length);
        while row.len() < length {
            let number = self.next(lines)?;
            row.push(number.ok_or_else(|| {
                lines.fail(format_args!("the input ends after {} of {length} numbers", row.len()))
            })?);
        }
        // Where cases begin on lines of their own, numbers left over mean that the length is wrong.
        if is_length_alone && !self.is_empty() {
            return Err(lines.fail(format_args!("the row has more than its {length} numbers")));
        }
        Ok(Some(row))
    }
}
