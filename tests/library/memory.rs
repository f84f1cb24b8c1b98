//! Under a limit on its memory, a process forgets and does not abort.

use std::{
    hash::{Hash, Hasher},
    process::Command,
};

use grundy::{
    Error, ImpartialGame, Solver,
    memo::{BoundedMemo, HashMemo, Memo, SharedMemo},
};

const CHILD: &str = "GRUNDY_TEST_IS_LIMITED";

/// Runs the test of this name again in a process of 512 MiB, and returns whether this is that process.
fn is_limited(name: &str) -> bool {
    if std::env::var_os(CHILD).is_some() {
        return true;
    }
    let script = format!("ulimit -v 524288; exec \"$0\" --exact memory::{name}");
    let output = Command::new("sh")
        .args(["-c", &script])
        .arg(std::env::current_exe().unwrap())
        .env(CHILD, "")
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains(" 1 passed"), "{output:?}");
    false
}

#[test]
fn memos_share_one_budget() {
    if is_limited("memos_share_one_budget") {
        let mut bounded: Vec<_> = (0..4).map(|_| BoundedMemo::new(None).unwrap()).collect();
        let mut hashed: Vec<_> = (0..4).map(|_| HashMemo::default()).collect();
        for key in 0..40_000u64 {
            bounded.iter_mut().for_each(|memo| memo.put(&key, 1u32, 1));
            hashed.iter_mut().for_each(|memo| memo.put(&vec![key; 512], 1u32, 1));
        }
        assert!(hashed.iter().all(|memo| memo.usage().entries > 0 && memo.usage().evictions > 0));
    }
}

#[test]
fn keys_that_hash_little_of_what_they_own_are_forgotten_in_time() {
    #[derive(Clone, PartialEq, Eq)]
    struct Key(u64, Vec<u8>);
    impl Hash for Key {
        fn hash<H: Hasher>(&self, state: &mut H) {
            self.0.hash(state);
        }
    }
    if is_limited("keys_that_hash_little_of_what_they_own_are_forgotten_in_time") {
        fn check(mut memo: impl Memo<Key, u32>) {
            (0..300_000).for_each(|key| memo.put(&Key(key, vec![1; 2000]), 1, 1));
            assert!(memo.usage().entries > 10_000 && memo.usage().evictions > 0);
        }
        check(SharedMemo::new(None));
        check(HashMemo::default());
    }
}

#[test]
fn a_deep_search_of_large_positions_is_refused() {
    struct Countdown;
    impl ImpartialGame for Countdown {
        type Position = Vec<u64>;
        type Move = ();
        fn moves(&self, position: &Vec<u64>) -> impl Iterator<Item = ()> {
            (position[0] > 0).then_some(()).into_iter()
        }
        fn play(&self, position: &Vec<u64>, (): ()) -> impl IntoIterator<Item = Vec<u64>> {
            [vec![position[0] - 1; position.len()]]
        }
    }
    if is_limited("a_deep_search_of_large_positions_is_refused") {
        assert!(matches!(Solver::new(Countdown).nimber(&vec![1_000_000; 1000]), Err(Error::Memory { .. })));
    }
}
