mod board;
mod game;
mod notation;
mod outlook;
mod record;

pub use board::Connect4;
