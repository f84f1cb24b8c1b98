use std::{
    fmt,
    hash::{Hash, Hasher},
    sync::Arc,
};

use grundy::{
    Bounds, Control, DenseIndex, Error, Notation, ParseError, Score, ScoredGame, file::Prepared,
    text::parse_list,
};

use super::scores::Scores;

const MAX_NUMBERS: usize = 200_000;

/// Algospot's NUMBERGAME. From a row of numbers, take one at an end and score it, or drop two at an end.
///
/// A position is the range of places that is left, and is written as its numbers: `7,-5,8`.
#[derive(Clone, Debug, Default)]
pub struct NumberGame {
    numbers: Arc<[Score]>,
    scores: Prepared<Scores>,
}

/// An end of the row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum End {
    /// The first number's.
    Left,
    /// The last number's.
    Right,
}

/// A move of [`NumberGame`], written `take-left`, `drop-right` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum NumberMove {
    /// Score the number at this end.
    Take(End),
    /// Delete two numbers at this end.
    Drop(End),
}

use End::{Left, Right};
use NumberMove::{Drop, Take};

const MOVES: [(NumberMove, &str); 4] = [
    (Take(Left), "take-left"),
    (Take(Right), "take-right"),
    (Drop(Left), "drop-left"),
    (Drop(Right), "drop-right"),
];

impl NumberGame {
    /// The game on these numbers, and its first position.
    pub fn new(numbers: &[Score]) -> Result<(Self, (u32, u32)), ParseError> {
        Self::check_length(numbers.len())?;
        Ok((Self { numbers: numbers.into(), scores: Prepared::default() }, (0, numbers.len() as u32)))
    }

    /// Fails if a row of this many numbers is too long.
    pub fn check_length(count: usize) -> Result<(), ParseError> {
        (count <= MAX_NUMBERS)
            .then_some(())
            .ok_or_else(|| ParseError::new(format!("the row passes the limit of {MAX_NUMBERS} numbers")))
    }
}

impl ScoredGame for NumberGame {
    type Position = (u32, u32);
    type Move = NumberMove;

    const PRUNES: bool = false;

    #[inline]
    fn moves(&self, &(start, end): &(u32, u32)) -> impl Iterator<Item = NumberMove> {
        MOVES[..2 * (end - start).min(2) as usize].iter().map(|&(chosen, _)| chosen)
    }

    #[inline]
    fn play(&self, &(start, end): &(u32, u32), chosen: NumberMove) -> (u32, u32) {
        match chosen {
            Take(Left) => (start + 1, end),
            Take(Right) => (start, end - 1),
            Drop(Left) => (start + 2, end),
            Drop(Right) => (start, end - 2),
        }
    }

    fn final_score(&self, _: &(u32, u32)) -> Score {
        0
    }

    #[inline]
    fn points(&self, &(start, end): &(u32, u32), chosen: &NumberMove) -> Score {
        match chosen {
            Take(Left) => self.numbers[start as usize],
            Take(Right) => self.numbers[end as usize - 1],
            Drop(_) => 0,
        }
    }

    fn bounds(&self, &range: &(u32, u32)) -> Bounds {
        self.scores.read().get(range).map_or(Bounds::UNKNOWN, Bounds::exact)
    }

    fn prepare(&self, &range: &(u32, u32), control: &Control) -> Result<(), Error> {
        self.scores.build("numbergame", control, |scores| scores.step_to(range, &self.numbers))
    }
}

impl DenseIndex<(u32, u32)> for NumberGame {
    fn slots(&self) -> Option<usize> {
        Some(self.index(&(0, 0)) + 1)
    }

    /// The ranges with one start lie together, which is the order in which a search meets them.
    #[inline]
    fn index(&self, &(start, end): &(u32, u32)) -> usize {
        let [from_start, from_end] = [start, end].map(|place| self.numbers.len() - place as usize);
        from_start * (from_start + 1) / 2 + from_end
    }

    fn is_compact(&self) -> bool {
        true
    }
}

impl Notation<(u32, u32), NumberMove> for NumberGame {
    fn parse(&self, text: &str) -> Result<(Self, (u32, u32)), ParseError> {
        if text.trim().eq_ignore_ascii_case("none") {
            return Self::new(&[]);
        }
        Self::new(&parse_list(text, "a whole number")?)
    }

    fn show(&self, &(start, end): &(u32, u32)) -> String {
        let numbers: Vec<_> =
            self.numbers[start as usize..end as usize].iter().map(Score::to_string).collect();
        if numbers.is_empty() { "none".into() } else { numbers.join(",") }
    }

    fn parse_move(&self, position: &(u32, u32), text: &str) -> Result<NumberMove, ParseError> {
        let named = MOVES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text.trim()));
        let &(chosen, _) = named
            .ok_or_else(|| ParseError::expected("take-left, take-right, drop-left or drop-right", text))?;
        self.moves(position)
            .find(|&legal| legal == chosen)
            .ok_or_else(|| ParseError::new("too few numbers are left"))
    }

    fn show_move(&self, _: &(u32, u32), chosen: &NumberMove) -> String {
        MOVES.iter().filter(|(known, _)| known == chosen).map(|&(_, name)| name).collect()
    }

    fn samples(&self) -> Vec<String> {
        ["3,-9,4,4,-1,12,-7,0,5", "-8,-2,-30,6,-5,-5"].map(String::from).into()
    }
}

impl PartialEq for NumberGame {
    fn eq(&self, other: &Self) -> bool {
        self.numbers == other.numbers
    }
}

impl Eq for NumberGame {}

impl Hash for NumberGame {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.numbers.hash(state);
    }
}

impl fmt::Display for NumberGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "numbergame {}", self.show(&(0, self.numbers.len() as u32)))
    }
}
