//! Answers as text, JSON and pictures.

mod board_svg;
mod cells;
mod json;
mod output;
mod plots;
mod svg_file;
mod text;

pub use board_svg::board_svg;
pub use json::{json, json_answer, json_error};
pub use output::{print_styled, wrapped};
pub use plots::{comparison_plot, sequence_plot};
pub use svg_file::SvgFile;
pub use text::{explanation, position, title, verdict};
