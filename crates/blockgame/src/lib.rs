//! Placement games on bitmask boards. BLOCKGAME and Cram are two sets of [`Pieces`].
//!
//! Search one position as a [`Placement`] game, or solve every position of a board at once in a [`Table`]:
//!
//! ```
//! use blockgame::{Pieces, Placement, TableBuilder};
//! use grundy::{Nimber, Outcome, Solver};
//!
//! let cram = Placement::<u64>::new(Pieces::cram(), 4, 7)?;
//! assert_eq!(Solver::new(cram.clone()).nimber(&cram.empty_board())?, Nimber(3));
//!
//! let blockgame = Placement::blockgame();
//! let table = TableBuilder::default().build(&blockgame)?;
//! assert_eq!(table.outcome(blockgame.empty_board())?, Outcome::Loss);
//! assert_eq!(table.losing()?, 5_987_211);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod pieces;
mod placement;
mod table;

pub use grundy_board as board;
pub use pieces::Pieces;
pub use placement::Placement;
pub use table::{Table, TableBuilder, TableKind};
