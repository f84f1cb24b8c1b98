//! Large values, depth, cycles, limits and threads, on both engines.

use std::{
    ops::ControlFlow,
    sync::{Arc, Mutex},
    time::Duration,
};

use blockgame::{Pieces, Placement};
use grundy::{
    Control, Error, Findings, ImpartialGame, Negamax, Nimber, Notation, Outcome, Score, ScoredGame, Solver,
    Sum, Turns,
    erased::Opaque,
    memo::{AnyMemo, Backend, BoundedMemo, NoIndex, SumMemo},
};
use grundy_games::{Chomp, Connect4, NumberGame};
use proptest::prelude::*;

use crate::{erased, seeded};

/// A game on numbers, given by each number's options.
#[derive(Clone)]
struct Graph(fn(u64) -> Vec<u64>);

impl ImpartialGame for Graph {
    type Position = u64;
    type Move = u64;

    fn moves(&self, &number: &u64) -> impl Iterator<Item = u64> {
        self.0(number).into_iter()
    }

    fn play(&self, _: &u64, next: u64) -> impl IntoIterator<Item = u64> {
        [next]
    }
}

fn cram(rows: u64, columns: u64) -> (Placement, u64) {
    let game = Placement::new(Pieces::cram(), rows, columns).unwrap();
    (game.clone(), game.empty_board())
}

fn threads(count: usize) -> Control {
    Control::default().with_threads(count)
}

#[test]
fn values_above_63_and_255_are_right_on_every_backend() {
    let nim = Graph(|heap| (0..heap).collect());
    for backend in [Backend::Auto, Backend::Hash, Backend::Bounded] {
        for heap in [30, 31, 32, 64, 300] {
            let solver = || erased::solver_on(nim.clone(), AnyMemo::new(backend, NoIndex, None).unwrap());
            assert_eq!(solver().nimber(&heap), Ok(Nimber(heap)));
            assert_eq!(solver().outcome(&[heap, heap - 1, heap ^ (heap - 1)]), Ok(Outcome::Loss));
            assert_eq!(
                erased::typed(solver().winning_moves(&[heap, heap + 1]).unwrap()).pop(),
                Some((1, heap))
            );
        }
    }
    // Beling, github.com/beling/impartial-games.
    let (chomp, bar) = Chomp::<u64>::default().parse("10x14").unwrap();
    let memo = AnyMemo::new(Backend::Dense, chomp.clone(), None).unwrap();
    assert_eq!(erased::solver_on(chomp, memo).nimber(&bar), Ok(Nimber(86)));
}

#[test]
fn a_game_a_million_moves_deep_does_not_overflow_the_stack() {
    let countdown = Graph(|heap| heap.checked_sub(1).into_iter().collect());
    let mut solver = erased::solver_on(countdown.clone(), BoundedMemo::new(None).unwrap());
    assert_eq!(solver.nimber(&1_000_001), Ok(Nimber(1)));
    assert_eq!(
        erased::turns(Turns::misere(erased::erased(countdown))).outcome(&[1_000_000].into()),
        Ok(Outcome::Win)
    );
}

#[test]
fn a_cycle_is_an_error_and_leaves_the_engine_usable() {
    for length in [1, 2, 5000] {
        let ring = Graph(|number| {
            if number == 0 {
                vec![]
            } else if number % 10_000 == 1 {
                vec![number + number / 10_000 - 1]
            } else {
                vec![number - 1]
            }
        });
        let start = length * 10_000 + 1;
        let mut solver = erased::solver(ring.clone());
        assert_eq!(solver.nimber(&start), Err(Error::Cycle));
        assert_eq!(solver.nimber(&0), Ok(Nimber(0)));
        assert_eq!(solver.nimber(&start), Err(Error::Cycle));
        assert_eq!(
            erased::turns(Turns::normal(erased::erased(ring))).score(&[start].into()),
            Err(Error::Cycle)
        );
    }
}

#[test]
fn a_position_with_too_many_moves_is_refused_and_not_cut_short() {
    let wide = Graph(|number| vec![0; number as usize]);
    let past = grundy::MAX_MOVES as u64 + 1;
    assert_eq!(erased::solver(wide.clone()).nimber(&(past - 1)), Ok(Nimber(1)));
    assert!(matches!(erased::solver(wide.clone()).nimber(&past), Err(Error::Limit(_))));
    let mut engine = erased::turns(Turns::normal(erased::erased(wide)));
    assert!(matches!(engine.score(&[past].into()), Err(Error::Limit(_))));
    assert!(matches!(engine.move_that_gets(&[past].into(), 1), Err(Error::Limit(_))));
}

#[test]
fn a_score_that_would_overflow_is_refused() {
    let score = |numbers: &[Score]| {
        let (game, start) = NumberGame::new(numbers).unwrap();
        erased::any_negamax(game).score(&Opaque::new(start))
    };
    assert_eq!(score(&[Score::MAX - 1]), Ok(Score::MAX - 1));
    assert_eq!(score(&[Score::MIN + 1]), Ok(Score::MIN + 1));
    assert!(matches!(score(&[Score::MAX - 1, Score::MIN + 1]), Err(Error::Limit(_))));
}

#[test]
fn values_do_not_depend_on_threads_or_on_a_tiny_table() {
    for count in [1, 2, 7, 16] {
        for budget in [64 << 10, 1 << 20] {
            let ((game, board), control) = (cram(4, 7), threads(count));
            let mut solver = erased::solver_on(game, BoundedMemo::new(Some(budget)).unwrap())
                .with_control(control.clone());
            assert_eq!(solver.nimber(&board), Ok(Nimber(3)));

            let (game, board) = cram(3, 8);
            let memo = SumMemo::new(Backend::Bounded, NoIndex, Some(budget)).unwrap();
            let expected = erased::misere(game.clone()).nimber(&Sum::from([board]));
            assert_eq!(
                erased::misere_on(game, memo).with_control(control.clone()).nimber(&[board].into()),
                expected
            );

            let (game, board) = Connect4::<u64>::default().parse("4x6").unwrap();
            let mut engine =
                Negamax::with_memo(game, BoundedMemo::new(Some(budget)).unwrap()).with_control(control);
            assert_eq!(engine.score(&board), Ok(-1));
        }
    }
}

#[test]
fn a_batch_delivers_in_order_and_stops_when_told() {
    let (game, board) = cram(4, 7);
    let boards: Vec<_> = (0..28).map(|cell| board ^ 1 << cell).collect();
    let expected: Vec<_> =
        boards.iter().map(|board| erased::solver(game.clone()).nimber(board)).enumerate().take(20).collect();
    for count in [1, 5] {
        let mut solver =
            erased::solver_on(game.clone(), BoundedMemo::new(None).unwrap()).with_control(threads(count));
        let (mut found, mut nodes) = (Vec::new(), 0);
        solver.batch(&boards, Solver::nimber, |place, result, stats| {
            found.push((place, result));
            nodes += stats.nodes;
            if place == 19 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert_eq!(found, expected);
        assert!((1000..=solver.stats().nodes).contains(&nodes));
    }
}

#[test]
fn a_long_job_is_shared_by_the_threads_asked_for_and_a_short_one_starts_none() {
    for ((game, board), expected) in [(cram(3, 3), 1), (cram(5, 7), 4)] {
        let seen = Mutex::new(std::collections::HashSet::new());
        let mut solver = erased::solver_on(game, BoundedMemo::new(None).unwrap()).with_control(threads(3));
        let work = |solver: &mut Solver<_, _>, board: &u64| {
            seen.lock().unwrap().insert(std::thread::current().id());
            solver.nimber(board)
        };
        solver.batch(&[board], work, |_, _, _| ControlFlow::Continue(()));
        // The caller's own thread makes the first attempt.
        assert_eq!(seen.lock().unwrap().len(), expected);
    }
}

#[test]
fn progress_names_the_values_ruled_out() {
    // A centre move and its mirror strategy rule out 0 at once.
    let ((game, board), control) = (cram(8, 7), threads(1).with_time_limit(Duration::from_secs(60)));
    let stopper = control.clone();
    let control = control.with_observer(move |progress| {
        if progress.findings == Findings::RuledOut(vec![Nimber(0)]) {
            stopper.interrupt();
        }
    });
    assert_eq!(erased::solver(game).with_control(control).nimber(&board), Err(Error::Interrupted));
}

#[test]
fn a_search_stops_at_its_time_limit_or_when_interrupted() {
    let (game, board) = cram(7, 9);
    let solve = |control| {
        erased::solver_on(game.clone(), BoundedMemo::new(None).unwrap()).with_control(control).nimber(&board)
    };
    assert_eq!(solve(threads(3).with_time_limit(Duration::from_millis(20))), Err(Error::TimeLimit));

    let (control, seen) = (threads(2), Arc::new(Mutex::new(None)));
    let (stopper, report) = (control.clone(), seen.clone());
    let control = control.with_observer(move |progress| {
        *report.lock().unwrap() = Some(progress.clone());
        stopper.interrupt();
    });
    assert_eq!(solve(control), Err(Error::Interrupted));
    let progress = seen.lock().unwrap().take().unwrap();
    assert!(
        progress.nodes > 0 && progress.memo.bytes > 0 && !matches!(progress.findings, Findings::Steps(..))
    );
}

/// A count that changes is a search that has changed: measure it before accepting the new one.
#[test]
fn the_searches_prune_as_much_as_they_did() {
    let (game, board) = cram(5, 6);
    let mut solver = erased::solver(game);
    assert_eq!(solver.nimber(&board), Ok(Nimber(2)));
    assert!(solver.stats().nodes < 32_000, "{:?}", solver.stats());
    let (game, board) = Connect4::<u64>::default().parse("5x5").unwrap();
    let mut engine = Negamax::with_memo(game, BoundedMemo::new(None).unwrap()).with_control(threads(1));
    assert_eq!(engine.score(&board), Ok(0));
    assert!(engine.stats().nodes < 170_000, "{:?}", engine.stats());
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_solver_never_loses_a_won_game(holes: [u64; 2], heaps in 1..3usize, misere: bool, replies: [prop::sample::Index; 24]) {
        let game = Placement::<u64>::new(Pieces::blockgame(), 3, 5).unwrap();
        let mut sum: Sum<_> = holes[..heaps].iter().map(|holes| game.empty_board() & !(holes & holes >> 20)).collect();
        let (mut normal, mut reverse) = (erased::solver(game.clone()), erased::misere(game.clone()));
        let mut best = |sum: &Sum<u64>| match misere {
            true => reverse.winning_move(std::slice::from_ref(sum)).unwrap().map(|(_, chosen)| chosen),
            false => normal.winning_move(sum).unwrap(),
        };
        // From a lost position, the engine plays second.
        let mut is_engines_turn = best(&sum).is_some() || (misere && sum.moves(&game).next().is_none());
        for reply in replies {
            let moves: Vec<_> = sum.moves(&game).collect();
            if moves.is_empty() {
                break;
            }
            let chosen = if is_engines_turn { erased::typed(best(&sum))[0] } else { *reply.get(&moves) };
            (sum, is_engines_turn) = (sum.after(&game, chosen), !is_engines_turn);
        }
        prop_assert_eq!((sum.moves(&game).count(), is_engines_turn), (0, misere));
    }

    #[test]
    fn negamax_never_gets_less_than_its_score(opening in 0..6usize, replies: [prop::sample::Index; 20]) {
        let (game, mut board) = Connect4::<u64>::default().parse("4x5").unwrap();
        let (mut engine, mut promised, mut last) = (Negamax::with_memo(game.clone(), BoundedMemo::new(None).unwrap()), None, 0);
        for (turn, reply) in replies.into_iter().enumerate() {
            let moves: Vec<_> = game.moves(&board).collect();
            if moves.is_empty() {
                break;
            }
            let chosen = if turn >= opening && (turn - opening) % 2 == 0 {
                promised.get_or_insert(engine.score(&board).unwrap());
                *reply.get(&engine.best_moves(&board).unwrap())
            } else {
                *reply.get(&moves)
            };
            (board, last) = (game.play(&board, chosen), turn);
        }
        let got = if (last + opening) % 2 == 0 { -game.final_score(&board) } else { game.final_score(&board) };
        prop_assert!(got >= promised.unwrap());
    }
}
