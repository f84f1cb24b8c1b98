//! The code of the tutorial, docs/add-a-game.md. Both players mark x on a strip, and three in a row wins.

use std::time::Duration;

use grundy::{Control, ImpartialGame, Solver, compare::Comparison, memo::HashMemo};
use grundy_testkit::suite;

/// A position is the set of cells that are safe to mark.
struct Bare;

impl ImpartialGame for Bare {
    type Position = u64;
    type Move = u32;

    fn moves(&self, &safe: &u64) -> impl Iterator<Item = u32> {
        (0..64).filter(move |cell| safe >> cell & 1 == 1)
    }

    fn play(&self, &safe: &u64, cell: u32) -> impl IntoIterator<Item = u64> {
        [safe & !((0b11111_u128 << cell >> 2) as u64)]
    }
}

fn strip(cells: u32) -> u64 {
    u64::MAX.unbounded_shr(64 - cells)
}

struct Mistaken;

impl ImpartialGame for Mistaken {
    type Position = u64;
    type Move = u32;

    fn moves(&self, safe: &u64) -> impl Iterator<Item = u32> {
        Bare.moves(safe)
    }

    fn play(&self, safe: &u64, cell: u32) -> impl IntoIterator<Item = u64> {
        Bare.play(safe, cell)
    }

    fn canonical(&self, safe: u64) -> u64 {
        strip(safe.count_ones())
    }
}

struct Treblecross;

impl ImpartialGame for Treblecross {
    type Position = u64;
    type Move = u32;

    fn moves(&self, safe: &u64) -> impl Iterator<Item = u32> {
        Bare.moves(safe)
    }

    fn play(&self, safe: &u64, cell: u32) -> impl IntoIterator<Item = u64> {
        Bare.play(safe, cell)
    }

    fn canonical(&self, safe: u64) -> u64 {
        let slid = |cells: u64| cells.unbounded_shr(cells.trailing_zeros());
        slid(safe).min(slid(safe.reverse_bits()))
    }

    fn split(&self, mut safe: u64) -> impl IntoIterator<Item = u64> {
        std::iter::from_fn(move || {
            // Adding the lowest cell carries through its run, and clears it.
            let run = safe & !safe.wrapping_add(safe & safe.wrapping_neg());
            safe ^= run;
            (run != 0).then_some(run)
        })
    }
}

fn main() -> Result<(), grundy::Error> {
    let mut solver = Solver::new(Bare);
    println!("nimber {}", solver.nimber(&strip(20))?);
    println!("winning moves {:?}", solver.winning_moves(&[strip(20)])?);

    if let Err(failure) = suite!(Mistaken, [strip(14)]).run() {
        println!("{failure}");
    }

    let mut comparison = Comparison::impartial([(Treblecross, vec![strip(36)])])
        .with_limits(Control::default(), Some(Duration::from_secs(60)));
    comparison.memo("hash", |_| Ok(HashMemo::default()));
    for row in comparison.report().rows {
        println!("{:>6} nodes: {}", row.measured.unwrap_or_default().nodes, row.label());
    }
    Ok(())
}

#[test]
fn it_keeps_every_law() {
    suite!(Treblecross, [strip(14)]).assert();
}

#[test]
fn the_suite_catches_the_mistake() {
    assert_eq!(suite!(Mistaken, [strip(14)]).run().unwrap_err().law, grundy_testkit::Law::Canonical);
}

/// The rules as they are stated, with no talk of safe cells.
#[cfg(test)]
fn is_won(marks: u32, cells: u32) -> bool {
    let is_line = |marks: u32| marks & marks >> 1 & marks >> 2 != 0;
    let after: Vec<_> = (0..cells).map(|cell| marks | 1 << cell).filter(|&next| next != marks).collect();
    after.iter().any(|&next| is_line(next)) || after.iter().any(|&next| !is_won(next, cells))
}

#[test]
fn it_agrees_with_the_stated_rules_and_with_octal_0_007() {
    let mut octal = grundy::heap::Sequence::new(grundy::heap::HeapRules::octal("0.007").unwrap());
    octal.extend_to(66, &grundy::Control::default()).unwrap();
    for cells in 3..=64 {
        let nimber = Solver::new(Treblecross).nimber(&strip(cells)).unwrap();
        assert_eq!(Some(nimber), octal.get(u64::from(cells) + 2));
        assert!(cells > 16 || is_won(0, cells) == (nimber.0 != 0));
    }
}
