use blockgame::{Pieces, Placement};
use grundy::{
    Error, ImpartialGame, Knowledge, Nimber, Notation, ScoredGame, Solvable, Solver, Sum, Value,
    erased::Opaque,
    memo::{BoundedMemo, Memo},
    proof::{Certificate, Claim, Flaw, ScoreClaim, check_nimber, check_score},
};
use grundy_games::{Connect4, KInARow, NumberGame};
use proptest::{prelude::*, sample::Index};

use crate::{erased, seeded};

fn board(pieces: Pieces, rows: u64, columns: u64) -> (Placement, u64) {
    let game = Placement::new(pieces, rows, columns).unwrap();
    (game.clone(), game.empty_board())
}

/// Without any of the steps about one position, some step has nothing to lean on.
fn without_position<P: Value, C: Clone>(proof: &Certificate<P, C>, chosen: Index) -> Certificate<P, C> {
    let gone = &chosen.get(&proof.steps).0;
    Certificate {
        claim: proof.claim.clone(),
        steps: proof.steps.iter().filter(|step| step.0 != *gone).cloned().collect(),
    }
}

#[test]
fn blockgame_5x5_and_cram_5x6_prove_and_check_even_from_a_memo_that_forgets() {
    for ((game, start), value) in [(board(Pieces::blockgame(), 5, 5), 0), (board(Pieces::cram(), 5, 6), 2)] {
        for budget in [None, Some(128 << 10)] {
            let proof = erased::solver_on(game.clone(), BoundedMemo::new(budget).unwrap())
                .prove_nimber(&[start])
                .unwrap();
            assert_eq!((proof.claim, check_nimber(&game, &[start], &proof)), (Claim::Is(value), Ok(())));
        }
    }
}

#[test]
fn steps_that_lean_on_each_other_or_stray_are_rejected() {
    let (game, start) = board(Pieces::cram(), 3, 4);
    let proof = erased::solver(game.clone()).prove_nimber(&[start]).unwrap();
    let reversed = Certificate { steps: proof.steps.iter().rev().copied().collect(), ..proof };
    assert!(check_nimber(&game, &[start], &reversed).is_err());
    let mut padded = proof.clone();
    padded.steps.push((u64::MAX, Claim::Is(0)));
    assert_eq!(check_nimber(&game, &[start], &padded), Err(Flaw::Stray(padded.steps.len())));
    let bare = Certificate { claim: proof.claim, steps: proof.steps[..1].into() };
    assert_eq!(check_nimber(&game, &[start], &bare), Err(Flaw::Unjustified(1)));
    assert_eq!(check_nimber(&game, &[start ^ 1], &proof), Err(Flaw::Unsupported));
}

#[test]
fn a_wrong_closed_form_has_no_proof() {
    struct Countdown;
    impl ImpartialGame for Countdown {
        type Position = u64;
        type Move = u64;
        fn moves(&self, &heap: &u64) -> impl Iterator<Item = u64> {
            heap.checked_sub(1).into_iter()
        }
        fn play(&self, _: &u64, left: u64) -> impl IntoIterator<Item = u64> {
            [left]
        }
        fn known_value(&self, &heap: &u64) -> Option<Nimber> {
            (heap == 3).then_some(Nimber(0))
        }
    }
    assert!(matches!(erased::solver(Countdown).prove_nimber(&[6]), Err(Error::Unsupported(_))));
}

fn check_impartial<G: Solvable>(
    mut solver: Solver<G, impl Memo<G::Position, Knowledge>>,
    sum: &[G::Position],
    outcome_only: bool,
    chosen: Index,
    change: u64,
) {
    let game = solver.game().clone();
    let proof = if outcome_only { solver.prove_outcome(sum) } else { solver.prove_nimber(sum) }.unwrap();
    assert_eq!(check_nimber(&*game, sum, &proof), Ok(()));
    let lie =
        |Nimber(value): Nimber| if change == 0 { Claim::IsNot(value) } else { Claim::Is(value ^ change) };
    let claim = lie(solver.nimber_of_sum(sum).unwrap());
    assert!(check_nimber(&*game, sum, &Certificate { claim, ..proof.clone() }).is_err());
    if !proof.steps.is_empty() {
        let (mut changed, step) = (proof.clone(), chosen.index(proof.steps.len()));
        changed.steps[step].1 = lie(solver.nimber(&proof.steps[step].0).unwrap());
        assert!(check_nimber(&*game, sum, &changed).is_err());
        // A false step is rejected for itself, even as the whole claim.
        let alone = Certificate { claim: changed.steps[step].1, steps: changed.steps[step..].into() };
        assert_eq!(check_nimber(&*game, &[proof.steps[step].0.clone()], &alone), Err(Flaw::Unjustified(1)));
        assert!(check_nimber(&*game, sum, &without_position(&proof, chosen)).is_err());
    }
}

fn check_scored<G: ScoredGame + 'static>(
    (game, start): (G, G::Position),
    outcome_only: bool,
    chosen: Index,
    is_raised: bool,
) {
    let (mut engine, start) = (erased::any_negamax(game), Opaque::new(start));
    let game = engine.game().clone();
    let proof = if outcome_only { engine.prove_outcome(&start) } else { engine.prove_score(&start) }.unwrap();
    assert_eq!(check_score(&*game, &start, &proof), Ok(()));
    let mut lie = |position| {
        let score = i64::from(engine.score(position).unwrap());
        ScoreClaim { at_least: is_raised.then_some(score + 1), at_most: (!is_raised).then_some(score - 1) }
    };
    assert!(check_score(&*game, &start, &Certificate { claim: lie(&start), ..proof.clone() }).is_err());
    let step = chosen.index(proof.steps.len());
    let (position, claim) = (&proof.steps[step].0, lie(&proof.steps[step].0));
    let mut changed = proof.clone();
    changed.steps[step].1 = claim;
    assert!(check_score(&*game, &start, &changed).is_err());
    let alone = Certificate { claim, steps: changed.steps[step..].into() };
    assert_eq!(check_score(&*game, position, &alone), Err(Flaw::Unjustified(1)));
    let needed = Certificate { steps: proof.steps[1..].into(), ..proof.clone() };
    assert!(check_score(&*game, &start, &needed).is_err());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_changed_or_missing_step_about_a_nimber_is_rejected(holes: [u64; 2], outcome_only: bool, chosen: Index, change in 0..4u64) {
        let (game, start) = board(Pieces::blockgame(), 3, 5);
        let [first, second] = holes.map(|holes| start & !(holes & holes >> 20));
        check_impartial(erased::solver(game.clone()), &[first, second], outcome_only, chosen, change);
        check_impartial(erased::misere(game), &[Sum::from([first])], outcome_only, chosen, change);
    }

    #[test]
    fn a_changed_or_missing_step_about_a_score_is_rejected(numbers in prop::collection::vec(-9..9, 1..9), outcome_only: bool, chosen: Index, is_raised: bool) {
        check_scored(NumberGame::new(&numbers).unwrap(), outcome_only, chosen, is_raised);
        check_scored(KInARow::tictactoe().parse("3x3").unwrap(), outcome_only, chosen, is_raised);
        check_scored(Connect4::<u64>::default().parse("4x4:12233414").unwrap(), outcome_only, chosen, is_raised);
    }
}

#[test]
fn a_position_with_more_moves_than_the_checker_lists_has_no_value_proved() {
    /// From 2, every move but the last leads to 1; the last ends the game, as the one move from 1 does.
    struct Wide;
    impl ImpartialGame for Wide {
        type Position = usize;
        type Move = usize;
        fn moves(&self, &position: &usize) -> impl Iterator<Item = usize> {
            std::iter::repeat_n(1, if position == 2 { grundy::MAX_MOVES + 1 } else { 0 }).chain([0])
        }
        fn play(&self, _: &usize, next: usize) -> impl IntoIterator<Item = usize> {
            (next > 0).then_some(next)
        }
    }
    let false_proof = Certificate { claim: Claim::Is(0), steps: vec![(2, Claim::Is(0)), (1, Claim::Is(1))] };
    assert_eq!(check_nimber(&Wide, &[2], &false_proof), Err(Flaw::Unjustified(1)));
}
