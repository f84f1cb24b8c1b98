use std::fmt;

use fearless_simd::{Level, dispatch};
use grundy::{
    Bounds, DenseIndex, Notation, ParseError, Score, ScoredGame,
    text::{Layout, Marks},
};
use grundy_board::{Bits, Drawing, Grid};

use crate::sides::Sides;

/// Take turns to mark a cell; the first with `k` in a row, column or diagonal wins, and scores 1.
///
/// A position is the mover's cells and the opponent's. It is written as a size such as `4x5`, or as rows of
/// `x`, `o` and `.`. With as many of each, x is to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct KInARow<B = u64> {
    k: u32,
    grid: Grid<B>,
    lines: Vec<B>,
    sides: Sides,
    is_hurried: bool,
}

/// What one player can still do.
struct Prospects<B> {
    has_won: bool,
    /// The free cells that would complete a line, and those on any line that is still open.
    winning: B,
    useful: B,
    /// The sum over open lines of 2 to the minus their free cells, in units of `1 / CERTAIN`, rounded up.
    potential: u64,
}

const CERTAIN: u64 = 1 << 20;

#[inline(always)]
fn potential<B: Bits>(line: B, own: B, other: B) -> u64 {
    (CERTAIN * u64::from((line & other).is_empty())) >> (line & !own).count().min(20)
}

impl KInARow {
    /// Three in a row on 3x3.
    pub fn tictactoe() -> Self {
        Self::new(3).expect("three is a length")
    }
}

impl<B: Bits> KInARow<B> {
    /// The game for lines of this length, on 3x3 until a position of another size is parsed.
    pub fn new(k: u32) -> Result<Self, ParseError> {
        if k == 0 {
            Err(ParseError::new("a line has at least one cell"))
        } else {
            Ok(Self::on(k, Grid::new(3, 3)?))
        }
    }

    /// The same game, in which a win scores one more for each cell that is still free. Under best play the winner
    /// then takes the shortest way and the loser the longest.
    pub fn hurried(&self) -> Self {
        Self { is_hurried: true, ..self.clone() }
    }

    fn on(k: u32, grid: Grid<B>) -> Self {
        let (rows, columns) = (i64::from(grid.rows()), i64::from(grid.columns()));
        let line = |start: i64, (down, right): (i64, i64)| {
            (0..k.into()).try_fold(B::EMPTY, |line, step: i64| {
                let (row, column) = (start / columns + step * down, start % columns + step * right);
                (row < rows && (0..columns).contains(&column))
                    .then(|| line | grid.cell(row as u32, column as u32))
            })
        };
        let starts = (0..rows * columns)
            .flat_map(|start| [(0, 1), (1, 0), (1, 1), (1, -1)].map(|direction| (start, direction)));
        Self {
            k,
            lines: starts.filter_map(|(start, direction)| line(start, direction)).collect(),
            grid,
            sides: Sides::default(),
            is_hurried: false,
        }
    }

    /// The position in which x and o hold these cells, which must not overlap, if play that x began can reach it.
    pub fn position(&self, x_and_o: [B; 2]) -> Result<[B; 2], ParseError> {
        let (sides, position) = self.reach(x_and_o)?;
        match sides.is_x_to_move(position) == self.sides.is_x_to_move(position) {
            true => Ok(position),
            false => Err(ParseError::new("impossible position: the other player must have begun")),
        }
    }

    fn reach(&self, x_and_o: [B; 2]) -> Result<(Sides, [B; 2]), ParseError> {
        let (sides, [mover, opponent]) = Sides::of(x_and_o, |stones| self.has_won(stones))?;
        if self.has_won(opponent) && opponent.indices().all(|last| self.has_won(opponent ^ B::cell(last))) {
            return Err(ParseError::new("impossible position: no one move makes all of the winner's lines"));
        }
        Ok((sides, [mover, opponent]))
    }

    fn marks(&self) -> Marks<'static> {
        Marks {
            marks: "xo",
            usual_size: (self.k == 3).then_some((3, 3)),
            least_side: Some(self.k.min(4) as usize),
        }
    }

    /// Whether x is the player to move.
    pub fn is_x_to_move(&self, &position: &[B; 2]) -> bool {
        self.sides.is_x_to_move(position)
    }

    fn has_won(&self, stones: B) -> bool {
        self.lines.iter().any(|&line| stones.contains(line))
    }

    /// The score of a win that comes after this many more moves, or 0 if the board is too small for them.
    fn win_after(&self, [mover, opponent]: [B; 2], moves: u32) -> Score {
        let score = (self.grid.all().count() + 1 - (mover | opponent).count()).saturating_sub(moves) as Score;
        if self.is_hurried { score } else { score.min(1) }
    }

    /// The fewest further stones with which a player has a line, if it matters to the score.
    fn stones_needed(&self, own: B, other: B) -> u32 {
        let needed = |&line: &B| (line & other).if_empty(line & !own, !B::EMPTY).count();
        if self.is_hurried {
            dispatch!(Level::new(), _ => self.lines.iter().map(needed).min()).unwrap_or(0)
        } else {
            0
        }
    }

    fn prospects(&self, own: B, other: B) -> Prospects<B> {
        dispatch!(Level::new(), _ => self.sum_over_lines(own, other))
    }

    /// It has no branch, so that the compiler takes a vector of lines at a time.
    #[inline(always)]
    fn sum_over_lines(&self, own: B, other: B) -> Prospects<B> {
        let (mut won, mut winning, mut useful, mut total) = (B::EMPTY, B::EMPTY, B::EMPTY, 0);
        for &line in &self.lines {
            let (blocked, free) = (line & other, line & !own);
            won = won | (blocked | free).if_empty(line, B::EMPTY);
            winning = winning | (blocked | free ^ free.lowest()).if_empty(free, B::EMPTY);
            useful = useful | blocked.if_empty(free, B::EMPTY);
            total += potential(line, own, other);
        }
        Prospects { has_won: !won.is_empty(), winning, useful, potential: total }
    }
}

impl<B: Bits> ScoredGame for KInARow<B> {
    type Position = [B; 2];
    type Move = B;

    fn moves(&self, &[mover, opponent]: &[B; 2]) -> impl Iterator<Item = B> {
        let free = if self.has_won(opponent) { B::EMPTY } else { self.grid.all() ^ mover ^ opponent };
        free.indices().map(B::cell)
    }

    fn play(&self, &[mover, opponent]: &[B; 2], cell: B) -> [B; 2] {
        [opponent, mover | cell]
    }

    fn final_score(&self, &position: &[B; 2]) -> Score {
        if self.has_won(position[1]) { -self.win_after(position, 0) } else { 0 }
    }

    fn canonical(&self, position: [B; 2]) -> [B; 2] {
        let least = |position: [B; 2]| {
            let [movers, opponents] = position.map(|stones| self.grid.images(stones));
            (1..4).map(|image| [movers[image], opponents[image]]).fold(position, Ord::min)
        };
        let is_square = self.grid.rows() == self.grid.columns();
        if is_square {
            least(position).min(least(position.map(|stones| self.grid.transposed(stones))))
        } else {
            least(position)
        }
    }

    /// A player whose potential is below a half when it is their turn, or below one when it is not, can be
    /// kept from every line (Erdős and Selfridge, *On a combinatorial game*).
    fn bounds(&self, &[mover, opponent]: &[B; 2]) -> Bounds {
        let (mine, theirs) = (self.prospects(mover, opponent), self.prospects(opponent, mover));
        let win_after = |moves| self.win_after([mover, opponent], moves);
        // Past the first three cases, neither wins with their next stone.
        let needed = |own, other| self.stones_needed(own, other).max(2);
        match (theirs.has_won, mine.winning.is_empty(), theirs.winning.count()) {
            (true, _, _) => Bounds::exact(-win_after(0)),
            (_, false, _) => Bounds::exact(win_after(1)),
            (_, _, 2..) => Bounds::exact(-win_after(2)),
            _ => Bounds::new(
                if theirs.potential >= CERTAIN { -win_after(2 * needed(opponent, mover)) } else { 0 },
                if 2 * mine.potential >= CERTAIN { win_after(2 * needed(mover, opponent) - 1) } else { 0 },
            ),
        }
    }

    /// Win, or else block, or else play where it can matter: a further stone never hurts its owner.
    fn sensible_moves(&self, &[mover, opponent]: &[B; 2]) -> impl Iterator<Item = B> {
        let (mine, theirs) = (self.prospects(mover, opponent), self.prospects(opponent, mover));
        let free = self.grid.all() ^ mover ^ opponent;
        let choices =
            [mine.winning.lowest(), theirs.winning.lowest(), mine.useful | theirs.useful, free.lowest()];
        let cells = choices.into_iter().find(|cells| !cells.is_empty() && !theirs.has_won);
        cells.unwrap_or(B::EMPTY).indices().map(B::cell)
    }

    fn priority(&self, &[mover, opponent]: &[B; 2], &cell: &B) -> i32 {
        let through = |&line: &B| {
            (potential(line, mover, opponent) + potential(line, opponent, mover))
                * u64::from(line.contains(cell))
        };
        dispatch!(Level::new(), _ => self.lines.iter().map(through).sum::<u64>()) as i32
    }
}

/// One digit in base 3 for each cell.
impl<B: Bits> DenseIndex<[B; 2]> for KInARow<B> {
    fn slots(&self) -> Option<usize> {
        3usize.checked_pow(self.grid.all().count())
    }

    fn index(&self, position: &[B; 2]) -> usize {
        let [mover, opponent] =
            position.map(|stones| stones.indices().map(|cell| 3usize.pow(cell)).sum::<usize>());
        mover + 2 * opponent
    }
}

impl<B: Bits> Notation<[B; 2], B> for KInARow<B> {
    fn parse(&self, text: &str) -> Result<(Self, [B; 2]), ParseError> {
        let Drawing { grid, marked } = Drawing::parse(text, self.marks())?;
        let game = if grid == self.grid {
            self.clone()
        } else {
            Self { is_hurried: self.is_hurried, ..Self::on(self.k, grid) }
        };
        game.reach(marked).map(|(sides, position)| (Self { sides, ..game }, position))
    }

    fn layout(&self) -> Layout {
        Layout::Board(self.marks())
    }

    /// The marks are those of a game that x began, since a text cannot always say otherwise.
    fn show(&self, &position: &[B; 2]) -> String {
        self.marks().join(&self.grid.draw(|cell| Sides::default().mark(position, cell)))
    }

    fn parse_move(&self, position: &[B; 2], text: &str) -> Result<B, ParseError> {
        let cell = self.grid.parse_free_cells(text, self.grid.all() ^ position[0] ^ position[1])?;
        self.moves(position)
            .find(|&legal| legal == cell)
            .ok_or_else(|| ParseError::new("a move marks one cell"))
    }

    fn show_move(&self, _: &[B; 2], &cell: &B) -> String {
        self.grid.name(cell)
    }

    fn samples(&self) -> Vec<String> {
        ["3x3", "3x4", "4x4", "5x3"].map(String::from).into()
    }

    fn draw(&self, &position: &[B; 2]) -> Vec<String> {
        self.grid.draw(|cell| self.sides.mark(position, cell))
    }
}

impl<B> fmt::Display for KInARow<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}mnk:{} {}", if self.is_hurried { "hurried " } else { "" }, self.k, self.grid)
    }
}
