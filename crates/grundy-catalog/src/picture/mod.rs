//! Answers, sequences and comparisons as SVG, and what each cell of a board shows, for any other way to draw it.

mod boards;
mod cells;
mod plots;

pub use boards::answer_svg;
pub use cells::{Cell, Cells, column_name, nim_sum, region_letter};
pub use plots::{comparison_svg, sequence_svg};

/// XML has no way to write these, and the user's text may hold them.
fn as_xml_allows(svg: &str) -> String {
    svg.replace(
        |mark| matches!(mark, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}
