//! Strategies of positions, and guessed formulas.

use std::{cell::RefCell, collections::BTreeSet, fmt::Debug};

use grundy::{Error, ImpartialGame, Misere, Nimber, Outcome, Sum, heap::HeapRules};
use grundy_games::{Heaps, KInARow, Nim, NumberGame, Wythoff};
use grundy_testkit::{Unconfirmed, positions, sums, test_formula};
use proptest::{
    prelude::*,
    test_runner::{TestError, TestRunner},
};

use crate::seeded;

fn take(amounts: &str) -> Heaps {
    Heaps::new(HeapRules::subtraction(amounts).unwrap())
}

fn shrunk<T: Debug>(strategy: BoxedStrategy<T>, holds: &dyn Fn(T) -> bool) -> Option<T> {
    let run = TestRunner::new(seeded(256))
        .run(&strategy, |case| holds(case).then_some(()).ok_or(TestCaseError::fail("")));
    if let Err(TestError::Fail(_, smallest)) = run { Some(smallest) } else { None }
}

#[test]
fn a_strategy_gives_the_positions_that_play_reaches_and_no_others() {
    let seen = RefCell::new(BTreeSet::new());
    shrunk(positions(take("4,6"), [20, 1]), &|heap| seen.borrow_mut().insert(heap) || heap < 99);
    assert_eq!(seen.into_inner(), [1, 2, 4, 6, 8, 10, 12, 14, 16, 20].into());
}

#[test]
fn a_failure_shrinks_past_the_positions_that_pass() {
    assert_eq!(shrunk(positions(take("1,2"), [5000]), &|heap| heap % 50 != 7), Some(7));
    assert_eq!(shrunk(positions(Nim, [u64::MAX]), &|heap| heap < 9), Some(9));
    let last = shrunk(positions(KInARow::tictactoe(), [[0, 0]]), &|[x, o]| (x | o) & 1 << 4 == 0).unwrap();
    assert!(grundy::ScoredGame::moves(&KInARow::tictactoe(), &last).next().is_none());
    let has_one_large = |sum: Sum<u64>| sum.iter().filter(|&&heap| heap >= 5).count() < 2;
    assert_eq!(shrunk(sums(take("1,2"), [30], 0..6), &has_one_large), Some([5, 5].into()));
}

#[test]
fn a_true_formula_is_confirmed_on_every_position() {
    let is_lost = |[a, b]: [u64; 2]| a.min(b) == (a.abs_diff(b) as f64 * 1.618_033_988_75) as u64;
    assert_eq!(test_formula(&Wythoff::default(), [[29, 39]], |&pair| !is_lost(pair)), Ok(1200));
    assert_eq!(test_formula(&take("1"), [200_000], |heap| Nimber(heap % 2)), Ok(200_000));
    assert!(test_formula(&Misere(Nim), [[3, 4, 5].into()], |heaps| Nim.known_misere_value(heaps)).is_ok());
    let is_empty = |marks: &[u64; 2]| (*marks == [0, 0]).then_some(Outcome::Draw);
    assert_eq!(test_formula(&KInARow::tictactoe(), [[0, 0]], is_empty), Ok(5478));
}

#[test]
fn a_false_formula_gets_a_smallest_counterexample() {
    let nim_sum = test_formula(&Wythoff::default(), [[30, 30]], |[a, b]| Nimber(a ^ b));
    assert_eq!(
        nim_sum,
        Err(Unconfirmed::Counterexample { position: [1, 1], guessed: Nimber(0), found: Nimber(2) })
    );
    let (game, start) = NumberGame::new(&[4, 9, -3, 5]).unwrap();
    let wins = test_formula(&game, [start], |(start, end)| start < end).unwrap_err();
    assert_eq!(wins.to_string(), "at (2, 3) the formula gives true, but search finds false");
}

#[test]
fn a_formula_is_not_confirmed_by_a_search_that_stopped() {
    struct Ring;
    impl ImpartialGame for Ring {
        type Position = u8;
        type Move = ();
        fn moves(&self, _: &u8) -> impl Iterator<Item = ()> {
            [()].into_iter()
        }
        fn play(&self, place: &u8, (): ()) -> impl IntoIterator<Item = u8> {
            [place.wrapping_add(1)]
        }
    }
    assert_eq!(test_formula(&Ring, [0], |_| true), Err(Unconfirmed::Unfinished(Error::Cycle)));
    let endless = test_formula(&take("1"), [u64::MAX], |_| true);
    assert!(matches!(endless, Err(Unconfirmed::Unfinished(Error::Limit(_)))));
}
