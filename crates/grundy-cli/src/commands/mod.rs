//! One file for each command.

mod batch;
mod compare;
mod list;
mod play;
mod proof;
mod sequence;
mod solve;
mod table;
mod verify;

pub use compare::compare;
pub use list::{completions, games};
pub use play::play;
pub use proof::{check, prove};
pub use sequence::sequence;
pub use solve::solve;
pub use table::table;
pub use verify::verify;
