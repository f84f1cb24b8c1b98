//! Prints the score of each position in the file that is its argument.

use connect_four_ai::{Position, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut solver = Solver::empty();
    for moves in std::fs::read_to_string(std::env::args().nth(1).ok_or("name a file")?)?.lines() {
        println!("{}", solver.solve(&Position::from_moves(moves)?));
    }
    Ok(())
}
