mod game;
mod ranks;

pub use game::Chomp;
