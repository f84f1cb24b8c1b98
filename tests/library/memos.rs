use blockgame::{Pieces, Placement};
use grundy::{
    Bounds, DenseIndex, Error, Knowledge, Nimber, Sum,
    compare::Comparison,
    memo::{
        AnyMemo, Backend, BoundedMemo, Counted, DenseMemo, Eviction, HashMemo, Memo, MergeError, NoIndex,
        Recorder, Recording, SharedMemo, Snapshot, SumMemo,
    },
};
use grundy_testkit::MemoSuite;

use crate::erased;

struct Below(usize);

impl DenseIndex<u64> for Below {
    fn slots(&self) -> Option<usize> {
        Some(self.0)
    }

    fn index(&self, &key: &u64) -> usize {
        key as usize
    }
}

fn fill(memo: &mut impl Memo<u64, u32>, keys: std::ops::Range<u64>) {
    keys.for_each(|key| memo.put(&key, key as u32 + 1, 1));
}

fn held(memo: &impl Memo<u64, u32>, keys: std::ops::Range<u64>) -> u64 {
    keys.filter(|key| memo.get(key) == Some(*key as u32 + 1)).count() as u64
}

#[test]
fn no_backend_lies() {
    for budget in [Some(1 << 10), Some(3 << 20), None] {
        MemoSuite::new(move || HashMemo::<u64, Knowledge>::new(budget), |key| key).assert();
        MemoSuite::new(move || SharedMemo::<String, Bounds>::new(budget), |key| key.to_string()).assert();
        MemoSuite::new(move || BoundedMemo::<u64, Knowledge>::new(budget).unwrap(), |key| key).assert();
        MemoSuite::new(
            move || BoundedMemo::<[u64; 3], Bounds>::new(budget).unwrap(),
            |key| [0, key >> 8, key & 255],
        )
        .assert();
        MemoSuite::new(
            move || AnyMemo::<_, u64, Bounds>::new(Backend::Auto, NoIndex, budget).unwrap(),
            |key| key,
        )
        .assert();
        let sum = |key: u64| {
            [key >> 6, key & 7, key >> 3 & 7].into_iter().take(1 + key as usize % 3).collect::<Sum<_>>()
        };
        MemoSuite::new(
            move || SumMemo::<_, u64, Knowledge>::new(Backend::Auto, NoIndex, budget).unwrap(),
            sum,
        )
        .assert();
        MemoSuite::new(
            move || SumMemo::<_, u64, Bounds>::new(Backend::Dense, Below(40), budget).unwrap(),
            sum,
        )
        .assert();
    }
    MemoSuite::new(|| DenseMemo::<_, Knowledge>::new(Below(1 << 20), None).unwrap(), |key| key % (1 << 20))
        .assert();
    MemoSuite::new(|| DenseMemo::<_, Bounds>::new(Below(1000), None).unwrap(), |key| key % 2000).assert();
}

#[test]
fn with_room_a_memo_keeps_nearly_everything_and_counts_it() {
    const KEYS: u64 = 400_000;
    for (backend, least) in [
        (Backend::Dense, KEYS),
        (Backend::Hash, KEYS),
        (Backend::Bounded, KEYS * 9 / 10),
        (Backend::Auto, KEYS * 9 / 10),
    ] {
        let mut memo = AnyMemo::new(backend, Below(1 << 24), None).unwrap();
        fill(&mut memo, 0..KEYS);
        fill(&mut memo, KEYS - 10..KEYS);
        let (usage, held) = (memo.usage(), held(&memo, 0..KEYS));
        assert!(held >= least, "{backend:?} holds {held}");
        assert_eq!((usage.entries, usage.evictions), (held, KEYS - held), "{backend:?}");
        assert!(
            usage.capacity >= held && (4 * held..64 * held).contains(&usage.bytes),
            "{backend:?} has {usage:?}"
        );
    }
}

#[test]
fn a_memo_stays_within_its_budget_and_uses_it() {
    for budget in [4 << 10, 100_000, 3 << 20] {
        for backend in [Backend::Hash, Backend::Bounded, Backend::Auto] {
            let mut memo = AnyMemo::new(backend, NoIndex, Some(budget)).unwrap();
            fill(&mut memo, 0..1_000_000);
            let usage = memo.usage();
            assert!(
                (budget / 4..=budget).contains(&(usage.bytes as usize)),
                "{backend:?} in {budget} has {usage:?}"
            );
            assert!((999_000..=1_000_000).contains(&(usage.entries + usage.evictions)));
        }
    }
    assert!(matches!(DenseMemo::<_, u32>::new(Below(1025), Some(5120)), Err(Error::Memory { .. })));
    assert!(DenseMemo::<_, u32>::new(Below(1024), Some(5120)).is_ok());
}

#[test]
fn what_keys_own_counts_against_the_budget() {
    fn check(mut memo: impl Memo<Vec<u64>, u32>, least: u64) {
        for key in 0..20_000u64 {
            memo.put(&vec![key; 125], 1, 1);
            assert!(memo.usage().entries * 1000 <= 1 << 20);
        }
        assert!(memo.usage().entries > least && memo.usage().bytes > 1000 * memo.usage().entries);
    }
    check(HashMemo::new(Some(1 << 20)), 300);
    check(SharedMemo::new(Some(1 << 20)), 200);
}

#[test]
fn a_shared_memo_keeps_everything_while_it_has_room_and_then_stays_within_its_budget() {
    let mut memo = SharedMemo::new(Some(8 << 20));
    fill(&mut memo, 0..10);
    let mut other = memo.share().unwrap();
    fill(&mut other, 5..50_000);
    assert_eq!([held(&memo, 0..60_000), other.usage().entries, other.usage().evictions], [50_000, 50_000, 0]);
    drop(other);
    fill(&mut memo, 50_000..1_000_000);
    let usage = memo.usage();
    assert!((2 << 20..=4 << 20).contains(&usage.bytes) && usage.entries > usage.capacity / 3, "{usage:?}");
    assert!((999_000..=1_000_000).contains(&(held(&memo, 0..1_000_000) + usage.evictions)));
}

#[test]
fn a_full_bounded_memo_keeps_what_was_dearest() {
    let mut memo = BoundedMemo::new(Some(64 << 10)).unwrap();
    (0..100).for_each(|key| memo.put(&key, key as u32 + 1, 1000));
    fill(&mut memo, 0..100_000);
    assert_eq!(held(&memo, 0..100), 100);
}

#[test]
fn handles_share_their_entries() {
    for backend in [Backend::Dense, Backend::Bounded, Backend::Auto] {
        let mut memo = Some(Counted::new(AnyMemo::new(backend, Below(1 << 24), None).unwrap()));
        fill(&mut memo, 0..10);
        let mut other = memo.share().unwrap();
        fill(&mut other, 10..30);
        assert_eq!(held(&other, 0..40), 30);
        drop(other);
        assert_eq!((held(&memo, 20..60), memo.usage().entries), (10, 30));
        assert_eq!(memo.unwrap().hit_rate(), 0.5);
    }
    assert!(Memo::<u64, u32>::share(&mut HashMemo::default()).is_none());
}

#[test]
fn a_recording_keeps_the_dearest_results() {
    let recording = Recording::new(4, 100);
    let mut memo = Recorder::new(HashMemo::default(), Some(recording.clone()));
    (0..1100u64).for_each(|key| memo.put(&key, Bounds::exact(1), key));
    let mut kept: Vec<_> = recording.snapshot("").entries().iter().map(|entry| entry.0).collect();
    kept.sort_unstable();
    assert_eq!(kept, Vec::from_iter(1024..1100));
}

#[test]
fn a_snapshot_travels_through_serde_and_spares_the_search() {
    let game = Placement::<u64>::new(Pieces::cram(), 4, 5).unwrap();
    let mut memo = BoundedMemo::new(None).unwrap();
    let mut first = erased::solver_on(game.clone(), memo.share().unwrap());
    assert_eq!(first.nimber(&game.empty_board()), Ok(Nimber(2)));
    let saved = serde_json::to_string(&memo.snapshot("cram 4x5")).unwrap();
    let mut memo = HashMemo::default();
    serde_json::from_str::<Snapshot<_, _>>(&saved).unwrap().merge_into(&mut memo, "cram 4x5").unwrap();
    assert_eq!(memo.usage().entries, first.stats().memo.entries);
    let mut second = erased::solver_on(game.clone(), memo);
    assert_eq!((second.nimber(&game.empty_board()), second.stats().nodes), (Ok(Nimber(2)), 0));
}

#[test]
fn a_snapshot_for_other_rules_or_that_contradicts_the_memo_changes_nothing() {
    let solved = |pieces| {
        let game = Placement::<u64>::new(pieces, 3, 4).unwrap();
        let mut memo = BoundedMemo::new(None).unwrap();
        erased::solver_on(game.clone(), memo.share().unwrap()).nimber(&game.empty_board()).unwrap();
        memo
    };
    let (mut cram, blockgame) = (solved(Pieces::cram()), solved(Pieces::blockgame()));
    let before = cram.snapshot("");
    let merged = blockgame.snapshot("blockgame").merge_into(&mut cram, "cram");
    assert_eq!(merged, Err(MergeError::OtherRules("blockgame".into())));
    let mislabelled = blockgame.snapshot("cram").merge_into(&mut cram, "cram");
    assert!(matches!(mislabelled, Err(MergeError::Contradiction(_))));
    assert_eq!(cram.snapshot(""), before);

    let at_odds = [Bounds::new(0, 5), Bounds::new(5, 9), Bounds::new(0, 4)].map(|fact| (1, fact, 1));
    let merged = Snapshot::new("", at_odds).merge_into(&mut HashMemo::default(), "");
    assert_eq!(merged, Err(MergeError::Contradiction(2)));
}

#[test]
fn a_snapshot_that_0_1_0_saved_is_a_list_of_entries() {
    let entries: Vec<_> = serde_json::from_str(r#"[[7,{"lower":2,"upper":9},1]]"#).unwrap();
    let mut memo = HashMemo::default();
    Snapshot::new("coins", entries).merge_into(&mut memo, "coins").unwrap();
    assert_eq!(memo.get(&7), Some(Bounds::new(2, 9)));
}

#[test]
fn a_comparison_notices_a_method_that_differs_and_one_that_does_not_apply() {
    let game = Placement::<u64>::new(Pieces::cram(), 3, 4).unwrap();
    let mut comparison = Comparison::impartial([(game.clone(), vec![game.empty_board()])]);
    comparison.memo("hash", |_| Ok(HashMemo::default()));
    comparison.method("too large", |game, _, _| {
        DenseMemo::<_, u32>::new(game.clone(), Some(64)).map(|_| Default::default())
    });
    comparison.method("a guess", |_, _, _| Ok((vec![Nimber(9)], Default::default())));
    let report = comparison.report();
    let nodes: Vec<_> = report.rows[..4].iter().map(|row| row.measured.unwrap().nodes).collect();
    assert!(nodes[0] < nodes[3], "the hooks save nothing: {nodes:?}");
    assert!(
        report.rows[4].measured.is_none() && report.rows[4].note.as_ref().unwrap().contains("needs 20 KiB")
    );
    assert!(!report.agree && report.recommendation.starts_with("Trust none"));
}

#[test]
fn values_that_cost_nothing_are_held_for_their_own_thread_and_never_hide_a_newer_one() {
    let mut memo = BoundedMemo::<u64, u32>::new(Some(64 << 20)).unwrap();
    let other = memo.share().unwrap();
    (0..100).for_each(|key| memo.put(&key, key as u32 + 1, 0));
    assert!(held(&memo, 0..200) > 90 && held(&other, 0..200) == 0);
    for (value, cost) in [(500, 9), (501, 0)] {
        memo.put(&7, value, cost);
        assert_eq!([memo.get(&7), other.get(&7)], [Some(value); 2]);
    }
    // Far more keys than slots, so that each slot is asked for keys that it does not hold.
    (100..300_000).for_each(|key| memo.put(&key, key as u32 + 1, 0));
    let keys: Vec<_> = (100..400_000).collect();
    let mut found = vec![0; keys.len()];
    memo.get_each(&keys, &mut found);
    assert!(keys.iter().zip(&found).all(|(&key, &value)| value == 0 || value == key as u32 + 1));
    assert_eq!(found.iter().filter(|&&value| value != 0).count() as u64, held(&memo, 100..400_000));
}

#[test]
fn a_dense_memo_holds_small_and_large_values_and_counts_its_pages() {
    let mut memo = Recorder::new(DenseMemo::<_, Bounds>::new(Below(10), None).unwrap(), None);
    memo.put(&3, Bounds::exact(-7), 1);
    assert_eq!(memo.get(&3), Some(Bounds::exact(-7)));
    let mut memo = DenseMemo::<_, u32>::new(Below(1 << 20), None).unwrap();
    for value in [1, 254, 255, 256, u32::MAX, 3] {
        (0..100).for_each(|page| memo.put(&(4096 * page), value, 1));
        assert_eq!(memo.get(&4096), Some(value));
        assert!(value > 1 || Memo::<u64, u32>::usage(&memo).bytes == 100 * 4096);
    }
}

#[test]
fn looking_up_many_keys_at_once_finds_what_is_held() {
    for backend in [Backend::Dense, Backend::Hash, Backend::Bounded] {
        // The array has no slot for the key 99, which a memo of sums must keep elsewhere.
        let sums = [Sum::from([3]), [3, 1].into(), [99].into(), [4].into(), [4, 1].into()];
        let mut memo = Some(Recorder::new(SumMemo::new(backend, Below(10), None).unwrap(), None));
        sums[..3].iter().for_each(|sum| memo.put(sum, Bounds::exact(1), 1));
        let mut found = [Bounds::exact(9); 5];
        memo.get_each(&sums, &mut found);
        assert_eq!(found.map(|found| found == Bounds::exact(1)), [true, true, true, false, false]);
        assert_eq!((found[4], memo.usage().entries), (Bounds::UNKNOWN, 3));

        let mut memo = AnyMemo::new(backend, Below(10), None).unwrap();
        fill(&mut memo, 2..4);
        let mut found = [9; 4];
        memo.get_each(&[1, 2, 3, 50], &mut found);
        assert_eq!(found, [0, 3, 4, 0]);
    }
}

#[test]
fn each_eviction_keeps_its_own_kind_of_entry_on_every_handle() {
    for eviction in [Eviction::Cheapest, Eviction::Oldest, Eviction::Newest] {
        let mut first =
            AnyMemo::new(Backend::Bounded, NoIndex, Some(64 << 10)).unwrap().with_eviction(eviction);
        let mut memo = first.share().unwrap();
        fill(&mut memo, 0..50_000);
        (50_000..50_200).for_each(|key| memo.put(&key, key as u32 + 1, 1000));
        fill(&mut memo, 50_200..100_000);
        assert_eq!(held(&memo, 50_000..50_200) > 150, eviction == Eviction::Cheapest);
        assert_eq!(held(&memo, 97_000..100_000) > 2000, eviction == Eviction::Oldest);
        assert_eq!(held(&memo, 0..4000) > 1000, eviction != Eviction::Oldest, "{eviction:?}");
    }
}

#[test]
fn the_peak_counts_a_table_and_its_copy() {
    fn check(mut memo: impl Memo<u64, u32>) {
        fill(&mut memo, 0..100_000);
        assert!((140..=160).contains(&(100 * memo.peak_bytes() / memo.usage().bytes)));
    }
    check(Counted::new(HashMemo::default()));
    check(SharedMemo::new(None));
}
