//! The solver for impartial games under normal play.

mod knowledge;
mod scan;
mod search;
mod solver;

pub use knowledge::Knowledge;
pub use search::{SpragueGrundy, TUNE};
pub use solver::Solver;
