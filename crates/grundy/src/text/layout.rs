use std::borrow::Cow;

use super::{
    boards::{Board, Marks},
    edges, is_digits, lists, rows, unpadded,
};
use crate::error::ParseError;

/// The words that head a column of positions.
const HEADINGS: [&str; 8] = ["position", "board", "heap", "pile", "move", "graph", "number", "row"];

/// What kind of text a game's positions are. It says how a sum is written, and which lines of a file go together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// Any one line.
    #[default]
    Line,
    /// One number, so a list of them is a sum.
    Heap,
    /// A board, whose rows may stand one under another.
    Board(Marks<'static>),
    /// A [`Graph`](super::Graph), whose edges may stand one under another.
    Graph,
}

impl Layout {
    /// The terms of a sum, which `+` joins.
    pub fn terms<'a>(&self, text: &'a str) -> Result<Vec<&'a str>, ParseError> {
        if text.contains('+')
            && text.contains('\n')
            && text
                .lines()
                .any(|line| rows::is_rule(line.trim()) || edges::is_comment(line) && *self == Self::Graph)
        {
            return Ok(vec![text]);
        }
        let is_exponent = |before: &str| {
            before
                .strip_suffix(['e', 'E'])
                .is_some_and(|rest| rest.ends_with(|last: char| last.is_ascii_digit()))
        };
        let joins =
            text.match_indices('+').map(|(place, _)| place).filter(|&place| !is_exponent(&text[..place]));
        let (mut terms, mut start) = (Vec::new(), 0);
        for end in joins.chain([text.len()]) {
            match text[start..end].trim() {
                "" => return Err(ParseError::new("a term of the sum is empty")),
                list if *self == Self::Heap && !is_digits(list) => terms.extend(lists::items(list, false)?),
                term => terms.push(term),
            }
            start = end + 1;
        }
        Ok(terms)
    }

    /// The usual spelling of a position, if reading it took a choice that its writer should see.
    pub fn reading(&self, text: &str) -> Option<String> {
        match self {
            Self::Heap if !text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'+') => self
                .terms(text)
                .ok()
                .filter(|terms| terms.len() > 1 + text.matches('+').count())
                .map(|terms| terms.join("+")),
            Self::Board(marks) if !(text.contains('/') || (text.contains('\n') && marks.is_plain(text))) => {
                let Ok(Board::Rows(rows)) = marks.read(text) else { return None };
                let is_as_written = text.lines().count() == rows.len() && !text.contains('|');
                (!is_as_written).then(|| String::from_utf8_lossy(&rows.join(&b'/')).into())
            }
            _ => None,
        }
    }

    /// Whether a line of a file holds no position: it is empty, or a spreadsheet's empty row.
    pub fn is_blank(&self, text: &str) -> bool {
        text.split('\n')
            .all(|line| unpadded(line).is_empty() || (*self == Self::Graph && edges::is_comment(line)))
    }

    /// Whether the first line of a file only names its column.
    pub fn is_header(&self, line: &str) -> bool {
        let line = unpadded(line).trim_end_matches(':').to_lowercase();
        let name = line.strip_suffix("score").map_or(&*line, unpadded);
        HEADINGS.contains(&name.trim_end_matches('s'))
    }

    /// Whether a position that begins with this line of a file may go on in the next.
    pub fn is_open(&self, line: &str) -> bool {
        match self {
            Self::Line | Self::Heap => false,
            Self::Board(marks) if line.contains('/') || marks.is_plain(line) => is_row(marks, line),
            Self::Board(marks) => {
                let is_heading = rows::column_names(line).is_some_and(|columns| {
                    line.len() > columns.max(5) || !line.starts_with(|first: char| first.is_ascii_digit())
                });
                is_heading || is_row(marks, line)
            }
            Self::Graph => edges::row(line).is_some(),
        }
    }

    /// Whether a line that is not empty belongs to the open position above it.
    pub fn continues(&self, above: &str, line: &str) -> bool {
        match self {
            Self::Line | Self::Heap => false,
            Self::Board(marks) if marks.is_plain(line) => is_row(marks, line),
            Self::Board(marks) => {
                let is_footer = rows::column_names(line).is_some() && rows::column_names(above).is_none();
                is_footer || (above.contains('|') && rows::may_be_rule(line)) || is_row(marks, line)
            }
            Self::Graph if edges::is_comment(line) => true,
            Self::Graph if is_digits(above) => edges::row(line).is_some_and(|ends| ends.len() > 1),
            // A line that is mistyped spoils its graph, and does not cut it in two.
            Self::Graph => {
                let is_whole_list = !above.contains('\n') && above.contains(',');
                edges::row(line).is_some() || !(is_whole_list || line.contains([':', '+']))
            }
        }
    }

    /// A position's lines as one, to show beside its answer.
    pub fn one_line<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if !text.contains('\n') {
            return text.into();
        }
        let lines = text.lines().map(str::trim).filter(|line| !self.is_blank(line) || *self != Self::Graph);
        lines.collect::<Vec<_>>().join(if *self == Self::Graph { "; " } else { "/" }).into()
    }
}

/// A line with a mistyped cell is still a row, so that it spoils its board and does not cut it in two.
fn is_row(marks: &Marks, line: &str) -> bool {
    if line.contains('/') {
        return false;
    }
    let is_whole = |cells| marks.least_side.is_some() && marks.is_usual(cells);
    if marks.is_plain(line) {
        return !is_whole(line.len());
    }
    let line = rows::plain(line, true);
    let row = rows::numbered(&line).map_or(&*line, |(_, row)| row);
    if rows::is_rule(row) {
        return true;
    }
    let is_size_or_moves =
        unpadded(row).starts_with(|first: char| first.is_ascii_digit()) && !row.contains(['.', '#']);
    let inside = row.trim_matches(rows::SEPARATORS);
    let parts = rows::spaced_rows(inside);
    let has_rows = match inside.contains(rows::SEPARATORS) {
        true => !rows::separates_cells(inside) || (inside.contains(',') && inside.contains(['|', ';'])),
        false => parts.len() > 1 && parts.iter().all(|part| part.trim().len() == parts[0].trim().len()),
    };
    let cells = if rows::separates_cells(row) {
        row.trim_matches('|').split(rows::SEPARATORS).count()
    } else {
        rows::cells(row).count()
    };
    !(is_size_or_moves || has_rows || is_whole(cells) || row.contains(['/', '+']))
}
