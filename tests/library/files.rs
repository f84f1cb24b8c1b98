use std::{fs, path::Path};

use blockgame::{Pieces, Placement, Table, TableBuilder, TableKind};
use grundy::{
    Bounds, Control, Knowledge, Nimber, Notation,
    file::{Checkpoint, FileError, Kind, StoredFile},
    memo::{HashMemo, Memo},
    proof::{Certificate, Claim, check_nimber},
};
use grundy_games::Chomp;
use proptest::{collection::vec, prelude::*, sample::Index};

use crate::{erased, seeded};

fn cram(rows: u64, columns: u64) -> Placement {
    Placement::new(Pieces::cram(), rows, columns).unwrap()
}

fn resume(
    path: &Path,
    rules: &str,
) -> Result<(Checkpoint<u64, Knowledge>, impl Memo<u64, Knowledge> + use<>), FileError> {
    Checkpoint::open(path, rules, HashMemo::default(), None)
}

/// Writes a file of each kind, and reads one to the end.
fn write(kind: Kind, path: &Path) -> Result<(), FileError> {
    let game = cram(4, 5);
    match kind {
        Kind::Table => TableBuilder::default().build(&cram(3, 4)).unwrap().save(path),
        Kind::Certificate => {
            erased::solver(game.clone()).prove_nimber(&[game.empty_board()]).unwrap().save(path, "rules", &())
        }
        Kind::Checkpoint => resume(path, "rules").and_then(|(checkpoint, memo)| {
            erased::solver_on(game.clone(), memo).nimber(&game.empty_board()).unwrap();
            checkpoint.save()
        }),
    }
}

fn read(kind: Kind, path: &Path) -> Result<(), FileError> {
    match kind {
        Kind::Table => Table::open(path, &cram(3, 4), false)?.outcome(0xfff).map(drop),
        Kind::Checkpoint => resume(path, "rules").map(drop),
        Kind::Certificate => {
            Certificate::<u64, Claim>::load(&StoredFile::open(path)?, "rules").map(|proof| {
                let _ = check_nimber(&cram(4, 5), &[cram(4, 5).empty_board()], &proof);
            })
        }
    }
}

const KINDS: [Kind; 3] = [Kind::Checkpoint, Kind::Certificate, Kind::Table];

fn assert_refused_and_kept(kind: Kind, path: &Path, bytes: &[u8], cause: &str) {
    fs::write(path, bytes).unwrap();
    for error in [read(kind, path).unwrap_err().to_string(), write(kind, path).unwrap_err().to_string()] {
        assert!(error.starts_with(path.to_str().unwrap()) && error.contains(cause), "{error}");
    }
    assert_eq!(fs::read(path).unwrap(), bytes);
}

#[test]
fn a_cut_corrupt_newer_or_foreign_file_is_refused_by_name_and_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    for kind in KINDS {
        let path = &folder.path().join(kind.to_string());
        write(kind, path).unwrap();
        read(kind, path).unwrap();
        write(kind, path).unwrap();
        let good = fs::read(path).unwrap();
        for place in (1..80).chain([good.len() / 2, good.len() - 1]) {
            assert_refused_and_kept(kind, path, &good[..place], "cut short");
            let mut flipped = good.clone();
            flipped[place] ^= 1 << (place % 8);
            assert_refused_and_kept(kind, path, &flipped, "");
        }
        assert_refused_and_kept(kind, path, &[&good[..], b"\n"].concat(), "corrupt");
        assert_refused_and_kept(kind, path, &[&good[..8], &[99], &good[9..]].concat(), "version 99 is newer");
        assert_refused_and_kept(kind, path, b"my notes", "not a grundy file");
        for other in KINDS.into_iter().filter(|&other| other != kind) {
            assert_refused_and_kept(other, path, &good, &format!("it is a {kind}"));
        }
    }
}

#[test]
fn a_checkpoint_is_for_one_set_of_rules_and_one_engine() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("job");
    write(Kind::Checkpoint, path).unwrap();
    assert!(
        resume(path, "other rules").err().unwrap().to_string().ends_with("not a checkpoint for other rules")
    );
    let other_engine = Checkpoint::<u64, Bounds>::open(path, "rules", HashMemo::default(), None);
    assert!(other_engine.unwrap_err().to_string().contains("the other engine"));
}

/// Each entry is a fact about the very position that it names, whatever form that has.
#[test]
fn a_checkpoint_stays_true_when_canonical_forms_change() {
    struct Turned(Placement);
    impl grundy::ImpartialGame for Turned {
        type Position = u64;
        type Move = u64;
        fn moves(&self, free: &u64) -> impl Iterator<Item = u64> {
            self.0.moves(free)
        }
        fn play(&self, free: &u64, cells: u64) -> impl IntoIterator<Item = u64> {
            self.0.play(free, cells)
        }
        fn canonical(&self, free: u64) -> u64 {
            free.max(self.0.grid().half_turn(free))
        }
    }
    let (folder, game) = (tempfile::tempdir().unwrap(), cram(4, 5));
    let path = &folder.path().join("job");
    write(Kind::Checkpoint, path).unwrap();
    let (mut resumed, mut fresh) = (
        erased::solver_on(Turned(game.clone()), resume(path, "rules").unwrap().1),
        erased::solver(game.clone()),
    );
    assert_eq!((resumed.nimber(&game.empty_board()), resumed.stats().nodes), (Ok(Nimber(2)), 0));
    for free in (0..20).map(|cell| game.empty_board() ^ 1 << cell) {
        assert_eq!(resumed.nimber(&free), fresh.nimber(&free));
    }
}

#[test]
fn a_large_table_verifies_only_the_block_that_it_reads() {
    let (folder, game) = (tempfile::tempdir().unwrap(), cram(4, 7));
    let path = &folder.path().join("table");
    TableBuilder::default().build(&game).unwrap().save(path).unwrap();
    let mut bytes = fs::read(path).unwrap();
    *bytes.last_mut().unwrap() ^= 0x80;
    fs::write(path, bytes).unwrap();
    let table = Table::open(path, &game, false).unwrap();
    assert!(table.outcome(0).is_ok());
    assert!(table.outcome(game.empty_board()).unwrap_err().to_string().contains("corrupt"));
    assert!(table.losing().is_err());
}

#[test]
fn a_table_that_is_overwritten_while_it_is_open_is_right_or_fails() {
    let (folder, game) = (tempfile::tempdir().unwrap(), cram(4, 6));
    let (path, built) = (&folder.path().join("table"), TableBuilder::default().build(&game).unwrap());
    built.save(path).unwrap();
    let good = fs::read(path).unwrap();
    let flipped: Vec<_> = good.iter().map(|byte| !byte).collect();
    for changed in [&flipped[..], &good[..100], &[]] {
        fs::write(path, &good).unwrap();
        let table = Table::open(path, &game, false).unwrap();
        let read_before = table.outcome(0).unwrap();
        fs::write(path, changed).unwrap();
        assert_eq!(table.outcome(0).unwrap(), read_before);
        assert!(table.outcome(game.empty_board()).unwrap_err().to_string().contains("after it was opened"));
        assert!(table.losing().is_err());
    }
}

#[test]
fn a_table_of_nimbers_is_not_replaced_by_one_of_outcomes() {
    let folder = tempfile::tempdir().unwrap();
    let save = |nimbers| {
        let builder = TableBuilder { kind: TableKind { misere: false, nimbers }, ..TableBuilder::default() };
        builder.build(&cram(3, 4)).unwrap().save(&folder.path().join("table")).is_ok()
    };
    assert_eq!([false, false, true, true, false].map(save), [true, true, true, true, false]);
}

#[test]
fn an_empty_file_is_written_over() {
    for kind in KINDS {
        let file = tempfile::NamedTempFile::new().unwrap();
        write(kind, file.path()).and_then(|()| read(kind, file.path())).unwrap();
    }
}

#[cfg(unix)]
#[test]
fn a_dangling_link_stays_and_leads_to_an_ordinary_file() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    for kind in KINDS {
        let folder = tempfile::tempdir().unwrap();
        let [first, second, file, endless] =
            ["first", "second", "file", "endless"].map(|name| folder.path().join(name));
        [("second", &first), ("file", &second), ("endless", &endless)]
            .iter()
            .for_each(|(to, from)| symlink(to, from).unwrap());
        write(kind, &first).and_then(|()| read(kind, &file)).unwrap();
        assert!(write(kind, &endless).is_err());
        assert!([first, second, endless].iter().all(|link| link.is_symlink()));
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o111, 0);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// With the checksums made right, it is the readers themselves that meet the damage.
    #[test]
    fn damage_under_a_right_checksum_never_panics(kind in prop::sample::select(&KINDS), edits in vec(any::<(Index, u8)>(), 1..4), cut: Option<Index>, details: Option<[u8; 16]>) {
        let folder = tempfile::tempdir().unwrap();
        let (good, bad) = (folder.path().join("good"), folder.path().join("bad"));
        write(kind, &good).unwrap();
        let file = StoredFile::open(&good).unwrap();
        let mut body = file.body().unwrap().to_vec();
        edits.iter().for_each(|(place, byte)| *place.get_mut(&mut body) = *byte);
        body.truncate(cut.map_or(usize::MAX, |cut| cut.index(body.len())));
        match (kind, details) {
            (Kind::Table, Some(bytes)) => StoredFile::write(&bad, kind, file.rules(), &(false, true, bytes[0], bytes[1..13].to_vec()), &body),
            (Kind::Checkpoint, _) => StoredFile::write(&bad, kind, file.rules(), &file.details::<(String, Vec<(String, Vec<usize>)>)>().unwrap(), &body),
            _ => StoredFile::write(&bad, kind, file.rules(), &(), &body),
        }.unwrap();
        let result = read(kind, &bad);
        prop_assert!(cut.is_none() || kind != Kind::Table || result.is_err());
    }
}

/// Work is measured in nodes, so that no clock is involved.
#[test]
fn a_search_in_slices_repeats_little_of_its_work() {
    /// Interrupts the search once it has stored so many results.
    struct Sliced<M>(M, Control, u32);
    impl<M: Memo<u64, Knowledge>> Memo<u64, Knowledge> for Sliced<M> {
        fn get(&self, key: &u64) -> Option<Knowledge> {
            self.0.get(key)
        }
        fn put(&mut self, key: &u64, value: Knowledge, cost: u64) {
            self.0.put(key, value, cost);
            self.2 = self.2.saturating_sub(1);
            if self.2 == 0 {
                self.1.interrupt();
            }
        }
    }
    fn check<G: grundy::ImpartialGame<Position = u64> + Clone + 'static>((game, start): (G, u64)) {
        let (file, mut whole) = (tempfile::NamedTempFile::new().unwrap(), erased::solver(game.clone()));
        let (expected, mut nodes) = (whole.nimber(&start), 0);
        let slice = whole.stats().memo.entries as u32 / 10;
        loop {
            let ((checkpoint, memo), control) = (resume(file.path(), "rules").unwrap(), Control::default());
            let mut solver =
                erased::solver_on(game.clone(), Sliced(memo, control.clone(), slice)).with_control(control);
            let found = solver.nimber(&start);
            nodes += solver.stats().nodes;
            assert!(nodes < whole.stats().nodes * 3 / 2);
            checkpoint.save().unwrap();
            if found.is_ok() {
                return assert_eq!(found, expected);
            }
        }
    }
    check(Chomp::<u64>::default().parse("8x11").unwrap());
    check((cram(5, 7), cram(5, 7).empty_board()));
}
