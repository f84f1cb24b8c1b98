//! The columns played, as people and test sets write them.

use grundy::{
    ParseError,
    text::{may_be_size, parse_number, parse_size},
};

/// A game's size, if it was given, and its moves.
pub(super) struct Record<'a> {
    pub(super) size: Option<(u64, u64)>,
    /// A character for each move.
    pub(super) moves: String,
    /// What follows the moves in Pascal Pons' test sets.
    pub(super) score: Option<&'a str>,
}

impl<'a> Record<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self, ParseError> {
        let (size, played) = match text.split_once(':') {
            Some((size, played)) => (Some(parse_size(size)?), played),
            None if may_be_size(text) => (Some(parse_size(text)?), ""),
            None => (None, text),
        };
        let (rows, columns) = size.unwrap_or((6, 7));
        let words: Vec<_> = played
            .split(|mark: char| mark.is_whitespace() || ",;[]()\"'".contains(mark))
            .filter(|word| !word.is_empty())
            .collect();
        let is_score = |word: &str| {
            parse_number::<i64>(word, "a score")
                .is_ok_and(|score| score.unsigned_abs() <= rows.saturating_mul(columns).div_ceil(2))
        };
        let is_column =
            |word: &str| word.len() == 1 && word.parse().is_ok_and(|column| (1..=columns).contains(&column));
        let two_readings = || {
            let advice = "moves and a score; write moves with no space between them";
            Err(ParseError::ambiguous(played.trim(), &format!("the moves {}", words.concat()), advice))
        };
        match words[..] {
            [first, second] if first.len() == 1 && is_column(second) && is_score(second) => two_readings(),
            [moves, score] if is_score(score) => Ok(Self { size, moves: moves.into(), score: Some(score) }),
            [_, .., score] if score.starts_with('-') && is_score(score) => {
                Ok(Self { size, moves: words[..words.len() - 1].concat(), score: Some(score) })
            }
            _ if words.len() > 1
                && let Some(word) = words.iter().find(|word| {
                    !word.chars().all(|mark| mark.is_digit(columns.clamp(9, 35) as u32 + 1))
                }) =>
            {
                Err(ParseError::expected("a run of columns, or a score after one", word))
            }
            [first, _] if first.len() > 1 => two_readings(),
            // Moves may stand singly or in groups, of which only the last is short.
            [first, ref middle @ .., last]
                if middle.iter().any(|word| word.len() != first.len()) || last.len() > first.len() =>
            {
                two_readings()
            }
            _ => Ok(Self { size, moves: words.concat(), score: None }),
        }
    }
}
