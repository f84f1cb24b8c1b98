//! Answers as text and JSON, and pictures as files.

mod json;
mod output;
mod svg_file;
mod text;

pub use json::{json, json_answer, json_error};
pub use output::{print_styled, wrapped};
pub use svg_file::SvgFile;
pub use text::{explanation, position, title};
