//! Tests of the catalog, through public items alone.

mod own_games;
mod sharing;
mod sums;

use grundy::Nimber;
use grundy_catalog::{Answer, Catalog, CheckpointFile, Error, GameValue, Position, Settings, Solver, Wants};

fn read(catalog: &Catalog, game: &str, position: &str) -> Position {
    catalog.find(game).unwrap().read(position).unwrap()
}

fn solve(position: &Position) -> Answer {
    Solver::default().solve(position, Wants::EVERYTHING).unwrap()
}

fn nimber(value: u64) -> Option<GameValue> {
    Some(GameValue::Nimber(Nimber(value)))
}

/// A position's value, and the nodes that it took.
fn measure(solver: &mut Solver, position: &Position) -> Result<(Option<GameValue>, u64), Error> {
    let mut found = None;
    solver.solve_each(&[Ok(position.clone())], Wants::VALUE, &mut |_, answer, stats| {
        found = Some(answer.map(|answer| (answer.value, stats.nodes)));
        std::ops::ControlFlow::Continue(())
    });
    found.unwrap()
}

/// The same in a run of its own, which goes on from a checkpoint and saves it.
fn resume(path: &std::path::Path, position: &Position) -> Result<(Option<GameValue>, u64), Error> {
    let file = CheckpointFile::new(path);
    let found = measure(
        &mut Solver::new(Settings { checkpoint: Some(file.clone()), ..Settings::default() }),
        position,
    );
    file.save().and(found)
}
