mod game;
mod symmetry;
mod vertices;

pub use game::NodeKayles;
pub use vertices::Vertices;
