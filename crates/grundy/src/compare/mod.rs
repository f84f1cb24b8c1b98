//! Solves the same positions under several memo strategies, and measures each.
//!
//! ```
//! use grundy::{ImpartialGame, compare::{Comparison, Hooks}, memo::{AnyMemo, HashMemo, NoIndex}};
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
//! }
//!
//! let mut comparison = Comparison::impartial([(Takeaway, vec![18, 19])]).with_hooks(&[Hooks::ALL]);
//! comparison.backends(|_, backend, budget| AnyMemo::new(backend, NoIndex, budget));
//! comparison.memo("my own", |_| Ok(HashMemo::new(Some(4096))));
//! let report = comparison.report();
//! assert!(report.agree);
//! println!("{report}");
//! ```

mod advice;
mod comparison;
mod report;
mod trials;

pub use comparison::Comparison;
pub use report::{Measurement, Report, Row};
pub use trials::{Solved, Trials, USUAL_MEMOS};

pub use crate::game::Hooks;
