use std::{
    fmt,
    hash::{Hash, Hasher},
    marker::PhantomData,
    sync::{Arc, OnceLock},
};

use super::{
    ranks::{Ranks, binomial},
    thin::Thin,
};
use grundy::{
    Control, DenseIndex, Error, ImpartialGame, Nimber, Notation, Options, ParseError,
    file::Prepared,
    text::{Board, Layout, Marks, may_be_size, parse_list},
};
use grundy_board::{Bits, cell_name, parse_cell};

/// Eat a cell of a chocolate bar, and all that lies below it and to its right. Nobody may eat the top left cell.
///
/// A position is the bar's outline, read from the bottom left: a 0 for each step right and a 1 for each step
/// up. A move is the outline that it leaves, and is written as the cell chosen.
#[derive(Clone, Debug, Default)]
pub struct Chomp<B = u64> {
    rows: u32,
    columns: u32,
    ranks: Arc<OnceLock<Ranks>>,
    thin: Option<Prepared<Thin>>,
    bits: PhantomData<B>,
}

impl<B: Bits> Chomp<B> {
    fn outline(lengths: &[u32]) -> B {
        lengths
            .iter()
            .rev()
            .zip(0..)
            .fold(B::EMPTY, |outline, (length, below)| outline | B::cell(length + below))
    }

    fn lengths(outline: B) -> Vec<u32> {
        let mut lengths: Vec<_> = outline.indices().zip(0..).map(|(step, below)| step - below).collect();
        lengths.reverse();
        lengths
    }

    #[inline]
    fn transposed(&self, outline: B) -> B {
        (!outline).reversed().down(B::CELLS - self.rows - self.columns)
    }

    /// The same bar, turned if need be so that it has no more rows than columns.
    fn lying(&self, outline: B) -> B {
        if self.rows > self.columns { self.transposed(outline) } else { outline }
    }

    /// Eating in a column, from ever higher rows, brings each row's step up back to that column in turn.
    #[inline]
    fn by_column(&self, outline: B) -> impl Iterator<Item = impl ExactSizeIterator<Item = B>> {
        let columns = !outline & B::cell(outline.end() - 1).plus(!B::EMPTY);
        columns.indices().zip(0..).map(move |(step, column)| {
            let (mut left, mut place, mut rows) = (outline, B::cell(step), outline.down(step).up(step));
            // The steps before this one that are not columns are rows too short to reach it. The poison stays.
            (0..self.rows - (step - column) - u32::from(column == 0)).map(move |_| {
                (left, place, rows) = (left ^ rows.lowest() ^ place, place.up(1), rows ^ rows.lowest());
                left
            })
        })
    }
}

impl<B: Bits> ImpartialGame for Chomp<B> {
    type Position = B;
    type Move = B;

    const PRUNES: bool = false;

    fn moves(&self, &outline: &B) -> impl Iterator<Item = B> {
        self.by_column(outline).flatten()
    }

    fn play(&self, _: &B, left: B) -> impl IntoIterator<Item = B> {
        [left]
    }

    #[inline]
    fn canonical(&self, outline: B) -> B {
        if self.rows == self.columns { outline.least(self.transposed(outline)) } else { outline }
    }

    #[inline]
    fn known_value(&self, &outline: &B) -> Option<Nimber> {
        let thin = self.thin.as_ref()?;
        let shares =
            self.lying(outline).indices().zip(1..).map(|(step, count)| binomial(step, count).unwrap_or(0));
        thin.read().get(shares.sum::<u32>() as usize)
    }

    /// A bar that is mostly eaten has few of the table's positions, and is searched.
    fn prepare(&self, &outline: &B, control: &Control) -> Result<(), Error> {
        let Some(thin) = &self.thin else { return Ok(()) };
        let lengths = Self::lengths(self.lying(outline));
        let is_full = 2 * lengths.iter().sum::<u32>() >= lengths.len() as u32 * lengths[0];
        thin.build("chomp", control, |thin| Ok(is_full.then(|| thin.step_to(lengths[0])).flatten()))
    }

    fn difficulty(&self, outline: &B) -> u32 {
        outline.indices().sum()
    }

    fn expand(&self, &outline: &B, options: &mut Options<B>) {
        for bites in self.by_column(outline) {
            let (count, first) = (bites.len() as u32, options.open(bites.len()));
            options.add_parts(first..first + count, bites.map(|left| self.canonical(left)));
        }
    }
}

impl<B: Bits> DenseIndex<B> for Chomp<B> {
    fn slots(&self) -> Option<usize> {
        binomial(self.rows + self.columns, self.rows)?.try_into().ok()
    }

    #[inline]
    fn index(&self, &outline: &B) -> usize {
        self.ranks.get_or_init(|| Ranks::new(self.rows, self.rows + self.columns)).of(outline)
    }

    fn is_compact(&self) -> bool {
        true
    }
}

fn drawn_lengths(rows: &[Vec<u8>]) -> Result<Vec<u64>, ParseError> {
    let length = |row: &Vec<u8>| {
        row.is_sorted_by_key(|&cell| cell == b'#')
            .then(|| row.iter().filter(|&&cell| cell == b'.').count() as u64)
    };
    let lengths =
        rows.iter().map(length).collect::<Option<Vec<_>>>().filter(|lengths| lengths.first() > Some(&0));
    lengths.ok_or_else(|| {
        ParseError::new(
            "a drawn bar has '.' for each cell, from the poisoned a1 on, and '#' only where it is eaten",
        )
    })
}

/// A position is a size such as `3x12`, the lengths of the rows, or rows of `.` and `#`, where `#` is eaten.
impl<B: Bits> Notation<B, B> for Chomp<B> {
    fn parse(&self, text: &str) -> Result<(Self, B), ParseError> {
        let too_large =
            || ParseError::new(format!("the rows and columns together pass the limit of {}", B::CELLS));
        let is_list =
            text.contains(|mark: char| mark.is_ascii_digit()) && !may_be_size(text) && !text.contains('\n');
        let lengths: Vec<u64> = match (!is_list).then(|| Marks::from("#").read(text)).transpose()? {
            None => parse_list(text, "the length of a row")?,
            Some(Board::Size(rows, columns)) => vec![columns; rows.min(B::CELLS.into()) as usize],
            Some(Board::Rows(rows)) => drawn_lengths(&rows)?,
        };
        if !lengths.is_sorted_by(|upper, lower| upper >= lower) {
            return Err(ParseError::new("a row is longer than the one before it"));
        }
        let lengths = lengths
            .into_iter()
            .filter(|&length| length > 0)
            .map(|length| length.try_into().map_err(|_| too_large()));
        let lengths: Vec<u32> = lengths.collect::<Result<_, _>>()?;
        let (rows, &columns) =
            (lengths.len() as u32, lengths.first().ok_or_else(|| ParseError::new("the bar has no cells"))?);
        if rows.saturating_add(columns) > B::CELLS {
            return Err(too_large());
        }
        let (short, long) = (rows.min(columns), rows.max(columns));
        let thin = Thin::suits(short, long).then(|| Prepared::new(Thin::new(short)));
        Ok((Self { rows, columns, ranks: Arc::default(), thin, bits: PhantomData }, Self::outline(&lengths)))
    }

    fn layout(&self) -> Layout {
        Layout::Board("#".into())
    }

    fn show(&self, &outline: &B) -> String {
        Self::lengths(outline)
            .iter()
            .filter(|&&length| length > 0)
            .map(u32::to_string)
            .collect::<Vec<_>>()
            .join(",")
    }

    fn parse_move(&self, &outline: &B, text: &str) -> Result<B, ParseError> {
        let ((row, column), mut lengths) = (parse_cell(text)?, Self::lengths(outline));
        if (row, column) == (0, 0) {
            return Err(ParseError::new("a1 is poisoned"));
        }
        if lengths.get(row as usize).is_none_or(|&length| column >= length) {
            return Err(ParseError::new(format!("{} is not on the bar", text.trim())));
        }
        lengths[row as usize..].iter_mut().for_each(|length| *length = column.min(*length));
        Ok(Self::outline(&lengths))
    }

    fn show_move(&self, &outline: &B, &left: &B) -> String {
        let mut rows = (0..).zip(Self::lengths(outline).into_iter().zip(Self::lengths(left)));
        rows.find(|(_, (before, after))| before != after)
            .map(|(row, (_, column))| cell_name(row, column))
            .unwrap_or_default()
    }

    fn samples(&self) -> Vec<String> {
        ["3x5", "4x4", "6,4,4,1,1", "2x9", "12x3"].map(String::from).into()
    }

    fn draw(&self, &outline: &B) -> Vec<String> {
        let row = |length: u32| format!("{:#<1$}", ".".repeat(length as usize), self.columns as usize);
        Self::lengths(outline).into_iter().map(row).collect()
    }
}

impl<B> PartialEq for Chomp<B> {
    fn eq(&self, other: &Self) -> bool {
        (self.rows, self.columns) == (other.rows, other.columns)
    }
}

impl<B> Eq for Chomp<B> {}

impl<B> Hash for Chomp<B> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.rows, self.columns).hash(state);
    }
}

impl<B> fmt::Display for Chomp<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "chomp {}x{}", self.rows, self.columns)
    }
}
