//! A memo of your own, measured beside a built-in one.

use blockgame::{Pieces, Placement};
use grundy::{
    compare::{Comparison, Hooks},
    memo::{HashMemo, Memo},
};

/// One entry for each slot, replaced on every store. It keeps the whole key, so it forgets but never lies.
struct Direct<V>(Vec<Option<(u64, V)>>);

impl<V: Copy> Direct<V> {
    fn new(slots: usize) -> Self {
        Self(vec![None; slots])
    }
}

impl<V: Copy + Send> Memo<u64, V> for Direct<V> {
    fn get(&self, &key: &u64) -> Option<V> {
        self.0[key as usize % self.0.len()].filter(|&(held, _)| held == key).map(|(_, value)| value)
    }

    fn put(&mut self, &key: &u64, value: V, _cost: u64) {
        let slot = key as usize % self.0.len();
        self.0[slot] = Some((key, value));
    }
}

fn main() -> Result<(), grundy::ParseError> {
    let cram = Placement::<u64>::new(Pieces::cram(), 5, 6)?;
    let mut comparison =
        Comparison::impartial([(cram.clone(), vec![cram.empty_board()])]).with_hooks(&[Hooks::ALL]);
    comparison.memo("hash", |_| Ok(HashMemo::default()));
    comparison.memo("direct", |_| Ok(Direct::new(100_003)));
    for row in comparison.report().rows {
        let measured = row.measured.unwrap_or_default();
        println!("{:6} {:6} nodes in {:.1} ms", row.strategy, measured.nodes, 1e3 * measured.seconds);
    }
    Ok(())
}

#[test]
fn it_never_lies() {
    grundy_testkit::MemoSuite::new(|| Direct::<grundy::Knowledge>::new(1009), |key| key).assert();
}
