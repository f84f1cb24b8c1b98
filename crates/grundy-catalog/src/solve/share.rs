//! What it takes to spread one search over many solvers: bounded questions, and passing on what was learned.

use grundy::memo::MergeError;
use serde::{Deserialize, Serialize};

use super::solver::Solver;
use crate::{
    answer::GameValue,
    error::Error,
    position::{Play, Position},
    search::Oracle,
};

/// Results of search, which any solver can merge for the same rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Learned {
    /// The name of the rules, as in files.
    pub rules: String,
    /// The results, as in a checkpoint.
    pub results: Vec<u8>,
}

impl Solver {
    /// Whether a position has this value, or `None` if that takes more nodes than these. Asking again goes on from
    /// what was found. A sum across rules is searched as one game here, so ask about each of its terms if you can.
    pub fn has_value(
        &mut self,
        position: &Position,
        value: GameValue,
        nodes: u64,
    ) -> Result<Option<bool>, Error> {
        let (keys, mut answer) = (position.keys(), None);
        let mut question = |oracle: Oracle| {
            answer = match (oracle, value, position.setting.play) {
                (Oracle::Nimbers(solver), GameValue::Nimber(value), Play::Normal)
                | (Oracle::Nimbers(solver), GameValue::Misere(value), Play::Misere) => {
                    Some(solver.has_value(&keys, value)?)
                }
                (Oracle::Scores(engine), GameValue::Score(score), _) => Some(
                    engine.is_at_least(&keys[0], score)?
                        && !engine.is_at_least(&keys[0], score.saturating_add(1))?,
                ),
                _ => None,
            };
            Ok(())
        };
        let is_answered = self.with_search(position, |search| search.within(nodes, &mut question))??;
        let other_kind = || Error::NotApplicable(format!("{value:?} is no value of {}", position.setting));
        is_answered.then(|| answer.ok_or_else(other_kind)).transpose()
    }

    /// What it has learned under this position's rules, as far as [`export_from`](super::Settings::export_from) says.
    pub fn export(&mut self, position: &Position) -> Result<Learned, Error> {
        let results = self.with_search(position, |search| search.export())?;
        let results =
            results.ok_or_else(|| Error::NotApplicable("the settings keep nothing for export".into()))?;
        Ok(Learned { rules: position.setting.to_string(), results })
    }

    /// Adds what was learned under this position's rules. If that is for others, or contradicts what it knows, it
    /// adds nothing.
    pub fn merge(&mut self, position: &Position, learned: &Learned) -> Result<(), Error> {
        if learned.rules != position.setting.to_string() {
            return Err(MergeError::OtherRules(learned.rules.clone()).into());
        }
        self.with_search(position, |search| search.merge(&learned.results))?
    }
}
