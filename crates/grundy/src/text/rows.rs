//! Finds the rows of a drawing, among its frames, rules, labels and separators.

use std::borrow::Cow;

use super::{QUOTES, is_digits};
use crate::error::ParseError;

/// What may stand between cells, or between rows.
pub(super) const SEPARATORS: [char; 3] = ['|', ',', ';'];

/// The drawing without the brackets and quotes of a programming language, or a typesetter's characters.
pub(super) fn plain(text: &str, has_free_marks: bool) -> String {
    let text = text.split(['\n', '\r']).map(with_commas_for_tabs).collect::<Vec<_>>().join("\n");
    let mut text = text.trim().replace('…', "...").replace(['│', '┃'], "|");
    if text.contains('[') {
        for (from, to) in [("], [", "/"), ("],[", "/"), ("],", ""), ("] [", "|"), ("][", "|")] {
            text = text.replace(from, to);
        }
    }
    if text.matches(QUOTES).count() % 2 == 1 {
        // A stray quote is a mistyped cell.
        return text;
    }
    // In a list of strings, as in ["x o", " x "], a space is a free cell if nothing else is.
    let spaces_are_free = !has_free_marks && text.matches(QUOTES).count() >= 4;
    let pieces = text.split(QUOTES).zip([false, true].into_iter().cycle());
    let pieces =
        pieces.map(
            |(piece, is_quoted)| {
                if is_quoted && spaces_are_free { piece.replace(' ', ".") } else { piece.into() }
            },
        );
    pieces.collect::<String>().replace(['[', ']'], "")
}

/// A line, trimmed. If tabs stand between its cells, they become commas, so that empty cells are kept.
pub(super) fn with_commas_for_tabs(line: &str) -> Cow<'_, str> {
    let is_tabbed = line.contains('\t')
        && !line.contains(SEPARATORS)
        && line.split('\t').all(|field| field.trim().chars().nth(1).is_none());
    if is_tabbed { line.trim_matches(' ').replace('\t', ",").into() } else { line.trim().into() }
}

pub(super) fn cells(row: &str) -> impl Iterator<Item = char> {
    row.chars().filter(|mark| !mark.is_whitespace() && !SEPARATORS.contains(mark))
}

/// Whether separators stand between this text's cells, rather than between its rows.
pub(super) fn separates_cells(text: &str) -> bool {
    text.contains(SEPARATORS)
        && text.split(['|', ',', ';', '/', '\n']).all(|field| cells(field).nth(1).is_none())
}

/// Whether a line may be a rule between rows. One of dashes alone may also be a row of free cells.
pub(super) fn may_be_rule(line: &str) -> bool {
    line.contains(['-', '=', '─', '━'])
        && line.chars().all(|mark| "-+=|: ".contains(mark) || ('─'..='╬').contains(&mark))
}

/// Whether a line of a drawing can only be a rule between rows, as `-+-+-` and `=====` are.
pub fn is_rule(line: &str) -> bool {
    may_be_rule(line) && line.contains(|mark| !"-| ".contains(mark))
}

/// How many columns a line names, if it is `a b c`, `1 2 3` or `0 1 2`.
pub(super) fn column_names(line: &str) -> Option<usize> {
    let names: Vec<_> = cells(line).map(|name| u32::from(name.to_ascii_lowercase())).collect();
    let is_run = names.windows(2).all(|pair| pair[1] == pair[0] + 1);
    (names.len() > 1 && is_run && ['a', '0', '1'].map(u32::from).contains(&names[0])).then_some(names.len())
}

/// The number that a row begins with, and the rest.
pub(super) fn numbered(line: &str) -> Option<(u64, &str)> {
    let (number, row) = line.split_at(line.find([' ', '\t', '|'])?);
    let row = row.trim_start();
    let row = if row.ends_with('|') { row } else { row.trim_start_matches('|') };
    (is_digits(number) && !row.contains(|mark: char| mark.is_ascii_digit()))
        .then_some((number.parse().ok()?, row))
}

/// The rows that the spaces in a line divide it into: `xo. .x. ..o`, or `x o .  . x .`.
pub(super) fn spaced_rows(line: &str) -> Vec<&str> {
    if line.split_whitespace().any(|word| cells(word).nth(1).is_some()) {
        return line.split_whitespace().collect();
    }
    let groups: Vec<_> = line
        .split("  ")
        .flat_map(|group| group.split('\t'))
        .filter(|group| !group.trim().is_empty())
        .collect();
    if groups.iter().all(|group| cells(group).nth(1).is_some()) { groups } else { vec![line] }
}

/// A drawing's rows.
pub(super) struct Rows {
    pub(super) rows: Vec<String>,
    /// Whether a `/` or a new line says where rows end.
    pub(super) is_explicit: bool,
    /// How many columns have names.
    pub(super) named_columns: Option<usize>,
}

impl Rows {
    /// Divides a [`plain`] drawing.
    pub(super) fn of(text: &str, has_labels: bool) -> Result<Self, ParseError> {
        let mut lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let (is_stacked, mut named_columns) = (lines.len() > 1, None);
        if is_stacked {
            let names = |line: &&str| column_names(line).filter(|_| has_labels);
            named_columns = lines.iter().find_map(names);
            let has_bars = lines.iter().any(|line| line.contains('|') && !may_be_rule(line));
            let is_row = |line: &&str| {
                names(line).is_none()
                    && !is_rule(line)
                    && !(has_bars && may_be_rule(line) && line.contains("--"))
            };
            // Within one board, the same stands between each row and the next.
            let gaps: Vec<_> = lines.split(is_row).collect();
            let inner = gaps.get(1..gaps.len() - 1).unwrap_or_default();
            if inner.iter().any(|gap| {
                gap.len() != inner[0].len() || gap.len() > 1 || gap.iter().any(|line| names(line).is_some())
            }) {
                return Err(ParseError::new(
                    "these rows could be one board or several: put a blank line between boards",
                ));
            }
            lines.retain(is_row);
            let labelled =
                lines.iter().map(|line| numbered(line).filter(|_| has_labels)).collect::<Option<Vec<_>>>();
            if let Some(rows) =
                labelled.filter(|rows| rows.windows(2).all(|pair| pair[0].0.abs_diff(pair[1].0) == 1))
            {
                lines = rows.into_iter().map(|(_, row)| row).collect();
            }
        }
        let mut text = lines.iter().map(|line| line.trim_matches('/')).collect::<Vec<_>>().join("/");
        let mut is_explicit = is_stacked || lines.iter().any(|line| line.contains('/'));
        if text.trim_end_matches(',').contains(',') && text.contains(['|', ';']) {
            (text, is_explicit) = (text.replace(['|', ';'], "/").trim_matches('/').into(), true);
        }
        let is_framed = text.starts_with('|') && text.ends_with('|');
        let rows: Vec<&str> = match (separates_cells(&text), is_explicit) {
            (true, false)
                if text.contains('|')
                    && !is_framed
                    && text.split('|').all(|cell| !cell.trim().is_empty()) =>
            {
                text.split('|').collect()
            }
            (true, _) => text.split('/').collect(),
            (false, false) if !text.contains(SEPARATORS) => {
                let rows = spaced_rows(&text);
                if rows.iter().any(|row| cells(row).count() != cells(rows[0]).count()) {
                    let rows = "rows of different lengths; join rows with /, and put no space within one";
                    return Err(ParseError::ambiguous(&text, "one row", rows));
                }
                rows
            }
            (false, _) => {
                let is_padding = |row: &str, field: &str| row.contains(SEPARATORS) && field.trim().is_empty();
                text.split('/')
                    .flat_map(|row| row.split(SEPARATORS).filter(move |field| !is_padding(row, field)))
                    .collect()
            }
        };
        Ok(Self { rows: rows.into_iter().map(|row| row.trim().into()).collect(), is_explicit, named_columns })
    }
}
