use std::borrow::Cow;

use super::{
    boards::{Board, Marks},
    edges, is_digits, lists, rows,
};
use crate::error::ParseError;

/// What kind of text a game's positions are. It says how a sum is written, and which lines of a file go together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// Any one line.
    #[default]
    Line,
    /// One number, so a list of them is a sum.
    Heap,
    /// A board, whose rows may stand one under another.
    Board(Marks<'static>),
    /// A [`Graph`](super::Graph), whose edges may stand one under another.
    Graph,
}

impl Layout {
    /// The terms of a sum, which `+` joins.
    pub fn terms<'a>(&self, text: &'a str) -> Result<Vec<&'a str>, ParseError> {
        if text.contains('\n')
            && (!text.contains('+')
                || text.lines().any(|line| {
                    rows::is_rule(line.trim()) || edges::is_comment(line) && *self == Self::Graph
                }))
            && *self != Self::Heap
        {
            return Ok(vec![text]);
        }
        let is_exponent = |before: &str| {
            before
                .strip_suffix(['e', 'E'])
                .is_some_and(|rest| rest.ends_with(|last: char| last.is_ascii_digit()))
        };
        let joins =
            text.match_indices('+').map(|(place, _)| place).filter(|&place| !is_exponent(&text[..place]));
        let (mut terms, mut start) = (Vec::new(), 0);
        for end in joins.chain([text.len()]) {
            match text[start..end].trim() {
                "" => return Err(ParseError::new("a term of the sum is empty")),
                list if *self == Self::Heap && !is_digits(list) => terms.extend(lists::items(list, false)?),
                term => terms.push(term),
            }
            start = end + 1;
        }
        Ok(terms)
    }

    /// The usual spelling of a position, if reading it took a choice that its writer should see.
    pub fn reading(&self, text: &str) -> Option<String> {
        match self {
            Self::Heap if !text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'+') => self
                .terms(text)
                .ok()
                .filter(|terms| terms.len() > 1 + text.matches('+').count())
                .map(|terms| terms.join("+")),
            Self::Board(marks) if !(text.contains('/') || (text.contains('\n') && marks.is_plain(text))) => {
                let Ok(Board::Rows(rows)) = marks.read(text) else { return None };
                let is_as_written = text.lines().count() == rows.len() && !text.contains(['|', ',']);
                (!is_as_written).then(|| String::from_utf8_lossy(&rows.join(&b'/')).into())
            }
            _ => None,
        }
    }

    /// A position's lines as one, to show beside its answer.
    pub fn one_line<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if !text.contains('\n') {
            return text.into();
        }
        let lines = text.lines().map(str::trim).filter(|line| !self.is_blank(line) || *self != Self::Graph);
        lines.collect::<Vec<_>>().join(if *self == Self::Graph { "; " } else { "/" }).into()
    }
}
