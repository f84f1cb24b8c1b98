//! Every game behind one set of types, so that the commands are written once.
//!
//! A [`Game`] parses text into a [`Case`]: a position with its rules. A case opens a [`Session`], which
//! holds the engine and memo for those rules and gives an [`Answer`] for each case.

mod answer;
mod case;
mod catalog;
mod explain;
mod format_1;
mod game;
mod impartial;
mod lookup;
mod problem;
mod scored;

pub use answer::{Answer, Board, Picture, Value, Wants};
pub use case::{Case, Deliver, Proof, Session, Settings, Subject};
pub use catalog::{CATALOG, find};
pub use format_1::respelled;
pub use game::Game;
pub use lookup::Lookup;
pub use problem::Stored;
