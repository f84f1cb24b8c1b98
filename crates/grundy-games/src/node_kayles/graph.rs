//! Graphs as people write them.

use blockgame::board::parse_size;
use grundy::{ParseError, parse_number};

/// Vertices are numbered by their place in `labels`, which holds the numbers that the user knows them by.
pub(super) struct Graph {
    pub(super) labels: Vec<u64>,
    pub(super) edges: Vec<(usize, usize)>,
}

impl Graph {
    /// Reads a family such as `path:9`, a list such as `0-1,1-2,7`, or graph6.
    pub(super) fn parse(text: &str, limit: usize) -> Result<Self, ParseError> {
        let reader = Reader { limit };
        match text.split_once(':') {
            Some((family, size)) => reader.family(&family.trim().to_ascii_lowercase(), size),
            None if text.starts_with(|first: char| first.is_ascii_digit()) => reader.list(text),
            None => reader.graph6(text.strip_prefix(">>graph6<<").unwrap_or(text)),
        }
    }

    fn joining(count: usize, is_edge: impl Fn(usize, usize) -> bool) -> Self {
        let pairs = (0..count).flat_map(|high| (0..high).map(move |low| (low, high)));
        Self {
            labels: (0..count as u64).collect(),
            edges: pairs.filter(|&(low, high)| is_edge(low, high)).collect(),
        }
    }
}

struct Reader {
    limit: usize,
}

impl Reader {
    fn checked(&self, vertices: u64) -> Result<usize, ParseError> {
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
                let (n, k) = size
                    .split_once(',')
                    .ok_or_else(|| ParseError::expected("two numbers, as in 10,2", size))?;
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
        Ok(Graph { labels: graph.labels.iter().copied().map(label).collect(), ..graph })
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
            labels: graph.labels.iter().map(|vertex| vertex / 2 + vertex % 2 * n as u64).collect(),
            ..graph
        })
    }

    /// The vertices are those that the list names.
    fn list(&self, text: &str) -> Result<Graph, ParseError> {
        let label = |text| parse_number::<u64>(text, "a vertex number");
        let items = text.split(',').map(|item| match item.split_once('-') {
            Some((a, b)) if label(a)? == label(b)? => {
                Err(ParseError::expected("an edge between two vertices", item))
            }
            Some((a, b)) => Ok([label(a)?, label(b)?]),
            None => Ok([label(item)?; 2]),
        });
        let items = items.collect::<Result<Vec<_>, ParseError>>()?;
        let mut labels = items.concat();
        labels.sort_unstable();
        labels.dedup();
        self.checked(labels.len() as u64)?;
        let vertex = |label| labels.partition_point(|&other| other < label);
        Ok(Graph {
            edges: items.iter().filter(|[a, b]| a != b).map(|&[a, b]| (vertex(a), vertex(b))).collect(),
            labels,
        })
    }

    /// McKay's format: the vertex count, then the upper triangle by columns, six bits to a character.
    fn graph6(&self, text: &str) -> Result<Graph, ParseError> {
        let bad = || ParseError::expected("a family, a list of edges or graph6", text);
        let sixes = text.bytes().map(|byte| byte.checked_sub(63).filter(|&six| six < 64).map(u64::from));
        let sixes: Vec<_> = sixes.collect::<Option<_>>().ok_or_else(bad)?;
        let (count, bits) = match sixes[..] {
            [63, a, b, c, ref bits @ ..] => (a << 12 | b << 6 | c, bits),
            [count @ ..63, ref bits @ ..] => (count, bits),
            _ => return Err(bad()),
        };
        let count = self.checked(count)?;
        if bits.len() != (count * count.saturating_sub(1) / 2).div_ceil(6) {
            return Err(bad());
        }
        Ok(Graph::joining(count, |low, high| {
            let bit = high * (high - 1) / 2 + low;
            bits[bit / 6] >> (5 - bit % 6) & 1 == 1
        }))
    }
}
