//! Cells as people write them.

use grundy::ParseError;

const A_CELL: &str = "a cell such as b3";

/// A cell's name as in a spreadsheet: `a1` is at the top left, and `aa1` follows `z1`.
pub fn cell_name(row: u32, column: u32) -> String {
    far_cell_name(row.into(), column.into())
}

/// The row and column, from zero, of a [`cell_name`].
pub fn parse_cell(name: &str) -> Result<(u32, u32), ParseError> {
    let (row, column) = parse_far_cell(name)?;
    row.try_into().ok().zip(column.try_into().ok()).ok_or_else(|| ParseError::expected(A_CELL, name.trim()))
}

/// A [`cell_name`] on a board of any length.
pub fn far_cell_name(row: u64, column: u64) -> String {
    let places = std::iter::successors(Some(column), |place| (place / 26).checked_sub(1));
    let letters: Vec<_> = places.map(|place| char::from(b'a' + (place % 26) as u8)).collect();
    format!("{}{}", letters.iter().rev().collect::<String>(), u128::from(row) + 1)
}

/// The row and column, from zero, of a [`far_cell_name`].
pub fn parse_far_cell(name: &str) -> Result<(u64, u64), ParseError> {
    let name = name.trim();
    let number = name.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    let mut places =
        name[..name.len() - number.len()].bytes().map(|letter| letter.to_ascii_lowercase() - b'a' + 1);
    let column = places.try_fold(0u64, |column, place| column.checked_mul(26)?.checked_add(place.into()));
    match (number.parse::<u64>(), column) {
        (Ok(row @ 1..), Some(column @ 1..)) => Ok((row - 1, column - 1)),
        _ => Err(ParseError::expected(A_CELL, name)),
    }
}
