//! Solve combinatorial games exactly.
//!
//! Describe a game by its moves and what they leave, and a [`Solver`] finds who wins:
//!
//! ```
//! use grundy::{ImpartialGame, Nimber, Solver};
//!
//! /// Knock down one pin, or two that stand together. Who cannot move loses.
//! struct Kayles;
//! impl ImpartialGame for Kayles {
//!     type Position = u32;
//!     type Move = (u32, u32);
//!     fn moves(&self, &pins: &u32) -> impl Iterator<Item = (u32, u32)> {
//!         (1..=pins.min(2)).flat_map(move |hit| (0..=pins - hit).map(move |left| (left, hit)))
//!     }
//!     fn play(&self, &pins: &u32, (left, hit): (u32, u32)) -> impl IntoIterator<Item = u32> {
//!         [left, pins - left - hit]
//!     }
//! }
//!
//! let mut solver = Solver::new(Kayles);
//! assert_eq!(solver.nimber(&27)?, Nimber(8));
//! assert_eq!(solver.winning_moves(&[1, 2])?, [(1, (0, 1)), (1, (1, 1))]);
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! | to | use |
//! | --- | --- |
//! | solve a game in which both players have the same moves | [`ImpartialGame`], [`Solver`], [`Misere`] |
//! | solve a game with scores, draws or sides | [`ScoredGame`], [`Negamax`] |
//! | choose where results are kept, and so use threads | [`memo`], [`Engine::with_memo`] |
//! | limit, stop or watch a search | [`Control`] |
//! | find a heap game's values and prove their period | [`heap`] |
//! | read numbers, lists, boards and graphs | [`text`] |
//! | measure memo strategies | [`compare`] |
//! | compile an engine once for many games | [`erased`] |
//! | write a proof and check it | [`proof`] |
//! | stop a long job and resume it | [`file::Checkpoint`], [`file::Prepared`] |

pub mod compare;
mod control;
pub mod erased;
mod error;
pub mod file;
mod game;
pub mod heap;
pub mod memo;
pub mod memory;
mod negamax;
mod nimber;
mod places;
pub mod proof;
mod score;
mod search;
mod sorting;
mod sprague_grundy;
mod sum;
pub mod text;

pub use control::{Control, Findings, MAX_THREADS, Progress};
pub use error::{Error, Limit, ParseError, Unsupported};
pub use game::{
    Child, DenseIndex, GameError, ImpartialGame, MAX_MOVES, MiserePlay, NormalPlay, Notation, Options,
    ScoredGame, Solvable, Value, attempt, fail,
};
pub use negamax::{AlphaBeta, Negamax, Turns};
pub use nimber::Nimber;
pub use score::{Bounds, Outcome, Score};
pub use search::{Algorithm, Engine, Stats};
pub use sprague_grundy::{Knowledge, Solver, SpragueGrundy};
pub use sum::{Misere, Sum, Terms};
pub use text::parse_number;
