use std::sync::Arc;

use grundy::{
    Control, DenseIndex, Notation, ParseError,
    erased::{AnyIndex, Opaque},
};
use grundy_testkit::{Checks, Failure, Law, Summary};

use crate::{error::Error, game::Game, rules::Rules, threads::side_by_side};

/// What the suite covered, or the law that it found broken.
pub type Verdict = Result<Summary, Box<Failure>>;

impl Game {
    /// Runs the test suite from these positions. With none, it plays from the game's samples, or else its example.
    pub fn verify(&self, positions: &[impl AsRef<str>], seed: u64) -> Result<Verdict, Error> {
        let (mut total, mut is_uncovered) = (Summary { seed, ..Summary::default() }, false);
        let runs = self.starts(positions.iter().map(AsRef::as_ref).collect())?;
        let run_each = |runs: &[Vec<_>]| side_by_side(runs.len(), &|run| checks(&runs[run], seed).run());
        for verdict in runs.chunks(Control::default().threads()).flat_map(run_each) {
            match verdict {
                Ok(Summary { positions, solved, .. }) => {
                    (total.positions, total.solved) = (total.positions + positions, total.solved + solved)
                }
                // A piece may fit only the boards of wider rules.
                Err(failure) if failure.law == Law::Coverage => is_uncovered = true,
                Err(failure) => return Ok(Err(failure)),
            }
        }
        if is_uncovered && total.solved == 0 {
            let cause =
                format!("{} has no position with a move within the limits of the plain solver", self.name());
            return Err(grundy::Error::Limit(cause.into()).into());
        }
        Ok(Ok(total))
    }

    /// The starts of each run of the suite, whose positions have one type.
    fn starts<'a>(&'a self, mut texts: Vec<&'a str>) -> Result<Vec<Vec<(Rules, Opaque)>>, Error> {
        if texts.is_empty() {
            let samples = |rules: &Rules| {
                rules.text().samples().iter().map(|text| rules.parse(text)).collect::<Result<Vec<_>, _>>()
            };
            let readers =
                self.readers().into_iter().flat_map(|readers| readers.widths.iter().chain(&readers.lines));
            let runs = readers
                .map(samples)
                .collect::<Result<Vec<_>, _>>()
                .map_err(|cause| self.bad_position(cause))?;
            if runs.iter().any(|starts| !starts.is_empty()) {
                return Ok(runs);
            }
            let none = || {
                self.bad_position(ParseError::new(format!(
                    "{} has no samples, so give a position to play from",
                    self.name()
                )))
            };
            texts.push(self.entry().example.as_deref().ok_or_else(none)?);
        }
        let positions = texts.into_iter().map(|text| self.read(text)).collect::<Result<Vec<_>, _>>()?;
        let terms = positions.iter().flat_map(|position| {
            position.terms.iter().map(|term| vec![(position.rules_of(term).clone(), term.1.clone())])
        });
        Ok(terms.collect())
    }
}

fn checks(starts: &[(Rules, Opaque)], seed: u64) -> Checks {
    let searchable = starts[0].0.text().searchable();
    let mut checks = Checks::new(Tested::new(starts[0].0.clone()), |tested: Arc<Tested>| tested.rules.game());
    checks.seed = seed;
    starts.iter().cloned().for_each(|(rules, position)| checks.start_at(Tested::new(rules), position));
    checks.notation::<Tested, Opaque, Opaque>();
    checks.dense_index::<Tested, Opaque>();
    searchable.add_checks(&mut checks);
    checks
}

/// Rules with the traits that the suite checks.
struct Tested {
    rules: Rules,
    index: AnyIndex<Opaque>,
}

impl Tested {
    fn new(rules: Rules) -> Self {
        Self { index: rules.text().searchable().index(), rules }
    }
}

impl Notation<Opaque, Opaque> for Tested {
    fn parse(&self, text: &str) -> Result<(Self, Opaque), ParseError> {
        self.rules.parse(text).map(|(rules, position)| (Self::new(rules), position))
    }

    fn show(&self, position: &Opaque) -> String {
        self.rules.text().show(position)
    }

    fn parse_move(&self, position: &Opaque, text: &str) -> Result<Opaque, ParseError> {
        self.rules.text().parse_move(position, text)
    }

    fn show_move(&self, position: &Opaque, chosen: &Opaque) -> String {
        self.rules.text().show_move(position, chosen)
    }

    fn samples(&self) -> Vec<String> {
        self.rules.text().samples()
    }
}

impl DenseIndex<Opaque> for Tested {
    fn slots(&self) -> Option<usize> {
        self.index.slots()
    }

    fn index(&self, position: &Opaque) -> usize {
        self.index.index(position)
    }
}
