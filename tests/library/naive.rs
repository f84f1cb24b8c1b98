//! The games as one would first write them, on arrays of cells. They share no code with the crates.

use std::collections::{BTreeSet, HashMap};

pub type Board = Vec<Vec<char>>;
pub type Cell = (i32, i32);
pub type Piece = Vec<Cell>;

pub fn board(rows: &[String]) -> Board {
    rows.iter().map(|row| row.chars().collect()).collect()
}

fn cells(board: &Board) -> impl Iterator<Item = Cell> + use<> {
    let columns = board[0].len() as i32;
    (0..board.len() as i32).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

fn at(board: &Board, (row, column): Cell) -> Option<char> {
    board.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?).copied()
}

fn marked(board: &Board, cells: impl IntoIterator<Item = Cell>, mark: char) -> Board {
    let mut board = board.clone();
    cells.into_iter().for_each(|(row, column)| board[row as usize][column as usize] = mark);
    board
}

/// Each piece in its four turns, and each of those mirrored.
pub fn turned(pieces: &[&[Cell]]) -> Vec<Piece> {
    let mut all = BTreeSet::new();
    for piece in pieces {
        let mut piece = piece.to_vec();
        for step in 0..8 {
            piece = piece
                .iter()
                .map(|&(row, column)| if step == 4 { (row, -column) } else { (column, -row) })
                .collect();
            piece.sort_unstable();
            all.insert(piece.iter().map(|cell| (cell.0 - piece[0].0, cell.1 - piece[0].1)).collect());
        }
    }
    all.into_iter().collect()
}

pub const DOMINO: &[Cell] = &[(0, 0), (0, 1)];
pub const L_TROMINO: &[Cell] = &[(0, 0), (0, 1), (1, 0)];

/// The board after each way to place one of the pieces.
pub fn placements(board: &Board, pieces: &[Piece]) -> Vec<Board> {
    let mut boards = Vec::new();
    for (row, column) in cells(board) {
        for piece in pieces {
            let covered = || piece.iter().map(|cell| (row + cell.0, column + cell.1));
            if covered().all(|cell| at(board, cell) == Some('.')) {
                boards.push(marked(board, covered(), '#'));
            }
        }
    }
    boards
}

/// The least value that no option has, or `finished` if there is no option.
pub fn value(board: &Board, pieces: &[Piece], finished: u64, known: &mut HashMap<Board, u64>) -> u64 {
    if let Some(&value) = known.get(board) {
        return value;
    }
    let options: Vec<_> =
        placements(board, pieces).iter().map(|next| value(next, pieces, finished, known)).collect();
    let found =
        if options.is_empty() { finished } else { (0..).find(|value| !options.contains(value)).unwrap() };
    known.insert(board.clone(), found);
    found
}

pub fn chomp(board: &Board) -> Vec<Board> {
    let eaten = |(top, left): Cell| cells(board).filter(move |&(row, column)| row >= top && column >= left);
    let choices = cells(board).filter(|&cell| cell != (0, 0) && at(board, cell) == Some('.'));
    choices.map(|cell| marked(board, eaten(cell), '#')).collect()
}

pub fn has_line(board: &Board, length: i32) -> bool {
    cells(board).filter(|&cell| at(board, cell) != Some('.')).any(|(row, column)| {
        [(0, 1), (1, 0), (1, 1), (1, -1)].iter().any(|(down, right)| {
            (0..length)
                .all(|step| at(board, (row + step * down, column + step * right)) == at(board, (row, column)))
        })
    })
}

pub fn stones(board: &Board) -> i32 {
    board.iter().flatten().filter(|&&mark| mark != '.').count() as i32
}

/// The board after each mark. With gravity, a mark needs the floor or another mark under it.
pub fn marks(board: &Board, length: i32, has_gravity: bool) -> Vec<Board> {
    let (is_over, mover) = (has_line(board, length), if stones(board) % 2 == 0 { 'x' } else { 'o' });
    let is_held = |(row, column): Cell| !has_gravity || at(board, (row + 1, column)) != Some('.');
    let free = cells(board).filter(|&cell| !is_over && at(board, cell) == Some('.') && is_held(cell));
    free.map(|cell| marked(board, [cell], mover)).collect()
}

/// Edges, with a lone vertex as an edge to itself.
pub type Graph = BTreeSet<(u32, u32)>;

pub fn node_kayles(graph: &Graph) -> Vec<Graph> {
    let vertices: BTreeSet<_> = graph.iter().flat_map(|&(a, b)| [a, b]).collect();
    let without = |&chosen: &u32| {
        let stays =
            |vertex: u32| vertex != chosen && !graph.contains(&(vertex.min(chosen), vertex.max(chosen)));
        let mut left: Graph =
            graph.iter().copied().filter(|&(a, b)| a != b && stays(a) && stays(b)).collect();
        for &vertex in vertices.iter().filter(|&&vertex| stays(vertex)) {
            if left.iter().all(|&(a, b)| a != vertex && b != vertex) {
                left.insert((vertex, vertex));
            }
        }
        left
    };
    vertices.iter().map(without).collect()
}
