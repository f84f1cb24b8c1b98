use std::time::Duration;

use grundy::{
    Control, attempt,
    compare::{Hooks, Report, Solved, Trials, USUAL_MEMOS},
    memo::Backend,
};

use crate::{
    answer::{GameValue, Wants},
    error::Error,
    game::Game,
    position::{Play, Position},
    search::Setup,
    solve::{Settings, answer, group},
};

/// What a comparison varies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Vary {
    /// The memo.
    #[default]
    Memos,
    /// The memo, and whether symmetry and splitting are used.
    Hooks,
    /// The bounded memo's budget, and what it evicts.
    Budgets,
}

impl Game {
    /// Solves these positions in several ways, and measures each. Of the settings it takes the threads, the memory and
    /// the eviction. `time_limit` is for one measurement.
    pub fn compare(
        &self,
        positions: &[impl AsRef<str>],
        vary: Vary,
        settings: &Settings,
        time_limit: Option<Duration>,
    ) -> Result<Report, Error> {
        let positions =
            positions.iter().map(|text| self.read(text.as_ref())).collect::<Result<Vec<_>, _>>()?;
        Ok(self.measure(positions, vary, settings, time_limit)?)
    }

    fn measure(
        &self,
        mut positions: Vec<Position>,
        vary: Vary,
        settings: &Settings,
        time_limit: Option<Duration>,
    ) -> Result<Report, grundy::Error> {
        if self.play == Play::Normal {
            positions = positions.iter().flat_map(Position::each_term).collect();
        }
        let jobs = group(positions.iter().enumerate());
        let mut trials = Trials::new(jobs.len(), settings.control.clone(), time_limit);
        let setup =
            |control: &Control| Setup { control: control.clone(), counts_hits: true, ..settings.setup() };
        if vary == Vary::Budgets {
            let has_evictions = jobs.iter().all(|job| job.positions[0].setting.searchable().is_packed());
            trials.sweep(has_evictions, &|job, control, budget, eviction| {
                let budget = budget.or(settings.memory);
                search(
                    &jobs[job].positions,
                    &Setup { backend: Backend::Bounded, budget, eviction, ..setup(control) },
                )
            });
        } else {
            for (name, backend) in USUAL_MEMOS {
                for &hooks in self.choices_of_hooks(vary) {
                    trials.measure(name, hooks, &|job, control| {
                        search(&jobs[job].positions, &Setup { backend, hooks, ..setup(control) })
                    });
                }
            }
            #[cfg(feature = "builtin")]
            if positions.iter().all(crate::builtin::fits_a_table) {
                let tabulate = |job: usize, control: &_| {
                    crate::builtin::tabulate(&jobs[job].positions, settings.memory, control)
                };
                trials.measure("whole-board table", Hooks::ALL, &tabulate);
            }
        }
        trials.failure().map_or_else(|| Ok(trials.report()), Err)
    }

    fn choices_of_hooks(&self, vary: Vary) -> &'static [Hooks] {
        const EVERY: [Hooks; 4] = Hooks::EVERY_CHOICE;
        match self.play {
            _ if vary != Vary::Hooks => &[Hooks::ALL],
            Play::Normal => &EVERY,
            // A misere sum is split as part of its canonical form, so the two can only go together.
            Play::Misere => &[EVERY[0], EVERY[3]],
            Play::Scored => &[EVERY[0], EVERY[1]],
        }
    }
}

fn search(positions: &[&Position], setup: &Setup) -> Solved<Option<GameValue>> {
    let opened = positions[0].setting.open(setup);
    let mut search = opened.map_err(|error| grundy::Error::Unsupported(error.to_string().into()))?;
    let value = |position: &&Position| {
        attempt(|| answer(search.oracle(), position, Wants::VALUE, false)).map(|answer| answer.value)
    };
    let values = positions.iter().map(value).collect::<Result<_, _>>()?;
    Ok((values, search.measurement()))
}
