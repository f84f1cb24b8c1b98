//! Bounded questions, and passing on what was learned.

use grundy::{Nimber, memo::MergeError};
use grundy_catalog::{Catalog, Error, GameValue, Learned, Settings, Solver, Wants};

use crate::{measure, nimber, read, solve};

fn exporter() -> Solver {
    Solver::new(Settings { export_from: Some(1), ..Settings::default() })
}

#[test]
fn a_bounded_question_goes_on_from_where_it_stopped() {
    let catalog = Catalog::builtin();
    let misere = catalog.find("cram").unwrap().with_misere(true).unwrap().read("4x5").unwrap();
    for position in [read(&catalog, "cram", "4x7"), read(&catalog, "connect4", "4x5"), misere] {
        let value = solve(&position).value.unwrap();
        let other = match value {
            GameValue::Nimber(value) => GameValue::Nimber(value + Nimber(1)),
            GameValue::Misere(value) => GameValue::Misere(value + Nimber(1)),
            GameValue::Score(score) => GameValue::Score(score - 1),
        };
        for (asked, truth) in [(value, true), (other, false)] {
            let mut solver = Solver::default();
            assert_eq!(solver.has_value(&position, asked, 3), Ok(None), "{position:?}");
            let answer = (0..10_000).find_map(|_| solver.has_value(&position, asked, 100).unwrap());
            assert_eq!(answer, Some(truth), "{position:?}");
        }
    }
    let wrong_kind = Solver::default().has_value(&read(&catalog, "nim", "3"), GameValue::Score(3), 100);
    assert!(matches!(wrong_kind, Err(Error::NotApplicable(_))));
}

#[test]
fn what_one_solver_learned_spares_another_the_work() {
    let (catalog, mut teacher, mut pupil) = (Catalog::builtin(), exporter(), Solver::default());
    let position = read(&catalog, "cram", "4x7");
    assert!(measure(&mut teacher, &position).unwrap().1 > 100);
    let learned = teacher.export(&position).unwrap();
    assert_eq!(learned.rules, "cram 4x7");

    let other = read(&catalog, "cram", "7x4");
    assert!(matches!(pupil.merge(&other, &learned), Err(Error::Merge(MergeError::OtherRules(_)))));
    let cut = Learned { results: learned.results[..learned.results.len() - 1].into(), ..learned.clone() };
    assert!(pupil.merge(&position, &cut).is_err());
    assert_eq!(pupil.has_value(&position, GameValue::Nimber(Nimber(3)), 0), Ok(None));

    pupil.merge(&position, &learned).unwrap();
    assert_eq!(measure(&mut pupil, &position), Ok((nimber(3), 0)));
    assert!(matches!(pupil.export(&position), Err(Error::NotApplicable(_))));
}

#[test]
fn a_contradiction_is_refused() {
    let (catalog, mut teacher, mut pupil) = (Catalog::builtin(), exporter(), Solver::default());
    let [cram, blockgame] = ["cram", "blockgame"].map(|game| read(&catalog, game, "4x5"));
    teacher.solve(&blockgame, Wants::VALUE).unwrap();
    let mislabelled = Learned { rules: "cram 4x5".into(), ..teacher.export(&blockgame).unwrap() };
    pupil.solve(&cram, Wants::VALUE).unwrap();
    assert!(matches!(pupil.merge(&cram, &mislabelled), Err(Error::Merge(_))));
    assert_eq!(pupil.solve(&cram, Wants::EVERYTHING), Ok(solve(&cram)));
}
