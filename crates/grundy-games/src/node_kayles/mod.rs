mod game;
mod graph;
mod symmetry;
mod vertices;

pub use game::NodeKayles;
pub use vertices::Vertices;
