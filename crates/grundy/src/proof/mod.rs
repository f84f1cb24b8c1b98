//! Certificates: proofs of a position's value that can be checked without trusting the search.
//!
//! A certificate is a list of claims about positions, each of which follows in one move from later claims.
//! The checkers, [`check_nimber`] and [`check_score`], do no search and use no engine or memo. They trust:
//!
//! - the rules: `moves` and `play`, and for a scored game `points` and `final_score`;
//! - the hooks `split` and `canonical`, which the test suite checks;
//! - the Sprague-Grundy theorem: values of independent parts add by xor.
//!
//! They do not trust closed forms, score bounds, `sensible_moves` or `expand`.
//!
//! ```
//! use grundy::{ImpartialGame, Solver, proof::{Claim, check_nimber}};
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
//! let mut certificate = Solver::new(Takeaway).prove_nimber(&[10])?;
//! assert_eq!(certificate.claim, Claim::Is(2));
//! check_nimber(&Takeaway, &[10], &certificate)?;
//!
//! certificate.steps.pop();
//! assert!(check_nimber(&Takeaway, &[10], &certificate).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod certificate;
mod check;
mod index;
mod nimber_prover;
mod score_prover;
mod steps;

pub use certificate::{Certificate, Claim, ScoreClaim};
pub use check::{Flaw, check_nimber, check_nimber_under, check_score, check_score_under};
