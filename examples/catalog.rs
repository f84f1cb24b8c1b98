//! The code of docs/catalog.md: a game with a parameter, a sum across games, and two solvers that share their work.

use grundy::{ImpartialGame, Nimber, parse_number};
use grundy_catalog::{Catalog, Entry, Error, GameValue, Rules, Settings, Solver, Wants};

struct TakeUpTo(u32);

impl ImpartialGame for TakeUpTo {
    type Position = u32;
    type Move = u32;

    fn moves(&self, &heap: &u32) -> impl Iterator<Item = u32> {
        1..=heap.min(self.0)
    }

    fn play(&self, &heap: &u32, take: u32) -> impl IntoIterator<Item = u32> {
        [heap - take]
    }
}

fn main() -> Result<(), Error> {
    let take = Entry::with_parameter("take:3", |most| {
        Ok(Rules::impartial(TakeUpTo(parse_number(most, "a number")?)))
    });
    let catalog =
        Catalog::builtin().with(take.described("take up to this many", "a heap").with_example("21"));

    let sum = catalog.find("sum")?.read("take:4(13) + cram(4x5)")?;
    let answer = Solver::default().solve(&sum, Wants::EVERYTHING)?;
    println!("{answer}; {} leaves {}", answer.moves[0], sum.after(&answer.moves[0])?.0);

    let (board, three) = (catalog.find("cram")?.read("4x7")?, GameValue::Nimber(Nimber(3)));
    let mut first = Solver::new(Settings { export_from: Some(10), ..Settings::default() });
    println!("within 10 nodes: {:?}", first.has_value(&board, three, 10)?);
    println!("within a million: {:?}", first.has_value(&board, three, 1_000_000)?);
    let mut second = Solver::default();
    second.merge(&board, &first.export(&board)?)?;
    println!("merged, within 10: {:?}", second.has_value(&board, three, 10)?);
    Ok(())
}
