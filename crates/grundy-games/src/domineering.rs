use std::fmt;

use fearless_simd::{Level, Simd, dispatch};
use grundy::{Bounds, Child, DenseIndex, Notation, ParseError, Score, ScoredGame, text::Layout};
use grundy_board::{Batch, Bits, Direction, Drawing, Grid, Lanes, MAX_LANES};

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

/// One player's moves: how many the other cannot spoil, how many more fit beside those, how many fit at once,
/// and how many there are.
type Reserves<L> = [L; 4];

impl<B: Bits> Domineering<B> {
    /// The cells covered by as many of one player's dominoes as fit at once.
    #[inline(always)]
    fn packed<L: Lanes<Bits = B>>(&self, mut cells: L, is_vertical: bool) -> L {
        let ((forward, back), all) = (axis(is_vertical), cells);
        loop {
            let starts = cells & self.0.step(cells, back) & !self.0.step(cells, forward);
            if starts.is_empty() {
                return all ^ cells;
            }
            cells = cells ^ starts ^ self.0.step(starts, forward);
        }
    }

    #[inline(always)]
    fn reserves<L: Lanes<Bits = B>>(&self, free: L, is_vertical: bool) -> Reserves<L> {
        let (across, across_back) = axis(!is_vertical);
        let safe =
            self.packed(free & !self.0.step(free, across) & !self.0.step(free, across_back), is_vertical);
        let (exposed, most) = (self.packed(free ^ safe, is_vertical), self.packed(free, is_vertical));
        let moves = free & self.0.step(free, axis(is_vertical).0);
        [
            safe.population().down(1),
            exposed.population().down(1),
            most.population().down(1),
            moves.population(),
        ]
    }

    #[inline(always)]
    fn least_form<L: Lanes<Bits = B>>(&self, free: L) -> L {
        self.0.least_image(free & self.0.neighbours(free))
    }

    fn assess(&self, (free, is_vertical): (B, bool)) -> (Bounds, i32) {
        assessment([self.reserves(free, is_vertical), self.reserves(free, !is_vertical)])
    }

    #[inline(always)]
    fn expand_on<S: Simd>(&self, simd: S, position: &(B, bool), children: &mut Vec<Child<(B, bool)>>) {
        let (mut moves, is_vertical, lanes) =
            (self.moves(position).peekable(), !position.1, B::Vector::<S>::LANES);
        while moves.peek().is_some() {
            let (mut boards, mut counts) = ([B::EMPTY; MAX_LANES], [[[B::EMPTY; MAX_LANES]; 4]; 2]);
            let count = boards[..lanes]
                .iter_mut()
                .zip(&mut moves)
                .map(|(board, domino)| *board = position.0 ^ domino)
                .count();
            let free = self.least_form(B::Vector::<S>::load(simd, &boards));
            free.store(&mut boards);
            for (counts, is_vertical) in counts.iter_mut().zip([is_vertical, !is_vertical]) {
                for (counts, reserve) in counts.iter_mut().zip(self.reserves(free, is_vertical)) {
                    reserve.store(counts);
                }
            }
            for lane in 0..count {
                let (bounds, priority) = assessment(std::array::from_fn(|side| {
                    std::array::from_fn(|kind| counts[side][kind][lane])
                }));
                children.push(Child { position: (boards[lane], is_vertical), points: 0, priority, bounds });
            }
        }
    }
}

/// From the mover's reserves and the other's: bounds on the score, and how good the move that led here was.
///
/// A move spoils at most two of the other player's, so each round a player keeps one in three of theirs.
#[inline(always)]
fn assessment<B: Bits>(reserves: [Reserves<B>; 2]) -> (Bounds, i32) {
    let [[safe, exposed, most, moves], [their_safe, their_exposed, their_most, their_moves]] =
        reserves.map(|counts| counts.map(|count| count.into() as i32));
    let (is_won, is_lost) = (safe + (exposed + 2) / 3 > their_most, their_safe + their_exposed / 3 >= most);
    let priority = 4 * (their_safe + their_most - safe - most) + their_moves - moves;
    (Bounds::new(if is_won { 1 } else { -1 }, if is_lost { -1 } else { 1 }), priority)
}

impl<B: Bits> ScoredGame for Domineering<B> {
    type Position = (B, bool);
    type Move = B;

    fn moves(&self, &(free, is_vertical): &(B, bool)) -> impl Iterator<Item = B> {
        let (forward, back) = axis(is_vertical);
        (free & self.0.step(free, back))
            .indices()
            .map(B::cell)
            .map(move |start| start | self.0.step(start, forward))
    }

    fn play(&self, &(free, is_vertical): &(B, bool), domino: B) -> (B, bool) {
        (free ^ domino, !is_vertical)
    }

    fn final_score(&self, _: &(B, bool)) -> Score {
        -1
    }

    fn canonical(&self, (free, is_vertical): (B, bool)) -> (B, bool) {
        (self.least_form(free), is_vertical)
    }

    fn bounds(&self, &position: &(B, bool)) -> Bounds {
        self.assess(position).0
    }

    fn priority(&self, position: &(B, bool), &domino: &B) -> i32 {
        self.assess(self.play(position, domino)).1
    }

    fn expand(&self, position: &(B, bool), children: &mut Vec<Child<(B, bool)>>) {
        dispatch!(Level::new(), simd => self.expand_on(simd, position, children));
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

    fn layout(&self) -> Layout {
        Layout::Board("#".into())
    }

    /// With the horizontal player to move, the board is transposed.
    fn show(&self, position: &(B, bool)) -> String {
        let rows = self.draw(position);
        let column = |place: usize| rows.iter().map(|row| &row[place..=place]).collect::<String>();
        if position.1 { rows.join("/") } else { (0..rows[0].len()).map(column).collect::<Vec<_>>().join("/") }
    }

    fn parse_move(&self, position: &(B, bool), text: &str) -> Result<B, ParseError> {
        let (cells, way) =
            (self.0.parse_free_cells(text, position.0)?, if position.1 { "vertical" } else { "horizontal" });
        self.moves(position)
            .find(|&domino| domino == cells)
            .ok_or_else(|| ParseError::new(format!("this turn takes a {way} domino")))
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
