//! Placement games on bitmask boards. BLOCKGAME and Cram are two sets of pieces.

pub mod board;
mod pieces;
mod placement;

pub use pieces::Pieces;
pub use placement::Placement;
