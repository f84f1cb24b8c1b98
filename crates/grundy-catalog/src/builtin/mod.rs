//! The games that come with grundy, and what only they have.

mod games;
mod judge;
mod table;

pub use judge::{Problem, judge};
pub use table::{Lookup, WholeTable};
pub(crate) use table::{fits_a_table, tabulate};
