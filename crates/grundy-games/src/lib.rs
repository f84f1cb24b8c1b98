//! Reference games for the [`grundy`] engines. Placement games such as Cram are in the `blockgame` crate.
//!
//! Each game reads its own positions. Parsing gives the rules for that board size, and the position:
//!
//! ```
//! use grundy::{Negamax, Nimber, Notation, Solver};
//! use grundy_games::{Chomp, Connect4};
//!
//! let (chomp, bar) = Chomp::<u64>::default().parse("6x9")?;
//! assert_eq!(Solver::new(chomp).nimber(&bar)?, Nimber(31));
//!
//! let (connect4, board) = Connect4::<u64>::default().parse("4x4")?;
//! assert_eq!(Negamax::new(connect4).score(&board)?, 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A game with a type parameter takes `u64` for positions that fit 64 bits, which is faster, or `u128`.

mod chomp;
mod connect4;
mod domineering;
mod heaps;
mod k_in_a_row;
mod lines;
mod nim;
mod node_kayles;
mod numbergame;
mod sides;
mod wythoff;

pub use chomp::Chomp;
pub use connect4::Connect4;
pub use domineering::Domineering;
pub use heaps::Heaps;
pub use k_in_a_row::KInARow;
pub use lines::{Lines, Part};
pub use nim::Nim;
pub use node_kayles::{NodeKayles, Vertices};
pub use numbergame::{End, NumberGame, NumberMove};
pub use wythoff::Wythoff;
