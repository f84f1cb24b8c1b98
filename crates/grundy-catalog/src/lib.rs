//! Games by name: text in, and answers, proofs and pictures out. Whatever the `grundy` command computes, it
//! computes here. This crate prints nothing and knows no terminal.
//!
//! ```
//! use grundy::{ImpartialGame, Nimber};
//! use grundy_catalog::{Catalog, GameValue, Solver, Wants};
//!
//! struct Halving;
//! impl ImpartialGame for Halving {
//!     type Position = u32;
//!     type Move = u32;
//!     fn moves(&self, &heap: &u32) -> impl Iterator<Item = u32> {
//!         1..=heap / 2
//!     }
//!     fn play(&self, &heap: &u32, take: u32) -> impl IntoIterator<Item = u32> {
//!         [heap - take]
//!     }
//! }
//!
//! let catalog = Catalog::new().impartial("halving", Halving);
//! let position = catalog.find("halving")?.read("6+2")?;
//! let answer = Solver::default().solve(&position, Wants::EVERYTHING)?;
//! assert_eq!(answer.value, Some(GameValue::Nimber(Nimber(2))));
//! assert_eq!(answer.moves, ["1:1"]);
//! # Ok::<(), grundy_catalog::Error>(())
//! ```
//!
//! | to | use |
//! | --- | --- |
//! | name a game | [`Catalog`], and for more [`Entry`] and [`Rules`] |
//! | read and play a position | [`Catalog::find`], [`Game::read`], [`Position`], and [`input`] for files of them |
//! | solve it | [`Solver`], [`Settings`], [`Answer`] |
//! | write and check a proof | [`Catalog::prove`], [`Catalog::check`] |
//! | test a game, compare memos, list a heap game's values | [`Game::verify`], [`Game::compare`], [`Game::sequence`] |
//! | draw | [`picture`] |
//!
//! The feature `builtin`, which is on by default, adds `Catalog::builtin`, whole-board tables and the judge's problems.

mod answer;
#[cfg(feature = "builtin")]
mod builtin;
mod catalog;
mod compare;
mod error;
mod game;
pub mod input;
pub mod picture;
mod position;
mod proof;
mod rules;
mod search;
mod sequence;
mod solve;
mod sum;
mod threads;
mod verify;

pub use answer::{Answer, Board, DrawnMove, GameValue, Moves, Picture, Wants};
#[cfg(feature = "builtin")]
pub use builtin::{Lookup, Problem, WholeTable, judge};
pub use catalog::{Catalog, Entry};
pub use compare::Vary;
pub use error::Error;
pub use game::Game;
pub use position::Position;
pub use proof::{Claim, Draft, Proof, Topic};
pub use rules::{NamedRules, Rules};
pub use sequence::Listing;
pub use solve::{CheckpointFile, Deliver, Learned, Settings, Solver};
pub use verify::Verdict;
