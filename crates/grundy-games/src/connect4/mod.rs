mod board;
mod game;
mod notation;
mod outlook;

pub use board::Connect4;
