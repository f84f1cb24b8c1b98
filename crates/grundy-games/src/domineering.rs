use std::fmt;

use blockgame::board::{Bits, Direction, Drawing, Grid};
use grundy::{Bounds, DenseIndex, Notation, ParseError, Score, ScoredGame};

/// One player places vertical dominoes and the other horizontal ones. Who cannot move loses, and scores -1.
///
/// A position is the free cells and whether the mover plays vertically. It is written as a size such as
/// `5x7`, or as rows of `.` and `#`, with the vertical player to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Domineering<B = u64>(Grid<B>);

impl<B: Bits> Default for Domineering<B> {
    fn default() -> Self {
        Self(Grid::new(8, 8).expect("64 cells fit"))
    }
}

/// The two directions along a player's dominoes.
fn axis(is_vertical: bool) -> (Direction, Direction) {
    if is_vertical { (Direction::Down, Direction::Up) } else { (Direction::Right, Direction::Left) }
}

impl<B: Bits> Domineering<B> {
    /// The cells covered by as many of one player's dominoes as fit at once.
    #[inline]
    fn packed(&self, mut cells: B, is_vertical: bool) -> B {
        let ((forward, back), mut covered) = (axis(is_vertical), B::EMPTY);
        loop {
            let starts = cells & self.0.step(cells, back) & !self.0.step(cells, forward);
            if starts.is_empty() {
                return covered;
            }
            let dominoes = starts | self.0.step(starts, forward);
            (cells, covered) = (cells ^ dominoes, covered | dominoes);
        }
    }

    /// How many moves a player has that the other cannot spoil, how many more beside those, and the most in all.
    #[inline]
    fn reserves(&self, free: B, is_vertical: bool) -> [u32; 3] {
        let (across, across_back) = axis(!is_vertical);
        let safe = self.packed(free & !self.0.step(free, across) & !self.0.step(free, across_back), is_vertical);
        [safe, self.packed(free ^ safe, is_vertical), self.packed(free, is_vertical)].map(|cells| cells.count() / 2)
    }
}

impl<B: Bits> ScoredGame for Domineering<B> {
    type Position = (B, bool);
    type Move = B;

    fn moves(&self, &(free, is_vertical): &(B, bool)) -> impl Iterator<Item = B> {
        let (forward, back) = axis(is_vertical);
        (free & self.0.step(free, back)).indices().map(B::cell).map(move |start| start | self.0.step(start, forward))
    }

    fn play(&self, &(free, is_vertical): &(B, bool), domino: B) -> (B, bool) {
        (free ^ domino, !is_vertical)
    }

    fn final_score(&self, _: &(B, bool)) -> Score {
        -1
    }

    fn canonical(&self, (free, is_vertical): (B, bool)) -> (B, bool) {
        (self.0.least_image(free & self.0.neighbours(free)), is_vertical)
    }

    /// A move spoils at most two of the other player's, so each round a player keeps one in three of theirs.
    fn bounds(&self, &(free, is_vertical): &(B, bool)) -> Bounds {
        let ([safe, exposed, most], [their_safe, their_exposed, their_most]) =
            (self.reserves(free, is_vertical), self.reserves(free, !is_vertical));
        let (is_won, is_lost) = (safe + exposed.div_ceil(3) > their_most, their_safe + their_exposed / 3 >= most);
        Bounds::new(if is_won { 1 } else { -1 }, if is_lost { -1 } else { 1 })
    }

    fn priority(&self, &(free, is_vertical): &(B, bool), &domino: &B) -> i32 {
        let worth = |is_vertical| {
            let [safe, _, most] = self.reserves(free ^ domino, is_vertical);
            let moves = (free ^ domino) & self.0.step(free ^ domino, axis(is_vertical).0);
            (4 * (safe + most) + moves.count()) as i32
        };
        worth(is_vertical) - worth(!is_vertical)
    }
}

impl<B: Bits> DenseIndex<(B, bool)> for Domineering<B> {
    fn slots(&self) -> Option<usize> {
        1usize.checked_shl(self.0.all().count() + 1)
    }

    fn index(&self, &(free, is_vertical): &(B, bool)) -> usize {
        (free.into() as usize) << 1 | usize::from(is_vertical)
    }
}

impl<B: Bits> Notation<(B, bool), B> for Domineering<B> {
    fn parse(&self, text: &str) -> Result<(Self, (B, bool)), ParseError> {
        let Drawing { grid, marked: [covered, _] } = Drawing::<B>::parse(text, "#")?;
        let free = grid.all() ^ covered;
        Ok((Self(grid), (free, true)))
    }

    /// With the horizontal player to move, the board is transposed.
    fn show(&self, position: &(B, bool)) -> String {
        let rows = self.draw(position);
        let column = |place: usize| rows.iter().map(|row| &row[place..=place]).collect::<String>();
        if position.1 { rows.join("/") } else { (0..rows[0].len()).map(column).collect::<Vec<_>>().join("/") }
    }

    fn parse_move(&self, position: &(B, bool), text: &str) -> Result<B, ParseError> {
        let (cells, way) = (self.0.parse_free_cells(text, position.0)?, if position.1 { "vertical" } else { "horizontal" });
        self.moves(position).find(|&domino| domino == cells).ok_or_else(|| ParseError::new(format!("this turn takes a {way} domino")))
    }

    fn show_move(&self, _: &(B, bool), &domino: &B) -> String {
        self.0.name(domino)
    }

    fn samples(&self) -> Vec<String> {
        ["4x4", "3x5", "6x2", ".#.../...../..#../....#"].map(String::from).into()
    }

    fn draw(&self, &(free, _): &(B, bool)) -> Vec<String> {
        self.0.draw_free(free)
    }
}

impl<B> fmt::Display for Domineering<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "domineering {}", self.0)
    }
}
