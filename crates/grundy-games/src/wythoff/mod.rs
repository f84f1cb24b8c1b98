mod game;
mod nimbers;

pub use game::Wythoff;
