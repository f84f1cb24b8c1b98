mod game;
mod scores;

pub use game::{End, NumberGame, NumberMove};
