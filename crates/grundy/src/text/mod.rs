//! Numbers, lists, boards and graphs as people type them, for any game's [`Notation`](crate::Notation).
//!
//! Each reader takes the usual spellings. Where text can mean two things, it refuses and names both.
//!
//! ```
//! use grundy::text::{Board, Graph, Marks, parse_list, parse_number};
//!
//! assert_eq!(parse_number("1e9", "a heap"), Ok(1_000_000_000u64));
//! assert_eq!(parse_list("(3, 5)", "a heap"), Ok(vec![3u64, 5]));
//! assert!(parse_list::<u64>("1,000", "a heap").is_err());
//! assert_eq!(Marks::from("xo").read("x|_\n_|o")?, Board::Rows(vec![b"x.".into(), b".o".into()]));
//! assert_eq!(Graph::parse("a b\nb c", 64)?.edges, [(0, 1), (1, 2)]);
//! # Ok::<(), grundy::ParseError>(())
//! ```

mod boards;
mod edges;
mod graph6;
mod graphs;
mod grouping;
mod layout;
mod lists;
mod numbers;
mod parts;
mod rows;

pub use boards::{Board, Marks};
pub use graphs::{Graph, Label};
pub use layout::Layout;
pub use lists::{list_items, parse_list};
pub use numbers::{may_be_size, parse_number, parse_size};
pub use parts::{move_in_part, part_of_move};
pub use rows::is_rule;

const OPENING: [char; 3] = ['(', '[', '{'];
const CLOSING: [char; 3] = [')', ']', '}'];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// A field of a spreadsheet's row, without its quotes or the empty fields beside it.
pub fn unpadded(text: &str) -> &str {
    text.trim_matches(|mark: char| {
        mark.is_whitespace() || mark == ',' || mark == ';' || QUOTES.contains(&mark)
    })
}

/// How many more brackets it opens than it closes.
fn open_brackets(text: &str) -> isize {
    text.chars().map(|mark| isize::from(OPENING.contains(&mark)) - isize::from(CLOSING.contains(&mark))).sum()
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
