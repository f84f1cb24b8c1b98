use std::fmt;

use super::{
    graph6,
    lists::list_items,
    numbers::{parse_number, parse_size},
    unpadded,
};
use crate::error::ParseError;

/// What the user calls a vertex.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Label {
    /// A number.
    Number(u64),
    /// A word.
    Name(String),
}

impl Label {
    /// The place of the vertex that a text names. Letter case matters only where it tells two apart.
    pub fn find(labels: &[Self], text: &str) -> Option<usize> {
        let label = text.parse().map_or_else(|_| Self::Name(text.into()), Self::Number);
        let is_alike =
            |known: &Self| matches!(known, Self::Name(name) if name.to_lowercase() == text.to_lowercase());
        labels.iter().position(|known| *known == label).or_else(|| labels.iter().position(is_alike))
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

/// An undirected graph with no loops. Its vertices are numbered by their place in `labels`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    /// What each vertex is called.
    pub labels: Vec<Label>,
    /// The two ends of each edge. One may stand twice.
    pub edges: Vec<(usize, usize)>,
}

impl Graph {
    /// Reads a graph of at most `limit` vertices: a family such as `path:9`, `cycle:9`, `grid:3x9`, `petersen:10,2`
    /// or `queens:8`; edges and lone vertices, as in `0-1,1-2,7`, `(0,1),(1,2)` or one `a b` to a line; graph6; or
    /// sparse6.
    pub fn parse(text: &str, limit: usize) -> Result<Self, ParseError> {
        let (reader, bare) = (Reader { limit }, unpadded(text));
        let encoded = bare.trim_start_matches(">>graph6<<").trim_start_matches(">>sparse6<<");
        match (encoded.strip_prefix(':'), Self::family(bare)) {
            (Some(sparse), _) => reader.sparse6(sparse),
            (_, Some((family, size))) => reader.family(&family, size),
            _ if graph6::is_encoded(encoded) => reader.graph6(encoded),
            _ => reader.edges(bare),
        }
    }

    /// Prints edges on one line that [`parse`](Self::parse) reads. A lone vertex is a pair of itself.
    pub fn show(edges: Vec<(&Label, &Label)>) -> String {
        let mut pairs: Vec<_> = edges.into_iter().map(|(a, b)| (a.min(b), a.max(b))).collect();
        pairs.sort_unstable();
        let items: Vec<_> =
            pairs.iter().map(|(a, b)| if a == b { a.to_string() } else { format!("{a}-{b}") }).collect();
        match pairs.first() {
            None => "path:0".into(),
            // Words alone could be graph6, or families.
            Some((Label::Name(_), _)) if pairs.iter().all(|(a, b)| a == b) => {
                format!("({})", items.join("),("))
            }
            _ => items.join(","),
        }
    }

    /// The name of a family in lower case, and the text of its size, if a graph is written so.
    pub fn family(text: &str) -> Option<(String, &str)> {
        let (family, size) = unpadded(text).split_once(':')?;
        family.trim().chars().all(char::is_alphabetic).then(|| (family.trim().to_lowercase(), size))
    }

    pub(super) fn joining(count: usize, is_edge: impl Fn(usize, usize) -> bool) -> Self {
        let pairs = (0..count).flat_map(|high| (0..high).map(move |low| (low, high)));
        Self::numbered(count, pairs.filter(|&(low, high)| is_edge(low, high)).collect())
    }

    pub(super) fn numbered(count: usize, edges: Vec<(usize, usize)>) -> Self {
        Self { labels: (0..count as u64).map(Label::Number).collect(), edges }
    }
}

pub(super) struct Reader {
    limit: usize,
}

impl Reader {
    pub(super) fn checked(&self, vertices: u64) -> Result<usize, ParseError> {
        let fitting = usize::try_from(vertices).ok().filter(|&vertices| vertices <= self.limit);
        fitting
            .ok_or_else(|| ParseError::new(format!("the graph passes the limit of {} vertices", self.limit)))
    }

    fn family(&self, family: &str, size: &str) -> Result<Graph, ParseError> {
        let count = |text| self.checked(parse_number(text, "a number of vertices")?);
        match family {
            "path" => Ok(Graph::joining(count(size)?, |low, high| high - low == 1)),
            "cycle" => match count(size)? {
                n @ 3.. => Ok(Graph::joining(n, |low, high| high - low == 1 || high - low == n - 1)),
                _ => Err(ParseError::new("a cycle has at least 3 vertices")),
            },
            "grid" => self.board(parse_size(size)?, |rows, columns| rows + columns == 1),
            "queens" => {
                let size = parse_size(size)
                    .or_else(|_| parse_number(size, "the side of a board").map(|side| (side, side)))?;
                self.board(size, |rows, columns| rows == 0 || columns == 0 || rows == columns)
            }
            "petersen" => {
                let [n, k] = list_items(size)?[..] else {
                    return Err(ParseError::expected("two numbers, as in 10,2", size));
                };
                self.petersen(self.checked(2 * count(n)? as u64)? / 2, parse_number(k, "a step")?)
            }
            _ => Err(ParseError::expected("one of path, cycle, grid, petersen and queens", family)),
        }
    }

    /// Cells are labelled in reading order, and joined if `is_edge` accepts their distance in rows and columns.
    fn board(
        &self,
        (rows, columns): (u64, u64),
        is_edge: fn(usize, usize) -> bool,
    ) -> Result<Graph, ParseError> {
        let count = self.checked(rows.saturating_mul(columns))?;
        // Numbering across the short side makes a slide along the long side a shift of the numbers.
        let side = rows.min(columns).max(1) as usize;
        let graph = Graph::joining(count, |low, high| {
            is_edge((low % side).abs_diff(high % side), high / side - low / side)
        });
        let label =
            |vertex: u64| if rows < columns { vertex % rows * columns + vertex / rows } else { vertex };
        Ok(Graph { labels: (0..count as u64).map(label).map(Label::Number).collect(), ..graph })
    }

    /// The outer cycle is labelled from 0 and the inner vertices from `n`.
    fn petersen(&self, n: usize, k: usize) -> Result<Graph, ParseError> {
        if n < 3 || !(1..n).contains(&k) {
            return Err(ParseError::new("petersen:n,k needs n of at least 3, and k from 1 to n - 1"));
        }
        let graph = Graph::joining(2 * n, |low, high| {
            let (apart, step) = (high / 2 - low / 2, if low % 2 == 0 { 1 } else { k });
            apart == 0 || (low % 2 == high % 2 && (apart == step || apart == n - step))
        });
        Ok(Graph {
            labels: (0..2 * n).map(|vertex| Label::Number((vertex / 2 + vertex % 2 * n) as u64)).collect(),
            ..graph
        })
    }
}
