use std::time::Duration;

use grundy::{
    Control, attempt,
    compare::{Hooks, Measurement, MemoChoice, Report, Solved, Trials, usual_memos},
};

use crate::{
    answer::{GameValue, Wants},
    error::Error,
    game::Game,
    position::{Play, Position},
    search::{Record, Setup},
    solve::{Settings, answer, group},
};

impl Game {
    /// Solves these positions under each memo, with and without symmetry and splitting, and measures each. Of the
    /// settings it takes the threads and the memory. `time_limit` is for one measurement.
    pub fn compare(
        &self,
        positions: &[impl AsRef<str>],
        settings: &Settings,
        time_limit: Option<Duration>,
    ) -> Result<Report, Error> {
        let positions =
            positions.iter().map(|text| self.read(text.as_ref())).collect::<Result<Vec<_>, _>>()?;
        Ok(self.measure(positions, settings, time_limit)?)
    }

    fn measure(
        &self,
        mut positions: Vec<Position>,
        settings: &Settings,
        time_limit: Option<Duration>,
    ) -> Result<Report, grundy::Error> {
        let [all, without_symmetry, _, neither] = Hooks::EVERY_CHOICE;
        let choices: &[_] = match self.play {
            Play::Normal => {
                positions = positions.iter().flat_map(Position::each_term).collect();
                &Hooks::EVERY_CHOICE
            }
            // A misere sum is split as part of its canonical form, so the two can only go together.
            Play::Misere => &[all, neither],
            Play::Scored => &[all, without_symmetry],
        };
        let jobs = group(positions.iter().enumerate());
        let mut trials = Trials::new(jobs.len(), settings.control.clone(), time_limit);
        for (name, memo) in usual_memos() {
            let memo = memo.map(|(backend, budget)| (backend, budget.or(settings.memory)));
            for &hooks in choices {
                trials.measure(&name, hooks, &|job, control| {
                    search(&jobs[job].positions, memo, hooks, control)
                });
            }
        }
        #[cfg(feature = "builtin")]
        if positions.iter().all(crate::builtin::fits_a_table) {
            let tabulate = |job: usize, control: &Control| {
                crate::builtin::tabulate(&jobs[job].positions, settings.memory, control)
            };
            trials.measure("whole-board table", all, &tabulate);
        }
        trials.failure().map_or_else(|| Ok(trials.report()), Err)
    }
}

fn search(
    positions: &[&Position],
    memo: MemoChoice,
    hooks: Hooks,
    control: &Control,
) -> Solved<Option<GameValue>> {
    let (setting, control) = (&positions[0].setting, control.clone());
    let opened = setting.open(&Setup { memo, control, hooks, counts_hits: true, record: Record::Nowhere });
    let mut search = opened.map_err(|error| grundy::Error::Unsupported(error.to_string().into()))?;
    let value = |position: &&Position| {
        attempt(|| answer(search.oracle(), position, Wants::VALUE, false)).map(|answer| answer.value)
    };
    let values = positions.iter().map(value).collect::<Result<_, _>>()?;
    Ok((values, Measurement::of(search.stats(), search.hit_rate())))
}
