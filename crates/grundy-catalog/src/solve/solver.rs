use std::ops::ControlFlow;

use grundy::{
    Bounds, Knowledge, Stats, attempt,
    file::{Checkpoint, RESULTS},
    memo::Fact,
    memory,
};

use super::{across::Across, batch::Deliver, explain, settings::Settings};
use crate::{
    answer::{Answer, Moves, Wants},
    error::Error,
    position::{Play, Position, Setting},
    search::{Record, Search, Setup},
};

/// The memos of other rules that may be kept, and their memory, in case those rules come again.
const MOST_IDLE: usize = 64;
const IDLE_BYTES: usize = 64 << 20;

/// Answers positions of any games. It keeps an engine and a memo for each set of rules that it has met lately.
#[derive(Default)]
pub struct Solver {
    pub(super) settings: Settings,
    /// The most recent is last.
    pub(super) idle: Vec<(Purpose, Box<dyn Search>)>,
}

/// What one engine is for.
#[derive(Clone, PartialEq)]
pub(super) struct Purpose {
    setting: Setting,
    /// Whether it searches by rules that favour a quick win.
    is_hurried: bool,
}

impl Solver {
    /// One with these settings.
    pub fn new(settings: Settings) -> Self {
        Self { settings, idle: Vec::new() }
    }

    /// Solves one position.
    pub fn solve(&mut self, position: &Position, wants: Wants) -> Result<Answer, Error> {
        let mut found = Err(grundy::Error::Interrupted.into());
        let _ = self.solve_alike(&[position], wants, &mut |_, answer, _| {
            found = answer;
            ControlFlow::Break(())
        });
        found
    }

    /// Solves positions that have one setting.
    pub(super) fn solve_alike(
        &mut self,
        positions: &[&Position],
        wants: Wants,
        deliver: &mut Deliver,
    ) -> ControlFlow<()> {
        let (setting, mut flow) = (&positions[0].setting, ControlFlow::Continue(()));
        let solved = self.purposes(setting, wants).and_then(|purposes| {
            let is_hurried = purposes[0].is_hurried;
            self.with_searches(positions[positions.len() - 1], purposes, |searches| match searches {
                [search] => search.batch(
                    positions,
                    &|oracle, position| explain::answer(oracle, position, wants, is_hurried),
                    &mut |place, answer, stats| {
                        flow = deliver(place, answer.map_err(Error::from), stats);
                        flow
                    },
                ),
                several => {
                    let mut across = Across(several);
                    flow = positions.iter().enumerate().try_for_each(|(place, position)| {
                        let before = across.stats().nodes;
                        let answer = attempt(|| explain::explain_sum(&mut across, position, wants));
                        let stats = across.stats();
                        deliver(
                            place,
                            answer.map_err(Error::from),
                            Stats { nodes: stats.nodes - before, ..stats },
                        )
                    });
                }
            })
        });
        match solved {
            Ok(()) => flow,
            Err(error) => (0..positions.len())
                .try_for_each(|place| deliver(place, Err(error.clone()), Stats::default())),
        }
    }

    fn purposes(&self, setting: &Setting, wants: Wants) -> Result<Vec<Purpose>, Error> {
        if is_one_game(setting, self.checkpoint(setting)?) {
            let is_hurried = wants.moves != Moves::None && setting.rules[0].text().hurried().is_some();
            return Ok(vec![Purpose { setting: setting.clone(), is_hurried }]);
        }
        Ok(setting.apart().map(|setting| Purpose { setting, is_hurried: false }).collect())
    }

    /// Works with the one engine that takes all of a position's rules.
    pub(crate) fn with_search<R>(
        &mut self,
        position: &Position,
        work: impl FnOnce(&mut dyn Search) -> R,
    ) -> Result<R, Error> {
        let purpose = Purpose { setting: position.setting.clone(), is_hurried: false };
        self.with_searches(position, vec![purpose], |searches| work(&mut *searches[0]))
    }

    fn with_searches<R>(
        &mut self,
        position: &Position,
        purposes: Vec<Purpose>,
        work: impl FnOnce(&mut [&mut dyn Search]) -> R,
    ) -> Result<R, Error> {
        self.checkpoint(&position.setting)?;
        self.settings.checkpoint.iter().try_for_each(|file| file.confirm_rules(position))?;
        let first = self.ready(&position.setting, purposes)?;
        let mut searches: Vec<&mut dyn Search> =
            self.idle[first..].iter_mut().map(|(_, search)| &mut **search as _).collect();
        let result = work(&mut searches);
        searches.iter_mut().for_each(|search| search.flush());
        Ok(result)
    }

    /// Puts an engine for each purpose at the end of the list, in order, and returns the place of the first.
    fn ready(&mut self, whole: &Setting, purposes: Vec<Purpose>) -> Result<usize, Error> {
        let mut take = |purpose: &Purpose| {
            Some(self.idle.remove(self.idle.iter().position(|idle| idle.0 == *purpose)?).1)
        };
        let found: Vec<_> = purposes.iter().map(&mut take).collect();
        if self.settings.checkpoint.is_none() {
            self.make_room(found.iter().any(Option::is_none));
        }
        let (first, budget) = (self.idle.len(), self.settings.memory.map(|bytes| bytes / purposes.len()));
        for (purpose, found) in purposes.into_iter().zip(found) {
            let search = found.map_or_else(|| self.open(whole, &purpose, budget), Ok)?;
            self.idle.push((purpose, search));
        }
        Ok(first)
    }

    fn make_room(&mut self, is_opening: bool) {
        let mut room = self.settings.memory.map_or(IDLE_BYTES, |budget| IDLE_BYTES.min(budget / 8)) as u64;
        let fits = |(_, search): &&(_, Box<dyn Search>)| {
            room.checked_sub(search.stats().memo.bytes).map(|left| room = left).is_some()
        };
        let kept = self.idle.iter().rev().take(MOST_IDLE).take_while(fits).count();
        self.idle.drain(..self.idle.len() - kept);
        // Under a limit on addresses, an idle memo holds all that it has reserved.
        while is_opening && !self.idle.is_empty() && memory::unclaimed() < memory::available() / 8 * 7 {
            self.idle.pop();
        }
    }

    fn open(
        &self,
        whole: &Setting,
        Purpose { setting, is_hurried }: &Purpose,
        budget: Option<usize>,
    ) -> Result<Box<dyn Search>, Error> {
        let record = match self.checkpoint(whole)? {
            None => self.settings.export_from.map_or(Record::Nowhere, Record::Above),
            Some(file) if *is_hurried => Record::In(file, format!("hurried {RESULTS}")),
            Some(file) if is_one_game(whole, Some(file)) => Record::In(file, RESULTS.into()),
            Some(file) => Record::In(file, format!("{RESULTS} of {setting}")),
        };
        let setup = Setup { budget, record, ..self.settings.setup() };
        match is_hurried.then(|| setting.rules[0].text().hurried()).flatten() {
            Some(hurried) => hurried.open(setting, &setup),
            None => setting.open(&setup),
        }
    }

    fn checkpoint(&self, setting: &Setting) -> Result<Option<&Checkpoint>, Error> {
        let facts = if setting.play == Play::Scored { Bounds::NAME } else { Knowledge::NAME };
        self.settings.checkpoint.as_ref().map(|file| file.open(&setting.to_string(), facts)).transpose()
    }
}

/// Under normal play, each set of rules in a sum has an engine of its own, unless a checkpoint of format 1 has the
/// sum's results as those of one game.
fn is_one_game(setting: &Setting, checkpoint: Option<&Checkpoint>) -> bool {
    setting.play != Play::Normal
        || setting.rules.len() == 1
        || checkpoint.is_some_and(|file| file.has_section(RESULTS))
}
