//! A scored game. Coins lie in a row, and the players take turns to keep one from either end.

use grundy::{Negamax, Score, ScoredGame};

struct Coins(Vec<Score>);

impl ScoredGame for Coins {
    /// The range of places that is left.
    type Position = (usize, usize);
    /// The place of the coin.
    type Move = usize;

    fn moves(&self, &(start, end): &(usize, usize)) -> impl Iterator<Item = usize> {
        (start..end).filter(move |&place| place == start || place == end - 1)
    }

    fn play(&self, &(start, end): &(usize, usize), place: usize) -> (usize, usize) {
        if place == start { (start + 1, end) } else { (start, end - 1) }
    }

    fn points(&self, _: &(usize, usize), &place: &usize) -> Score {
        self.0[place]
    }

    fn final_score(&self, _: &(usize, usize)) -> Score {
        0
    }
}

fn main() -> Result<(), grundy::Error> {
    let mut engine = Negamax::new(Coins(vec![8, 15, 3, 7]));
    println!(
        "The first player gets {} more, by taking {:?}",
        engine.score(&(0, 4))?,
        engine.best_moves(&(0, 4))?
    );
    Ok(())
}

#[test]
fn it_keeps_every_law() {
    grundy_testkit::suite!(Coins(vec![8, 15, 3, 7, 2, 20, 1]), [(0, 7)]).known((0, 4), 11).assert();
}
