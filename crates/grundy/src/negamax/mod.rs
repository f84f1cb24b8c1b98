//! The engine for two-player games with scores or draws.

mod engine;
mod search;
mod turns;

pub use engine::Negamax;
pub use search::AlphaBeta;
pub use turns::Turns;
