//! The two known ways to solve BLOCKGAME: a recursion over 25-bit boards, with a byte for each.

const UNKNOWN: u8 = 0;
const LOST: u8 = 1;
const WON: u8 = 2;

/// The textbook's order, on which the number of boards stored depends.
pub fn placements() -> Vec<u32> {
    let cell = |row: u32, column: u32| 1 << (5 * row + column);
    let squares = (0..4)
        .flat_map(|row| (0..4).map(move |column| [0, 1, 5, 6].map(|offset| cell(row, column) << offset)));
    let trominoes =
        squares.flat_map(|cells: [u32; 4]| cells.map(|left_out| cells.iter().sum::<u32>() - left_out));
    let dominoes = (0..5)
        .flat_map(|i| (0..4).flat_map(move |j| [cell(i, j) | cell(i, j + 1), cell(j, i) | cell(j + 1, i)]));
    trominoes.chain(dominoes).collect()
}

/// With `SYMMETRIC`, each result is stored for all eight images of the board.
pub struct Recursion<const SYMMETRIC: bool> {
    placements: [u32; 104],
    cache: Vec<u8>,
    /// For each row and its contents, where each symmetry sends those cells.
    images: [[[u32; 8]; 32]; 5],
}

impl<const SYMMETRIC: bool> Recursion<SYMMETRIC> {
    pub fn new() -> Self {
        let image = |row: usize, column: usize, way: usize| {
            let (row, column) = if way & 1 == 0 { (row, column) } else { (column, row) };
            1 << (5 * if way & 2 == 0 { row } else { 4 - row }
                + if way & 4 == 0 { column } else { 4 - column })
        };
        let of_row = |row, cells: usize, way| {
            (0..5).filter(|column| cells >> column & 1 == 1).map(|column| image(row, column, way)).sum()
        };
        let images = std::array::from_fn(|row| {
            std::array::from_fn(|cells| std::array::from_fn(|way| of_row(row, cells, way)))
        });
        Self {
            placements: placements().try_into().expect("there are 104"),
            cache: vec![UNKNOWN; 1 << 25],
            images,
        }
    }

    pub fn clear(&mut self) {
        self.cache.fill(UNKNOWN);
    }

    pub fn stored(&self) -> usize {
        self.cache.iter().filter(|&&entry| entry != UNKNOWN).count()
    }

    #[inline]
    pub fn wins(&mut self, covered: u32) -> bool {
        match self.cache[covered as usize] {
            UNKNOWN => self.search(covered),
            known => known == WON,
        }
    }

    fn search(&mut self, covered: u32) -> bool {
        let wins = (0..self.placements.len()).any(|place| {
            covered & self.placements[place] == 0 && !self.wins(covered | self.placements[place])
        });
        let mut boards = [if SYMMETRIC { 0 } else { covered }; 8];
        for (row, images) in self.images.iter().enumerate().filter(|_| SYMMETRIC) {
            boards
                .iter_mut()
                .zip(images[covered as usize >> (5 * row) & 31])
                .for_each(|(board, cells)| *board |= cells);
        }
        for &board in &boards[..if SYMMETRIC { 8 } else { 1 }] {
            self.cache[board as usize] = if wins { WON } else { LOST };
        }
        wins
    }
}
