//! Every way to solve a placement game, against the plain solver and against each other.

use std::collections::HashMap;

use blockgame::{Pieces, Placement, Table, TableBuilder, TableKind};
use grundy::{
    Control, Nimber, Notation, Outcome, Turns,
    memo::{AnyMemo, Backend, DenseMemo, SumMemo},
};
use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};

use crate::{erased, naive, seeded};

fn table(game: &Placement, misere: bool, nimbers: bool) -> Table {
    TableBuilder { kind: TableKind { misere, nimbers }, ..TableBuilder::default() }.build(game).unwrap()
}

fn outcome_of(value: u64) -> Outcome {
    if value == 0 { Outcome::Loss } else { Outcome::Win }
}

/// Holds tables, the solver and negamax, on the dense and the hash memo, against the plain solver.
fn assert_all_agree(game: &Placement, pieces: &[naive::Piece], boards: impl Iterator<Item = u64> + Clone) {
    for misere in [false, true] {
        let (outcomes, values, mut known) =
            (table(game, misere, false), table(game, misere, true), HashMap::new());
        let turns = if misere { Turns::misere } else { Turns::normal }(erased::erased(game.clone()));
        let mut solvers = [
            erased::solver(game.clone()),
            erased::solver_on(game.clone(), DenseMemo::new(game.clone(), None).unwrap()),
        ];
        let dense = SumMemo::new(Backend::Dense, game.clone(), None).unwrap();
        let mut engines = [erased::turns(turns.clone()), erased::turns_on(turns, dense)];
        let mut misere_solver = erased::misere(game.clone());
        for free in boards.clone() {
            let value = naive::value(&naive::board(&game.draw(&free)), pieces, misere.into(), &mut known);
            let searched = match misere {
                true => vec![misere_solver.nimber(&[free].into()).unwrap()],
                false => solvers.iter_mut().map(|solver| solver.nimber(&free).unwrap()).collect(),
            };
            let [on_hash, on_dense] =
                engines.each_mut().map(|engine| engine.outcome(&[free].into()).unwrap());
            let found =
                (searched, values.value(free).unwrap(), [outcomes.outcome(free).unwrap(), on_hash, on_dense]);
            let expected = (vec![Nimber(value); found.0.len()], Some(Nimber(value)), [outcome_of(value); 3]);
            assert_eq!(found, expected, "{game} {}, misere: {misere}", game.show(&free));
        }
    }
}

fn blockgame_pieces() -> Vec<naive::Piece> {
    naive::turned(&[naive::DOMINO, naive::L_TROMINO])
}

fn random_boards(game: &Placement, free: impl Strategy<Value = u64>, count: usize) -> Vec<u64> {
    let mut runner = TestRunner::new(seeded(1));
    (0..count).map(|_| free.new_tree(&mut runner).unwrap().current() & game.empty_board()).collect()
}

#[test]
fn every_4x4_blockgame_board_agrees_with_the_plain_solver() {
    assert_all_agree(&Placement::new(Pieces::blockgame(), 4, 4).unwrap(), &blockgame_pieces(), 0..1 << 16);
}

#[test]
fn random_5x5_blockgame_boards_agree_with_the_plain_solver() {
    let (game, free) = (Placement::blockgame(), any::<[u64; 3]>().prop_map(|[a, b, c]| a | b & c));
    // The plain solver takes seconds for one board with more free cells.
    let free = free.prop_filter("too free", |free| (free & game.empty_board()).count_ones() <= 18);
    assert_all_agree(&game, &blockgame_pieces(), random_boards(&game, free, 60).into_iter());
}

#[test]
fn every_small_board_of_other_pieces_agrees_with_the_plain_solver() {
    let cases: [(&str, &[&[naive::Cell]], u64, u64); 6] = [
        ("domino", &[naive::DOMINO], 3, 4),
        ("domino", &[naive::DOMINO], 1, 12),
        ("monomino,L3", &[&[(0, 0)], naive::L_TROMINO], 5, 2),
        ("I3,S4", &[&[(0, 0), (0, 1), (0, 2)], &[(0, 0), (0, 1), (1, 1), (1, 2)]], 4, 3),
        ("L4", &[&[(0, 0), (0, 1), (0, 2), (1, 0)]], 2, 3),
        ("O4", &[&[(0, 0), (0, 1), (1, 0), (1, 1)]], 1, 4),
    ];
    for (name, pieces, rows, columns) in cases {
        let game = Placement::new(name.parse().unwrap(), rows, columns).unwrap();
        assert_all_agree(&game, &naive::turned(pieces), 0..=game.empty_board());
    }
}

#[test]
fn the_5x5_table_has_5_987_211_losing_boards() {
    let table = table(&Placement::blockgame(), false, false);
    assert_eq!((table.positions(), table.losing().unwrap()), (1 << 25, 5_987_211));
}

#[test]
fn large_tables_on_several_threads_agree_with_search() {
    for (pieces, rows, columns, nimbers) in
        [("domino,L3", 5, 6, false), ("domino", 4, 7, true), ("I3,T4", 9, 3, true)]
    {
        let game = Placement::new(pieces.parse().unwrap(), rows, columns).unwrap();
        let (kind, control) = (TableKind { misere: false, nimbers }, Control::default().with_threads(3));
        let table = TableBuilder { kind, control, ..TableBuilder::default() }.build(&game).unwrap();
        let mut solver =
            erased::solver_on(game.clone(), AnyMemo::new(Backend::Auto, game.clone(), None).unwrap());
        for free in random_boards(&game, any::<[u64; 2]>().prop_map(|[a, b]| a | b), 300) {
            let value = solver.nimber(&free).unwrap();
            let expected = (outcome_of(value.0), nimbers.then_some(value));
            assert_eq!(
                (table.outcome(free).unwrap(), table.value(free).unwrap()),
                expected,
                "{}",
                game.show(&free)
            );
        }
    }
}

#[test]
fn a_table_that_cannot_fit_is_refused_with_its_size() {
    let game = Placement::<u64>::new(Pieces::cram(), 6, 6).unwrap();
    let error = TableBuilder { budget: Some(1 << 20), ..TableBuilder::default() }.build(&game).unwrap_err();
    assert_eq!(error.to_string(), "the table needs 8 GiB, over the memory limit of 1 MiB");
}
