use std::{fmt, ops::Range, sync::Arc};

use blockgame::{Placement, board::Bits};
use grundy::{Control, DenseIndex, Error, ImpartialGame, Nimber, Options, heap::HeapRules, text::Label};

use super::part::{LineMove, Part};
use crate::{Heaps, NodeKayles};

/// A placement game or Node Kayles, whose strips, paths and cycles may have any length.
///
/// On a strip, a piece of k cells takes k tokens and may split the rest, so Cram is octal 0.07. Node Kayles on a
/// path is octal 0.137, and every move in a cycle leaves a path three shorter. Other positions are the game's own,
/// so that they can be added to these.
///
/// ```
/// use grundy::{Nimber, Notation, Solver};
/// use grundy_games::{Lines, NodeKayles};
///
/// let (game, path) = Lines::paths(NodeKayles::<1>::default()).parse("path:1e12")?;
/// assert_eq!(Solver::new(game).nimber(&path)?, Nimber(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lines<G> {
    pub(super) other: G,
    pub(super) heaps: Heaps,
    pub(super) is_graph: bool,
    /// `None` in the rules for a position that is not a line.
    pub(super) line: Option<Arc<Line>>,
}

/// How a line was written.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Line {
    pub(super) is_column: bool,
    /// The rest is for [`Part::Written`].
    pub(super) text: String,
    pub(super) runs: Vec<Range<u64>>,
    pub(super) is_ring: bool,
    pub(super) labels: Vec<Label>,
}

impl<B: Bits> Lines<Placement<B>> {
    /// This game, with strips of any length.
    pub fn strips(game: Placement<B>) -> Self {
        let lengths: Vec<_> = game.pieces().bar_lengths().collect();
        let digits = (1..=lengths.last().copied().unwrap_or(1))
            .map(|take| if lengths.contains(&take) { '7' } else { '0' });
        let rules =
            HeapRules::octal(&format!("0.{}", digits.collect::<String>())).expect("a piece is short enough");
        Self { other: game, heaps: Heaps::new(rules), is_graph: false, line: None }
    }
}

impl<const WORDS: usize> Lines<NodeKayles<WORDS>> {
    /// This game, with paths and cycles of any length.
    pub fn paths(game: NodeKayles<WORDS>) -> Self {
        Self { other: game, heaps: paths(), is_graph: true, line: None }
    }
}

/// Node Kayles on paths.
pub(crate) fn paths() -> Heaps {
    Heaps::new(HeapRules::octal("0.137").expect("this is a code"))
}

pub(crate) fn ring_value(paths: &Heaps, length: u64) -> Option<Nimber> {
    Some(Nimber::mex([paths.known_value(&(length - 3))?]))
}

type Moves<'a, G> = Box<dyn Iterator<Item = LineMove<<G as ImpartialGame>::Move>> + 'a>;

impl<G: ImpartialGame> Lines<G> {
    /// Where a line's free cells lie, and whether its ends are joined.
    pub(super) fn runs(&self, part: &Part<G::Position>) -> (Vec<Range<u64>>, bool) {
        match (part, &self.line) {
            (&(Part::Open(length) | Part::Ring(length)), _) => {
                (std::iter::once(0..length).collect(), matches!(part, Part::Ring(_)))
            }
            (Part::Written, Some(line)) => (line.runs.clone(), line.is_ring),
            _ => (Vec::new(), false),
        }
    }

    /// What choosing these cells of a run leaves on each side.
    fn sides(&self, run: &Range<u64>, first: u64, count: u64) -> [u64; 2] {
        [first - run.start, run.end - first - count].map(|side| side.saturating_sub(self.is_graph.into()))
    }

    /// The moves in a run that leave these two heaps: one from each end.
    fn choices(
        &self,
        run: &Range<u64>,
        [small, large]: [u64; 2],
    ) -> impl Iterator<Item = LineMove<G::Move>> + use<G> {
        let taken = run.end - run.start - small - large;
        let (near, count) = if self.is_graph { (small + u64::from(taken == 3), 1) } else { (small, taken) };
        let (near, far) = (run.start + near, run.end - near - count);
        std::iter::once(near)
            .chain((far != near).then_some(far))
            .map(move |first| LineMove::Choose(first, count))
    }

    /// The moves in a line: all, or those that may leave this value.
    fn line_moves(&self, part: &Part<G::Position>, value: Option<Nimber>) -> Moves<'_, G> {
        let (runs, is_ring) = self.runs(part);
        if is_ring {
            let is_futile = value
                .zip(self.heaps.known_value(&(runs[0].end - 3)))
                .is_some_and(|(value, left)| value != left);
            return Box::new(
                (0..if is_futile { 0 } else { runs[0].end }).map(|vertex| LineMove::Choose(vertex, 1)),
            );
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

impl<G: ImpartialGame> ImpartialGame for Lines<G> {
    type Position = Part<G::Position>;
    type Move = LineMove<G::Move>;

    const PRUNES: bool = G::PRUNES;

    fn moves(&self, part: &Self::Position) -> impl Iterator<Item = Self::Move> {
        let other = if let Part::Other(position) = part { Some(self.other.moves(position)) } else { None };
        other.into_iter().flatten().map(LineMove::Other).chain(self.line_moves(part, None))
    }

    fn play(&self, part: &Self::Position, chosen: Self::Move) -> impl IntoIterator<Item = Self::Position> {
        let (runs, is_ring) = self.runs(part);
        let lengths = match (part, chosen) {
            (Part::Other(position), LineMove::Other(chosen)) => {
                return self.other.play(position, chosen).into_iter().map(Part::Other).collect();
            }
            _ if is_ring => vec![runs[0].end - 3],
            (_, LineMove::Choose(first, count)) => {
                let left = |run: &Range<u64>| {
                    if run.contains(&first) {
                        self.sides(run, first, count)
                    } else {
                        [run.end - run.start, 0]
                    }
                };
                runs.iter().flat_map(left).collect()
            }
            (_, LineMove::Other(_)) => unreachable!("a line has no such move"),
        };
        lengths.into_iter().filter(|&length| length > 0).map(Part::Open).collect::<Vec<_>>()
    }

    fn split(&self, part: Self::Position) -> impl IntoIterator<Item = Self::Position> {
        let (runs, is_ring) = self.runs(&part);
        match part {
            Part::Other(position) => {
                self.other.split(position).into_iter().map(Part::Other).collect::<Vec<_>>()
            }
            _ => runs
                .iter()
                .map(|run| run.end - run.start)
                .map(if is_ring { Part::Ring } else { Part::Open })
                .collect(),
        }
    }

    fn canonical(&self, part: Self::Position) -> Self::Position {
        if let Part::Other(position) = part { Part::Other(self.other.canonical(position)) } else { part }
    }

    fn known_value(&self, part: &Self::Position) -> Option<Nimber> {
        match part {
            Part::Other(position) => self.other.known_value(position),
            Part::Open(length) => self.heaps.known_value(length),
            Part::Ring(length) => ring_value(&self.heaps, *length),
            Part::Written => self.split(Part::Written).into_iter().map(|run| self.known_value(&run)).sum(),
        }
    }

    fn prepare(&self, part: &Self::Position, control: &Control) -> Result<(), Error> {
        match part {
            Part::Other(position) => self.other.prepare(position, control),
            _ => self
                .runs(part)
                .0
                .iter()
                .try_for_each(|run| self.heaps.prepare(&(run.end - run.start), control)),
        }
    }

    fn difficulty(&self, part: &Self::Position) -> u32 {
        match part {
            Part::Other(position) => self.other.difficulty(position),
            Part::Open(length) | Part::Ring(length) => self.heaps.difficulty(length),
            Part::Written => u32::MAX,
        }
    }

    fn moves_toward(&self, part: &Self::Position, value: Nimber) -> impl Iterator<Item = Self::Move> {
        let other = if let Part::Other(position) = part {
            Some(self.other.moves_toward(position, value))
        } else {
            None
        };
        other.into_iter().flatten().map(LineMove::Other).chain(self.line_moves(part, Some(value)))
    }

    fn expand(&self, part: &Self::Position, options: &mut Options<Self::Position>) {
        if let Part::Other(position) = part {
            return options.add_wrapped(|inner| self.other.expand(position, inner), Part::Other);
        }
        for chosen in self.moves(part).take(grundy::MAX_MOVES + 1) {
            let option = options.open(1);
            self.play(part, chosen).into_iter().for_each(|left| options.add_part(option, left));
        }
    }
}

/// Lines of any length cannot be numbered.
impl<G, P> DenseIndex<Part<P>> for Lines<G> {
    fn slots(&self) -> Option<usize> {
        None
    }

    fn index(&self, _: &Part<P>) -> usize {
        usize::MAX
    }
}

impl<G: fmt::Display> fmt::Display for Lines<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(_) => write!(
                f,
                "long {} ({})",
                if self.is_graph { "paths and cycles" } else { "strips" },
                self.heaps
            ),
            None => write!(f, "{} beside lines", self.other),
        }
    }
}
