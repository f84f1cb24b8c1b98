use super::{
    numbers::parse_size,
    rows::{self, Rows, SEPARATORS},
    unpadded,
};
use crate::error::ParseError;

const FREE: [char; 4] = ['.', '_', '-', '·'];
/// What may stand for `#` on a board that has no other mark.
const COVERED: [char; 5] = ['x', 'X', '*', '█', '■'];

/// A board as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Board {
    /// Its rows and columns, with every cell free.
    Size(u64, u64),
    /// Its rows, whose lengths may differ. A cell is `.` or one of the marks.
    Rows(Vec<Vec<u8>>),
}

/// How a game's boards are drawn. A string converts to one with those marks and no usual size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marks<'a> {
    /// What a cell that is not free may bear, in lower-case ASCII: `"#"` or `"xo"`.
    pub marks: &'a str,
    /// The rows and columns of the board that the game is known by. That many cells in a line are such a board.
    pub usual_size: Option<(usize, usize)>,
    /// In a game that is not played on strips, the shortest side of a real board. A line of cells that would
    /// fill one is refused.
    pub least_side: Option<usize>,
}

impl<'a> From<&'a str> for Marks<'a> {
    fn from(marks: &'a str) -> Self {
        Self { marks, usual_size: None, least_side: None }
    }
}

impl Marks<'_> {
    /// Reads a size such as `5x7`, or a drawing.
    ///
    /// Rows are joined by `/`, or stand on lines of their own. On one line, `|`, commas or spaces join them too.
    /// Those may also stand between cells, and a drawing may have a frame, rules and labels.
    pub fn read(&self, text: &str) -> Result<Board, ParseError> {
        if self.is_plain(text) {
            let rows: Vec<_> = plain_rows(text).map(Vec::from).collect();
            let is_explicit = rows.len() > 1;
            return self.fold(rows, is_explicit, text).map(Board::Rows);
        }
        let bare = unpadded(text);
        if !bare.contains('\n') && (self.starts_as_number(bare) || parse_size(bare).is_ok()) {
            return parse_size(bare).map(|(rows, columns)| Board::Size(rows, columns));
        }
        let has_free_marks = text
            .lines()
            .any(|line| !rows::may_be_rule(line.trim()) && line.contains(|mark| self.is_free(mark)));
        let Rows { rows, is_explicit, named_columns } =
            Rows::of(&rows::plain(text, has_free_marks), self.has_labels())?;
        let mut free = rows.iter().flat_map(|row| row.chars()).filter(|&mark| self.is_free(mark));
        let first_free = free.next();
        if let Some((first, other)) = first_free.zip(free.find(|&mark| Some(mark) != first_free)) {
            return Err(ParseError::new(format!(
                "either {first:?} or {other:?} could mark a free cell: use only '.'"
            )));
        }
        let cells = self.cells_of(&rows, first_free.is_some())?;
        let cells = cells.iter().zip(1..).map(|(row, number)| {
            self.read_row(row).map_err(|mark| {
                let known: String = self.marks.chars().map(|mark| format!(" or '{mark}'")).collect();
                ParseError::new(format!("row {number} has {mark:?}, but a cell is '.'{known}"))
            })
        });
        let cells = cells.collect::<Result<Vec<_>, _>>()?;
        if let Some(named) =
            named_columns.filter(|&named| cells.first().is_some_and(|row| row.len() != named))
        {
            return Err(ParseError::new(format!(
                "{named} columns are named, but row 1 has {} cells",
                cells[0].len()
            )));
        }
        self.fold(cells, is_explicit, text).map(Board::Rows)
    }

    /// The cells of one row, whatever stands between them, or the first character that is not a cell.
    pub fn read_row(&self, row: &str) -> Result<Vec<u8>, char> {
        let cell = |mark: char| match mark.to_ascii_lowercase() {
            known if self.marks.contains(known) => Ok(known as u8),
            _ if self.is_free(mark) => Ok(b'.'),
            _ if self.marks == "#" && COVERED.contains(&mark) => Ok(b'#'),
            _ => Err(mark),
        };
        rows::cells(row).map(cell).collect()
    }

    /// Joins rows so that [`read`](Self::read) gives them back.
    pub fn join(&self, rows: &[String]) -> String {
        let would_fold = |row: &String| {
            self.is_usual(row.len()) || self.is_lone_row(row.len()) || self.other_size(row.len()).is_some()
        };
        rows.join("/") + if matches!(rows, [row] if would_fold(row)) { "/" } else { "" }
    }

    /// Whether it is rows of the usual marks and nothing else, as nearly every file has. Those are read at once.
    pub(super) fn is_plain(&self, text: &str) -> bool {
        let is_cell = |mark: &u8| *mark == b'.' || self.marks.bytes().any(|known| known == *mark);
        plain_rows(text).all(|row| !row.is_empty() && row.iter().all(is_cell))
    }

    pub(super) fn is_usual(&self, cells: usize) -> bool {
        self.usual_size.is_some_and(|(rows, columns)| rows * columns == cells)
    }

    /// Rows and columns can have labels only where those cannot be taken for marks.
    pub(super) fn has_labels(&self) -> bool {
        !self.marks.contains(|mark: char| mark.is_ascii_digit() || mark == 'a')
    }

    pub(super) fn starts_as_number(&self, text: &str) -> bool {
        text.starts_with(|first: char| first.is_ascii_digit() && !self.marks.contains(first))
    }

    fn is_free(&self, mark: char) -> bool {
        FREE.contains(&mark) && !self.marks.contains(mark)
    }

    /// The rows with a character for each cell. Where no mark shows a free cell, a blank may.
    fn cells_of(&self, rows: &[String], has_free_marks: bool) -> Result<Vec<String>, ParseError> {
        let usual_columns = self.usual_size.map(|size| size.1);
        let blank =
            || ParseError::new("a blank could be a free cell, or only a gap: write '.' for each free cell");
        if !rows.iter().any(|row| row.contains(SEPARATORS)) {
            let size = (rows.len(), rows.first().map_or(0, |row| rows::cells(row).count()));
            let is_spaced = |row: &String| row.contains(char::is_whitespace);
            let is_even = |row: &String| {
                row.split(' ').all(|cell| cell.chars().count() == 1) && Some(row.len()) != usual_columns
            };
            let is_doubtful = !has_free_marks && Some(size) != self.usual_size && rows.iter().any(is_spaced);
            return if is_doubtful && !rows.iter().all(is_even) { Err(blank()) } else { Ok(rows.into()) };
        }
        let bars = rows[0].matches('|').count();
        let is_framed = rows.iter().all(|row| row.starts_with('|') && row.ends_with('|'))
            && (has_free_marks || usual_columns != Some(bars + 1));
        if is_framed && !has_free_marks && self.least_side.is_some() && usual_columns != Some(bars - 1) {
            return Err(blank());
        }
        let indent = |row: &String| row.len() - row.trim_start_matches([',', ';']).len();
        if has_free_marks && rows.iter().any(|row| indent(row) != indent(&rows[0])) {
            return Err(blank());
        }
        let cells = |row: &String| {
            let inside = match (has_free_marks, is_framed) {
                (true, _) => row.strip_prefix('|').unwrap_or(row).trim_matches([',', ';', ' ']),
                (false, true) => &row[1..],
                (false, false) => row,
            };
            let inside =
                if has_free_marks || is_framed { inside.strip_suffix('|').unwrap_or(inside) } else { inside };
            let cell =
                |field| rows::cells(field).next().or((!has_free_marks).then_some('.')).ok_or_else(blank);
            inside.split(SEPARATORS).map(cell).collect()
        };
        rows.iter().map(cells).collect()
    }

    /// Decides what cells in a single line are.
    fn fold(&self, rows: Vec<Vec<u8>>, is_explicit: bool, text: &str) -> Result<Vec<Vec<u8>>, ParseError> {
        if rows.len() > 1 && rows.iter().all(|row| self.is_usual(row.len())) && !text.contains('/') {
            let (count, length) = (rows.len(), rows[0].len());
            return Err(ParseError::new(format!(
                "this could be {count} boards or one of {count}x{length}: put a blank line between boards, or / between rows"
            )));
        }
        let is_cut = |(height, width)| rows.len() < height || rows[0].len() < width;
        if self.least_side.is_some()
            && text.contains('\n')
            && !rows.is_empty()
            && self.usual_size.is_some_and(is_cut)
            && !rows.concat().contains(&b'.')
        {
            return Err(ParseError::new(
                "this could be a small full board, or one whose free cells were blanks: write '.' for each, or join rows with /",
            ));
        }
        if is_explicit || (rows.len() > 1 && rows.iter().any(|row| row.len() != 1)) {
            return Ok(rows);
        }
        let line = rows.concat();
        match (self.usual_size.filter(|_| self.is_usual(line.len())), self.other_size(line.len())) {
            (Some((_, columns)), _) => Ok(line.chunks(columns).map(Vec::from).collect()),
            (_, Some((height, width))) => {
                let folded = format!("a {height}x{width} one; end each row with /");
                Err(ParseError::ambiguous(
                    text,
                    &format!("a {}x{} board", rows.len(), rows[0].len()),
                    &folded,
                ))
            }
            _ if rows.len() == 1 && self.is_lone_row(line.len()) => {
                let row = "one row of a larger one; end a board of one row with /, and put no blank line between rows";
                Err(ParseError::ambiguous(text, &format!("a 1x{} board", line.len()), row))
            }
            _ => Ok(rows),
        }
    }

    fn is_lone_row(&self, cells: usize) -> bool {
        self.least_side.is_some() && self.usual_size.is_some_and(|(_, columns)| columns == cells)
    }

    /// The squarest real board with this many cells.
    fn other_size(&self, cells: usize) -> Option<(usize, usize)> {
        (self.least_side?.max(2)..=cells.isqrt())
            .rfind(|rows| cells.is_multiple_of(*rows))
            .map(|rows| (rows, cells / rows))
    }
}

fn plain_rows(text: &str) -> impl Iterator<Item = &[u8]> {
    text.as_bytes().split(|&mark| mark == b'/' || mark == b'\n')
}
