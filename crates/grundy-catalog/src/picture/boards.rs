use svg::{
    Document, Node,
    node::element::{Group, Rectangle, Text},
};

use super::{
    as_xml_allows,
    cells::{Cell, Cells, column_name, nim_sum, region_letter},
};
use crate::answer::{Answer, GameValue};

/// Light enough for black letters, and told apart by readers who are colour-blind (after Paul Tol's palette).
const REGION_FILLS: [&str; 6] = ["#77aadd", "#eedd88", "#44bb99", "#ffaabb", "#99ddff", "#bbcc33"];
const MARGIN: usize = 24;
const LARGE: usize = 40;
const SMALL: usize = 16;
const LINE: usize = 24;
/// About the width of a letter of the captions.
const LETTER: usize = 8;

/// An answer's boards under a title, with their regions and nimbers, and a small board for each best move.
pub fn answer_svg(title: &str, answer: &Answer) -> String {
    let (mut page, picture) = (Page { content: Group::new(), width: 0, y: MARGIN }, &answer.picture);
    page.caption(title, "bold");
    let boards: Vec<_> = picture
        .with_regions()
        .into_iter()
        .filter(|cells| !cells.is_empty())
        .map(|cells| (cells, ""))
        .collect();
    page.flow(&boards, LARGE, Some(picture.boards.iter().any(|board| board.has_numbered_columns)));
    if let Some(GameValue::Nimber(total)) = answer.value.filter(|_| picture.has_regions()) {
        let sum = nim_sum(&picture.region_values(), total);
        sum.split_inclusive(", ")
            .collect::<Vec<_>>()
            .chunks(4)
            .for_each(|parts| page.caption(&parts.concat(), "normal"));
    }
    page.caption(&format!("With best play: {answer}"), "normal");
    let moves: Vec<_> =
        picture.moves.iter().map(|drawn| (picture.with_move(drawn), &*answer.moves[drawn.place])).collect();
    if !moves.is_empty() {
        let more = if moves.len() < answer.moves.len() {
            format!(", {} of {}", moves.len(), answer.moves.len())
        } else {
            String::new()
        };
        page.y += LINE / 2;
        page.caption(
            &format!(
                "The {} {}{more}",
                answer.kind_of_moves(),
                if answer.moves.len() == 1 { "move" } else { "moves" }
            ),
            "bold",
        );
        page.flow(&moves, SMALL, None);
    }
    let (width, height) = (page.width + MARGIN, page.y + MARGIN / 2);
    let paper = Rectangle::new().set("width", width).set("height", height).set("fill", "white");
    let document =
        Document::new().set("viewBox", (0, 0, width, height)).set("width", width).set("height", height);
    as_xml_allows(&document.set("font-family", "sans-serif").add(paper).add(page.content).to_string())
}

struct Page {
    content: Group,
    width: usize,
    y: usize,
}

fn text(content: impl Into<String>, x: usize, y: usize, size: usize) -> Text {
    Text::new(content).set("x", x).set("y", y).set("font-size", size)
}

impl Page {
    fn caption(&mut self, content: &str, weight: &str) {
        self.content.append(text(content, MARGIN, self.y + 12, 14).set("font-weight", weight));
        let letter = if weight == "bold" { LETTER + 1 } else { LETTER };
        (self.width, self.y) = (self.width.max(MARGIN + letter * content.chars().count()), self.y + LINE);
    }

    /// Lays boards across the page, each over its name. With `axes`, columns are named, by number if it is true.
    fn flow(&mut self, boards: &[(Cells, &str)], side: usize, axes: Option<bool>) {
        let indent = if axes.is_some() { 18 } else { 0 };
        let (mut x, mut height, right) = (MARGIN, 0, self.width.max(600));
        for (board, name) in boards {
            let width = (indent + side * board.iter().map(Vec::len).max().unwrap_or(0)).max(7 * name.len());
            if x > MARGIN && x + width > right {
                (x, self.y, height) = (MARGIN, self.y + height, 0);
            }
            self.board(board, (x + indent, self.y + indent), side, axes);
            let bottom = indent + side * board.len() + 16;
            if !name.is_empty() {
                self.content.append(text(*name, x, self.y + bottom, 12));
            }
            (self.width, x, height) = (
                self.width.max(x + width),
                x + width + MARGIN,
                height.max(bottom + if name.is_empty() { 0 } else { 14 }),
            );
        }
        self.y += height;
    }

    fn board(&mut self, board: &Cells, (left, top): (usize, usize), side: usize, axes: Option<bool>) {
        let centred = |content: String, x, y, size| text(content, x, y, size).set("text-anchor", "middle");
        for (row, cells) in board.iter().enumerate() {
            for (column, &cell) in cells.iter().enumerate() {
                let (x, y) = (left + side * column, top + side * row);
                let (fill, letter) = match cell {
                    Cell::Region(region) => {
                        (REGION_FILLS[region % REGION_FILLS.len()], Some(region_letter(region)))
                    }
                    Cell::Played => ("#dd5533", None),
                    Cell::Mark('#') => ("#44484f", None),
                    Cell::Mark(mark) => ("#f4f4f4", Some(mark).filter(|&mark| mark != '.')),
                };
                let square = Rectangle::new().set("x", x).set("y", y).set("width", side).set("height", side);
                self.content.append(square.set("fill", fill).set("stroke", "#999"));
                if let Some(letter) = letter {
                    self.content.append(centred(
                        letter.into(),
                        x + side / 2,
                        y + side * 2 / 3,
                        (side * 9 / 20).max(12),
                    ));
                }
                if let Some(is_numbered) = axes {
                    if row == 0 {
                        self.content.append(
                            centred(column_name(column, is_numbered), x + side / 2, y - 6, 12)
                                .set("fill", "#666"),
                        );
                    }
                    if column == 0 && !is_numbered {
                        self.content.append(
                            centred((row + 1).to_string(), x - 11, y + side / 2 + 4, 12).set("fill", "#666"),
                        );
                    }
                }
            }
        }
    }
}
