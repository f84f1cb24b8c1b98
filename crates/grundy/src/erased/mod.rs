//! Games behind `dyn`, so that an engine is compiled once for each type of key, and not once for each game.
//!
//! An erased game is itself a game. Its moves are [`Opaque`], and its positions are the keys that its [`Keys`]
//! choose. A node of search makes one call to list its options, so erasing costs it little.
//!
//! ```
//! use std::sync::Arc;
//! use grundy::{ImpartialGame, Nimber, Solver, erased::{AnyImpartial, Same}};
//!
//! struct TakeUpTo<const MOST: u32>;
//! impl<const MOST: u32> ImpartialGame for TakeUpTo<MOST> {
//!     type Position = u32;
//!     type Move = u32;
//!     fn moves(&self, &heap: &u32) -> impl Iterator<Item = u32> {
//!         1..=heap.min(MOST)
//!     }
//!     fn play(&self, &heap: &u32, take: u32) -> impl IntoIterator<Item = u32> {
//!         [heap - take]
//!     }
//! }
//!
//! let games = [AnyImpartial::<Same<u32>>::new(Arc::new(TakeUpTo::<2>)), AnyImpartial::new(Arc::new(TakeUpTo::<3>))];
//! assert_eq!(games.map(|game| Solver::new(game).nimber(&7)), [Ok(Nimber(1)), Ok(Nimber(3))]);
//! ```

mod game;
mod impartial;
mod index;
mod keys;
mod moves;
mod opaque;
mod scored;

pub use game::AnyGame;
pub use impartial::AnyImpartial;
pub use index::AnyIndex;
pub use keys::{Boxed, Holds, Keys, Repacked, Same};
pub use opaque::Opaque;
pub use scored::AnyScored;
