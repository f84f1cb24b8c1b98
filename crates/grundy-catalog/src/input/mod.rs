//! Text as people save it, read as a stream.

mod lines;
mod positions;

pub use lines::Lines;
pub use positions::{Positions, Written};
