use std::{
    num::{IntErrorKind, ParseIntError},
    str::FromStr,
};

use super::{is_digits, unpadded};
use crate::error::ParseError;

const TIMES: [char; 4] = ['x', 'X', '×', '*'];

/// Reads a whole number exactly: `1000`, `1_000`, `1e3`, `10^3`, `2*10^3-1` or `1000.0`. `what` names it in the error, as in
/// "a heap size".
pub fn parse_number<N: FromStr<Err = ParseIntError>>(text: &str, what: &str) -> Result<N, ParseError> {
    text.parse().or_else(|_| {
        let text = unpadded(text);
        let (sign, size) = match text.strip_prefix(['-', '−']) {
            Some(size) => ("-", size),
            None => ("", text.strip_prefix('+').unwrap_or(text)),
        };
        let digits = written_out(size)?.ok_or_else(|| ParseError::expected(what, text))?;
        format!("{sign}{digits}").parse().map_err(|error: ParseIntError| match error.kind() {
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
                ParseError::expected(&format!("{what} within the limit of {} bits", 8 * size_of::<N>()), text)
            }
            _ => ParseError::expected(what, text),
        })
    })
}

/// The plain digits of a number with no sign, or `None` if it is not a whole one.
fn written_out(text: &str) -> Result<Option<String>, ParseError> {
    /// Enough zeros to pass any integer type.
    const TOO_MANY: usize = 50;
    if text.contains(',') && text.split(',').all(is_digits) {
        let digits = text.replace(',', "");
        return Err(ParseError::ambiguous(
            text,
            "one number",
            &format!("a list; write one number as {digits}"),
        ));
    }
    let plain = text.replace('_', "").replace("**", "^");
    if plain.contains('^') {
        let (product, less) = plain.split_once('-').unwrap_or((&plain, "0"));
        let (factor, power) = product.split_once(['*', '×']).unwrap_or(("1", product));
        let terms = power.split_once('^').and_then(|(base, exponent)| {
            let number = |text: &str| text.trim().parse::<u128>().ok();
            Some((number(factor)?, number(base)?, exponent.trim().parse().ok()?, number(less)?))
        });
        return Ok(terms.and_then(|(factor, base, exponent, less)| {
            match base.checked_pow(exponent).and_then(|power| power.checked_mul(factor)) {
                Some(number) => Some(number.checked_sub(less)?.to_string()),
                None => Some("9".repeat(TOO_MANY)),
            }
        }));
    }
    let (mantissa, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    let (true, Ok(zeros)) =
        (is_digits(whole) && (fraction.is_empty() || is_digits(fraction)), exponent.parse::<usize>())
    else {
        return Ok(None);
    };
    if fraction.len() == 3 && mantissa == plain {
        return Err(ParseError::ambiguous(text, "a decimal", &format!("the number {whole}{fraction}")));
    }
    let fraction = fraction.trim_end_matches('0');
    if exponent.starts_with('+') && fraction.len() > 1 && zeros > fraction.len() {
        return Err(ParseError::ambiguous(text, "exact", "rounded by a spreadsheet; write all its digits"));
    }
    Ok(zeros
        .checked_sub(fraction.len())
        .map(|zeros| format!("{whole}{fraction}{}", "0".repeat(zeros.min(TOO_MANY)))))
}

/// Reads rows and columns, written as `5x7`, `5 x 7`, `5*7` or `5 by 7`.
pub fn parse_size(text: &str) -> Result<(u64, u64), ParseError> {
    let sides = text.split_once(TIMES).or_else(|| text.split_once("by").or(text.split_once("BY")));
    let (rows, columns) = sides.ok_or_else(|| ParseError::expected("a size such as 5x7", text))?;
    Ok((parse_number(rows, "a number of rows")?, parse_number(columns, "a number of columns")?))
}

/// Whether a text has a mark that [`parse_size`] may divide it at.
pub fn may_be_size(text: &str) -> bool {
    text.contains(TIMES) || text.contains(['y', 'Y'])
}
