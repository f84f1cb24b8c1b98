//! Sums of impartial games that must be searched whole, or whose terms have different rules.

mod misere;
mod parts;
mod terms;

pub use misere::Misere;
pub use parts::Sum;
pub use terms::Terms;
