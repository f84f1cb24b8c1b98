use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::Range,
    sync::Arc,
};

use grundy::{
    Control, DenseIndex, Error, ImpartialGame, Nimber,
    heap::HeapRules,
    text::{Label, Marks},
};

use super::part::Part;
use crate::Heaps;

/// A placement game on strips, or Node Kayles on paths and cycles, of any length. A move is the first cell or the
/// vertex that is chosen, from 0, and how many are.
///
/// On a strip, a piece of k cells takes k tokens and may split the rest, so Cram is octal 0.07. Node Kayles on a
/// path is octal 0.137, and every move in a cycle leaves a path three shorter.
///
/// ```
/// use grundy::{Nimber, Notation, Solver};
/// use grundy_games::Lines;
///
/// let (game, path) = Lines::paths().parse("path:1e12")?;
/// assert_eq!(Solver::new(game).nimber(&path)?, Nimber(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lines {
    pub(super) heaps: Heaps,
    /// How strips are drawn, or `None` for a graph.
    pub(super) marks: Option<Marks<'static>>,
    pub(super) line: Arc<Line>,
}

/// How a line was written.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Line {
    pub(super) is_column: bool,
    /// The rest is for [`Part::Written`].
    pub(super) drawing: String,
    pub(super) runs: Vec<Range<u64>>,
    pub(super) is_ring: bool,
    pub(super) labels: Vec<Label>,
}

impl Lines {
    /// Strips that are drawn with these marks, for straight pieces of these lengths. It panics past 1,000 cells.
    pub fn strips(lengths: impl IntoIterator<Item = u64>, marks: Marks<'static>) -> Self {
        let lengths = Vec::from_iter(lengths);
        let digits = (1..=lengths.iter().copied().max().unwrap_or(1))
            .map(|take| if lengths.contains(&take) { '7' } else { '0' });
        let rules =
            HeapRules::octal(&format!("0.{}", digits.collect::<String>())).expect("a piece is short enough");
        Self { heaps: Heaps::new(rules), marks: Some(marks), line: Arc::default() }
    }

    /// Node Kayles on paths and cycles.
    pub fn paths() -> Self {
        Self { heaps: paths(), marks: None, line: Arc::default() }
    }

    pub(super) fn is_graph(&self) -> bool {
        self.marks.is_none()
    }
}

/// Node Kayles on paths.
pub(crate) fn paths() -> Heaps {
    Heaps::new(HeapRules::octal("0.137").expect("this is a code"))
}

pub(crate) fn ring_value(paths: &Heaps, length: u64) -> Option<Nimber> {
    Some(Nimber::mex([paths.known_value(&(length - 3))?]))
}

impl Lines {
    /// Where a line's free cells lie, and whether its ends are joined.
    pub(super) fn runs(&self, part: &Part) -> (Vec<Range<u64>>, bool) {
        match *part {
            Part::Open(length) | Part::Ring(length) => {
                (std::iter::once(0..length).collect(), matches!(part, Part::Ring(_)))
            }
            Part::Written => (self.line.runs.clone(), self.line.is_ring),
        }
    }

    /// What choosing these cells of a run leaves on each side.
    fn sides(&self, run: &Range<u64>, first: u64, count: u64) -> [u64; 2] {
        [first - run.start, run.end - first - count].map(|side| side.saturating_sub(self.is_graph().into()))
    }

    /// The moves in a run that leave these two heaps: one from each end.
    fn choices(
        &self,
        run: &Range<u64>,
        [small, large]: [u64; 2],
    ) -> impl Iterator<Item = (u64, u64)> + use<> {
        let taken = run.end - run.start - small - large;
        let (near, count) = if self.is_graph() { (small + u64::from(taken == 3), 1) } else { (small, taken) };
        let (near, far) = (run.start + near, run.end - near - count);
        std::iter::once(near).chain((far != near).then_some(far)).map(move |first| (first, count))
    }

    /// The moves in a line: all, or those that may leave this value.
    fn line_moves(&self, part: &Part, value: Option<Nimber>) -> Box<dyn Iterator<Item = (u64, u64)> + '_> {
        let (runs, is_ring) = self.runs(part);
        if is_ring {
            let is_futile = value
                .zip(self.heaps.known_value(&(runs[0].end - 3)))
                .is_some_and(|(value, left)| value != left);
            return Box::new((0..if is_futile { 0 } else { runs[0].end }).map(|vertex| (vertex, 1)));
        }
        let change = value.and_then(|value| Some(value + self.known_value(part)?));
        Box::new(runs.into_iter().flat_map(move |run| {
            let length = run.end - run.start;
            let options: Box<dyn Iterator<Item = _>> = match change.zip(self.heaps.known_value(&length)) {
                Some((change, own)) => Box::new(self.heaps.options_toward(length, own + change)),
                None => Box::new(self.heaps.rules.options(length)),
            };
            options.flat_map(move |left| self.choices(&run, left))
        }))
    }
}

impl ImpartialGame for Lines {
    type Position = Part;
    type Move = (u64, u64);

    fn moves(&self, part: &Part) -> impl Iterator<Item = (u64, u64)> {
        self.line_moves(part, None)
    }

    fn play(&self, part: &Part, (first, count): (u64, u64)) -> impl IntoIterator<Item = Part> {
        let (runs, is_ring) = self.runs(part);
        let left = move |run: Range<u64>| match (is_ring, run.contains(&first)) {
            (true, _) => [run.end - 3, 0],
            (false, true) => self.sides(&run, first, count),
            (false, false) => [run.end - run.start, 0],
        };
        runs.into_iter().flat_map(left).filter(|&length| length > 0).map(Part::Open)
    }

    fn split(&self, part: Part) -> impl IntoIterator<Item = Part> {
        let (runs, is_ring) = self.runs(&part);
        runs.into_iter().map(|run| run.end - run.start).map(if is_ring { Part::Ring } else { Part::Open })
    }

    fn known_value(&self, part: &Part) -> Option<Nimber> {
        match part {
            Part::Open(length) => self.heaps.known_value(length),
            Part::Ring(length) => ring_value(&self.heaps, *length),
            Part::Written => self.split(Part::Written).into_iter().map(|run| self.known_value(&run)).sum(),
        }
    }

    fn prepare(&self, part: &Part, control: &Control) -> Result<(), Error> {
        self.runs(part).0.iter().try_for_each(|run| self.heaps.prepare(&(run.end - run.start), control))
    }

    fn difficulty(&self, part: &Part) -> u32 {
        match part {
            Part::Open(length) | Part::Ring(length) => self.heaps.difficulty(length),
            Part::Written => u32::MAX,
        }
    }

    fn moves_toward(&self, part: &Part, value: Nimber) -> impl Iterator<Item = (u64, u64)> {
        self.line_moves(part, Some(value))
    }
}

/// Lines of any length cannot be numbered.
impl DenseIndex<Part> for Lines {
    fn slots(&self) -> Option<usize> {
        None
    }

    fn index(&self, _: &Part) -> usize {
        usize::MAX
    }
}

impl Hash for Lines {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.line.hash(state);
    }
}

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "long {} ({})", if self.is_graph() { "paths and cycles" } else { "strips" }, self.heaps)
    }
}
