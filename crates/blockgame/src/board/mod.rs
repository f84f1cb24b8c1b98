//! Rectangles of cells as bitmasks, for any game on a grid.

mod bits;
mod drawing;
mod grid;
mod integers;
mod masks;
mod names;
mod symmetry;
mod vector;

pub use bits::{Batch, Bits, Lanes, MAX_LANES};
pub use drawing::Drawing;
pub use grid::{Direction, Grid};
pub use grundy::text::parse_size;
pub use names::{cell_name, far_cell_name, parse_cell, parse_far_cell};
