//! Guesses and properties of your own, on a game in which a move takes up to half of a heap.

use grundy::{ImpartialGame, Nimber};
use grundy_testkit::test_formula;

struct Halving;

impl ImpartialGame for Halving {
    type Position = u64;
    type Move = u64;

    fn moves(&self, &heap: &u64) -> impl Iterator<Item = u64> {
        1..=heap / 2
    }

    fn play(&self, &heap: &u64, take: u64) -> impl IntoIterator<Item = u64> {
        [heap - take]
    }
}

fn main() {
    let nimbers = test_formula(&Halving, [500], |heap| Nimber(heap / 2));
    let winners = test_formula(&Halving, [500], |heap| !(heap + 1).is_power_of_two());
    println!("{}\n{winners:?}", nimbers.unwrap_err());
}

#[cfg(test)]
mod tests {
    use grundy::{Outcome, Solver};
    use grundy_testkit::{positions, proptest::prelude::*, sums};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn an_even_heap_is_worth_its_half(heap in positions(Halving, [60, 61])) {
            prop_assert!(heap % 2 == 1 || Solver::new(Halving).nimber(&heap)? == Nimber(heap / 2));
        }

        #[test]
        fn a_sum_beside_its_twin_is_lost(sum in sums(Halving, [40], 1..4)) {
            prop_assert_eq!(Solver::new(Halving).outcome(&sum.repeat(2))?, Outcome::Loss);
        }
    }
}
