//! One job leaves nothing behind that spoils the next.

use std::{
    collections::HashSet,
    ops::ControlFlow,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Mutex,
        atomic::{AtomicI64, Ordering::Relaxed},
    },
    thread::{self, ThreadId},
};

use blockgame::{Pieces, Placement};
use grundy::{Control, Error, ImpartialGame, Negamax, Nimber, Outcome, Solver, Turns, memo::BoundedMemo};

const BOARD: u64 = (1 << 28) - 1;
/// Above this, a position is a counter with one move.
const COUNTERS: u64 = 1 << 40;

/// Cram on 4x7, whose nimber is 3. It panics once, when its fuse has burnt down.
struct Faulty {
    cram: Placement,
    fuse: AtomicI64,
    threads: Mutex<HashSet<ThreadId>>,
}

impl Faulty {
    fn new(fuse: i64) -> Self {
        Self {
            cram: Placement::new(Pieces::cram(), 4, 7).unwrap(),
            fuse: fuse.into(),
            threads: Mutex::default(),
        }
    }

    fn threads_seen(&self) -> usize {
        std::mem::take(&mut *self.threads.lock().unwrap()).len()
    }
}

impl ImpartialGame for Faulty {
    type Position = u64;
    type Move = u64;

    fn moves(&self, position: &u64) -> impl Iterator<Item = u64> {
        assert_ne!(self.fuse.fetch_sub(1, Relaxed), 0, "the fuse is out");
        self.threads.lock().unwrap().insert(thread::current().id());
        let moves = match *position {
            ..COUNTERS => self.cram.moves(position).collect(),
            counter => Vec::from_iter((counter > COUNTERS).then_some(1)),
        };
        moves.into_iter()
    }

    fn play(&self, &position: &u64, chosen: u64) -> impl IntoIterator<Item = u64> {
        [position - chosen]
    }

    fn split(&self, position: u64) -> impl IntoIterator<Item = u64> {
        if position < COUNTERS { self.cram.split(position).into_iter().collect() } else { vec![position] }
    }

    fn canonical(&self, position: u64) -> u64 {
        if position < COUNTERS { self.cram.canonical(position) } else { position }
    }

    fn difficulty(&self, position: &u64) -> u32 {
        self.cram.difficulty(position)
    }
}

fn solver(fuse: i64) -> Solver<Faulty, BoundedMemo<u64, grundy::Knowledge>> {
    Solver::with_memo(Faulty::new(fuse), BoundedMemo::new(None).unwrap())
        .with_control(Control::default().with_threads(2))
}

#[test]
fn after_a_panic_in_the_game_the_engine_is_right_and_still_uses_threads() {
    // Before the first move, on the caller's thread, and on another.
    for fuse in [0, 100, 9000] {
        let mut solver = solver(fuse);
        assert!(catch_unwind(AssertUnwindSafe(|| solver.nimber(&BOARD))).is_err());
        solver.game().threads_seen();
        assert_eq!(solver.nimber(&BOARD), Ok(Nimber(3)));
        assert!(solver.game().threads_seen() > 1);
    }
    let mut negamax = Negamax::new(Turns::normal(Faulty::new(5000)));
    let counter = [COUNTERS + 4001].into();
    assert!(catch_unwind(AssertUnwindSafe(|| negamax.outcome(&counter))).is_err());
    assert_eq!(negamax.outcome(&counter), Ok(Outcome::Win));
}

#[test]
fn an_interrupt_holds_until_it_is_cleared() {
    let mut solver = solver(-1);
    solver.control().interrupt();
    assert_eq!(
        [solver.nimber(&BOARD), solver.nimber(&BOARD)],
        [Err(Error::Interrupted), Err(Error::Interrupted)]
    );
    solver.control().clear_interrupt();
    assert_eq!(solver.nimber(&BOARD), Ok(Nimber(3)));
}

#[test]
fn a_deep_job_leaves_threads_on_for_the_next() {
    let (mut apart, mut together) = (solver(-1), solver(-1));
    assert_eq!((apart.nimber(&(COUNTERS + 50_001)), apart.game().threads_seen()), (Ok(Nimber(1)), 1));
    assert_eq!(apart.nimber(&BOARD), Ok(Nimber(3)));
    together.batch(&[COUNTERS + 50_001, BOARD], Solver::nimber, |_, _, _| ControlFlow::Continue(()));
    assert!(apart.game().threads_seen() > 1 && together.game().threads_seen() > 1);
}
