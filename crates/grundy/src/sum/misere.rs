use std::{borrow::Cow, fmt};

use smallvec::SmallVec;

use super::{
    parts::{Brief, Sum},
    terms::Terms,
};
use crate::{
    error::ParseError,
    game::{ImpartialGame, MAX_MOVES, MiserePlay, Notation, Options, Solvable},
    nimber::Nimber,
    text::Layout,
};

/// Options are built this many parts at a time, between looks at the limits.
const PARTS_PER_CHECK: usize = 1 << 15;

/// A game under misere play, where the player who cannot move wins.
///
/// Misere values do not add, so its position is a whole [`Sum`]. A [`Solver`](crate::Solver) gives that
/// sum's *misere value* as its nimber: the n for which the sum plus a Nim heap of n is a misere loss. A list
/// of such positions is solved, proved and checked as one sum.
///
/// ```
/// use grundy::{ImpartialGame, Misere, Nimber, Solver, Sum};
///
/// struct Nim;
/// impl ImpartialGame for Nim {
///     type Position = u32;
///     type Move = u32;
///     fn moves(&self, &heap: &u32) -> impl Iterator<Item = u32> {
///         0..heap
///     }
///     fn play(&self, _: &u32, left: u32) -> impl IntoIterator<Item = u32> {
///         [left]
///     }
/// }
///
/// let mut solver = Solver::new(Misere(Nim));
/// assert_eq!(solver.nimber(&Sum::from([1, 1, 1]))?, Nimber(0));
/// assert_eq!(solver.nimber(&Sum::from([2, 2]))?, Nimber(0));
/// # Ok::<(), grundy::Error>(())
/// ```
///
/// Whatever is written for normal play does not take it: [`Turns`](crate::Turns), [`Terms`], another `Misere`,
/// or the test suite, which checks misere play when it is given the game itself.
///
/// ```compile_fail,E0277
/// fn solve<G: grundy::ImpartialGame>(game: G) {}
/// fn misuse<G: grundy::ImpartialGame>(game: G) {
///     solve(grundy::Misere(game));
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Misere<G>(pub G);

impl<G: ImpartialGame> Solvable for Misere<G> {
    type Convention = MiserePlay;

    const FINISHED: Nimber = Nimber(1);

    fn addends(sums: &[Self::Position]) -> Cow<'_, [Self::Position]> {
        match sums {
            [_] => sums.into(),
            _ => vec![sums.iter().flat_map(|sum| sum.iter().cloned()).collect()].into(),
        }
    }

    fn locate(sums: &[Self::Position], (_, (mut part, chosen)): (usize, Self::Move)) -> (usize, Self::Move) {
        let mut place = 0;
        while part >= sums[place].len() {
            (part, place) = (part - sums[place].len(), place + 1);
        }
        (place, (part, chosen))
    }
}

impl<G: ImpartialGame> ImpartialGame<MiserePlay> for Misere<G> {
    type Position = Sum<G::Position>;
    type Move = (usize, G::Move);

    const PRUNES: bool = G::PRUNES;

    fn prunes(&self) -> bool {
        self.0.prunes()
    }

    fn moves(&self, sum: &Self::Position) -> impl Iterator<Item = Self::Move> {
        sum.moves(&self.0)
    }

    fn play(&self, sum: &Self::Position, chosen: Self::Move) -> impl IntoIterator<Item = Self::Position> {
        [sum.after(&self.0, chosen)]
    }

    fn canonical(&self, sum: Self::Position) -> Self::Position {
        sum.canonical(&self.0)
    }

    fn known_value(&self, sum: &Self::Position) -> Option<Nimber> {
        if sum.is_empty() { Some(Self::FINISHED) } else { self.0.known_misere_value(sum) }
    }

    fn difficulty(&self, sum: &Self::Position) -> u32 {
        sum.iter().map(|part| self.0.difficulty(part)).fold(0, u32::saturating_add)
    }

    fn moves_toward(&self, sum: &Self::Position, value: Nimber) -> impl Iterator<Item = Self::Move> {
        let winning = (value == Nimber::ZERO).then(|| {
            (0..sum.len())
                .flat_map(|place| self.0.misere_moves(sum, place).map(move |chosen| (place, chosen)))
        });
        let all = winning.is_none().then(|| self.moves(sum));
        winning.into_iter().flatten().chain(all.into_iter().flatten())
    }

    /// Expands each distinct part with the game's own `expand`, and leaves the other parts as they are.
    fn expand(&self, sum: &Self::Position, options: &mut Options<Self::Position>) {
        let (mut inner, mut brief) = (Options::with_capacity(64), Brief::new());
        // The parts that a move leaves alone stay in order, if the sum is canonical.
        let mut difficulties: Vec<_> =
            sum.iter().skip(usize::from(sum.len() == 1)).map(|part| self.0.difficulty(part)).collect();
        if !difficulties.iter().zip(sum.iter()).is_sorted_by(|a, b| a >= b) {
            difficulties.clear();
        }
        for (place, part) in sum.iter().enumerate() {
            if (place > 0 && sum[place - 1] == *part) || options.count > MAX_MOVES {
                continue;
            }
            self.0.expand(part, &mut inner);
            let mut others = sum.clone();
            others.0.remove(place);
            let known: SmallVec<[u32; 8]> = (0..difficulties.len())
                .filter(|&other| other != place)
                .map(|other| difficulties[other])
                .collect();
            let (first, stride) = (options.parts.len(), (PARTS_PER_CHECK / sum.len()).max(1));
            for start in (0..inner.count).step_by(stride) {
                let count = stride.min(inner.count - start);
                if options.count + count > stride && !options.goes_on(options.count * size_of_val(&sum[..])) {
                    return;
                }
                let first_option = options.open(count);
                options
                    .add_parts(first_option..first_option + count as u32, (0..count).map(|_| others.clone()));
            }
            for (left, &owner) in inner.parts.drain(..).zip(&inner.owners) {
                if self.0.has_moves(&left) {
                    options.parts[first + owner as usize].0.push(left);
                }
            }
            for start in (first..first + inner.count).step_by(stride) {
                if start > first && !options.goes_on(0) {
                    return;
                }
                options.parts[start..]
                    .iter_mut()
                    .take(stride)
                    .for_each(|sum| sum.tidy(&self.0, &known, &mut brief));
            }
            inner.clear();
        }
    }
}

impl<G: fmt::Display> fmt::Display for Misere<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "misere {}", self.0)
    }
}

impl<G> Notation<Sum<(u32, G::Position)>, (usize, G::Move)> for Misere<Terms<G>>
where
    G: ImpartialGame + Notation<G::Position, G::Move> + Clone + Eq,
{
    fn parse(&self, text: &str) -> Result<(Self, Sum<(u32, G::Position)>), ParseError> {
        let (terms, sum) = Terms::parse_sum(&self.0.rules()[0], text)?;
        Ok((Self(terms), sum))
    }

    fn layout(&self) -> Layout {
        self.0.layout()
    }

    fn reading(&self, text: &str) -> Option<String> {
        self.0.reading(text)
    }

    fn show(&self, sum: &Sum<(u32, G::Position)>) -> String {
        sum.show(&self.0)
    }

    fn parse_move(&self, sum: &Sum<(u32, G::Position)>, text: &str) -> Result<(usize, G::Move), ParseError> {
        sum.parse_move(&self.0, text)
    }

    fn show_move(&self, sum: &Sum<(u32, G::Position)>, chosen: &(usize, G::Move)) -> String {
        sum.show_move(&self.0, chosen)
    }

    fn samples(&self) -> Vec<String> {
        self.0.samples()
    }

    /// The boards one under another, with an empty row between them.
    fn draw(&self, sum: &Sum<(u32, G::Position)>) -> Vec<String> {
        let boards: Vec<_> =
            sum.iter().map(|part| self.0.draw(part)).filter(|rows| !rows.is_empty()).collect();
        boards.join(&String::new())
    }
}
