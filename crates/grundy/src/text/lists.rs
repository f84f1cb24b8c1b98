use std::{num::ParseIntError, str::FromStr};

use super::{CLOSING, OPENING, QUOTES, is_digits, numbers::parse_number, unpadded};
use crate::error::ParseError;

/// A comma, and the spaces that typesetters put between thousands.
const GROUP_MARKS: [char; 4] = [',', '\u{a0}', '\u{2009}', '\u{202f}'];

/// Reads a list of whole numbers, as [`list_items`] divides it. `what` names one of them in the error.
pub fn parse_list<N: FromStr<Err = ParseIntError>>(text: &str, what: &str) -> Result<Vec<N>, ParseError> {
    list_items(text)?.into_iter().map(|item| parse_number(item, what)).collect()
}

/// The items of a list, which commas, semicolons or spaces divide, and which may stand in brackets.
///
/// Where a list is expected, `5,100` is two items. `1,000` and `1,500 2,500` are refused.
pub fn list_items(text: &str) -> Result<Vec<&str>, ParseError> {
    items(text, true)
}

pub(super) fn items(text: &str, expects_list: bool) -> Result<Vec<&str>, ParseError> {
    let text = unpadded(text);
    let inside = OPENING
        .into_iter()
        .zip(CLOSING)
        .find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close));
    let list = inside.map_or(text, |inside| inside.trim().trim_end_matches(','));
    refuse_thousands(list, expects_list || inside.is_some())?;
    let mut items = Vec::new();
    for field in list.split([',', ';']) {
        let before = items.len();
        items.extend(field.split_whitespace().map(|item| item.trim_matches(QUOTES)));
        if items.len() == before {
            return Err(ParseError::expected("a list: it has an empty item", text));
        }
    }
    Ok(items)
}

pub(super) fn refuse_thousands(text: &str, expects_list: bool) -> Result<(), ParseError> {
    let is_group = |digits: &str| digits.len() == 3 && is_digits(digits);
    let is_padded = |digits: &str| is_group(digits) && digits.starts_with('0');
    let divides = |mark: char| mark.is_ascii_whitespace() || mark == ';' || QUOTES.contains(&mark);
    let mut before = "";
    for word in text.split(divides).filter(|word| !word.is_empty()) {
        let mut groups = word.trim_matches(',').trim_start_matches(['-', '+', '−']).split(GROUP_MARKS);
        let first = groups.next().unwrap_or_default();
        let is_grouped = is_digits(first)
            && first.len() <= 3
            && !first.starts_with('0')
            && groups.clone().next().is_some()
            && groups.clone().all(is_group);
        let is_only_list = expects_list && word.len() == text.len() && word.is_ascii();
        let is_spaced = is_padded(first) && before.ends_with(|last: char| last.is_ascii_digit());
        if (is_grouped && !is_only_list) || groups.any(is_padded) || is_spaced {
            let shown = if is_spaced { format!("{before} {word}") } else { word.into() };
            let one = shown.replace(GROUP_MARKS, "").replace(' ', "");
            let list =
                "a list; leave the separator out of a number, or put a comma and a space between items";
            let one = if is_grouped || is_spaced { format!("the number {one}") } else { "thousands".into() };
            return Err(ParseError::ambiguous(&shown, &one, list));
        }
        before = word;
    }
    Ok(())
}
