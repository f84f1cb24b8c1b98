//! Every position of a board at once, one bit each.

mod kernel;
mod layout;
mod query;
mod solve;
mod sweep;

pub use query::{Table, TableKind};
pub use solve::TableBuilder;
