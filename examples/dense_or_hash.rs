//! Solves the empty BLOCKGAME board on the dense and on the hash memo.

use std::time::Instant;

use blockgame::Placement;
use grundy::{
    Error, Knowledge, Solver,
    memo::{DenseMemo, HashMemo, Memo},
};

fn solve(name: &str, memo: impl Memo<u64, Knowledge>) -> Result<(), Error> {
    let (game, start) = (Placement::blockgame(), Instant::now());
    let mut solver = Solver::with_memo(game.clone(), memo);
    let nimber = solver.nimber(&game.empty_board())?;
    let (time, usage) = (start.elapsed(), solver.stats().memo);
    println!("{name:6} {nimber:6} {:>8} {:8} {:10}", format!("{time:.1?}"), usage.entries, usage.bytes);
    Ok(())
}

fn main() -> Result<(), Error> {
    println!("memo   nimber     time  entries      bytes");
    solve("dense", DenseMemo::new(Placement::blockgame(), None)?)?;
    solve("hash", HashMemo::default())
}
