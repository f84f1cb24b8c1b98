mod laws;
mod trees;

pub use laws::Impartial;
