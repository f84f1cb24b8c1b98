//! Games on heaps of tokens: their sequences of nimbers, and proofs that those are periodic.
//!
//! ```
//! use grundy::{Control, Nimber, heap::{HeapRules, Sequence}};
//!
//! let mut kayles = Sequence::new(HeapRules::octal("0.77")?);
//! let period = kayles.find_period(&Control::default())?;
//! assert_eq!((period.length, period.start), (12, 71));
//! assert_eq!(kayles.get(1_000_000_000_000), Some(Nimber(1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod mex;
mod period;
mod rules;
mod sequence;
mod sparse;
mod splits;

pub use period::Period;
pub use rules::HeapRules;
pub use sequence::{MAX_HEAP, Sequence};
