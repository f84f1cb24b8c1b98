//! Moves in a sum, which begin with the number of their part.

use super::{is_digits, numbers::parse_number};
use crate::error::ParseError;

/// A move in the part at this place, after its number from 1 and a colon if there are several `parts`.
pub fn move_in_part(chosen: String, place: usize, parts: usize) -> String {
    let looks_numbered = || chosen.split_once(':').is_some_and(|(number, _)| is_digits(number.trim()));
    if parts == 1 && !looks_numbered() { chosen } else { format!("{}:{chosen}", place + 1) }
}

/// Reads what [`move_in_part`] prints, as the place and the move there.
pub fn part_of_move(text: &str, parts: usize) -> Result<(usize, &str), ParseError> {
    let (number, chosen) = match text.split_once(':').filter(|(number, _)| is_digits(number.trim())) {
        Some((number, chosen)) => (parse_number(number, "the number of a part")?, chosen),
        None if parts == 1 => (1, text),
        None => return Err(ParseError::new("say which part to move in: begin with its number and a colon")),
    };
    match (1..=parts).contains(&number) {
        true => Ok((number - 1, chosen.trim())),
        false => Err(ParseError::new(format!("there is no part {number}: the parts are 1 to {parts}"))),
    }
}
