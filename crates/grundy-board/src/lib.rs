//! Rectangles of cells as bitmasks, for any game on a grid. Logic that is written against [`Lanes`] serves one board
//! or a vector of them.
//!
//! ```
//! use grundy_board::Drawing;
//!
//! let Drawing { grid, marked: [covered, _] } = Drawing::<u64>::parse(".#./.#.", "#")?;
//! let regions: Vec<_> = grid.regions(grid.all() ^ covered).map(|cells| grid.name(cells)).collect();
//! assert_eq!(regions, ["a1-a2", "c1-c2"]);
//! # Ok::<(), grundy::ParseError>(())
//! ```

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
