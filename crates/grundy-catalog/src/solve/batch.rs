//! Solves a list of positions whose rules may differ, and gives their answers in order.

use std::{
    collections::BTreeMap,
    ops::ControlFlow,
    sync::{
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    thread,
};

use grundy::{Stats, memory};
use hashbrown::HashMap;

use super::{settings::Settings, solver::Solver};
use crate::{
    answer::{Answer, Wants},
    error::Error,
    position::Position,
};

/// With this many sets of rules, threads do better to take a set each than to share one.
const MANY_GROUPS: usize = 64;

/// Receives the answer to the position at a place, and the work that it took.
pub type Deliver<'a> = dyn FnMut(usize, Result<Answer, Error>, Stats) -> ControlFlow<()> + 'a;

/// The positions that have one setting, each with its place in the list.
#[derive(Default)]
pub(crate) struct Group<'a> {
    places: Vec<usize>,
    pub(crate) positions: Vec<&'a Position>,
}

impl Solver {
    /// Solves positions on all threads, and delivers their answers in order until that breaks. One that could not be
    /// read has its error as its answer.
    pub fn solve_each(&mut self, positions: &[Result<Position, Error>], wants: Wants, deliver: &mut Deliver) {
        let (mut early, mut next) = (BTreeMap::new(), 0);
        let mut in_order = |place: usize, answer, stats| {
            if place > next {
                early.insert(place, (answer, stats));
                return ControlFlow::Continue(());
            }
            deliver(place, answer, stats)?;
            next += 1;
            while let Some((answer, stats)) = early.remove(&next) {
                deliver(next, answer, stats)?;
                next += 1;
            }
            ControlFlow::Continue(())
        };
        let mut unread =
            positions.iter().enumerate().filter_map(|(place, read)| Some((place, read.as_ref().err()?)));
        if unread
            .try_for_each(|(place, error)| in_order(place, Err(error.clone()), Stats::default()))
            .is_break()
        {
            return;
        }
        let groups = group(
            positions.iter().enumerate().filter_map(|(place, read)| Some((place, read.as_ref().ok()?))),
        );
        let may_part = groups.len() >= MANY_GROUPS
            && self.settings.checkpoint.is_none()
            && self.settings.export_from.is_none();
        if !(may_part && self.solve_apart(&groups, wants, &mut in_order)) {
            let _ = groups.iter().try_for_each(|group| self.solve_group(group, wants, &mut in_order));
        }
    }

    fn solve_group(&mut self, group: &Group, wants: Wants, deliver: &mut Deliver) -> ControlFlow<()> {
        self.solve_alike(&group.positions, wants, &mut |member, answer, stats| {
            deliver(group.places[member], answer, stats)
        })
    }

    /// Gives each thread whole groups and a share of the memory. It returns false if there are no threads.
    fn solve_apart(&mut self, groups: &[Group], wants: Wants, deliver: &mut Deliver) -> bool {
        let threads = self.settings.control.threads().min(groups.len() / 8);
        if threads < 2 {
            return false;
        }
        self.idle.clear();
        let memory = Some(memory::budget(self.settings.memory) / threads);
        let settings = Settings {
            memory,
            control: self.settings.control.clone().with_threads(1),
            ..self.settings.clone()
        };
        let next = AtomicUsize::new(0);
        thread::scope(|scope| {
            let (sender, answers) = mpsc::channel();
            let work = |sender: mpsc::Sender<_>| {
                let mut send = |place, answer, stats| {
                    sender.send((place, answer, stats)).map_or(ControlFlow::Break(()), ControlFlow::Continue)
                };
                let mut taken = std::iter::from_fn(|| groups.get(next.fetch_add(1, Relaxed)));
                taken.try_for_each(|group| Self::new(settings.clone()).solve_group(group, wants, &mut send))
            };
            let senders = std::iter::repeat_n(sender, threads);
            let started = senders
                .map_while(|sender| thread::Builder::new().spawn_scoped(scope, move || work(sender)).ok())
                .count();
            let _ = answers.into_iter().try_for_each(|(place, answer, stats)| deliver(place, answer, stats));
            started > 0
        })
    }
}

/// Groups come in the order of their first positions.
pub(crate) fn group<'a>(positions: impl Iterator<Item = (usize, &'a Position)>) -> Vec<Group<'a>> {
    let (mut groups, mut numbers) = (Vec::<Group>::new(), HashMap::with_hasher(ahash::RandomState::new()));
    for (place, position) in positions {
        let is_as_before = groups.last().is_some_and(|last| last.positions[0].setting == position.setting);
        let number = if is_as_before {
            groups.len() - 1
        } else {
            *numbers.entry(&position.setting).or_insert(groups.len())
        };
        groups.resize_with(groups.len().max(number + 1), Group::default);
        groups[number].places.push(place);
        groups[number].positions.push(position);
    }
    groups
}
