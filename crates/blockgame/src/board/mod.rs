//! Rectangles of cells as bitmasks, for any game on a grid.

mod bits;
mod grid;
mod symmetry;
mod text;
mod vector;

pub use bits::{Bits, Lanes};
pub use grid::{Direction, Grid};
pub use text::{Drawing, cell_name, parse_cell, parse_size};
pub use vector::{Batch, MAX_LANES};
