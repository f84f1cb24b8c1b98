//! Sizes and cells as people write them.

use grundy::{ParseError, parse_number};

/// Reads rows and columns, written as `5x7`.
pub fn parse_size(text: &str) -> Result<(u64, u64), ParseError> {
    let (rows, columns) =
        text.split_once(['x', 'X', '×']).ok_or_else(|| ParseError::expected("a size such as 5x7", text))?;
    Ok((parse_number(rows, "a number of rows")?, parse_number(columns, "a number of columns")?))
}

/// A cell's name as in a spreadsheet: `a1` is at the top left, and `aa1` follows `z1`.
pub fn cell_name(row: u32, column: u32) -> String {
    let letter = |place: u32| char::from(b'a' + (place % 26) as u8);
    let first = (column >= 26).then(|| letter(column / 26 - 1));
    format!("{}{}", first.into_iter().chain([letter(column)]).collect::<String>(), row + 1)
}

/// The row and column, from zero, of a [`cell_name`].
pub fn parse_cell(name: &str) -> Result<(u32, u32), ParseError> {
    let name = name.trim();
    let number = name.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    let letters = &name[..name.len() - number.len()];
    match number.parse::<u32>() {
        Ok(row @ 1..) if (1..=2).contains(&letters.len()) => {
            let place = |letter: u8| u32::from(letter.to_ascii_lowercase() - b'a') + 1;
            Ok((row - 1, letters.bytes().fold(0, |column, letter| 26 * column + place(letter)) - 1))
        }
        _ => Err(ParseError::expected("a cell such as b3", name)),
    }
}
