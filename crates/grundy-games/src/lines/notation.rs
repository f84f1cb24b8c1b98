use grundy::{
    Notation, ParseError,
    text::{Board, Graph, Label, Layout, Marks, parse_number, parse_size},
};
use grundy_board::{far_cell_name, parse_far_cell};

use super::{
    game::{Line, Lines},
    part::Part,
};

/// The longest path that may be written edge by edge. One of a family has no limit.
const MAX_WRITTEN: usize = 1 << 20;

fn read_strip(text: &str, marks: Marks) -> Option<(Line, Part)> {
    let rows = match marks.read(text).ok()? {
        Board::Size(1, length @ 1..) => return Some((Line::default(), Part::Open(length))),
        Board::Size(length @ 1.., 1) => {
            return Some((Line { is_column: true, ..Line::default() }, Part::Open(length)));
        }
        Board::Rows(rows) if rows.len() == 1 || rows.iter().all(|row| row.len() == 1) => rows,
        _ => return None,
    };
    let (cells, mut start, mut runs) = (rows.concat(), 0, Vec::new());
    for run in cells.split(|&cell| cell != b'.') {
        runs.extend((!run.is_empty()).then_some(start..start + run.len() as u64));
        start += run.len() as u64 + 1;
    }
    let drawing = rows.iter().map(|row| format!("{}/", String::from_utf8_lossy(row))).collect();
    let line = Line { is_column: rows.len() > 1, drawing, runs, ..Line::default() };
    (!cells.is_empty()).then_some((line, Part::Written))
}

fn read_path(text: &str) -> Option<(Line, Part)> {
    let part = match Graph::family(text).filter(|(family, _)| !family.is_empty()) {
        None => return Some((trace(Graph::parse(text, MAX_WRITTEN).ok()?)?, Part::Written)),
        Some((family, size)) => match (&*family, parse_number(size, ""), parse_size(size)) {
            ("path", Ok(length), _) | ("grid", _, Ok((1, length) | (length, 1))) => Part::Open(length),
            ("cycle", Ok(length @ 3..), _) => Part::Ring(length),
            _ => return None,
        },
    };
    Some((Line::default(), part))
}

/// Lays the vertices in a row, if the graph is one cycle or any number of paths.
fn trace(Graph { labels, edges }: Graph) -> Option<Line> {
    let mut neighbours = vec![Vec::new(); labels.len()];
    for (a, b) in edges.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
        if !neighbours[a].contains(&b) {
            neighbours[a].push(b);
        }
        (neighbours[a].len() <= 2).then_some(())?;
    }
    let ends: Vec<_> = (0..labels.len()).filter(|&vertex| neighbours[vertex].len() < 2).collect();
    let mut line = Line { is_ring: ends.is_empty() && !labels.is_empty(), ..Line::default() };
    let mut is_laid = vec![false; labels.len()];
    for end in if line.is_ring { vec![0] } else { ends } {
        let (start, mut next) = (line.labels.len() as u64, Some(end).filter(|&end| !is_laid[end]));
        while let Some(vertex) = next {
            is_laid[vertex] = true;
            line.labels.push(labels[vertex].clone());
            next = neighbours[vertex].iter().copied().find(|&neighbour| !is_laid[neighbour]);
        }
        line.runs.extend(Some(start..line.labels.len() as u64).filter(|run| !run.is_empty()));
    }
    (line.labels.len() == labels.len() && !labels.is_empty()).then_some(line)
}

impl Line {
    fn edges(&self) -> Vec<(&Label, &Label)> {
        let runs = self.runs.iter().map(|run| &self.labels[run.start as usize..run.end as usize]);
        runs.flat_map(|run| {
            let back_to_first = (self.is_ring || run.len() == 1).then_some(&run[0]);
            run.iter().zip(run[1..].iter().chain(back_to_first))
        })
        .collect()
    }
}

impl Lines {
    /// The names of a part's vertices, unless they are numbered from 0.
    fn labels(&self, part: &Part) -> Option<&[Label]> {
        (*part == Part::Written).then_some(&self.line.labels)
    }

    /// The places in a line that a move names, in order.
    fn places(&self, part: &Part, text: &str) -> Result<Vec<u64>, ParseError> {
        if self.is_graph() {
            let named = |labels| {
                Label::find(labels, text)
                    .map(|place| place as u64)
                    .ok_or_else(|| ParseError::expected("a vertex", text))
            };
            return Ok(vec![self.labels(part).map_or_else(|| parse_number(text, "a vertex number"), named)?]);
        }
        let place = |name| match (parse_far_cell(name)?, self.line.is_column) {
            ((place, 0), true) | ((0, place), false) => Ok(place),
            _ => Err(ParseError::new(format!("{name} is off the strip"))),
        };
        let mut places = text
            .split(['-', ',', ' '])
            .filter(|name| !name.is_empty())
            .map(place)
            .collect::<Result<Vec<_>, _>>()?;
        places.sort_unstable();
        Ok(places)
    }
}

/// Positions and moves are written as in the game itself. What a move leaves of a line is numbered afresh, and
/// nothing is drawn.
impl Notation<Part, (u64, u64)> for Lines {
    fn parse(&self, text: &str) -> Result<(Self, Part), ParseError> {
        let read = self.marks.map_or_else(|| read_path(text), |marks| read_strip(text, marks));
        let (line, part) = read.ok_or_else(|| ParseError::expected("a strip, a path or a cycle", text))?;
        Ok((Self { line: line.into(), ..self.clone() }, part))
    }

    fn layout(&self) -> Layout {
        self.marks.map_or(Layout::Graph, Layout::Board)
    }

    fn show(&self, part: &Part) -> String {
        match part {
            Part::Open(length) if self.is_graph() => format!("path:{length}"),
            Part::Open(length) if self.line.is_column && *length > 1 => format!("{length}x1"),
            Part::Open(length) => format!("1x{length}"),
            Part::Ring(length) => format!("cycle:{length}"),
            Part::Written if self.is_graph() => Graph::show(self.line.edges()),
            Part::Written => self.line.drawing.clone(),
        }
    }

    fn parse_move(&self, part: &Part, text: &str) -> Result<(u64, u64), ParseError> {
        let (places, (runs, _)) = (self.places(part, text.trim())?, self.runs(part));
        if places.is_empty() || !runs.iter().any(|run| places.iter().all(|place| run.contains(place))) {
            return Err(ParseError::new(format!("{} is not free", text.trim())));
        }
        let (first, count) = (places[0], places.len() as u64);
        let is_piece = places.windows(2).all(|pair| pair[1] - pair[0] == 1)
            && self.heaps.rules.takes().any(|take| take == count);
        match self.is_graph() || is_piece {
            true => Ok((first, count)),
            false => Err(ParseError::new(format!("no piece has the shape of {}", text.trim()))),
        }
    }

    fn show_move(&self, part: &Part, &(first, count): &(u64, u64)) -> String {
        if self.is_graph() {
            return self.labels(part).map_or(first.to_string(), |labels| labels[first as usize].to_string());
        }
        let name =
            |place| if self.line.is_column { far_cell_name(place, 0) } else { far_cell_name(0, place) };
        (first..first + count).map(name).collect::<Vec<_>>().join("-")
    }

    fn samples(&self) -> Vec<String> {
        match self.is_graph() {
            true => vec!["path:13".into(), "cycle:11".into(), "a-b-c-d,e-f".into()],
            false => vec!["1x13".into(), "11x1".into(), format!("....{}......", "#".repeat(130))],
        }
    }
}
