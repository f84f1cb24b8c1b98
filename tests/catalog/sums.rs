//! Sums across games.

use std::collections::{BTreeSet, HashMap};

use grundy::{Control, Nimber, Outcome};
use grundy_catalog::{
    Catalog, CheckpointFile, Error, GameValue, Moves, Position, Settings, Solver, Topic, Wants,
};

use crate::{nimber, read, resume, solve};

const TERMS: [&str; 9] = [
    "cram(2x3)",
    "cram(1x4)",
    "blockgame(2x2)",
    "kayles(4)",
    "nim(3)",
    "octal:0.137(5)",
    "node-kayles(path:4)",
    "wythoff(1,2)",
    "chomp(2x2)",
];

fn sum(text: &str, misere: bool) -> Result<Position, Error> {
    Catalog::builtin().find("sum")?.with_misere(misere)?.read(text)
}

fn options(position: &Position) -> impl Iterator<Item = (String, Position)> {
    position
        .moves(usize::MAX)
        .unwrap()
        .into_iter()
        .map(|chosen| (chosen.clone(), position.after(&chosen).unwrap().0))
}

/// The value of the whole game tree, with no theory of sums. A finished game has the value `end`.
fn plain_value(position: &Position, end: u64, known: &mut HashMap<String, u64>) -> u64 {
    let text = position.to_string();
    if !known.contains_key(&text) {
        let values: BTreeSet<_> = options(position).map(|(_, next)| plain_value(&next, end, known)).collect();
        let value =
            if values.is_empty() { end } else { (0..).find(|value| !values.contains(value)).unwrap() };
        known.insert(text.clone(), value);
    }
    known[&text]
}

#[test]
fn values_and_winning_moves_are_those_of_the_whole_tree() {
    for misere in [false, true] {
        let (mut solver, mut known) = (Solver::default(), HashMap::new());
        for (place, first) in TERMS.iter().enumerate() {
            for second in &TERMS[place..] {
                let position = sum(&format!("{first} + {second} + nim({})", place % 3), misere).unwrap();
                let mut value_of =
                    |position: &Position| Nimber(plain_value(position, misere.into(), &mut known));
                let value = value_of(&position);
                let winning: BTreeSet<_> = options(&position)
                    .filter(|(_, next)| value_of(next) == Nimber(0))
                    .map(|(chosen, _)| chosen)
                    .collect();

                let quick = solver.solve(&position, Wants { moves: Moves::One, ..Wants::default() }).unwrap();
                assert_eq!(quick.outcome == Outcome::Win, value != Nimber(0), "{position:?}");
                assert_eq!(quick.moves.len(), winning.len().min(1), "{position:?}");
                assert!(quick.moves.iter().all(|chosen| winning.contains(chosen)), "{position:?}");

                let whole = solver.solve(&position, Wants::EVERYTHING).unwrap();
                let kind = if misere { GameValue::Misere } else { GameValue::Nimber };
                assert_eq!(whole.value, Some(kind(value)), "{position:?}");
                assert_eq!(BTreeSet::from_iter(whole.moves), winning, "{position:?}");
            }
        }
    }
}

#[test]
fn signs_brackets_and_case_change_nothing() {
    for text in [
        "cram(4x5) + kayles(27) + node-kayles(path:9)",
        "\"CRAM (4x5)+Kayles( 27 )+node_kayles(path:9)\",",
        "-(cram(4x5) - (kayles(27))) + node-kayles(path:9) + nim(5+5)",
    ] {
        assert_eq!(solve(&sum(text, false).unwrap()).value, nimber(2 ^ 8 ^ 3), "{text}");
    }
}

#[test]
fn a_bad_sum_is_refused_with_its_cause() {
    for (text, cause) in [
        ("cram(4x5) +", "is empty"),
        ("cram(4x5", "not closed"),
        ("(cram(4x5)", "not closed"),
        ("cram(4x5))", "to the sum by +"),
        ("cram(4x5) nim(3)", "to the sum by +"),
        ("4x5 + 3", "write GAME(POSITION)"),
        ("cram()", "is empty"),
        ("cram(4y5)", "a position of cram"),
        ("crumb(4x5)", "the games are"),
        ("sum(nim(1))", "only its brackets"),
        ("octal(5)", "needs a parameter"),
        ("nim(1) + tictactoe(3x3)", "only impartial games add"),
    ] {
        let error = sum(text, false).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    assert!(sum(&"(".repeat(1 << 20), false).is_err());
}

#[test]
fn a_sum_is_proved_checked_and_resumed() {
    let (catalog, folder) = (Catalog::builtin(), tempfile::tempdir().unwrap());
    for misere in [false, true] {
        let text = "cram(3x4) + node-kayles(grid:2x3) + chomp(2x3)";
        let [proof, checkpoint] =
            ["proof", "checkpoint"].map(|name| folder.path().join(format!("{name}{misere}")));
        let topic = Topic { game: "sum".into(), position: text.into(), misere };
        let proved = catalog.prove(topic, false, Settings::default(), &proof).unwrap().save().unwrap();
        let checked = catalog.check(&proof, &Control::default()).unwrap();
        assert_eq!((checked.claim, checked.flaw), (proved.claim, None));

        let position = sum(text, misere).unwrap();
        let (value, nodes) = resume(&checkpoint, &position).unwrap();
        assert!(nodes > 0 && value == solve(&position).value);
        assert_eq!(resume(&checkpoint, &position), Ok((value, 0)));
        assert!(matches!(resume(&checkpoint, &read(&catalog, "cram", "3x4")), Err(Error::File(_))));
    }
}

#[test]
fn a_question_about_a_whole_sum_leaves_its_checkpoint_of_use_for_each_game() {
    let (file, position) =
        (tempfile::NamedTempFile::new().unwrap(), sum("cram(4x5) + chomp(3x4)", false).unwrap());
    let (value, _) = resume(file.path(), &position).unwrap();
    let checkpoint = CheckpointFile::new(file.path());
    let mut solver = Solver::new(Settings { checkpoint: Some(checkpoint.clone()), ..Settings::default() });
    assert_eq!(solver.has_value(&position, value.unwrap(), 3), Ok(None));
    checkpoint.save().unwrap();
    assert_eq!(resume(file.path(), &position), Ok((value, 0)));
}
