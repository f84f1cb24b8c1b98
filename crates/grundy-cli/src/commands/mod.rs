//! One file for each command.

#[cfg(feature = "builtin")]
mod builtin;
mod compare;
mod list;
mod play;
mod proof;
mod sequence;
mod solve;
mod verify;

use std::{fs::File, io, path::Path};

#[cfg(feature = "builtin")]
pub use builtin::{judge, table};
pub use compare::compare;
use grundy_catalog::input::Lines;
pub use list::{completions, games};
pub use play::play;
pub use proof::{check, prove};
pub use sequence::sequence;
pub use solve::solve;
pub use verify::verify;

use crate::exit::Exit;

/// Opens a file, or standard input for `-`.
fn lines(path: &Path) -> Result<Lines, Exit> {
    if path == "-" {
        return Ok(Lines::new(io::stdin()));
    }
    File::open(path).map(Lines::new).map_err(|error| Exit::usage(error).at(path.display()))
}
