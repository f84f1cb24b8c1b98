//! Finds the mistakes in a game or a memo written for [`grundy`].
//!
//! [`suite!`] plays a game at random and holds each of its hooks, and each engine and memo on it, against a
//! plain solver that uses no hook. A failure shrinks to a short list of moves:
//!
//! ```
//! use grundy::{ImpartialGame, Nimber};
//! use grundy_testkit::{Law, suite};
//!
//! struct Takeaway;
//! impl ImpartialGame for Takeaway {
//!     type Position = u32;
//!     type Move = u32;
//!     fn moves(&self, &heap: &u32) -> impl Iterator<Item = u32> {
//!         1..=heap.min(3)
//!     }
//!     fn play(&self, &heap: &u32, take: u32) -> impl IntoIterator<Item = u32> {
//!         [heap - take]
//!     }
//!     fn known_value(&self, &heap: &u32) -> Option<Nimber> {
//!         Some(Nimber(u64::from(heap) % 3)) // It should be % 4.
//!     }
//! }
//!
//! // In a test: suite!(Takeaway, [20]).assert();
//! assert_eq!(suite!(Takeaway, [20]).run().unwrap_err().law, Law::KnownValue);
//! ```
//!
//! Laws cannot see rules that are consistent but wrong. For those, give the [`Suite`] a reference and known
//! values. [`MemoSuite`] checks a memo by itself. For properties of your own, [`positions`] and [`sums`] are proptest
//! strategies, and [`test_formula`] holds a guess against search.

mod backends;
mod checks;
#[doc(hidden)]
pub mod detect;
mod failure;
mod formula;
mod impartial;
mod memo_suite;
mod optional;
mod plain;
mod playable;
mod playout;
mod scored;
mod strategies;
mod suite;

pub use checks::Checks;
pub use failure::{Failure, Law, Summary};
pub use formula::{Guess, Unconfirmed, test_formula};
pub use memo_suite::MemoSuite;
pub use playable::Playable;
pub use proptest;
pub use strategies::{positions, sums};
pub use suite::{Impartial, Scored, Suite};
