//! Strips, paths and cycles of any length, as the heap games that they are.

mod game;
mod notation;
mod part;

pub use game::Lines;
pub(crate) use game::{paths, ring_value};
pub use part::Part;
