//! The bounded memo's own code, under the schedules and the weak orderings that `loom` explores.
#![expect(clippy::duplicate_mod, dead_code, reason = "the same source, with other atomics")]

#[path = "bucket.rs"]
mod bucket;
#[path = "table.rs"]
mod table;

mod sync {
    pub(super) use loom::{sync::atomic::*, thread::yield_now};
}

use loom::{sync::Arc, thread};

use self::bucket::Eviction::Cheapest;
use super::{packed, pages};

/// A bucket has three slots, which is the fewest.
type Table = table::Table<u64, u64, Vec<sync::AtomicU64>>;

/// Keys that go to the upper and to the lower bucket when one becomes two.
const UPPER: [u64; 1] = [1];
const LOWER: [u64; 1] = [2];

/// Runs `write` beside `read`, on a table of one bucket that holds the value 10 under `UPPER`.
fn model(fill: fn(&Table), write: fn(&Table), read: fn(&Table)) {
    let mut builder = loom::model::Builder::new();
    (builder.preemption_bound, builder.max_branches) = (Some(2), 10_000);
    builder.check(move || {
        let table = Arc::new(Table::new((0..16).map(|_| 0.into()).collect(), 1));
        table.store(&UPPER, 10, 1, Cheapest);
        fill(&table);
        let reader = thread::spawn({
            let table = table.clone();
            move || read(&table)
        });
        write(&table);
        reader.join().unwrap();
        assert_never_lies(&table);
    });
}

fn assert_never_lies(table: &Table) {
    assert!(matches!(table.bucket(&UPPER).find(&UPPER), 0 | 10));
    assert!(matches!(table.bucket(&LOWER).find(&LOWER), 0 | 20));
}

#[test]
fn the_keys_part_when_the_table_doubles() {
    assert_eq!([LOWER, UPPER].map(|key| bucket::scaled(bucket::hash(&key), 2)), [0, 1]);
}

#[test]
fn a_reader_never_sees_half_of_an_eviction() {
    model(
        |table| (5..7).for_each(|key| _ = table.store(&[key], 1, 9, Cheapest)),
        |table| _ = table.store(&LOWER, 20, 1, Cheapest),
        |table| assert!(matches!(table.bucket(&UPPER).find(&UPPER), 0 | 10)),
    );
}

#[test]
fn two_writers_never_mix_their_entries() {
    model(
        |_| {},
        |table| _ = table.store(&LOWER, 20, 1, Cheapest),
        |table| _ = table.store(&[7], 30, 1, Cheapest),
    );
}

#[test]
fn a_store_during_a_doubling_is_kept_whole_or_forgotten() {
    model(|_| {}, Table::double, |table| _ = table.store(&LOWER, 20, 1, Cheapest));
}

#[test]
fn whoever_sees_the_new_size_finds_the_old_entries() {
    model(
        |_| {},
        Table::double,
        |table| {
            let (buckets, found) = (table.buckets(), table.bucket(&UPPER).find(&UPPER));
            assert!(found == 10 || (found, buckets) == (0, 1));
        },
    );
}
