//! Misere values do not add, so a list of misere positions is one sum.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use grundy::{
    Control, Error, ImpartialGame, Misere, Nimber, Outcome, Sum, Turns,
    erased::Opaque,
    heap::HeapRules,
    proof::{Certificate, Claim, check_nimber},
};
use grundy_games::{Heaps, Nim};
use proptest::{collection::vec, prelude::*};

use crate::{erased, seeded};

#[test]
fn two_heaps_of_one_are_a_win_and_no_certificate_says_otherwise() {
    let (mut solver, sums) = (erased::misere(Nim), [Sum::from([1]), Sum::from([1])]);
    assert_eq!((solver.outcome(&sums), solver.nimber_of_sum(&sums)), (Ok(Outcome::Win), Ok(Nimber(1))));
    assert_eq!(
        solver.winning_moves(&sums),
        Ok(vec![(0, (0, Opaque::new(0u64))), (1, (0, Opaque::new(0u64)))])
    );
    assert_eq!(solver.outcome(&[]), Ok(Outcome::Win));
    let twins_cancel = Certificate { claim: Claim::Is(0), steps: Vec::new() };
    assert!(check_nimber(&Misere(erased::erased(Nim)), &sums, &twins_cancel).is_err());
}

#[test]
fn a_position_with_millions_of_options_is_left_as_soon_as_the_search_must_stop() {
    /// Counts the sums that are put in order.
    struct Counting;
    static SORTED: AtomicU64 = AtomicU64::new(0);
    impl ImpartialGame for Counting {
        type Position = u64;
        type Move = u64;
        fn moves(&self, &heap: &u64) -> impl Iterator<Item = u64> {
            0..heap
        }
        fn play(&self, _: &u64, left: u64) -> impl IntoIterator<Item = u64> {
            [left]
        }
        fn difficulty(&self, _: &u64) -> u32 {
            SORTED.fetch_add(1, Relaxed);
            0
        }
    }
    let control = Control::default().with_time_limit(Duration::ZERO);
    let mut solver = erased::misere(Counting).with_control(control);
    assert_eq!(solver.nimber(&[1_000_000, 999_999].into()), Err(Error::TimeLimit));
    assert!(SORTED.load(Relaxed) < 100_000);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_list_is_solved_and_proved_as_negamax_plays_it(lists in vec(vec(0..6u64, 0..3), 0..4)) {
        let kayles = erased::erased(Heaps::new(HeapRules::octal("0.77").unwrap()));
        let sums: Vec<Sum<_>> = lists.into_iter().map(Sum::from_iter).collect();
        let mut negamax = erased::turns(Turns::misere(kayles.clone()));
        let mut outcome = |sums: &[Sum<u64>]| negamax.outcome(&sums.iter().flat_map(|sum| sum.to_vec()).collect()).unwrap();
        let mut winning = Vec::new();
        for (place, sum) in sums.iter().enumerate() {
            for chosen in sum.moves(&kayles) {
                let mut after = sums.clone();
                after[place] = sum.after(&kayles, chosen.clone());
                winning.extend((outcome(&after) == Outcome::Loss).then_some((place, chosen)));
            }
        }
        let mut solver = erased::misere(kayles.clone());
        prop_assert_eq!(solver.outcome(&sums), Ok(outcome(&sums)));
        prop_assert_eq!(solver.winning_move(&sums).unwrap().is_some_and(|chosen| winning.contains(&chosen)), !winning.is_empty());
        prop_assert_eq!(solver.winning_moves(&sums), Ok(winning));
        let proof = solver.prove_outcome(&sums).unwrap();
        prop_assert_eq!(proof.claim == Claim::Is(0), outcome(&sums) == Outcome::Loss);
        prop_assert_eq!(check_nimber(&Misere(kayles), &sums, &proof), Ok(()));
    }
}
