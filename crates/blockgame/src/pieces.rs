//! Sets of polyominoes.

use std::{collections::BTreeSet, fmt, str::FromStr, sync::Arc};

use grundy::{ParseError, text::Marks};

use crate::board::{Bits, Drawing};

/// These names are also those of the rules in files, so none can be added here.
const NAMED: [(&str, &str); 9] = [
    ("monomino", "#"),
    ("domino", "##"),
    ("I3", "###"),
    ("L3", "##/#."),
    ("I4", "####"),
    ("L4", "###/#.."),
    ("T4", "###/.#."),
    ("S4", "##./.##"),
    ("O4", "##/##"),
];
const ALSO_NAMED: [(&str, &str); 16] = [
    ("I2", "##"),
    ("V3", "##/#."),
    ("J4", "###/#.."),
    ("Z4", "##./.##"),
    ("F5", ".##/##./.#."),
    ("I5", "#####"),
    ("L5", "####/#..."),
    ("N5", "##../.###"),
    ("P5", "###/##."),
    ("T5", "###/.#./.#."),
    ("U5", "#.#/###"),
    ("V5", "#../#../###"),
    ("W5", "#../##./.##"),
    ("X5", ".#./###/.#."),
    ("Y5", "####/.#.."),
    ("Z5", "##./.#./.##"),
];
const SETS: [(&str, &str); 4] = [
    ("dominoes", "domino"),
    ("trominoes", "I3,L3"),
    ("tetrominoes", "I4,L4,T4,S4,O4"),
    ("pentominoes", "F5,I5,L5,N5,P5,T5,U5,V5,W5,X5,Y5,Z5"),
];
/// The cells and the size of each orientation. No other set has these.
const BLOCKGAME_SHAPES: [(usize, (u32, u32)); 6] =
    [(2, (1, 2)), (2, (2, 1)), (3, (2, 2)), (3, (2, 2)), (3, (2, 2)), (3, (2, 2))];
const MAX_PIECES: usize = 256;

/// The cells of a piece in one orientation, as sorted rows and columns from zero.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Shape(pub(crate) Vec<(u32, u32)>);

impl Shape {
    pub(crate) fn size(&self) -> (u32, u32) {
        self.0.iter().fold((0, 0), |(rows, columns), cell| (rows.max(cell.0 + 1), columns.max(cell.1 + 1)))
    }

    fn of(cells: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let (top, left) =
            cells.clone().fold((u32::MAX, u32::MAX), |(top, left), cell| (top.min(cell.0), left.min(cell.1)));
        let mut cells: Vec<_> = cells.map(|(row, column)| (row - top, column - left)).collect();
        cells.sort_unstable();
        Self(cells)
    }

    /// Its eight turns and mirror images, with repeats.
    fn orientations(&self) -> impl Iterator<Item = Self> {
        (0..8).map(|way| {
            Self::of(self.0.iter().map(move |&(row, column)| {
                let (row, column) = if way & 1 == 0 { (row, column) } else { (column, row) };
                (if way & 2 == 0 { row } else { !row }, if way & 4 == 0 { column } else { !column })
            }))
        })
    }

    fn parse(text: &str) -> Result<Self, ParseError> {
        let named = NAMED.iter().chain(&ALSO_NAMED).find(|(name, _)| name.eq_ignore_ascii_case(text));
        if named.is_none() && !text.contains(['#', '/']) {
            let names = NAMED.map(|(name, _)| name).join(", ");
            return Err(ParseError::expected(
                &format!("a piece: draw one, as ###/#.#, or name one of {names}, F5 to Z5, or pentominoes"),
                text,
            ));
        }
        let Drawing { grid, marked: [cells, _] } =
            Drawing::<u128>::parse(named.map_or(text, |named| named.1), "#")?;
        if grid.regions(cells).count() != 1 {
            return Err(ParseError::expected("a piece: its cells must be joined by their edges", text));
        }
        let cells: Vec<_> =
            cells.indices().map(|index| (index / grid.columns(), index % grid.columns())).collect();
        Ok(Self::of(cells.into_iter()))
    }

    fn name(&self) -> String {
        let is_this =
            |drawn| Self::parse(drawn).is_ok_and(|named| named.orientations().any(|turned| turned == *self));
        if let Some((name, _)) = NAMED.iter().find(|(_, drawn)| is_this(drawn)) {
            return name.to_string();
        }
        let (rows, columns) = self.size();
        let mark = |row, column| if self.0.contains(&(row, column)) { '#' } else { '.' };
        let rows: Vec<String> =
            (0..rows).map(|row| (0..columns).map(|column| mark(row, column)).collect()).collect();
        rows.join("/")
    }
}

/// The pieces that may be placed, each in every turn and mirror image.
///
/// Parse a list such as `domino,L3` or `###/#.#`. The names are `monomino`, `domino`, `I3`, `L3`, `I4`,
/// `L4`, `T4`, `S4` and `O4`; the twelve pentominoes from `F5` to `Z5`; and `trominoes`, `tetrominoes` and
/// `pentominoes` for all of a size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pieces(Arc<[Shape]>);

impl Pieces {
    /// BLOCKGAME's: the domino and the L-tromino.
    pub fn blockgame() -> Self {
        "domino,L3".parse().expect("these are named pieces")
    }

    /// Cram's: the domino.
    pub fn cram() -> Self {
        "domino".parse().expect("this is a named piece")
    }

    /// The lengths of the straight pieces, which alone fit on a strip, from the shortest.
    pub fn bar_lengths(&self) -> impl Iterator<Item = u64> {
        self.0.iter().filter(|shape| shape.size().0 == 1).map(|shape| shape.0.len() as u64)
    }

    /// How boards are drawn. BLOCKGAME's is 5x5 unless the drawing says otherwise.
    pub fn marks(&self) -> Marks<'static> {
        let is_blockgame = self.0.iter().map(|shape| (shape.0.len(), shape.size())).eq(BLOCKGAME_SHAPES);
        Marks { usual_size: is_blockgame.then_some((5, 5)), ..Marks::from("#") }
    }

    /// Every orientation of every piece, smallest first.
    pub(crate) fn shapes(&self) -> &[Shape] {
        &self.0
    }
}

impl FromStr for Pieces {
    type Err = ParseError;

    fn from_str(list: &str) -> Result<Self, ParseError> {
        let mut shapes = BTreeSet::new();
        for piece in spelled_out(list)? {
            shapes.extend(Shape::parse(&piece)?.orientations().map(|shape| (shape.0.len(), shape)));
        }
        Ok(Self(shapes.into_iter().map(|(_, shape)| shape).collect()))
    }
}

/// Each piece in a list, with whole sets and bare letters given their names.
fn spelled_out(list: &str) -> Result<Vec<String>, ParseError> {
    let mut pieces = Vec::new();
    for item in list.split([',', ';']).map(str::trim) {
        let set = SETS.iter().find(|(name, _)| name.eq_ignore_ascii_case(item)).map_or(item, |set| set.1);
        pieces.extend(
            set.split(|mark: char| mark == ',' || (mark == ' ' && !item.contains(['#', '/'])))
                .map(str::to_uppercase),
        );
    }
    if pieces.len() > MAX_PIECES {
        return Err(ParseError::new(format!("the list passes the limit of {MAX_PIECES} pieces")));
    }
    let is_among = |piece: &str, letters: &str| piece.len() == 1 && letters.contains(piece);
    let are_pentominoes =
        pieces.iter().all(|piece| piece.len() == 1) && pieces.iter().any(|piece| is_among(piece, "FNPUWXY"));
    for piece in pieces.iter_mut().filter(|piece| is_among(piece, "FILNPTUVWXYZ")) {
        if is_among(piece, "ILTVZ") && !are_pentominoes {
            let smaller = if piece == "V" { 3 } else { 4 };
            return Err(ParseError::ambiguous(piece, &format!("{piece}{smaller}"), &format!("{piece}5")));
        }
        piece.push('5');
    }
    Ok(pieces)
}

/// The game's name, which is the same however the pieces were listed.
impl fmt::Display for Pieces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let distinct = self.0.iter().filter(|shape| shape.orientations().all(|turned| **shape <= turned));
        match distinct.map(Shape::name).collect::<Vec<_>>().join(",").as_str() {
            "domino" => f.write_str("cram"),
            "domino,L3" => f.write_str("blockgame"),
            list => write!(f, "pieces:{list}"),
        }
    }
}
