//! Which lines of a file are one position. Where in doubt they go together, so that a slip spoils its position
//! and does not cut it in two.

use std::borrow::Cow;

use super::{boards::Marks, edges, is_digits, layout::Layout, open_brackets, rows, unpadded};

/// The words that head a column of positions.
const HEADINGS: [&str; 8] = ["position", "board", "heap", "pile", "move", "graph", "number", "row"];

impl Layout {
    /// A line of a file without the blanks around it, unless they are a spreadsheet's empty cells.
    pub fn trimmed<'a>(&self, line: &'a str) -> Cow<'a, str> {
        if matches!(self, Self::Board(_)) { rows::with_commas_for_tabs(line) } else { line.trim().into() }
    }

    /// Whether text from a file holds no position: it is empty, or a spreadsheet's empty rows.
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
            _ if is_unclosed(line) => true,
            Self::Line | Self::Heap => false,
            Self::Board(marks) => match kind(marks, line) {
                Kind::Names => line.len() > rows::cells(line).count().max(5) || !line.starts_with(['0', '1']),
                Kind::Whole => rows::may_be_rule(line),
                Kind::Row | Kind::Spaced => true,
            },
            Self::Graph => edges::is_wrapped(line) || edges::row(line).is_some(),
        }
    }

    /// Whether a line that is not empty belongs to the open position above it.
    pub fn continues(&self, above: &str, line: &str) -> bool {
        let first = above.split_once('\n').map_or(above, |(first, _)| first);
        let last = above.rsplit_once('\n').map_or(above, |(_, last)| last);
        let is_alone = first.len() == above.len();
        match self {
            _ if is_unclosed(first) => open_brackets(last) >= 0 || open_brackets(above) > 0,
            Self::Line | Self::Heap => false,
            Self::Board(_) if unpadded(line).is_empty() => last.contains([',', ';']),
            Self::Board(_) if is_alone && unpadded(first).is_empty() => line.contains([',', ';']),
            Self::Board(marks) => match (is_alone.then(|| kind(marks, first)), kind(marks, line)) {
                // Dashes alone are a free board, unless they are the top of a frame.
                (Some(Kind::Whole), next) => next != Kind::Whole && line.contains('|'),
                (Some(Kind::Names), Kind::Names) | (Some(Kind::Spaced), Kind::Spaced) => false,
                (_, Kind::Whole) => {
                    last.contains('|')
                        && (rows::may_be_rule(line) || line.trim_matches(['_', '|']).is_empty())
                }
                _ => true,
            },
            Self::Graph if edges::is_wrapped(first) => edges::is_wrapped(last),
            Self::Graph if self.is_blank(line) => true,
            Self::Graph if is_alone && is_digits(first) => {
                edges::row(line).is_some_and(|ends| ends.len() > 1)
            }
            Self::Graph => {
                edges::row(line).is_some()
                    || !((is_alone && first.contains(',')) || line.contains([':', '+']))
            }
        }
    }
}

/// Whether a line begins a list that goes on below. graph6 has brackets too, but no spaces or commas.
fn is_unclosed(line: &str) -> bool {
    line.starts_with(['[', '(']) && (line.len() == 1 || line.contains([',', ' '])) && open_brackets(line) > 0
}

/// What a line is, in a file of boards.
#[derive(PartialEq)]
enum Kind {
    /// A position by itself.
    Whole,
    /// A row or a rule, even if a cell is mistyped.
    Row,
    /// A board with spaces between its rows, or one row with gaps in it.
    Spaced,
    /// The names of columns, or moves that look like them.
    Names,
}

fn kind(marks: &Marks, line: &str) -> Kind {
    let of_length =
        |cells| if marks.least_side.is_some() && marks.is_usual(cells) { Kind::Whole } else { Kind::Row };
    if line.contains('/') {
        return Kind::Whole;
    }
    if marks.is_plain(line) {
        return of_length(line.len());
    }
    if marks.has_labels() && rows::column_names(line).is_some() {
        return Kind::Names;
    }
    let line = rows::plain(line, true);
    let row = rows::numbered(&line).filter(|_| marks.has_labels()).map_or(&*line, |(_, row)| row);
    let inside = row.trim_matches(rows::SEPARATORS);
    let parts = rows::spaced_rows(inside);
    match row {
        _ if rows::is_rule(row) => Kind::Row,
        _ if row.contains(['/', '+'])
            || (marks.starts_as_number(unpadded(row)) && !row.contains(['.', '#'])) =>
        {
            Kind::Whole
        }
        _ if inside.contains(',') && inside.contains(['|', ';']) => Kind::Whole,
        _ if rows::separates_cells(row) => of_length(row.trim_matches('|').split(rows::SEPARATORS).count()),
        _ if inside.contains(rows::SEPARATORS) => Kind::Whole,
        _ if parts.len() > 1 && parts.iter().all(|part| part.trim().len() == parts[0].trim().len()) => {
            Kind::Spaced
        }
        _ => of_length(rows::cells(row).count()),
    }
}
