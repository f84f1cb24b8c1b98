//! Solves a list of cases whose rules may differ, and gives their answers in order.

use std::{
    ops::ControlFlow,
    sync::{
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    thread,
};

use grundy::{Stats, memory};
use hashbrown::{HashTable, hash_table::Entry};

use crate::{
    failure::Failure,
    games::{Answer, Case, Deliver, Session, Settings, Wants},
};

/// With this many sets of rules, threads do better to take a set each than to share one.
const MANY_GROUPS: usize = 64;
/// The memory that the memos of other rules may keep, in case those rules come again.
const IDLE_BYTES: usize = 64 << 20;

/// The cases that share a set of rules, each with its place in the list.
struct Group<'a> {
    places: Vec<usize>,
    cases: Vec<&'a dyn Case>,
}

pub struct Batch<'a> {
    settings: Settings<'a>,
    wants: Wants,
    /// The most recent is last.
    sessions: Vec<Box<dyn Session>>,
}

impl<'a> Batch<'a> {
    pub fn new(settings: Settings<'a>, wants: Wants) -> Self {
        Self { settings, wants, sessions: Vec::new() }
    }

    /// It fails only if a checkpoint cannot be used. Every other failure is one case's answer.
    pub fn solve(
        &mut self,
        cases: &[Result<Box<dyn Case>, Failure>],
        deliver: &mut Deliver,
    ) -> Result<(), Failure> {
        let mut ready: Vec<Option<(Result<Answer, Failure>, Stats)>> = cases.iter().map(|_| None).collect();
        let mut next = 0;
        let mut in_order = |place: usize, answer, stats| {
            ready[place] = Some((answer, stats));
            while let Some((answer, stats)) = ready.get_mut(next).and_then(Option::take) {
                deliver(next, answer, stats)?;
                next += 1;
            }
            ControlFlow::Continue(())
        };
        for (place, failure) in
            cases.iter().enumerate().filter_map(|(place, case)| Some((place, case.as_ref().err()?)))
        {
            if in_order(place, Err(failure.clone()), Stats::default()).is_break() {
                return Ok(());
            }
        }
        let groups = group(cases);
        if groups.len() >= MANY_GROUPS
            && self.settings.checkpoint.is_none()
            && self.solve_apart(&groups, &mut in_order)
        {
            return Ok(());
        }
        for group in &groups {
            let mut session = self.session_for(group.cases[0])?;
            let flow = solve_group(group, &mut session, self.wants, &mut in_order);
            self.sessions.extend(session);
            if flow.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn session_for(&mut self, case: &dyn Case) -> Result<Result<Box<dyn Session>, Failure>, Failure> {
        let found = self
            .sessions
            .iter()
            .position(|session| session.suits(case))
            .map(|place| self.sessions.remove(place));
        if let Some((path, _)) = self.settings.checkpoint {
            if !self.sessions.is_empty() {
                let cause = format!(
                    "a checkpoint is for one set of rules, so {} needs a run and a file of its own",
                    case.rules()
                );
                return Ok(Err(Failure::input(cause).at(path.display())));
            }
            return found.map_or_else(|| case.open(&self.settings), Ok).map(Ok);
        }
        let mut room = self.settings.memory.map_or(IDLE_BYTES, |budget| IDLE_BYTES.min(budget / 8)) as u64;
        let kept = self
            .sessions
            .iter()
            .rev()
            .take(MANY_GROUPS)
            .take_while(|session| room.checked_sub(session.bytes()).map(|left| room = left).is_some());
        let dropped = self.sessions.len() - kept.count();
        self.sessions.drain(..dropped);
        // Under a limit on addresses, an idle memo holds all that it has reserved.
        while found.is_none()
            && !self.sessions.is_empty()
            && memory::unclaimed() < memory::available() / 8 * 7
        {
            self.sessions.pop();
        }
        Ok(found.map_or_else(|| case.open(&self.settings), Ok))
    }

    /// Gives each thread whole groups and a share of the memory. It returns false if there are no threads.
    fn solve_apart(&mut self, groups: &[Group], deliver: &mut Deliver) -> bool {
        let threads = self.settings.control.threads().min(groups.len() / 8);
        if threads < 2 {
            return false;
        }
        self.sessions.clear();
        let memory = Some(memory::budget(self.settings.memory) / threads);
        let settings =
            Settings { memory, control: self.settings.control.clone().with_threads(1), ..self.settings };
        let (next, wants) = (AtomicUsize::new(0), self.wants);
        thread::scope(|scope| {
            let (sender, answers) = mpsc::channel();
            let work = |sender: mpsc::Sender<_>| {
                let mut send = |place, answer, stats| {
                    sender.send((place, answer, stats)).map_or(ControlFlow::Break(()), ControlFlow::Continue)
                };
                let mut taken = std::iter::from_fn(|| groups.get(next.fetch_add(1, Relaxed)));
                taken.try_for_each(|group| {
                    solve_group(group, &mut group.cases[0].open(&settings), wants, &mut send)
                })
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

fn solve_group(
    group: &Group,
    session: &mut Result<Box<dyn Session>, Failure>,
    wants: Wants,
    deliver: &mut Deliver,
) -> ControlFlow<()> {
    match session {
        Ok(session) => {
            let mut flow = ControlFlow::Continue(());
            session.solve(&group.cases, wants, &mut |member, answer, stats| {
                flow = deliver(group.places[member], answer, stats);
                flow
            });
            flow
        }
        Err(failure) => {
            group.places.iter().try_for_each(|&place| deliver(place, Err(failure.clone()), Stats::default()))
        }
    }
}

/// Groups come in the order of their first cases.
fn group(cases: &[Result<Box<dyn Case>, Failure>]) -> Vec<Group<'_>> {
    let (mut groups, mut numbers) = (Vec::<Group>::new(), HashTable::<(u64, usize)>::new());
    for (place, case) in
        cases.iter().enumerate().filter_map(|(place, case)| Some((place, &**case.as_ref().ok()?)))
    {
        let hash = case.rules_hash();
        let number = match numbers.entry(
            hash,
            |&(_, number)| case.has_rules_of(groups[number].cases[0]),
            |&(hash, _)| hash,
        ) {
            Entry::Occupied(known) => known.get().1,
            Entry::Vacant(new) => {
                groups.push(Group { places: Vec::new(), cases: Vec::new() });
                new.insert((hash, groups.len() - 1)).get().1
            }
        };
        groups[number].places.push(place);
        groups[number].cases.push(case);
    }
    groups
}
