use std::{
    fmt,
    hash::{Hash, Hasher},
    sync::{Arc, OnceLock},
};

use grundy::{
    Control, DenseIndex, Error, ImpartialGame, Nimber, Notation, ParseError,
    text::{Graph, Label, Layout},
};

use super::{symmetry::Symmetry, vertices::Vertices};
use crate::{Heaps, lines};

/// A shorter path or cycle is searched in less time than its sequence takes to set up.
const LONG: usize = 14;

/// Choose a vertex of a graph, and remove it and its neighbours. `WORDS` is 1 for graphs of up to 64
/// vertices, 2 for 128 and 4 for 256.
///
/// A position is written `path:9`, `cycle:9`, `grid:3x9`, `petersen:10,2` or `queens:8`; as a list of edges
/// and lone vertices, `0-1,1-2,7`; or in any other way that [`Graph::parse`] reads. A move is a vertex.
#[derive(Clone, Debug, Default)]
pub struct NodeKayles<const WORDS: usize = 1>(Arc<Rules<WORDS>>);

#[derive(Debug, Default)]
struct Rules<const WORDS: usize> {
    labels: Vec<Label>,
    /// Each vertex with its neighbours.
    closed: Vec<Vertices<WORDS>>,
    symmetry: OnceLock<Symmetry<WORDS>>,
    /// The values of paths, if many vertices have no more than two neighbours.
    paths: Option<Heaps>,
}

impl<const WORDS: usize> ImpartialGame for NodeKayles<WORDS> {
    type Position = Vertices<WORDS>;
    type Move = usize;

    fn moves(&self, vertices: &Self::Position) -> impl Iterator<Item = usize> {
        vertices.iter()
    }

    fn play(&self, vertices: &Self::Position, chosen: usize) -> impl IntoIterator<Item = Self::Position> {
        [vertices.without(self.0.closed[chosen])]
    }

    fn split(&self, mut rest: Self::Position) -> impl IntoIterator<Item = Self::Position> {
        std::iter::from_fn(move || {
            let (before, mut frontier) = (rest, Vertices::NONE.with(rest.first()?));
            while frontier != Vertices::NONE && rest != Vertices::NONE {
                frontier = frontier
                    .iter()
                    .fold(Vertices::NONE, |reached, vertex| reached.union(self.0.closed[vertex]))
                    .common(rest);
                rest = rest.without(frontier);
            }
            Some(before.without(rest))
        })
    }

    fn canonical(&self, vertices: Self::Position) -> Self::Position {
        self.0.symmetry.get_or_init(|| Symmetry::of(&self.0.closed)).least(vertices)
    }

    #[inline]
    fn known_value(&self, &vertices: &Self::Position) -> Option<Nimber> {
        let paths = self.0.paths.as_ref()?;
        let value = |part: Self::Position| {
            let mut degrees = part.iter().map(|vertex| self.0.closed[vertex].common(part).len() - 1);
            match degrees.try_fold(true, |is_ring, degree| (degree <= 2).then_some(is_ring && degree == 2))? {
                true => lines::ring_value(paths, part.len().into()),
                false => paths.known_value(&part.len().into()),
            }
        };
        self.split(vertices).into_iter().map(value).sum()
    }

    fn prepare(&self, vertices: &Self::Position, control: &Control) -> Result<(), Error> {
        self.0.paths.as_ref().map_or(Ok(()), |paths| paths.prepare(&vertices.len().into(), control))
    }

    fn difficulty(&self, vertices: &Self::Position) -> u32 {
        vertices.len()
    }
}

impl<const WORDS: usize> DenseIndex<Vertices<WORDS>> for NodeKayles<WORDS> {
    fn slots(&self) -> Option<usize> {
        1usize.checked_shl(self.0.closed.len() as u32)
    }

    fn index(&self, vertices: &Vertices<WORDS>) -> usize {
        vertices.low_word() as usize
    }
}

impl<const WORDS: usize> Notation<Vertices<WORDS>, usize> for NodeKayles<WORDS> {
    fn parse(&self, text: &str) -> Result<(Self, Vertices<WORDS>), ParseError> {
        let Graph { labels, edges } = Graph::parse(text.trim(), (64 * WORDS).min(256))?;
        let mut closed: Vec<_> = (0..labels.len()).map(|vertex| Vertices::NONE.with(vertex)).collect();
        for (a, b) in edges {
            (closed[a], closed[b]) = (closed[a].with(b), closed[b].with(a));
        }
        let has_lines = closed.iter().filter(|near| near.len() <= 3).count() >= LONG;
        let paths = has_lines.then(lines::paths);
        let all = (0..labels.len()).collect();
        Ok((Self(Arc::new(Rules { labels, closed, symmetry: OnceLock::new(), paths })), all))
    }

    fn layout(&self) -> Layout {
        Layout::Graph
    }

    fn show(&self, &vertices: &Vertices<WORDS>) -> String {
        let Rules { labels, closed, .. } = &*self.0;
        let pairs = vertices.iter().flat_map(|a| {
            let near = closed[a].common(vertices);
            near.iter()
                .filter(move |&b| labels[a] < labels[b] || near.len() == 1)
                .map(move |b| (&labels[a], &labels[b]))
        });
        Graph::show(pairs.collect())
    }

    fn parse_move(&self, vertices: &Vertices<WORDS>, text: &str) -> Result<usize, ParseError> {
        let label = text.trim();
        match Label::find(&self.0.labels, label) {
            Some(vertex) if vertices.has(vertex) => Ok(vertex),
            Some(_) => Err(ParseError::new(format!("vertex {label} has been removed"))),
            None => Err(ParseError::new(format!("the graph has no vertex {label}"))),
        }
    }

    fn show_move(&self, _: &Vertices<WORDS>, &vertex: &usize) -> String {
        self.0.labels[vertex].to_string()
    }

    fn samples(&self) -> Vec<String> {
        [
            "path:15",
            "cycle:14",
            "grid:3x5",
            "petersen:7,2",
            "queens:4",
            "0-1-2-3-4-5-6-7-8-9-10-11-12-13-14,3-8",
            "0-1,1-2,2-0,2-3,3-4,4-5,5-3,9",
        ]
        .map(String::from)
        .into()
    }
}

impl<const WORDS: usize> PartialEq for NodeKayles<WORDS> {
    fn eq(&self, other: &Self) -> bool {
        self.0.closed == other.0.closed && self.0.labels == other.0.labels
    }
}

impl<const WORDS: usize> Eq for NodeKayles<WORDS> {}

impl<const WORDS: usize> Hash for NodeKayles<WORDS> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.closed.hash(state);
    }
}

/// Names the graph exactly as it is numbered inside, in graph6 with the vertex count apart.
impl<const WORDS: usize> fmt::Display for NodeKayles<WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let closed = &self.0.closed;
        let bits: Vec<_> =
            (0..closed.len()).flat_map(|high| (0..high).map(move |low| closed[high].has(low))).collect();
        let six = |bits: &[bool]| {
            bits.iter().zip([32, 16, 8, 4, 2, 1]).fold(63, |code, (&bit, worth)| code + worth * u8::from(bit))
        };
        let edges: String = bits.chunks(6).map(|bits| char::from(six(bits))).collect();
        write!(f, "node-kayles on {} vertices with the edges {edges}", closed.len())
    }
}
