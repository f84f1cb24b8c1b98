//! Algospot's three problems: a count, then that many cases.

mod boards;
mod numbers;
mod problems;

pub use problems::{Problem, judge};
