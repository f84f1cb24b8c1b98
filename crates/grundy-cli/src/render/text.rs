use anstyle::{AnsiColor, Style};
use grundy_catalog::{
    Answer, Board, GameValue,
    picture::{Cell, Cells, column_name, nim_sum, region_letter},
};

use super::output::wrapped;

const REGION_COLOURS: [AnsiColor; 5] =
    [AnsiColor::Blue, AnsiColor::Green, AnsiColor::Magenta, AnsiColor::Cyan, AnsiColor::Yellow];
const DIM: Style = Style::new().dimmed();
const BOLD: Style = Style::new().bold();

/// A position as it was written, and as it was read if that took a choice.
pub fn title(position: &str, reading: Option<&str>) -> String {
    reading.map_or_else(|| position.into(), |reading| format!("{position} (read as {reading})"))
}

/// A position in play: each term's board, or its text if it has none.
pub fn position(boards: &[Board]) -> String {
    let term = |(place, board): (usize, &Board)| match (board.rows.is_empty(), boards.len()) {
        (false, _) => labelled(boards, place, &board.cells()),
        (true, 1) => format!("  {}\n", board.text),
        (true, _) => format!("  {DIM}part {}:{DIM:#} {}\n", place + 1, board.text),
    };
    if boards.is_empty() {
        "  nothing is left\n".into()
    } else {
        boards.iter().enumerate().map(term).collect()
    }
}

/// The boards, the verdict, the value of each part, and the moves.
pub fn explanation(position: &str, answer: &Answer, with_all_moves: bool) -> String {
    let picture = &answer.picture;
    // A sum's line of parts already gives the value of a board that is one region.
    let shows_one_region = with_all_moves && picture.boards.len() == 1;
    let is_split = picture.boards.iter().any(|board| board.regions.len() > usize::from(!shows_one_region));
    let cells =
        if is_split { picture.with_regions() } else { picture.boards.iter().map(Board::cells).collect() };
    let mut text: String =
        cells.iter().enumerate().map(|(place, cells)| labelled(&picture.boards, place, cells)).collect();
    text += &format!("{position}: {BOLD}{answer}{BOLD:#}\n");
    if let Some(GameValue::Nimber(total)) = answer.value {
        if picture.boards.len() > 1 {
            text += &format!("Parts: {}\n", nim_sum(&picture.part_values(), total));
        }
        if is_split {
            text += &format!("Regions: {}\n", nim_sum(&picture.region_values(), total));
        }
    }
    let kind = answer.kind_of_moves();
    match &answer.moves[..] {
        [] => {}
        [chosen] if !with_all_moves => text += &format!("A {kind} move: {chosen}\n"),
        moves => {
            let panels: Vec<_> =
                picture.moves.iter().map(|drawn| (picture.with_move(drawn), &*moves[drawn.place])).collect();
            text += &format!(
                "The {kind} {}:\n{}",
                if moves.len() == 1 { "move" } else { "moves" },
                side_by_side(&panels)
            );
            let is_drawn = |place| picture.moves.iter().any(|drawn| drawn.place == place);
            let others: Vec<_> =
                (0..moves.len()).filter(|&place| !is_drawn(place)).map(|place| &moves[place]).collect();
            if !others.is_empty() {
                text += &(wrapped(&others) + "\n");
            }
        }
    }
    text
}

fn paint(cell: Cell, width: usize) -> String {
    let (mark, style) = match cell {
        Cell::Region(region) => {
            (region_letter(region), REGION_COLOURS[region % REGION_COLOURS.len()].on_default())
        }
        Cell::Played => ('*', AnsiColor::Red.on_default().bold()),
        Cell::Mark(mark @ 'x') => (mark, AnsiColor::Blue.on_default().bold()),
        Cell::Mark(mark @ 'o') => (mark, AnsiColor::Yellow.on_default().bold()),
        Cell::Mark(mark) => (mark, if mark == '#' { DIM } else { Style::new() }),
    };
    format!(" {style}{mark:>width$}{style:#}")
}

/// The cells of the board at this place, with the names of their rows and columns.
fn labelled(boards: &[Board], place: usize, cells: &Cells) -> String {
    let Some(columns) = cells.iter().map(Vec::len).max() else { return String::new() };
    let is_numbered = boards[place].has_numbered_columns;
    let width = column_name(columns.saturating_sub(1), is_numbered).len();
    let header: String =
        (0..columns).map(|column| format!(" {:>width$}", column_name(column, is_numbered))).collect();
    let part = if boards.len() > 1 { format!("   part {}", place + 1) } else { String::new() };
    let mut text = format!("{DIM}   {header}{part}{DIM:#}\n");
    for (row, number) in cells.iter().zip(1..) {
        let label = if is_numbered { String::new() } else { format!("{number}") };
        text += &format!(
            "{DIM}{label:>3}{DIM:#}{}\n",
            row.iter().map(|&cell| paint(cell, width)).collect::<String>()
        );
    }
    text
}

/// Small boards across the terminal, each under its name.
fn side_by_side(panels: &[(Cells, &str)]) -> String {
    let widths =
        panels.iter().flat_map(|(board, name)| board.iter().map(|row| 2 * row.len()).chain([name.len() + 1]));
    let width = widths.max().unwrap_or(0) + 2;
    let mut text = String::new();
    for panels in panels.chunks((78 / width).max(1)) {
        let mut line = |cell: &dyn Fn(&Cells, &str) -> (String, usize)| {
            let cells = panels
                .iter()
                .map(|(board, name)| cell(board, name))
                .map(|(text, used)| text + &" ".repeat(width - used));
            text += &format!(" {}\n", cells.collect::<String>().trim_end());
        };
        line(&|_, name| (format!(" {name}"), name.len() + 1));
        for row in 0..panels.iter().map(|(board, _)| board.len()).max().unwrap_or(0) {
            line(&|board, _| {
                board.get(row).map_or_else(Default::default, |row| {
                    (row.iter().map(|&cell| paint(cell, 1)).collect(), 2 * row.len())
                })
            });
        }
    }
    text
}
