//! The game of placing pieces, for the search engines.

mod expand;
mod game;
mod notation;
mod reduce;
mod rules;

pub use rules::Placement;

#[cfg(test)]
pub(crate) mod tests;
