use anstyle::{AnsiColor, Style};
use grundy::{Nimber, Outcome};

use super::{
    cells::{self, Cell, Cells, column_name, region_letter},
    output::wrapped,
};
use crate::games::{Answer, Board, Value};

const REGION_COLOURS: [AnsiColor; 5] =
    [AnsiColor::Blue, AnsiColor::Green, AnsiColor::Magenta, AnsiColor::Cyan, AnsiColor::Yellow];
const DIM: Style = Style::new().dimmed();
const BOLD: Style = Style::new().bold();

/// A position as it was written, and as it was read if that took a choice.
pub fn title(position: &str, reading: Option<&str>) -> String {
    reading.map_or_else(|| position.into(), |reading| format!("{position} (read as {reading})"))
}

/// Who wins, and the value.
pub fn verdict(answer: &Answer) -> String {
    let outcome = match answer.outcome {
        Outcome::Win => "the player to move wins",
        Outcome::Loss => "the player to move loses",
        Outcome::Draw => "a draw",
    };
    match answer.value {
        Some(Value::Nimber(value)) => format!("{outcome}, nimber {value}"),
        Some(Value::Misere(value)) => format!("{outcome}, misere value {value}"),
        Some(Value::Score(score)) => format!("{outcome}, score {score}"),
        None => outcome.into(),
    }
}

/// A position in play: its boards, or its text if it has none.
pub fn position(boards: &[Board]) -> String {
    let terms: Vec<_> =
        boards.iter().flat_map(|board| board.text.split('+')).filter(|term| !term.is_empty()).collect();
    if boards.iter().any(|board| !board.rows.is_empty()) {
        return labelled(
            &boards.iter().map(cells::plain).collect::<Vec<_>>(),
            boards.iter().any(|board| board.has_numbered_columns),
        );
    }
    match terms[..] {
        [] => "  nothing is left\n".into(),
        [term] => format!("  {term}\n"),
        _ => terms
            .iter()
            .zip(1..)
            .map(|(term, number)| format!("  {DIM}part {number}:{DIM:#} {term}\n"))
            .collect(),
    }
}

/// The boards, the verdict, the value of each part, and the moves.
pub fn explanation(position: &str, answer: &Answer, with_all_moves: bool) -> String {
    let picture = &answer.picture;
    let regions = cells::region_values(picture).count();
    let is_split = regions > picture.boards.len() || (with_all_moves && regions > 0);
    let boards = if is_split {
        cells::with_regions(picture)
    } else {
        picture.boards.iter().map(cells::plain).collect()
    };
    let mut text = labelled(&boards, picture.boards.iter().any(|board| board.has_numbered_columns));
    text += &format!("{position}: {BOLD}{}{BOLD:#}\n", verdict(answer));
    if let Some(Value::Nimber(total)) = answer.value {
        let part = |(board, number): (&Board, u32)| {
            (if board.rows.is_empty() { board.text.clone() } else { format!("part {number}") }, board.nimber)
        };
        if picture.boards.len() > 1 {
            text += &format!("Parts: {}\n", nim_sum(picture.boards.iter().zip(1..).map(part), total));
        }
        if is_split {
            text += &format!("Regions: {}\n", region_sum(answer, total));
        }
    }
    let kind = move_kind(answer);
    match &answer.moves[..] {
        [] => {}
        [chosen] if !with_all_moves => text += &format!("A {kind} move: {chosen}\n"),
        moves => {
            let drawn = cells::with_moves(picture);
            text += &format!(
                "The {kind} {}:\n{}",
                if moves.len() == 1 { "move" } else { "moves" },
                side_by_side(&drawn, moves)
            );
            if drawn.len() < moves.len() {
                text += &(wrapped(&moves[drawn.len()..]) + "\n");
            }
        }
    }
    text
}

pub fn move_kind(answer: &Answer) -> &'static str {
    if answer.are_best { "best" } else { "winning" }
}

pub fn region_sum(answer: &Answer, total: Nimber) -> String {
    nim_sum(
        cells::region_values(&answer.picture)
            .enumerate()
            .map(|(region, value)| (region_letter(region).into(), value)),
        total,
    )
}

fn nim_sum(parts: impl Iterator<Item = (String, Option<Nimber>)>, total: Nimber) -> String {
    let parts = parts.map(|(name, value)| {
        value.map_or(format!("{name} cancels with its twin"), |value| format!("{name} has nimber {value}"))
    });
    format!("{}; the nim sum is {total}", parts.collect::<Vec<_>>().join(", "))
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

/// Boards one under another, with the names of their rows and columns.
fn labelled(boards: &[Cells], has_numbered_columns: bool) -> String {
    let boards: Vec<_> = boards
        .iter()
        .flat_map(|board| board.split(Vec::is_empty))
        .filter(|board| !board.is_empty())
        .collect();
    let mut text = String::new();
    for (board, number) in boards.iter().zip(1..) {
        let name = |column: usize| column_name(column, has_numbered_columns);
        let width = name(board[0].len() - 1).len();
        let header: String = (0..board[0].len()).map(|column| format!(" {:>width$}", name(column))).collect();
        let part = if boards.len() > 1 { format!("   part {number}") } else { String::new() };
        text += &format!("{DIM}   {header}{part}{DIM:#}\n");
        for (row, number) in board.iter().zip(1..) {
            let label = if has_numbered_columns { String::new() } else { format!("{number}") };
            text += &format!(
                "{DIM}{label:>3}{DIM:#}{}\n",
                row.iter().map(|&cell| paint(cell, width)).collect::<String>()
            );
        }
    }
    text
}

/// Small boards across the terminal, each under its name.
fn side_by_side(boards: &[Cells], names: &[String]) -> String {
    let panels: Vec<_> = boards.iter().zip(names).collect();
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
