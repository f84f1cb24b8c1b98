//! The solver for impartial games under normal play.

mod knowledge;
mod parts;
mod scan;
mod search;
mod seek;
mod solver;

pub use knowledge::Knowledge;
pub(crate) use parts::Parts;
pub use search::SpragueGrundy;
pub use solver::Solver;
