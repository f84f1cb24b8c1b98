use std::{
    borrow::Cow,
    fmt,
    io::{self, BufRead, BufReader, Read},
};

use encoding_rs_io::DecodeReaderBytesBuilder;

use grundy::ParseError;

use crate::error::Error;

pub(super) const MAX_LINE: usize = 4 << 20;
const BUFFER: usize = 128 << 10;

/// Lines that end in LF, CRLF or CR, in UTF-8 or, after a byte-order mark, UTF-16.
pub struct Lines {
    reader: BufReader<Box<dyn Read>>,
    is_unread: bool,
    line: Vec<u8>,
    /// The number of the line read last, from 1.
    pub(crate) number: u64,
    is_after_cr: bool,
}

impl Lines {
    /// Reads from this source, which needs no buffer of its own.
    pub fn new(source: impl Read + 'static) -> Self {
        let reader = BufReader::with_capacity(BUFFER, Box::new(source) as _);
        Self { reader, is_unread: true, line: Vec::new(), number: 0, is_after_cr: false }
    }

    /// The decoder waits for three bytes to look for its mark, and a first line that is typed may have only two.
    fn fill(&mut self) -> io::Result<()> {
        let is_first = std::mem::take(&mut self.is_unread);
        if is_first && self.reader.fill_buf()?.first().is_some_and(|first| !first.is_ascii()) {
            let bytes =
                std::mem::replace(&mut self.reader, BufReader::with_capacity(0, Box::new(io::empty())));
            let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
            self.reader = BufReader::with_capacity(BUFFER, Box::new(text));
        }
        self.reader.fill_buf().map(drop)
    }

    /// Bad input on the line read last.
    pub(crate) fn fail(&self, cause: impl fmt::Display) -> Error {
        self.here(ParseError::new(cause.to_string()))
    }

    pub(crate) fn here(&self, error: impl Into<Error>) -> Error {
        Error::Line(self.number.max(1), Box::new(error.into()))
    }

    /// Whether another line can be had without waiting for whoever is writing.
    pub(super) fn has_line(&mut self) -> bool {
        memchr::memchr2(b'\n', b'\r', self.ahead()).is_some()
    }

    /// Whether more than blank space has been read ahead.
    #[cfg(feature = "builtin")]
    #[inline]
    pub(crate) fn has_text(&self) -> bool {
        self.reader.buffer().iter().any(|byte| !byte.is_ascii_whitespace())
    }

    /// What has been read ahead, for a caller that can take whole lines faster by itself.
    #[inline]
    pub(crate) fn ahead(&mut self) -> &[u8] {
        if self.is_after_cr && self.reader.buffer().first() == Some(&b'\n') {
            self.skip(1, 0);
        }
        self.reader.buffer()
    }

    #[inline]
    pub(crate) fn skip(&mut self, bytes: usize, lines: u64) {
        self.reader.consume(bytes);
        (self.number, self.is_after_cr) = (self.number + lines, false);
    }

    /// Reads the next line, or returns false at the end.
    pub fn advance(&mut self) -> Result<bool, Error> {
        self.line.clear();
        loop {
            if let Err(error) = self.fill() {
                return Err(self.fail(format_args!("cannot read the input: {error}")));
            }
            if self.reader.buffer().is_empty() {
                self.number += u64::from(!self.line.is_empty());
                return Ok(!self.line.is_empty());
            }
            self.ahead();
            let ahead = self.reader.buffer();
            let end = memchr::memchr2(b'\n', b'\r', ahead);
            let (taken, is_cr) = (end.unwrap_or(ahead.len()), end.is_some_and(|end| ahead[end] == b'\r'));
            self.line.extend_from_slice(&ahead[..taken]);
            if self.line.len() > MAX_LINE {
                self.number += 1;
                return Err(self.fail(format_args!("the line passes the limit of {} MiB", MAX_LINE >> 20)));
            }
            self.skip(taken + usize::from(end.is_some()), end.is_some().into());
            if end.is_some() {
                self.is_after_cr = is_cr;
                return Ok(true);
            }
        }
    }

    /// The line read last.
    pub(super) fn untrimmed(&self) -> Cow<'_, str> {
        // Files that were joined together have a byte-order mark at the start of each.
        let line = self.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.line);
        str::from_utf8(line).map_or_else(|_| String::from_utf8_lossy(line), Cow::from)
    }

    /// The line read last, without the spaces around it.
    pub fn text(&self) -> Cow<'_, str> {
        match self.untrimmed() {
            Cow::Borrowed(line) => line.trim().into(),
            Cow::Owned(line) => line.trim().to_string().into(),
        }
    }

    /// Reads on to a line that is not blank, or returns false at the end.
    pub fn advance_to_text(&mut self) -> Result<bool, Error> {
        while self.advance()? {
            if !self.text().is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
