mod game;
mod ranks;
mod thin;

pub use game::Chomp;
