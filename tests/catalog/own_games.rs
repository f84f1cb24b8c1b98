//! A user's game gets all that a built-in one does, in each way of adding it.

use std::{
    collections::HashSet,
    fmt,
    num::ParseIntError,
    str::FromStr,
    sync::{
        Arc, Mutex,
        atomic::{AtomicI64, Ordering::Relaxed},
    },
    thread::{self, ThreadId},
};

use blockgame::{Pieces, Placement};
use grundy::{Control, ImpartialGame, Nimber, Score, ScoredGame};
use grundy_catalog::{
    Catalog, Entry, Error, GameValue, Rules, Settings, Solver, Topic, Vary, Wants,
    input::{Lines, Positions},
};
use grundy_games::{Chomp, Domineering, KInARow};

use crate::{measure, nimber, read, resume, solve};

/// Take up to this many from a heap. With scores, whoever cannot move gets the second number.
struct Take(u32, Score);

impl ImpartialGame for Take {
    type Position = u32;
    type Move = (&'static str, u32);

    fn moves(&self, &heap: &u32) -> impl Iterator<Item = Self::Move> {
        (1..=heap.min(self.0)).map(|take| ("Take", take))
    }

    fn play(&self, &heap: &u32, (_, take): Self::Move) -> impl IntoIterator<Item = u32> {
        [heap - take]
    }
}

impl ScoredGame for Take {
    type Position = u32;
    type Move = u32;

    fn moves(&self, &heap: &u32) -> impl Iterator<Item = u32> {
        1..=heap.min(self.0)
    }

    fn play(&self, &heap: &u32, take: u32) -> u32 {
        heap - take
    }

    fn final_score(&self, _: &u32) -> Score {
        self.1
    }
}

fn catalog() -> Catalog {
    Catalog::builtin()
        .impartial("take", Take(3, 0))
        .scored("race", Take(3, -7))
        .with(Entry::new("notated-chomp", Rules::impartial_with_notation(Chomp::<u64>::default())))
        .with(Entry::new(
            "packed-cram",
            Rules::impartial_packed(Placement::<u64>::new(Pieces::cram(), 1, 1).unwrap()),
        ))
        .with(Entry::new("notated-three", Rules::scored_with_notation(KInARow::<u64>::new(3).unwrap())))
        .with(Entry::new("packed-domineering", Rules::scored_packed(Domineering::<u64>::default())))
}

#[test]
fn each_way_gets_every_command() {
    let (catalog, folder) = (catalog(), tempfile::tempdir().unwrap());
    let built_in = |game, position| solve(&read(&catalog, game, position)).value;
    for (name, text, value) in [
        ("take", "42", nimber(2)),
        ("race", "42", Some(GameValue::Score(7))),
        ("notated-chomp", "3x4", built_in("chomp", "3x4")),
        ("packed-cram", "3x5", built_in("cram", "3x5")),
        ("notated-three", "3x3", Some(GameValue::Score(0))),
        ("packed-domineering", "4x4", built_in("domineering", "4x4")),
    ] {
        let (game, position) = (catalog.find(name).unwrap(), read(&catalog, name, text));
        let answer = solve(&position);
        assert_eq!(answer.value, value, "{name}");
        assert!(!answer.moves.is_empty() && answer.moves.iter().all(|chosen| position.after(chosen).is_ok()));
        assert!(game.verify(&[text], 1).unwrap().unwrap().solved > 0, "{name}");
        let report = game
            .compare(&[if text == "42" { "9" } else { "2x3" }], Vary::Memos, &Settings::default(), None)
            .unwrap();
        assert!(report.agree && report.has_figures(), "{name}");

        let (proof, topic) =
            (folder.path().join(name), Topic { game: name.into(), position: text.into(), misere: false });
        catalog.prove(topic, false, Settings::default(), &proof).unwrap().save().unwrap();
        assert_eq!(catalog.check(&proof, &Control::default()).unwrap().flaw, None, "{name}");

        let checkpoint = proof.with_extension("checkpoint");
        let [first, second] = [(); 2].map(|()| resume(&checkpoint, &position).unwrap());
        assert!(
            (first.0, second.0) == (value, value) && 4 * second.1 < first.1,
            "{name}: {first:?} {second:?}"
        );
    }
    assert_eq!(
        solve(&read(&catalog, "sum", "take(41) + packed-cram(4x5) + nim(5)")).value,
        nimber(1 ^ 2 ^ 5)
    );
}

#[test]
fn a_move_is_read_as_people_type_it() {
    let position = read(&catalog(), "take", "10");
    for text in ["(\"Take\", 2)", "Take 2", " take,2 "] {
        assert_eq!(position.after(text).unwrap().0.to_string(), "8");
    }
    for text in ["take 4", "2", ""] {
        assert!(matches!(position.after(text), Err(Error::Text(_))), "{text}");
    }
}

#[test]
fn files_of_a_game_that_was_edited_since_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let [impartial, scored] = [Rules::impartial::<Take>, Rules::scored::<Take>];
    for (place, (rules, edited)) in
        [(impartial, Take(4, -1)), (scored, Take(4, -1)), (scored, Take(3, 1))].into_iter().enumerate()
    {
        let [old, new] =
            [Take(3, -1), edited].map(|game| Catalog::new().with(Entry::new("take", rules(game))));
        let [proof, checkpoint] =
            ["proof", "checkpoint"].map(|name| folder.path().join(format!("{name}{place}")));
        // The first start is too small to tell three from four.
        let [_, (value, _)] = ["2", "42"].map(|heap| resume(&checkpoint, &read(&old, "take", heap)).unwrap());
        for heap in ["1", "42", "50"] {
            let error = resume(&checkpoint, &read(&new, "take", heap)).unwrap_err();
            assert!(error.to_string().contains("have changed since it was written"), "{error}");
        }
        assert_eq!(resume(&checkpoint, &read(&old, "take", "42")), Ok((value, 0)));

        let topic = Topic { game: "take".into(), position: "42".into(), misere: false };
        old.prove(topic, false, Settings::default(), &proof).unwrap().save().unwrap();
        assert!(new.check(&proof, &Control::default()).unwrap().flaw.is_some());
    }
}

/// It prints only its last digit, so that different positions look alike.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Lossy(u32);

impl FromStr for Lossy {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.parse().map(Self)
    }
}

impl fmt::Display for Lossy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0 % 10)
    }
}

struct TakeLossy;

impl ImpartialGame for TakeLossy {
    type Position = Lossy;
    type Move = u32;

    fn moves(&self, heap: &Lossy) -> impl Iterator<Item = u32> {
        1..=heap.0.min(3)
    }

    fn play(&self, heap: &Lossy, take: u32) -> impl IntoIterator<Item = Lossy> {
        [Lossy(heap.0 - take)]
    }
}

#[test]
fn a_position_that_does_not_read_back_is_reported_and_never_stored() {
    let (catalog, folder) = (Catalog::new().impartial("lossy", TakeLossy), tempfile::tempdir().unwrap());
    assert!(catalog.find("lossy").unwrap().verify(&["30"], 0).unwrap().is_err());
    for heap in (0..30).rev() {
        let found = resume(&folder.path().join("checkpoint"), &read(&catalog, "lossy", &heap.to_string()));
        assert_eq!(found.unwrap().0, nimber(heap % 4));
    }
    let topic = Topic { game: "lossy".into(), position: "30".into(), misere: false };
    let proved = catalog.prove(topic, false, Settings::default(), &folder.path().join("proof"));
    assert!(matches!(proved, Err(Error::NotApplicable(_))));
}

/// Cram on 4x7 with no hooks. It fails once, when its fuse has burnt down.
struct Fused(Placement, Arc<AtomicI64>, Arc<Mutex<HashSet<ThreadId>>>);

impl ImpartialGame for Fused {
    type Position = u64;
    type Move = u64;

    fn moves(&self, free: &u64) -> impl Iterator<Item = u64> {
        self.2.lock().unwrap().insert(thread::current().id());
        if self.1.fetch_sub(1, Relaxed) == 0 {
            grundy::fail(fmt::Error);
        }
        self.0.moves(free)
    }

    fn play(&self, &free: &u64, cells: u64) -> impl IntoIterator<Item = u64> {
        self.0.split(free ^ cells)
    }
}

#[test]
fn a_failure_reaches_the_caller_from_any_thread_and_spoils_nothing() {
    let (fuse, threads) = (Arc::new(AtomicI64::new(0)), Arc::default());
    let game = Fused(Placement::new(Pieces::cram(), 4, 7).unwrap(), fuse.clone(), Arc::clone(&threads));
    let position = read(&Catalog::new().impartial("fused", game), "fused", &((1 << 28) - 1).to_string());
    let mut solver =
        Solver::new(Settings { control: Control::default().with_threads(3), ..Settings::default() });
    for length in [0, 1, 30, 3000, 3001, 3002] {
        fuse.store(length, Relaxed);
        let failed = solver.solve(&position, Wants::EVERYTHING);
        assert!(
            matches!(&failed, Err(Error::Search(grundy::Error::Game(own))) if own.downcast_ref::<fmt::Error>().is_some()),
            "{failed:?}"
        );
    }
    assert_eq!(measure(&mut solver, &position).unwrap().0, nimber(3));
    assert!(threads.lock().unwrap().len() > 1);
}

/// Erase a letter. It may take a word's length for its nimber, or its first letter for all of it, which are wrong.
#[derive(Default)]
struct Erase {
    has_closed_form: bool,
    has_symmetry: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Letter {
    at: usize,
}

impl ImpartialGame for Erase {
    type Position = String;
    type Move = Letter;

    fn moves(&self, word: &String) -> impl Iterator<Item = Letter> {
        if word == "cursed" {
            grundy::fail("it is cursed");
        }
        (0..word.len()).map(|at| Letter { at })
    }

    fn play(&self, word: &String, Letter { at }: Letter) -> impl IntoIterator<Item = String> {
        [[&word[..at], &word[at + 1..]].concat()]
    }

    fn canonical(&self, word: String) -> String {
        word.chars().take(if self.has_symmetry { 1 } else { usize::MAX }).collect()
    }

    fn known_value(&self, word: &String) -> Option<Nimber> {
        (self.has_closed_form && word.len() < 3).then_some(Nimber(word.len() as u64))
    }
}

#[test]
fn a_checkpoint_made_with_a_hook_that_was_mended_since_is_refused() {
    for wrong in [
        Erase { has_closed_form: true, has_symmetry: false },
        Erase { has_closed_form: false, has_symmetry: true },
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let [wrong, mended] = [wrong, Erase::default()]
            .map(|game| read(&Catalog::new().impartial("erase", game), "erase", "abcde"));
        assert_eq!(resume(file.path(), &wrong).unwrap().0, resume(file.path(), &wrong).unwrap().0);
        assert!(matches!(resume(file.path(), &mended), Err(Error::File(_))));
    }
}

#[test]
fn any_text_may_be_a_position() {
    let catalog = catalog().impartial("erase", Erase::default());
    let positions = |game: &str, text: &'static str| {
        let game = catalog.find(game).unwrap();
        let (mut reader, mut found) = (Positions::new(Lines::new(text.as_bytes()), &game), Vec::new());
        loop {
            let (written, has_more) = reader.next_chunk();
            found.extend(written.iter().map(|one| game.read(&one.text).unwrap().to_string()));
            if !has_more.unwrap() {
                return found;
            }
        }
    };
    assert_eq!(positions("erase", "heap\r\n\r\n((\r\n,\r\nab"), ["heap", "((", ",", "ab"]);
    assert_eq!(positions("take", "\u{feff}heap\n\"5\"\n\n'6+7',\n"), ["5", "6+7"]);
    assert_eq!(solve(&read(&catalog, "sum", "erase() + erase(abc)")).value, nimber(1));
    assert_eq!(read(&catalog, "erase", "abc").after("letter 1").unwrap().0.to_string(), "ac");
    let compared =
        catalog.find("erase").unwrap().compare(&["cursed"], Vary::Memos, &Settings::default(), None);
    assert!(matches!(compared, Err(Error::Search(grundy::Error::Game(_)))));
}
